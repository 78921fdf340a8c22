"""Cuts a message into clauses, and marks those that the user does not claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from extractor_svc.rules.chinese import framing, grammar, lexicon
from extractor_svc.rules.chinese.words import Lexicon
from language.text import HAN, has_han

MAX_CLAUSE_CHARACTERS = 80
MAX_CLAUSES = 150
MAX_HAN_CHARACTERS = 1200
MAX_CHARACTERS = 4000
"""A message over either size holds a pasted document. Only the lines around it are read."""
_EDGE_CHARACTERS = 300

_HAN = re.compile(f"[{HAN}]")
_BREAK = re.compile(
    rf"""(?:
        (?<![0-9]),|,(?![0-9]{{3}}) | [。!?;\n\t()“”"—] | (?<![0-9])~ | (?<![A-Za-z0-9])\.|\.(?![A-Za-z0-9@])
        | (?<=[{HAN}])(?<![我在是叫对到住和])(?<!喜欢)(?<!来自)\ +(?=[{HAN}])(?!过敏|上班|工作$)
        | (?<=[A-Za-z0-9\]])\ +(?=我)
    )+""",
    re.VERBOSE,
)
_UNBROKEN = re.compile(r"《[^《》\n]{1,40}》")
_FIELDS = lexicon.PARTICULARS | Lexicon("""
    姓名 名字 年龄 职业 爱好 生日 城市 坐标 学历 预算 目标 老家 公司 单位 过敏原 过敏 过敏史 是
""")
_SUPPOSES = re.compile("的话$|^(?:比如|例如)说?$")
_REPORTING = re.compile("(?:(?<![小听虽再话来实])说|说道|写道|问我|以为|认为|声称|告诉我|传言|谣传)$")
_OWN_REPORT = re.compile(
    "^(?:我|跟你|和你|顺便|老实|简单|医生|大夫|忘了|话|怎么|这么)(?![^说]*(?:跟我|对我))[跟和你再先直实话来]*说"
)


@dataclass(frozen=True)
class Clause:
    text: str
    start: int
    mark: str
    """The punctuation after it."""
    sentence: int
    claimed: bool = True

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def _readable_spans(text: str) -> list[tuple[int, int]]:
    if len(text) <= MAX_CHARACTERS and len(_HAN.findall(text)) <= MAX_HAN_CHARACTERS:
        return [(0, len(text))]
    text = text.rstrip()
    first_line_end, last_line_start = text.find("\n"), text.rfind("\n") + 1
    if not 0 <= first_line_end <= _EDGE_CHARACTERS:
        first_line_end = max(text.find("。", 0, _EDGE_CHARACTERS), 0)
    if len(text) - last_line_start > _EDGE_CHARACTERS:
        last_line_start = text.rfind("。", 0, len(text) - 1) + 1
    closing = [(last_line_start, len(text))] if len(text) - last_line_start <= _EDGE_CHARACTERS else []
    return [(0, first_line_end), *closing]


def clauses_of(text: str) -> list[Clause]:
    borrowed = _mask(len(text), framing.borrowed_spans(text))
    found: list[Clause] = []
    supposed_in = -1
    for clause in islice((each for span in _readable_spans(text) for each in _cut(text, *span)), MAX_CLAUSES):
        if grammar.SUPPOSING.within(clause.text.replace("主要是", "")) or _SUPPOSES.search(clause.text):
            supposed_in = -1 if _is_closed(clause.text) else clause.sentence
            clause = replace(clause, claimed=False)
        elif clause.text.startswith(("但", "可是", "不过", "其实", "可惜", "实际上")):
            supposed_in = -1
        if found and (clause.text in grammar.TAG_QUESTIONS or _takes_back(clause.text)):
            found[-1] = replace(found[-1], claimed=False)
        found.append(
            replace(clause, claimed=clause.claimed and supposed_in != clause.sentence and not borrowed[clause.start])
        )
        if _REPORTING.search(clause.text) and not _OWN_REPORT.match(clause.text):
            supposed_in = clause.sentence
    return found


def _is_closed(supposition: str) -> bool:
    """Whether it governs no later clause, being mere politeness or holding its own conclusion."""
    return (
        re.search("(?:如果|要是)(?:可以|方便|可能)|(?:可以|方便|可能)的话|(?:如果|要是).+就", supposition) is not None
    )


def _takes_back(text: str) -> bool:
    return grammar.TAKING_BACK.within(text) and len(text) <= 8 and not any(word in text for word in "不没爱欢")


def _mask(length: int, spans: Iterator[tuple[int, int]]) -> bytearray:
    mask, reached = bytearray(length + 1), 0
    for start, end in sorted(spans):
        start, reached = max(start, reached), max(end, reached)
        mask[start:reached] = b"\1" * (reached - start)
    return mask


def _cut(text: str, start: int, end: int) -> Iterator[Clause]:
    hidden = _UNBROKEN.sub(lambda title: "x" * len(title[0]), text[start:end])
    position, sentence = 0, start
    for low, high in [*(found.span() for found in _BREAK.finditer(hidden)), (len(hidden), len(hidden))]:
        mark = hidden[low:high]
        for offset, part in _after_labels(text[start + position : start + low]):
            words = part.strip(" -*•#>、`")
            if len(words) <= MAX_CLAUSE_CHARACTERS and words and (has_han(words) or len(words) <= 20):
                yield Clause(words, start + position + offset + part.index(words), mark, sentence)
        if any(stop in mark for stop in "。!?\n."):
            sentence = start + high
        position = high


def _after_labels(text: str) -> Iterator[tuple[int, str]]:
    """A colon ends a clause, unless it stands for 是 after a field's name."""
    start = 0
    for colon in framing.LABEL.finditer(text):
        if not _FIELDS.ending(text[start : colon.start()]):
            yield start, text[start : colon.start()]
            start = colon.end()
    yield start, text[start:]
