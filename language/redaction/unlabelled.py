"""Secrets with no label beside them: random tokens, seed phrases, and the cells under a table's heading."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from language.redaction import words
from language.redaction.labelled import find_labels
from language.redaction.shadow import GONE, Kind, Secret, Shadow, shadow_of

_TOKEN = re.compile(r"(?<![\w/.=+%?&#\\-])[A-Za-z0-9][A-Za-z0-9_+/-]{19,199}={0,2}(?![\w/+=(-]|\.\w)", re.ASCII)
_OBJECT_ID = re.compile(r"[a-z]{2,10}\d{0,3}[_-]")  # such as cus_…, chatcmpl-… or sha512-…
_NAMES_AN_ID = re.compile(
    rf"\b(?:{words.any_of(words.ORDINARY_LABELS)}|ids?|hash|commit|video|address)\W{{1,4}}(?:\w+ ){{0,2}}\Z"
)
_RANDOM = 0.36
"""The share of neighbours that differ in being a capital, a small letter or a digit. Names in code have far fewer."""
_WORD_IN_A_NAME = re.compile("(?=[A-Za-z]{0,2}[aeiouyAEIOU])(?:[A-Z][a-z]{2,}|[a-z]{3,})")
_WORDY = 0.6

_SEED_LENGTHS = range(12, 28)  # a word or two beside one may be on the list too
_SEED_WORD = r"(?:\d\d?[.)] ?)?[a-z]{3,8}"
_SEED = re.compile(rf"\b{_SEED_WORD}(?:\s{{1,4}}{_SEED_WORD}){{11,}}\b")
_LETTERS = re.compile("[a-z]+")

_CELL = {mark: re.compile(rf"(?:^|(?<={re.escape(mark)}))[^{re.escape(mark)}\n]*") for mark in "|\t,;"}
_LINE = re.compile(r"[^\n]+")
_LONGEST_HEADING = 300
_NO_VALUE = re.compile(rf"[\s:*x.?_{GONE}-]*|n/a|none|null|yes|no|true|false|required|optional|string|text|varchar.*")


def find_unlabelled(shadow: Shadow) -> Iterator[Secret]:
    for token in _TOKEN.finditer(shadow.cased):
        is_an_id = _OBJECT_ID.match(token[0]) or _NAMES_AN_ID.search(
            shadow.lower, max(token.start() - 40, 0), token.start()
        )
        if not is_an_id and _is_random(token[0]):
            yield Secret(*token.span(), "key")
    for run in _SEED.finditer(shadow.lower):
        yield from _seed_phrases(list(_LETTERS.finditer(shadow.lower, *run.span())))
    if "\n" in shadow.lower:
        yield from _cells(shadow.lower)


def _is_random(token: str) -> bool:
    """A hash or a UUID has one case, and so has an order number."""
    kinds = [each.isupper() - each.isdigit() for each in token if each.isalnum()]
    has_both_cases = {0, 1} <= set(kinds)
    if has_both_cases and sum(map(len, _WORD_IN_A_NAME.findall(token))) > _WORDY * len(token):
        return False
    is_mixed = -1 in kinds and (has_both_cases or (len(token) >= 28 and token.isalnum() and re.search("[g-z]", token)))
    return bool(is_mixed) and sum(one != two for one, two in pairwise(kinds)) >= _RANDOM * len(kinds)


@cache
def _seed_words() -> frozenset[str]:
    from mnemonic import Mnemonic

    return frozenset(Mnemonic("english").wordlist)


def _seed_phrases(run: list[re.Match[str]]) -> Iterator[Secret]:
    """Prose never has twelve words of a wallet's list in a row, since it lacks "the", "and" and "with"."""
    start = 0
    for end in range(len(run) + 1):
        if end == len(run) or run[end][0] not in _seed_words():
            if end - start in _SEED_LENGTHS:
                yield Secret(run[start].start(), run[end - 1].end(), "key")
            start = end + 1


def _cells(text: str) -> Iterator[Secret]:
    columns: dict[int, Kind] = {}
    mark, width = "", 0
    for line in _LINE.finditer(text):
        if columns and line[0].count(mark) == width:
            for number, cell in enumerate(_CELL[mark].finditer(line[0])):
                if number in columns and not _NO_VALUE.fullmatch(value := cell[0].strip(' \r"`')):
                    start = line.start() + cell.start() + cell[0].index(value)
                    yield Secret(start, start + len(value), columns[number])
        else:
            mark = next((each for each in _CELL if each in line[0]), "") if len(line[0]) <= _LONGEST_HEADING else ""
            columns, width = _secret_columns(line[0].split(mark)) if mark else {}, line[0].count(mark)


def _secret_columns(headings: list[str]) -> dict[int, Kind]:
    names = [shadow_of(heading.strip(' \r"*`')) for heading in headings]
    if any(len(name.lower) > 30 for name in names):
        return {}
    return {
        number: label.kind
        for number, name in enumerate(names)
        for label in find_labels(name)
        if label.end == len(name.lower)
        and label.start < 12
        and (not label.loose or name.lower in ("pass", "token", "secret"))
    }
