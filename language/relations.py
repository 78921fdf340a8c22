"""What one person can be to another, in English and Chinese: that "mum" is 妈妈, and that 姐姐 is a sister."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from language.en import relations as en
from language.phrases import any_of
from language.text import fold, has_han
from language.zh import relations as zh

_QUALIFIERS = en.QUALIFIERS | zh.QUALIFIERS
_GROUPS = {
    "parent": {"mother", "father"},
    "sibling": {"sister", "brother"},
    "child": {"son", "daughter"},
    "grandparent": {"grandmother", "grandfather"},
    "grandchild": {"grandson", "granddaughter"},
    "partner": {"wife", "husband", "fiance", "girlfriend", "boyfriend"},
}
_GROUPS["family"] = {*_GROUPS, *(kind for kinds in _GROUPS.values() for kind in kinds)}
_IN_LOVE = {"partner", "ex", *_GROUPS["partner"]}
_COMMON = frozenset(
    ("friend", "colleague", "classmate", "neighbor", "client", "student", "report", "teacher", "cousin")
)
_SET_APART = frozenset(("other", "former"))


@dataclass(frozen=True)
class Relation:
    kind: str
    traits: frozenset[str] = frozenset()
    plural: bool = False

    @property
    def is_common(self) -> bool:
        """People have many of these, so that two mentions are as likely to be two people."""
        return self.kind in _COMMON and not self.traits

    def may_be(self, other: "Relation") -> bool:
        """One person could be called both: "sister" and "older sister", but not "older" and "younger sister"."""
        is_same_kind = self.kind == other.kind or any(
            one in _GROUPS.keys() - {"family"} and two in _GROUPS[one]
            for one, two in ((self.kind, other.kind), (other.kind, self.kind))
        )
        traits_fit = self.traits <= other.traits or other.traits <= self.traits
        return (
            is_same_kind
            and traits_fit
            and self.plural == other.plural
            and not (self.traits ^ other.traits) & _SET_APART
        )

    def may_become(self, other: "Relation") -> bool:
        """A girlfriend becomes a wife, and a colleague a former one."""
        return self.kind == other.kind or {self.kind, other.kind} <= _IN_LOVE

    def takes_in(self, other: "Relation") -> bool:
        """A question about this one is also about the other: "my parents" takes in a mother."""
        if self.kind == other.kind:
            return self.traits <= other.traits or other.traits <= self.traits
        return other.kind in _GROUPS.get(self.kind, ()) or (
            self.kind in _GROUPS.get(other.kind, ()) and other.kind != "family"
        )


def _words() -> Iterator[tuple[str, Relation]]:
    for language in (en, zh):
        for entry in language.TABLE.split(";")[:-1]:
            head, _, words = entry.partition(": ")
            kind, *traits = head.split()
            for word in words.split(", "):
                yield word, Relation(kind, frozenset(traits), plural=word.endswith(language.PLURAL_ENDINGS))
        for kind, words in language.DISTINCT.items():
            yield from ((word, Relation(kind, frozenset([word]))) for word in words.split())
        yield from ((word, Relation(word)) for word in language.OWN_KINDS.split())


_BY_WORD = dict(_words())
ENGLISH = rf"(?:{any_of(_QUALIFIERS)} ){{0,2}}{any_of(word for word in _BY_WORD if not has_han(word))}s?(?![\w-])"
"""An expression for a relation with its qualifiers, in lower case."""
CHINESE = any_of(filter(has_han, _BY_WORD))
_ANY = re.compile(rf"(?<![a-z-]){ENGLISH}|{CHINESE}")


def relation_of(words: str) -> Relation | None:
    """None unless all of the words name a relation."""
    parts, traits = fold(words).split(), set[str]()
    while (word := " ".join(parts)) not in _BY_WORD and word.removesuffix("s") not in _BY_WORD:
        if len(parts) < 2 or parts[0] not in _QUALIFIERS:
            return None
        traits.update(_QUALIFIERS[parts.pop(0)])
    known = _BY_WORD.get(word) or _BY_WORD[word.removesuffix("s")]
    return Relation(known.kind, known.traits | traits, known.plural or word not in _BY_WORD)


def typed(relation_type: str) -> Relation:
    """An app's own words for a relation are a kind of their own."""
    return relation_of(relation_type) or Relation(fold(relation_type))


def relations_in(text: str) -> Iterator[tuple[Relation, int, int]]:
    """With where each starts and ends. `text` is in lower case."""
    for match in _ANY.finditer(text):
        if relation := relation_of(match[0]):
            yield relation, match.start(), match.end()
