"""From the model's scores for each token to the spans of a text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from language.reader.labels import ENDINGS, HEADS, PREDICATES, Ending
from language.reader.tokens import Source, Token
from language.text import HAN, has_han

Scores = NDArray[np.float32]

_INSIDE = 0.4  # a little under even, so that a doubtful span is passed on, and the gate says why it goes
_KIN = (("likes", "favorite", "habit"), ("diet", "dislikes"), ("health", "constraint"))
"""Doubt between these is no doubt that there is a fact."""
_ALIKE = {PREDICATES.index(name): [*map(PREDICATES.index, names)] for names in _KIN for name in names}
_PHRASES = [*map(PREDICATES.index, ("reply_style", "habit", "goal", "constraint"))]
_MOST_BRIDGED = 3  # tokens
_LIST_MARK = re.compile(r"[^\w\s'’-]|\n|\b(?:and|or|but)\b|[和或跟也还]|(?<![a-z\d])\s(?![a-z\d])", re.IGNORECASE)
_SAID_OF_NOW = re.compile(r" (?:now|these days|nowadays)\W*$", re.IGNORECASE)
"""It tells of a change, so the model wonders whether the value ends. But it is the new one."""
_LETTER = re.compile(rf"[^\W_{HAN}]")
_EDGES = " \t\r\n,.;:!?\"'“”‘’()（）「」，。、；：！？-—"


@dataclass(frozen=True)
class Span:
    source: Source
    start: int
    end: int
    predicate: str
    is_others: bool
    ending: Ending
    confidence: float

    def moved(self, by: int) -> "Span":
        return replace(self, start=self.start + by, end=self.end + by)

    def overlaps(self, other: "Span") -> bool:
        return self.source == other.source and self.start < other.end and other.start < self.end


def spans_of(scores: Scores, tokens: Sequence[Token], texts: Mapping[Source, str]) -> list[Span]:
    """`scores` has a row for each token."""
    parts = np.split(scores[: len(tokens)], list(accumulate(HEADS.values()))[:-1], axis=1)
    heads = {name: _softmax(part) for name, part in zip(HEADS, parts, strict=True)}
    spans: list[Span] = []
    for run in _bridged(_runs(heads, tokens, texts), heads["predicate"], tokens, texts):
        first, last = tokens[run[0]], tokens[run[-1]]
        assert first.source
        text, mean = texts[first.source], {name: head[run].mean(axis=0) for name, head in heads.items()}
        start = first.start + int(heads["trim_start"][run[0]].argmax()) * has_han(text[first.start : first.end])
        end = last.end - int(heads["trim_end"][run[-1]].argmax()) * has_han(text[last.start : last.end])
        start, end = _whole_words(text, start, end)
        if start >= end or (spans and spans[-1].source == first.source and start < spans[-1].end):
            continue
        predicate = 1 + int(mean["predicate"][1:].argmax())
        # A fact is wrong if it is anyone else's, or has ended, just as if it were under another predicate.
        is_others, ending = bool(mean["is_others"].argmax()), ENDINGS[mean["ending"].argmax()]
        # An ending finds its fact by the value, whatever the predicate.
        alike = range(1, len(PREDICATES)) if ending == "named" else _ALIKE.get(predicate, [predicate])
        confidence = min(mean["predicate"][list(alike)].sum(), mean["is_others"].max())
        if ending or not _SAID_OF_NOW.match(text, end):
            confidence = min(confidence, mean["ending"].max())
        spans.append(Span(first.source, start, end, PREDICATES[predicate], is_others, ending, float(confidence)))
    return spans


def _softmax(scores: Scores) -> Scores:
    raised: Scores = np.exp(scores - scores.max(axis=1, keepdims=True))
    raised /= raised.sum(axis=1, keepdims=True)
    return raised


def _runs(heads: Mapping[str, Scores], tokens: Sequence[Token], texts: Mapping[Source, str]) -> Iterator[list[int]]:
    run: list[int] = []
    for at, token in enumerate(tokens):
        if token.source and token.start == token.end:
            continue  # a bare space
        is_inside = token.source and 1 - heads["predicate"][at, 0] >= _INSIDE
        begins = token.source and heads["begins"][at, 1] > 0.5 and not _is_midword(texts[token.source], token.start)
        if run and (begins or not is_inside):
            yield run
            run = []
        if is_inside:
            run.append(at)


def _bridged(
    runs: Iterable[list[int]], predicates: Scores, tokens: Sequence[Token], texts: Mapping[Source, str]
) -> list[list[int]]:
    """The model may lose its way inside a long phrase, or a word. Its pieces are joined again."""
    joined: list[list[int]] = []
    for run in runs:
        if joined and run[0] - joined[-1][-1] <= _MOST_BRIDGED + 1 and (source := tokens[run[0]].source):
            last, kinds = (
                tokens[joined[-1][-1]],
                {1 + predicates[each, 1:].sum(0).argmax() for each in (joined[-1], run)},
            )
            is_one_clause = last.source == source and not _LIST_MARK.search(
                texts[source], last.end, tokens[run[0]].start + 1
            )
            if is_one_clause and len(kinds) == 1 and (kinds.pop() in _PHRASES or last.end == tokens[run[0]].start):
                joined[-1] += run
                continue
        joined.append(run)
    return joined


def _is_midword(text: str, position: int) -> bool:
    return position > 0 and bool(_LETTER.match(text, position - 1) and _LETTER.match(text, position))


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end and text[start] in _EDGES:
        start += 1
    while start < end and text[end - 1] in _EDGES:
        end -= 1
    if start < end:
        # A number may stand against a word, as the age does in "34f".
        while _is_midword(text, start) and text[start - 1].isdigit() == text[start].isdigit():
            start -= 1
        while _is_midword(text, end) and text[end - 1].isdigit() == text[end].isdigit():
            end += 1
    return start, end
