"""Cuts a clause typed without punctuation, such as 我对桃子过敏能吃什么, where a whole statement ends."""

from collections.abc import Iterator
from dataclasses import replace

from extractor_svc.rules.chinese import grammar
from extractor_svc.rules.chinese.clauses import Clause
from extractor_svc.rules.chinese.statements import Statement, parse
from extractor_svc.rules.chinese.words import boundaries

_SHORTEST_STATEMENT = 3
_MOST_CUTS = 8


def parts_of(clause: Clause) -> Iterator[Clause]:
    text = clause.text
    cuts = [found.start() for found in grammar.CLAUSE_OPENERS.find_all(text) if found.start() >= _SHORTEST_STATEMENT]
    edges = boundaries(text) if cuts else set()
    start = 0
    for cut in [cut for cut in cuts if cut in edges][:_MOST_CUTS]:
        left = text[start:cut].rstrip()
        if len(left) < _SHORTEST_STATEMENT or left[-1] in grammar.GOVERNORS:
            continue
        statement = parse(left, clause.start + start)
        if (
            statement
            and not statement.pattern.echoes
            and (text[cut] == "我" or _stands_alone(statement, left, text[cut:], clause.mark))
        ):
            yield replace(clause, text=left, start=clause.start + start, mark="")
            start = cut
    yield replace(clause, text=text[start:], start=clause.start + start)


def _stands_alone(statement: Statement, left: str, right: str, mark: str) -> bool:
    """The words on the left may instead be the topic of those on the right: 搬到上海要准备什么."""
    if left[-1] == "的":
        return False
    if not grammar.asks(right, mark) and not right.startswith(("是", "需要", "可以", "应该")):
        return True
    return statement.opening.mention is not None and not (statement.pattern.change and "了" not in left)
