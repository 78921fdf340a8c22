"""Finds the typos of a request: words that the catalogue hardly has, and that are one slip from a word that it has."""

import asyncio
from itertools import islice

from language.text import has_han
from shop_svc.asking import Ask
from shop_svc.catalog.search import CatalogSearch, Probe
from shop_svc.knowledge import Knowledge
from shop_svc.spelling import broken_words, likeliest, may_be_mistyped, one_slip_from, sounding_like
from shop_svc.terms import stem_of, words_of

_MOST_SUSPECTS = 8
_SAMPLE = 50  # products, to choose between spellings by
_RARE = 3  # products: a large catalogue has typos of its own


async def typos_in(ask: Ask, knowledge: Knowledge, catalog: CatalogSearch) -> dict[str, str]:
    """From each word as it was typed to what was meant."""
    phrases = [each for each in (ask.thing, *ask.exclusions, *ask.allergies) if not knowledge.knows(each)]
    suspects = dict(islice(((word, each) for each in phrases for word in _suspects(each, knowledge)), _MOST_SUSPECTS))
    # Chinese marks no word's end, so there it takes a whole phrase with no match to raise a doubt.
    as_typed = [Probe(words_of(each if has_han(word) else word)) for word, each in suspects.items()]
    uses = dict(zip(suspects, map(len, await catalog.sample(as_typed, _RARE + 1)), strict=True))
    if not (unknown := [word for word in suspects if uses[word] <= (0 if has_han(word) else _RARE)]):
        return {}
    spellings = await asyncio.to_thread(_spellings, unknown)
    probes = [
        Probe(beside, tuple(candidates))
        for word, candidates in spellings.items()
        for beside in (words_of(suspects[word].replace(word, " ")), ())
    ]
    samples = await catalog.sample(probes, _SAMPLE)
    typos: dict[str, str] = {}
    for (word, candidates), in_context, anywhere in zip(spellings.items(), samples[::2], samples[1::2], strict=True):
        is_part = has_han(word) and any(word in longer for longer in typos)
        if is_part or (uses[word] and len(anywhere) < _SAMPLE):
            continue
        if meant := await asyncio.to_thread(likeliest, candidates, in_context or anywhere):
            typos[word] = meant
    return typos


def _suspects(phrase: str, knowledge: Knowledge) -> list[str]:
    english = [word for word in words_of(phrase) if may_be_mistyped(word) and not knowledge.knows(word)]
    return [*english, *broken_words(phrase)]


def _spellings(words: list[str]) -> dict[str, set[str]]:
    """Without those that have its own stem, which would find nothing new."""
    near = {word: sounding_like(word) if has_han(word) else one_slip_from(word) for word in words}
    other = {word: {each for each in found if stem_of(each) != stem_of(word)} for word, found in near.items()}
    return {word: found for word, found in other.items() if found}
