"""Exclusions. They are hard, so where a product may or may not hold the thing, it goes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from language.stems import search_form
from language.text import has_han
from shop_svc.knowledge import Knowledge, any_of
from shop_svc.terms import levels_of, respelled, shelf_names, spelled
from tiermem.v1.shop_service_pb2 import ExclusionGroup, Product

Cause = Literal["request", "allergy", "dislike", "diet"]

_DENIED = (
    r"(?:(?<![^ ])(?:no|non|not|without|zero|free|free from) (?:ad )?"
    r"|(?:[无零非免]|不含有?|不加|[无不未零]添加|(?<!\d)0 (?:添加)?) ?)"
)
_FREE = r"(?: free(?![^ ])(?! (?:rang|roam|ship|deliveri))|(?:free|less)(?![^ ]))"
_DISCLAIMED = r"(?:(?<![^ ])(?:not|non|isnt|arent) (?:suitabl |certifi |guarante |a )?|(?:非|不是|不适合) ?)"
_MAY_CONTAIN = r"(?:may contain|可能含有?)[^|]{0,100}?"
_ADMITTING = ("not ", "non ", "isnt", "arent", "may contain", "非", "不", "可能")  # a quick test for those two
_NO_CLAIM = r"(?! (?:fed|feed|diet fed|salt|style)(?![^ ]))"  # "vegetarian-fed hens", "with kosher salt"
_CLAUSE_END = re.compile(r"[;!?。\n]|\.(?!\d)")
_ITEM = r"(?:(?:tree|added|artificial) )?[a-z]+"
_CLASS = "(?:gluten|wheat|grain|dairy|lactose|soy|nut|egg|sugar)"
_ZH_ITEM = r"(?:(?![含加有用和及])\w){1,4}"
_DENIED_LIST = re.compile(
    rf"\b(?:free (?:from|of)|contains no):? (?P<en>(?:{_ITEM}, ){{0,12}}{_ITEM},? (?:and|or|&) {_ITEM})"
    r"(?= *(?:[^\w ]|$))"
    # Not within a sentence, as in "made of sugar, egg and gluten-free flour".
    rf"|(?:^|(?<=[.!] ))(?P<before>(?:{_CLASS}-?, ){{0,6}}{_CLASS}-?,? (?:and|&) {_CLASS})[- ]free\b"
    rf"|(?:不含有?|[无不]添加)(?P<zh>{_ZH_ITEM}(?:[、和及]{_ZH_ITEM}){{1,12}})",
    re.MULTILINE,
)
_JOINT = re.compile(r"-?(?:,? (?:and|or|&) |, )|[、和及]")
_SHORTEST_PREFIX = 5  # "chocolatey" and "peanutbutter" go with their words, but not "hamper" with "ham"


@dataclass(frozen=True, eq=False)  # hashing its expressions would cost more than matching them
class _Rule:
    named: re.Pattern[str]
    """The words that were said, or the group's kinds."""
    made_with: re.Pattern[str]
    harmless: re.Pattern[str]
    declared_free: re.Pattern[str]
    disclaimed: re.Pattern[str]
    """Such as "not vegan", which declares nothing."""
    admitted: re.Pattern[str]
    """Such as "not gluten-free" or "may contain milk", which no label outweighs."""
    safe_shelf: re.Pattern[str]

    def is_declared_in(self, text: str) -> bool:
        return bool(self.declared_free.search(text) and self.declared_free.search(self.disclaimed.sub("|", text)))

    def names(self, text: str) -> bool:
        return self.named.search(self.harmless.sub("|", text)) is not None

    def is_all_of(self, name: str) -> bool:
        return self.names(name) and (has_han(name) or not self.named.sub("", name).strip())

    def bars(self, text: str, category: str, asked_by_title: bool, kin: "tuple[_Rule, ...]") -> bool:
        whole, mixed, safe = _shelf(self, kin, category)
        if any(map(text.__contains__, _ADMITTING)) and self.admitted.search(text):
            return True
        if not (whole or mixed or self.named.search(text) or self.made_with.search(text)):
            return False  # as for most, which spares the slower expressions
        if safe or self.is_declared_in(text):
            return False
        rest = self.harmless.sub("|", text)
        if self.named.search(rest) or self.made_with.search(rest):
            return True
        # A lookalike or a denial says why the product is on that shelf.
        return rest == text and (whole or (mixed and not asked_by_title))


@lru_cache(maxsize=20_000)
def _shelf(rule: _Rule, kin: tuple[_Rule, ...], category: str) -> tuple[bool, bool, bool]:
    """Whether a level holds only it and its kin, whether the last holds it among others, and whether one is safe."""
    levels = [list(shelf_names(level)) for level in levels_of(category)]
    own = [names for names in levels if any(map(rule.is_all_of, names))]
    return (
        any(all(any(each.is_all_of(name) for each in kin) for name in names) for names in own),
        any(map(rule.names, levels[-1] if levels else ())),
        any(names and all(map(rule.safe_shelf.fullmatch, names)) for names in levels),
    )


