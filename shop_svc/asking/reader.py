"""Takes each kind of phrase out of a request in turn. What is left is the thing asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from language.relations import Relation, relation_of
from language.stems import search_form
from shop_svc.asking import grammar
from shop_svc.asking.ask import Ask
from shop_svc.asking.diets import take_diets, take_free_of
from shop_svc.asking.grammar import GAP
from shop_svc.attributes import is_attribute, is_color
from shop_svc.knowledge import Knowledge
from shop_svc.spelling import may_be_mistyped, one_slip_from
from shop_svc.terms import words_of, written

MOST_ITEMS = 20
"""Of each list in a request."""
_ABOUT = 0.25


class _Text:
    def __init__(self, query: str) -> None:
        self.rest = " ".join(search_form(query.replace("\n", ",")).split())

    def take(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        found = list(pattern.finditer(self.rest))
        self.rest = pattern.sub(GAP, self.rest)
        return found

    def take_items(self, pattern: re.Pattern[str]) -> list[str]:
        return [item for match in self.take(pattern) for item in items_of(_said(match)[0])]


def read(query: str, knowledge: Knowledge) -> Ask:
    text = _Text(query)
    text.rest = _with_cues_mended(text.rest, knowledge)
    text.take(grammar.SET_ASIDE)
    min_price, max_price = _take_prices(text)
    text.rest, cheap = grammar.CHEAP.subn(" ", text.rest)
    dietary = take_diets(text.rest, knowledge)
    free_of = take_free_of(dietary.rest, knowledge)
    text.rest = " ".join(filter(None, free_of.rest.split(" ")))
    recipient, labels = _take_recipient(text, knowledge)
    again = bool(text.take(grammar.BOUGHT))
    allergies = [*text.take_items(grammar.ALLERGY), *text.take_items(grammar.INTOLERANCE)]
    exclusions, likes = text.take_items(grammar.EXCLUSION), text.take_items(grammar.LIKES)
    thing, described = _thing_in(grammar.GIFT_TALK.sub(GAP, text.rest) if recipient else text.rest)
    if not thing and exclusions and (split := _with_its_thing(exclusions[-1], knowledge)):
        exclusions[-1], thing = split
        labels.append(f"no {exclusions[-1]}")
    exclusions += [*free_of.exclusions, *dietary.exclusions]
    if (claims := [*dietary.claims, *free_of.claims]) and grammar.ANY_FOOD.fullmatch(thing):
        thing, described = "", False
    if not thing and len(likes) == 1 and not recipient:
        thing = likes[0]
    return Ask(
        thing=thing,
        exclusions=_few(exclusions),
        allergies=_few(allergies),
        diets=_few(dietary.diets),
        own_diets=_few(dietary.own_diets),
        claims=_few(claims),
        likes=_few(likes),
        labels=_few(labels),
        recipient=recipient,
        again=again,
        described=described,
        wants_cheap=bool(cheap),
        min_price=min_price,
        max_price=max_price,
    )


def read_in_session(query: str, earlier: Sequence[str], knowledge: Knowledge) -> Ask:
    """`earlier` are the session's requests, oldest first."""
    ask = Ask()
    for each in (*earlier, query):
        ask = _after(ask, read(each, knowledge))
    return ask


