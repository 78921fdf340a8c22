"""A plan with no model: from the request's words, the tenant's knowledge, and the nearest categories."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from language.stems import search_form
from language.text import has_han
from shop_svc.asking import Ask, items_of, read
from shop_svc.attributes import is_attribute
from shop_svc.bans import Ban
from shop_svc.keyword import Keyword
from shop_svc.knowledge import Knowledge
from shop_svc.memories import Memories, is_like
from shop_svc.terms import respelled, terms_of, words_of
from shop_svc.understanding.plan import Plan, Taste
from tiermem.v1.shop_service_pb2 import ExclusionGroup, Occasion

_MOST_KEYWORDS = 12
_GIFT = "gift"
_OR, _AND = " or |(?<=.)(?:或者?|还是)", " and |(?<=..)[和跟、](?=..)"
# Cosines between a request and the name of a category.
_FITS_A_NEED, _SAME_THING, _AS_NEAR = 0.58, 0.8, 0.05
_FOR_A_WORD = 0.25
_MOST_CATEGORIES, _NEAREST = 3, 10


def occasions_of(ask: Ask, knowledge: Knowledge) -> list[Occasion]:
    """Those that the request consists of, the most particular first. Something for someone is a gift."""
    named = knowledge.occasions_in(ask.thing)
    if ask.recipient and not ask.again and (not ask.thing or any(each.gift for each in named)):
        return [*knowledge.occasions_in(ask.recipient.kind), *(named or knowledge.occasions_in(_GIFT))]
    return named


def without_names(ask: Ask, names: Sequence[str]) -> Ask:
    """For "a gift for Ines", once recall has told that she is a person."""
    thing = ask.thing
    for name in names:
        said = re.escape(search_form(name))
        thing = re.sub(rf"(?:\bfor ){said}\b(?:'s)?|\b{said}'s\b|(?:送给|[送给为帮]){said}[买送]?", " ", thing)
    return replace(ask, thing=" ".join(thing.split()))


def plan_by_rules(
    ask: Ask,
    memories: Memories,
    knowledge: Knowledge,
    nearest: Mapping[str, float],
    typos: Mapping[str, str],
    in_chinese: bool,
) -> Plan:
    bans, waived = _bans(ask, typos, memories, knowledge, in_chinese)  # first, since a guess must waive no allergy
    mended = {typed: meant for typed, meant in typos.items() if typed in ask.thing}
    as_typed = [Keyword.of(ask.thing, origin="typed")] if mended else []
    ask = replace(ask, thing=respelled(ask.thing, mended))
    remembered = [
        Taste(item, match.hit.id)
        for match in memories.facts
        if is_like(match.hit)
        for item in items_of(match.hit.value)
    ]
    likes = [*map(Taste, ask.likes), *remembered]
    occasions, bought = occasions_of(ask, knowledge), next(iter(memories.purchases), None)
    suiting = [*occasions, *knowledge.occasions_in(ask.recipient.kind if ask.recipient else "")]
    labels = [*ask.labels, *dict.fromkeys(word for each in suiting for word in each.prefers)]
    labels += [label for ban in bans if ban.group.seldom_named for label in ban.labels]
    plan = Plan(ask, bans=bans, waived=waived, tastes=(*likes, *map(Taste, labels)), bought=bought, typos=mended)
    liked = [Keyword.of(like.text, 1.0, "memory", like.memory_id) for like in likes]
    like_bought = [Keyword(category=bought.category, origin="category")] if bought and bought.category else []
    if occasions:
        steering = liked if any(each.gift for each in occasions) else []
        own, foreign = _by_language(occasions, in_chinese)
        named = [] if steering or ask.recipient else [ask.thing]
        weight = 0.65 if steering else 0.9
        keywords = [*steering, *_in_order([*own[:2], *named, *own[2:]], weight)]
        keywords = [each for each in keywords if not any(ban.is_named_in(each.text) for ban in bans)]
        return replace(plan, keywords=_few(keywords), spare=_few(_in_order(foreign, weight)), is_broad=True)
    if not ask.thing:
        if ask.again:
            keywords = like_bought or ([Keyword.of(bought.title)] if bought else [])
            return replace(plan, keywords=_few(keywords))
        claimed = [Keyword.of(claim) for claim in ask.claims]
        shelves = [Keyword(category=name, origin="category") for name in islice(nearest, _NEAREST) if claimed]
        return replace(plan, keywords=_few([*claimed, *liked, *like_bought]), spare=_few(shelves), is_broad=True)
    if ask.described:
        by_meaning = _categories(_also_by_words(nearest, ask.thing), _FITS_A_NEED, 1.0)
        keywords = [*by_meaning, Keyword.of(ask.thing, 0.7 if by_meaning else 1.0)]
        return replace(plan, keywords=_few(keywords), tastes=(*plan.tastes, *map(Taste, words_of(ask.thing))))
    asked = Keyword.of(ask.thing)
    spare = like_bought if ask.again else _categories(nearest, _SAME_THING, 0.8)
    if asked.words and (broad := knowledge.occasions_in(asked.up_to_head[-1])):  # as in "gifts for a tea lover"
        others = [word for word in asked.words if not (knowledge.occasions_in(word) or is_attribute(word))]
        plan = replace(plan, tastes=(*plan.tastes, *map(Taste, filter(is_attribute, asked.words))))
        return replace(
            plan,
            keywords=(asked,),
            spare=_few([*_in_order(others[:1], 0.8), *_in_order(_by_language(broad, in_chinese)[0], 0.6)]),
            is_broad=True,
        )
    if len(either := _things_in(ask.thing, _OR)) > 1:
        return replace(plan, keywords=_few([asked, *either]), is_broad=True)
    if len(both := _things_in(ask.thing, _AND)) > 1:  # only in reserve, since "salt and pepper" may be one product
        spare = both
    return replace(plan, keywords=_few([asked, *as_typed]), spare=_few(spare))


def _things_in(thing: str, joint: str) -> list[Keyword]:
    """In "red or blue dress", the last word goes for both."""
    *others, last = (Keyword.of(part, origin="part") for part in re.split(joint, thing))
    if not last.words or not all(each.words for each in others):
        return []
    shared = [Keyword.of(f"{each.text} {last.up_to_head[-1]}", origin="part") for each in others]
    alone = [each for each in others if not all(map(is_attribute, each.words))]
    if len(last.words) == 1:
        return [*others, last]
    return [*shared, last, *(replace(each, weight=0.5) for each in alone)]


def _by_language(occasions: Sequence[Occasion], in_chinese: bool) -> tuple[list[str], list[str]]:
    """Their keywords in the request's language, and the others."""
    words = [word for each in occasions for word in each.keywords]
    return [word for word in words if has_han(word) == in_chinese], [w for w in words if has_han(w) != in_chinese]