@lru_cache(maxsize=2000)
def _rule(term: str, packed_group: bytes, diet: str) -> _Rule:
    group = ExclusionGroup.FromString(packed_group)
    named = any_of([term, *group.kinds])
    if len(stem := spelled(term)) >= _SHORTEST_PREFIX and stem.isascii():
        named += rf"|(?<![^ ]){re.escape(stem)}[a-z]*"
    names = any_of([term, *group.names])
    names_within = "|".join(_opening(each) for each in (term, *group.names) if spelled(each)) or "(?!)"
    stems = "|".join(re.escape(spelled(each)) for each in (term, *group.kinds) if spelled(each)) or "(?!)"
    own = f"(?:{any_of([diet])}){_NO_CLAIM}|(?:{names_within}){_FREE}"
    # A bare word is not cleared by "no": "No-Chicken Broth with Chicken" would be let through.
    claims = f"{own}|(?:{any_of(group.free_labels)}){_NO_CLAIM}" + (f"|{_DENIED}(?:{names})" if group.names else "")
    return _Rule(
        named=re.compile(named),
        made_with=re.compile(any_of(group.found_in)),
        harmless=re.compile(f"{any_of(group.lookalikes)}|{_DENIED}(?:{stems})|(?:{stems}){_FREE}"),
        declared_free=re.compile(claims),
        disclaimed=re.compile(f"{_DISCLAIMED}(?:{claims})"),
        # A trace matters to an allergy, and not to a diet.
        admitted=re.compile(f"{_DISCLAIMED}(?:{own})" + ("" if diet else f"|{_MAY_CONTAIN}(?:{named})")),
        safe_shelf=re.compile(any_of(group.safe_categories)),
    )


def _opening(name: str) -> str:
    """An expression for it at the start of a word, as in "sugarfree"."""
    return ("" if has_han(name) else "(?<![^ ])") + re.escape(spelled(name))


@dataclass(frozen=True)
class Ban:
    term: str
    cause: Cause
    memory_id: str
    rules: tuple[_Rule, ...]
    """Each group is judged by itself, so that "nut-free" does not clear peanuts."""
    phrases: tuple[str, ...]
    labels: tuple[str, ...]
    """The words that declare a product free of it."""
    group: ExclusionGroup
    """Empty for a bare word."""
    diet: str = ""
    """The one that the request names, if that is its cause."""

    @classmethod
    def of(
        cls, term: str, knowledge: Knowledge, cause: Cause = "request", memory_id: str = "", diet: str = ""
    ) -> "Ban":
        group = knowledge.group(term) or ExclusionGroup()
        groups = knowledge.with_included(group)
        rules = tuple(_rule(term if each is group else "", each.SerializeToString(), diet) for each in groups)
        phrases = (term, *(phrase for each in groups for phrase in (*each.kinds, *each.found_in)))
        denials = (f"无{term}", f"不含{term}") if has_han(term) else (f"{term} free", f"no {term}", f"non {term}")
        labels = (*denials, *group.free_labels, *filter(None, [diet]))
        return cls(term, cause, memory_id, rules, phrases, labels, group, diet)

    @classmethod
    def of_typed(
        cls, term: str, typos: Mapping[str, str], knowledge: Knowledge, cause: Cause = "request", memory_id: str = ""
    ) -> "Ban":
        """Of the words as they stand, and also of all that they may be a typo of."""
        spellings = dict.fromkeys([*knowledge.excludable_like(term), respelled(term, typos), term])
        each = [cls.of(spelling, knowledge, cause, memory_id) for spelling in spellings]
        return replace(
            each[0],
            rules=tuple(rule for ban in each for rule in ban.rules),
            phrases=tuple(phrase for ban in each for phrase in ban.phrases),
        )

    def is_named_in(self, text: str) -> bool:
        return any(rule.names(spelled(text)) for rule in self.rules)

    def is_ruled_out_by(self, product: Product) -> bool:
        """The product says that it has none."""
        return self.rules[0].is_declared_in(_text_of(product.title, product.description))


def first_to_bar(bans: Sequence[Ban], product: Product, asked_by_title: bool) -> Ban | None:
    """`asked_by_title`: its title has what was asked for, so "popcorn jerky" as a category does not bar popcorn."""
    text = _text_of(product.title, product.description) if bans else ""
    for ban in bans:
        if any(rule.bars(text, product.category, asked_by_title, ban.rules) for rule in ban.rules):
            return ban
    return None


@lru_cache(maxsize=500)
def _text_of(title: str, description: str) -> str:
    """Spelled clause by clause, so that "Made with sugar. Free gift" does not say "sugar free"."""

    def one_by_one(listed: re.Match[str]) -> str:
        items = _JOINT.split(listed["en"] or listed["before"] or listed["zh"])
        return "".join(f"\n不含{item}\n" if listed["zh"] else f"\nno {item}\n" for item in items)

    text = _DENIED_LIST.sub(one_by_one, search_form(f"{title}\n{description}"))
    return " | ".join(map(spelled, _CLAUSE_END.split(text)))