def _after(before: Ask, now: Ask) -> Ask:
    """An allergy or a diet of one's own holds for the session, and need not wait to be learned.

    The rest holds only for a follow-up.
    """
    words = words_of(now.thing)
    now = replace(
        now,
        allergies=_few([*now.allergies, *before.allergies]),
        own_diets=_few([*now.own_diets, *(each for each in before.own_diets if each not in now.exclusions)]),
    )
    if not all(map(is_attribute, words)) or now.again or (now.recipient and not before.thing):
        return now
    recolored = any(map(is_color, words))
    kept = [
        word for word in words_of(before.thing) if not (recolored and is_color(word)) and word not in now.exclusions
    ]
    return Ask(
        thing=written(tuple(dict.fromkeys((*words, *kept)))),
        exclusions=_few([*now.exclusions, *(each for each in before.exclusions if each not in words)]),
        allergies=now.allergies,
        diets=_few([*now.diets, *(each for each in before.diets if each not in now.exclusions)]),
        own_diets=now.own_diets,
        claims=_few([*now.claims, *(each for each in before.claims if each not in now.exclusions)]),
        likes=_few([*now.likes, *before.likes]),
        labels=_few([*now.labels, *before.labels]),
        recipient=now.recipient or before.recipient,
        again=before.again,
        described=before.described,
        wants_cheap=now.wants_cheap or before.wants_cheap,
        min_price=before.min_price if now.min_price is now.max_price is None else now.min_price,
        max_price=before.max_price if now.min_price is now.max_price is None else now.max_price,
    )


def items_of(listed: str) -> Iterator[str]:
    """Of a list such as "nuts, or any spicy food"."""
    for part in grammar.LIST_JOINT.split(search_form(listed)):
        if words_of(item := grammar.AROUND_ITEM.sub("", part)):
            yield item


def _few(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))[:MOST_ITEMS]


def _said(match: re.Match[str]) -> list[str]:
    return [group for group in match.groups() if group]


def _with_cues_mended(text: str, knowledge: Knowledge) -> str:
    def mended(word: re.Match[str]) -> str:
        if not may_be_mistyped(word[0]) or knowledge.knows(word[0]):
            return word[0]
        slips = one_slip_from(word[0])
        return min((slips & grammar.CUES) or (slips & knowledge.cues), default=word[0])

    return re.sub(r"(?<![a-z'])[a-z]+(?![a-z'])", mended, text)


def _take_prices(text: _Text) -> tuple[float | None, float | None]:
    def amounts(pattern: re.Pattern[str]) -> list[float]:
        return [float(said.replace(",", "")) for match in text.take(pattern)[-1:] for said in _said(match)]

    if ends := amounts(grammar.PRICE_RANGE):
        return min(ends), max(ends)
    most, least = amounts(grammar.PRICE_AT_MOST), amounts(grammar.PRICE_AT_LEAST)
    if about := amounts(grammar.PRICE_ABOUT):
        return about[0] * (1 - _ABOUT), about[0] * (1 + _ABOUT)
    return max(least, default=None), min(most, default=None)


def _take_recipient(text: _Text, knowledge: Knowledge) -> tuple[Relation | None, list[str]]:
    text.rest = grammar.AGE.sub("", text.rest)
    for match in grammar.RECIPIENT.finditer(text.rest):
        word = match["en"] or match["first"] or match["zh"]
        if not knowledge.occasions_in(f"{word}'s day") or not text.rest[match.end() :].startswith(" day"):
            text.rest = f"{text.rest[: match.start()]}{GAP}{text.rest[match.end() :]}"
            return relation_of(word), [word]
    return None, []


def _thing_in(rest: str) -> tuple[str, bool]:
    parts, described = [], False
    rest = grammar.TO_DRINK.sub(f"{GAP}饮料", grammar.FOR_A_TASK.sub("用的东西", rest))
    for clause in grammar.CLAUSE_END.split(rest):
        clause = grammar.TAIL.sub("", grammar.LEAD_IN.sub("", clause))
        named, needs = grammar.NEED.subn("", clause)
        described |= bool(needs and words_of(named))
        if words_of(named := grammar.FILLER.sub(" ", named)):
            parts += named.split()
    return " ".join(parts), described


def _with_its_thing(exclusion: str, knowledge: Knowledge) -> tuple[str, str] | None:
    """Nothing marks where the one ends and the other starts, in "no sugar jam" or 不要真皮钱包."""
    words = words_of(exclusion)
    if len(words) < 2 or knowledge.group(exclusion):
        return None
    name = knowledge.group_at_start(exclusion) or words[0]
    rest = exclusion.removeprefix(name).strip().removeprefix("added").strip()
    return (name, rest) if exclusion.startswith(name) and rest else None
