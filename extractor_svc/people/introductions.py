"""Finds where a sentence gives someone's name together with what they are to the speaker."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from extractor_svc.people.claims import Claim
from extractor_svc.rules.chinese import grammar, kinds, lexicon
from extractor_svc.rules.chinese.subjects import names_at
from extractor_svc.rules.chinese.words import boundaries
from language import relations
from language.text import HAN

_NO_NAME = r"""
    (?:I|It|He|She|They|We|This|That|There|Here|Who|What|The|My|Our|And|But|So|Well|Yes|No|Oh|Hi|Hey|Thanks|Today
    |Yesterday|Tomorrow|Tonight|Last|Next|Actually|Also|Anyway|Christmas|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?)\b"""
_WORD = rf"(?!{''.join(_NO_NAME.split())})[A-ZÀ-Þ][^\W\d_A-Z{HAN}]+"
_NAME = rf"\b(?:(?:Dr|Mr|Mrs|Ms)\.? )?{_WORD}(?:[ -]{_WORD})?\b"
_RELATION = rf"(?P<relation>(?i:{relations.ENGLISH}))"
_MINE = rf"\b(?i:my|our) {_RELATION}"
_NAMES = rf"(?P<names>{_NAME}(?:(?:,| and|, and) {_NAME})*)"
# These presuppose the relation, so they hold in a question too.
_BESIDE = re.compile(rf"{_MINE}(?P<link>,? \(?|,? (?:named|called) ){_NAMES}")
_BEFORE = re.compile(rf"(?P<names>{_NAME})(?:, | \()(?i:my|our) {_RELATION}(?=[,.)!]|$)")
# These assert it.
_ASSERTED = (
    re.compile(rf"(?P<names>{_NAME}) is (?i:my|our) {_RELATION}(?!')"),
    re.compile(rf"{_MINE}(?:'s name is| is called| is named|s?' names are| are called) {_NAMES}"),
    re.compile(rf"\b(?i:i|we)(?: have|'ve got| have got) \w+ {_RELATION}(?:[,:]|,? named|,? called) {_NAMES}"),
)
_DOUBTS = re.compile(r"\?|\b(?:if|whether|not|never|wish|maybe|unless)\b|n't\b", re.I)
# In "I gave my sister Nike shoes", the name is no one's.
_TAKES_TWO = re.compile(
    r"\b(?:g[ia]ve|giving|t(?:ell|old)|b(?:uy|ought)|buying|show(?:ed)?|sen[dt]|ask(?:ed)?|t(?:each|aught)|teaching|g[eo]t"
    r"|ma[kd]e|owe|offer(?:ed)?|cook(?:ed)?|promised?|br(?:ing|ought)|wish(?:ed)?|lent) $",
    re.I,
)
_RELATION_ZH = re.compile(relations.CHINESE)
_OWNER_ZH = re.compile("(?:我们?|俺)(?:家|公司|单位)?的?(?:还?有)?一?[个位]?$")
_WITH_ZH = re.compile("(?:^|[,，和跟与陪带给帮])$")
_CALLED_ZH = re.compile(",?[他她]?(?:的?名字)?(?:叫做?|名叫)|的?名字是")
_IS_MY_ZH = re.compile(
    rf"(?:^|(?<=[,。]))(?P<name>[{HAN}]{{2,3}}|[A-Z][a-z]+) ?是我的?(?P<relation>{relations.CHINESE})(?=$|[,。!])"
)


@dataclass(frozen=True)
class Introduced:
    name: str
    relation: str
    excerpt: str


def introduced_in(claim: Claim, subjects: Collection[str]) -> list[Introduced]:
    """`subjects` are those of the facts found in the same message, and so are known to be names."""
    found = _chinese(claim, subjects) if claim.is_chinese else _english(claim, subjects)
    return list({(each.name, each.relation): each for each in found if "[" not in each.excerpt}.values())


def _english(claim: Claim, subjects: Collection[str]) -> Iterator[Introduced]:
    text = claim.plain
    for pattern in (_BESIDE, _BEFORE, *(() if _DOUBTS.search(text) else _ASSERTED)):
        for match in pattern.finditer(text):
            words, names = match["relation"].lower(), re.findall(_NAME, match["names"])
            relation = relations.relation_of(words)
            is_unsure = pattern is _BEFORE or (pattern is _BESIDE and _is_loose(text, match))
            if relation is None or (is_unsure and names[0] not in subjects and not _stands_apart(text, match)):
                continue
            if relation.plural:
                words = words.replace("children", "child").removesuffix("s")
                yield from (Introduced(name, words, name) for name in names if relations.relation_of(words))
            else:
                end = max(match.end("relation"), match.start("names") + len(names[0]))
                yield Introduced(names[0], words, claim.text[match.start() : end])


def _is_loose(text: str, match: re.Match[str]) -> bool:
    """The name may belong to what follows, as in "If I call my sister, Tom will mind"."""
    return match["link"] == ", " or (match["link"] == " " and bool(_TAKES_TWO.search(text[: match.start()])))


def _stands_apart(text: str, match: re.Match[str]) -> bool:
    """ "with my brother, Rui." and "I met Tom, my boss." But "Thanks, Tom, my boss, and Ann" lists people."""
    rest = text[match.end() :]
    return not rest.strip(".!?) ") and (match.re is _BESIDE or " " in text[: match.start()].rpartition(",")[2].strip())


def _chinese(claim: Claim, subjects: Collection[str]) -> Iterator[Introduced]:
    text = claim.plain
    for match in _RELATION_ZH.finditer(text):
        before = text[: match.start()]
        owner = _OWNER_ZH.search(before)
        if not owner and not (match[0] in lexicon.OWN_BY_DEFAULT and _WITH_ZH.search(before)):
            continue
        called = _CALLED_ZH.match(text, match.end())
        spans = list(names_at(text, called.end() if called else match.end(), after_relation=True))
        named = [span for span in spans if claim.text[slice(*span)] in subjects]
        # Without a fact to go by, a name is one that ends where a word does.
        for start, end in (named or [span for span in spans if span[1] in {*boundaries(text), len(text)}])[:1]:
            excerpt = claim.text[owner.start() if owner else match.start() : end]
            yield Introduced(claim.text[start:end], claim.text[match.start() : match.end()], excerpt)
    for match in _IS_MY_ZH.finditer(text):
        if kinds.is_evident_name(match["name"]) and not grammar.asks(match[0], text[match.end() :]):
            name, relation = (claim.text[slice(*match.span(part))] for part in ("name", "relation"))
            yield Introduced(name, relation, claim.text[slice(*match.span())])
