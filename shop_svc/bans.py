"""Exclusions. They are hard, so where a product may or may not hold the thing, it goes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from language.text import has_han
from shop_svc.knowledge import Knowledge, any_of
from shop_svc.terms import levels_of, shelf_names, spelled
from tiermem.v1.shop_service_pb2 import ExclusionGroup, Product

Cause = Literal["request", "allergy", "dislike", "diet"]

_DENIED = r"(?:(?<![^ ])(?:no|non|not|without|zero|free|free from) (?:ad )?|(?:[无零非]|不含|不加|无添加|0 ) ?)"
_FREE = r"(?: free(?![^ ])(?! (?:rang|roam|ship))|(?:free|less)(?![^ ]))"
_SHORTEST_PREFIX = 5  # "chocolatey" and "peanutbutter" go with their words, but not "hamper" with "ham"


@dataclass(frozen=True, eq=False)  # hashing its expressions would cost more than matching them
class _Rule:
    named: re.Pattern[str]
    """The words that were said, or the group's kinds."""
    made_with: re.Pattern[str]
    harmless: re.Pattern[str]
    declared_free: re.Pattern[str]
    safe_shelf: re.Pattern[str]

    def names(self, text: str) -> bool:
        return self.named.search(self.harmless.sub("|", text)) is not None

    def is_all_of(self, name: str) -> bool:
        return self.names(name) and (has_han(name) or not self.named.sub("", name).strip())

    def bars(self, text: str, category: str, asked_by_title: bool, kin: "tuple[_Rule, ...]") -> bool:
        whole, mixed, safe = _shelf(self, kin, category)
        if safe or self.declared_free.search(text):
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
        any(rule.safe_shelf.fullmatch(name) for names in levels for name in names),
    )


@lru_cache(maxsize=2000)
def _rule(term: str, packed_group: bytes) -> _Rule:
    group = ExclusionGroup.FromString(packed_group)
    named = any_of([term, *group.kinds])
    if len(stem := spelled(term)) >= _SHORTEST_PREFIX and stem.isascii():
        named += rf"|(?<![^ ]){re.escape(stem)}[a-z]*"
    names = any_of([term, *group.names])
    stems = "|".join(re.escape(spelled(each)) for each in (term, *group.kinds) if spelled(each)) or "(?!)"
    return _Rule(
        named=re.compile(named),
        made_with=re.compile(any_of(group.found_in)),
        harmless=re.compile(f"{any_of(group.lookalikes)}|{_DENIED}(?:{stems})|(?:{stems}){_FREE}"),
        # For bare words there is no such thing: "No-Chicken Broth with Chicken" would be let through.
        declared_free=re.compile(
            f"{any_of(group.free_labels)}|{_DENIED}(?:{names})|(?:{names}){_FREE}" if group.names else "(?!)"
        ),
        safe_shelf=re.compile(any_of(group.safe_categories)),
    )


@dataclass(frozen=True)
class Ban:
    term: str
    cause: Cause
    memory_id: str
    rules: tuple[_Rule, ...]
    """Each group is judged by itself, so that "nut-free" does not clear peanuts."""
    phrases: tuple[str, ...]
    labels: tuple[str, ...]
    """Where titles seldom name the thing: the words that declare a product free of it."""

    @classmethod
    def of(cls, term: str, knowledge: Knowledge, cause: Cause = "request", memory_id: str = "") -> "Ban":
        group = knowledge.group(term) or ExclusionGroup()
        groups = knowledge.with_included(group)
        rules = tuple(_rule(term if each is group else "", each.SerializeToString()) for each in groups)
        phrases = (term, *(phrase for each in groups for phrase in (*each.kinds, *each.found_in)))
        labels = (f"无{term}", f"{term} free", f"no {term}", *group.free_labels) if group.seldom_named else ()
        return cls(term, cause, memory_id, rules, phrases, labels)

    def is_named_in(self, text: str) -> bool:
        return any(rule.names(spelled(text)) for rule in self.rules)


def first_to_bar(bans: Sequence[Ban], product: Product, asked_by_title: bool) -> Ban | None:
    """`asked_by_title`: its title has what was asked for, so "popcorn jerky" as a category does not bar popcorn."""
    text = f"{spelled(product.title)} | {spelled(product.description)}" if bans else ""
    for ban in bans:
        if any(rule.bars(text, product.category, asked_by_title, ban.rules) for rule in ban.rules):
            return ban
    return None
