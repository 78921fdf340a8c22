"""The small language that patterns are written in, and its matcher.

A pattern matches from the start of a clause's words, and may leave words over. Its elements are separated by spaces:

    live|reside     one of these words, in any inflection
    @often          an entry of that class of the lexicon
    #pets           a noun phrase whose head is in that class
    PLACE           a phrase that `phrases.READERS` knows
    x?              x or nothing
    x+  x*          a list of x: each item a value of its own, or all of them one value
    ...             up to eight words, within the clause
    $               the end of the clause, or of an item in a list
    {city: x y}     what x y matches is a value of that predicate; {-city: x} retracts it, and {-city} all of them
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extractor_svc.rules.english import lexicon, phrases
from extractor_svc.rules.english.parser import Word, Words

_MAX_GAP = 8
_PARTS = re.compile(r"\{[-\w]+[:}]|\}|[^\s}]+")
_LIST_LINKS = frozenset({",", "and", "or", "nor", "plus", "as well as", "/"})
_LIST_FILLERS = frozenset({"also", "especially", "particularly", "even", "to", "mostly", "a little", "a bit of"})
_PAIRS = frozenset({"fish and chips", "mac and cheese", "macaroni and cheese", "rock and roll", "salt and vinegar",
    "dungeons and dragons", "drum and bass", "rhythm and blues", "black and white", "gin and tonic"})  # fmt: skip


@dataclass(frozen=True)
class Capture:
    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Match:
    captures: tuple[Capture, ...]
    end: int


@dataclass(frozen=True)
class _Step:
    read: phrases.Reader
    optional: bool = False
    listed: bool = False
    joined: bool = False


class Pattern:
    def __init__(self, source: str) -> None:
        self.source = source
        parts = _PARTS.findall(source)
        self.negative = parts[0] == "not"
        """It matches negated clauses, and only those."""
        self._steps = [part if part[0] in "{}" else _compile(part) for part in parts[self.negative :]]
        opening = next(part for part in parts[self.negative :] if part[0] != "{")
        self._first = frozenset(opening.split("|")) if re.fullmatch(r"[a-z|]+", opening) else None

    def match(self, words: Words) -> Match | None:
        if not words or (self._first and self._first.isdisjoint(forms(words[0]))):
            return None
        return next(self._match(words, 0, 0, None, ()), None)

    def _match(
        self, words: Words, step: int, at: int, opened: Capture | None, captures: tuple[Capture, ...]
    ) -> Iterator[Match]:
        if step == len(self._steps):
            yield Match(captures, at)
            return
        current = self._steps[step]
        if current == "}":
            assert opened
            yield from self._match(words, step + 1, at, None, (*captures, Capture(opened.label, opened.start, at)))
        elif isinstance(current, str):
            capture = Capture(current[1:-1], at, at)
            if current.endswith("}"):
                yield from self._match(words, step + 1, at, None, (*captures, capture))
            else:
                yield from self._match(words, step + 1, at, capture, captures)
        else:
            for end in current.read(words, at):
                if current.listed and opened:
                    *items, (start, end) = _items(words, opened.start, end, current.read)
                    earlier = (*captures, *(Capture(opened.label, *item) for item in items))
                    yield from self._match(words, step + 1, end, Capture(opened.label, start, start), earlier)
                else:
                    end = _items(words, at, end, current.read)[-1][1] if current.joined else end
                    yield from self._match(words, step + 1, end, opened, captures)
            if current.optional:
                yield from self._match(words, step + 1, at, opened, captures)


def compile_all(sources: str) -> Sequence[Pattern]:
    """One pattern a line; a line that starts with "# " is a comment."""
    lines = (line.strip() for line in sources.splitlines())
    return [Pattern(line) for line in lines if line and not line.startswith("# ")]


def forms(word: Word) -> tuple[str, ...]:
    """The word and its stems. The lemma alone won't do: it follows the tag, which may be wrong."""
    norm = word.norm
    if word.tag in ("JJR", "JJS", "RBR"):  # "5 years older" is no age
        return (norm,)
    if norm.endswith("ing"):
        return norm, word.lemma, norm[:-3], norm[:-3] + "e"
    if norm.endswith("ed"):
        return norm, word.lemma, norm[:-1], norm[:-2]
    return norm, word.lemma, norm.removesuffix("s") if len(norm) > 3 else norm


def _compile(part: str) -> _Step:
    if part == "...":
        return _Step(_gap)
    if part == "$":
        return _Step(_boundary)
    body = part.rstrip("?+*")
    options = body.split("|")
    literals = frozenset(option for option in options if option[0] not in "@#" and not option.isupper())
    readers = [_reader(option) for option in options if option not in literals]

    def read(words: Words, at: int) -> Iterator[int]:
        if at < len(words):
            if not literals.isdisjoint(forms(words[at])):
                yield at + 1
            for reader in readers:
                yield from reader(words, at)

    return _Step(read, optional=part.endswith("?"), listed=part.endswith("+"), joined=part.endswith("*"))


def _reader(option: str) -> phrases.Reader:
    if option.isupper():
        return phrases.READERS[option]
    entries: frozenset[str] = getattr(lexicon, option[1:].upper())
    if option[0] == "#":
        return phrases.headed_by(entries)
    return lambda words, at: filter(None, [phrases.entry_end(words, at, entries)])


def _gap(words: Words, at: int) -> Iterator[int]:
    for end in range(at, min(at + _MAX_GAP, len(words)) + 1):
        yield end
        if end < len(words) and (words[end].is_mark or words[end].norm in lexicon.SUBORDINATORS | {"but", "not"}):
            return


def _boundary(words: Words, at: int) -> Iterator[int]:
    end = phrases.skip(words, at, lexicon.TRAILERS)
    if end == len(words) or words[end].is_mark or words[end].norm in lexicon.CONNECTIVES | lexicon.QUESTION_WORDS:
        yield at


def _items(words: Words, start: int, end: int, read: phrases.Reader) -> list[tuple[int, int]]:
    items = [(start, end)]
    sure = 1
    while (linked := phrases.skip(words, end, _LIST_LINKS)) > end:
        at = phrases.skip(words, linked, _LIST_FILLERS)
        following = next(read(words, at), 0) if at < len(words) else 0
        if not following or phrases.norm_at(words, following) in lexicon.AUXILIARIES:
            break
        if words[at].norm in lexicon.NON_ANSWERS and words[at].tag != "JJ":
            break
        # In "animated shows or movies" the first word goes with both.
        shares_modifier = (
            words[end].norm == "or" and words[items[-1][0]].tag in ("JJ", "VBN") and end - items[-1][0] > 1
        )
        if shares_modifier or " ".join(word.norm for word in words[end - 1 : at + 1]) in _PAIRS:
            items[-1] = (items[-1][0], following)
        else:
            items.append((at, following))
        # After a bare comma may come anything ("I like jazz, any tips?"), unless the list goes on or the item is short.
        if words[linked - 1].norm != "," or (following - at <= 2 and words[at].tag[:2] in ("NN", "JJ")):
            sure = len(items)
        end = following
    return items[:sure]