def _few(keywords: Sequence[Keyword]) -> tuple[Keyword, ...]:
    return tuple(each for each in dict.fromkeys(keywords) if each.text)[:_MOST_KEYWORDS]


def _in_order(texts: Sequence[str], weight: float) -> list[Keyword]:
    return [Keyword.of(text, weight * 0.985**place, "occasion") for place, text in enumerate(texts)]


def _also_by_words(nearest: Mapping[str, float], need: str) -> dict[str, float]:
    """Of several that are near, one that the request half names is the likeliest: "dog food" for "to feed my dog"."""
    said = terms_of(need)
    scores = {
        name: cosine + _FOR_A_WORD * bool(said & terms_of(name)) for name, cosine in islice(nearest.items(), _NEAREST)
    }
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def _categories(nearest: Mapping[str, float], least: float, weight: float) -> list[Keyword]:
    best = max(nearest.values(), default=0.0)
    near = [(name, cosine) for name, cosine in nearest.items() if cosine >= max(least, best - _AS_NEAR)]
    return [
        Keyword(category=name, weight=weight * cosine / best, origin="category")
        for name, cosine in near[:_MOST_CATEGORIES]
    ]


def _bans(
    ask: Ask, typos: Mapping[str, str], memories: Memories, knowledge: Knowledge, in_chinese: bool
) -> tuple[tuple[Ban, ...], tuple[Ban, ...]]:
    """Those that hold, and the allergies that the request waives by naming the thing."""
    now = [
        *(Ban.of_typed(term, typos, knowledge) for term in ask.exclusions),
        *_of_diets([*ask.diets, *(diet for diet in ask.own_diets if diet in ask.claims)], knowledge, in_chinese),
    ]
    lasting = [
        *(Ban.of_typed(term, typos, knowledge, "allergy") for term in ask.allergies),
        *_of_diets([diet for diet in ask.own_diets if diet not in ask.claims], knowledge, in_chinese),
        *_remembered(memories, knowledge, in_chinese),
    ]
    asked_for = [ban for ban in lasting if ban.is_named_in(ask.thing)]
    bans = [*now, *(ban for ban in lasting if ban not in asked_for)]
    return tuple(bans), tuple(ban for ban in asked_for if ban.cause == "allergy")


def _of_diets(diets: Sequence[str], knowledge: Knowledge, in_chinese: bool) -> Iterator[Ban]:
    for diet in diets:
        for group in knowledge.left_out_by(diet):
            yield Ban.of(_name_of(group, in_chinese), knowledge, "diet", diet=diet)


def _name_of(group: ExclusionGroup, in_chinese: bool) -> str:
    return next((name for name in group.names if has_han(name) == in_chinese), group.names[0])


def _remembered(memories: Memories, knowledge: Knowledge, in_chinese: bool) -> Iterator[Ban]:
    for hit in (match.hit for match in (*memories.constraints, *memories.facts)):
        if hit.predicate == "diet":
            said = read(hit.value, knowledge)  # for one such as "nut-free", which no list has
            is_denied = any(term in knowledge.cues for term in said.exclusions)
            groups = [*knowledge.left_out_by("" if is_denied else hit.value), *map(knowledge.group, said.exclusions)]
            for name in dict.fromkeys(_name_of(group, in_chinese) for group in groups if group):
                yield Ban.of(name, knowledge, "diet", hit.id)
        elif hit.predicate in ("allergy", "dislikes"):
            for term in items_of(hit.value):
                yield Ban.of_typed(term, {}, knowledge, "allergy" if hit.predicate == "allergy" else "dislike", hit.id)
