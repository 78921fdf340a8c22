"""From the model's scores for each token to the spans of a text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from language.reader.labels import ENDINGS, HEADS, PREDICATES, Ending
from language.reader.tokens import Source, Token, plain
from language.text import HAN, has_han
from language.words import segment

Scores = NDArray[np.float32]

_INSIDE = 0.4  # a little under even, so that a doubtful span is passed on, and the gate says why it goes
_KIN = (
    ("likes", "favorite", "habit", "skill"),
    ("diet", "dislikes"),
    ("health", "constraint"),
    ("employer", "occupation"),
)
"""Doubt between these is no doubt that there is a fact."""
_ALIKE = {PREDICATES.index(name): [*map(PREDICATES.index, names)] for names in _KIN for name in names}
_PHRASES = {*map(PREDICATES.index, ("reply_style", "habit", "goal", "constraint"))}
_NAMES = {*map(PREDICATES.index, ("name", "employer", "education"))}
_MOST_BRIDGED = 3  # tokens
_LIST_MARK = re.compile(r"[^\w\s'’-]|\n|\b(?:and|or|but)\b|[和或跟也还]|(?<![a-z\d])\s(?![a-z\d])", re.IGNORECASE)
_SAID_OF_NOW = re.compile(r" (?:now|these days|nowadays)\W*$", re.IGNORECASE)
"""It tells of a change, so the model wonders whether the value ends. But it is the new one."""
_LETTER = re.compile(rf"[^\W_{HAN}]")
_IN_A_NUMBER = re.compile(r"(?<=\d)(?:,\d{3}\b|\.\d)|(?<=\d,)\d{3}\b|(?<=\d\.)\d")
_PARTICLE = re.compile(rf"(?:在(?![读讀职職家线線校])|的(?!士)|了(?!解))(?=[{HAN}]{{2}}|[a-z])", re.IGNORECASE)
"""在上海 is one token, and too rare a one for the model to learn where in it the value begins."""
_HAN_RUN = re.compile(f"[{HAN}]+")
_LONGEST_WORD = 8  # Han characters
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
        predicate = 1 + int(mean["predicate"][1:].argmax())
        start += predicate not in _PHRASES and bool(_PARTICLE.match(text, start, end))
        start, end = _whole_words(text, start, end)
        if start >= end or (spans and spans[-1].source == first.source and start < spans[-1].end):
            continue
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
            gap = tokens[run[0]].start - last.end
            if is_one_clause and len(kinds) == 1 and (kinds <= _PHRASES or gap <= (kinds <= _NAMES)):
                joined[-1] += run
                continue
        joined.append(run)
    return joined


def _is_midword(text: str, position: int) -> bool:
    is_in_a_number = _IN_A_NUMBER.match(text, position)
    return position > 0 and bool(
        is_in_a_number or (_LETTER.match(text, position - 1) and _LETTER.match(text, position))
    )


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end and text[start] in _EDGES:
        start += 1
    while start < end and text[end - 1] in _EDGES:
        end -= 1
    if start < end:
        # A number may stand against a word, as the age does in "34f".
        while _is_midword(text, start) and text[start - 1].isalpha() == text[start].isalpha():
            start -= 1
        while _is_midword(text, end) and text[end - 1].isalpha() == text[end].isalpha():
            end += 1
        end = _end_of_han_word(text, start, end)
    return start, end


def _end_of_han_word(text: str, start: int, end: int) -> int:
    """斗地 is no word, so it goes on to 斗地主. 湖南 is one, though the text says 湖南人."""
    start = max(start, end - _LONGEST_WORD)
    for run in _HAN_RUN.finditer(text, start, end + _LONGEST_WORD):
        if run.start() < end < run.end():
            edges = [*accumulate(map(len, segment(plain(run[0]), guess=False)), initial=run.start())]
            left, right = next((left, right) for left, right in pairwise(edges) if right >= end)
            is_a_word = end - left > 1 and len(segment(plain(text[left:end]), guess=False)) == 1
            return end if is_a_word else right
    return end
