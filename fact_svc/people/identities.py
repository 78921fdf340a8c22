"""Who a message means by "Ines" or "my sister". When that would be a guess, it is none of those who are known."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count

from language.relations import Relation, typed
from language.text import fold
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Connection


@dataclass
class KnownPerson:
    identity: str
    name: str = ""
    aliases: Sequence[str] = ()
    relations: list[tuple[str, Relation]] = field(default_factory=list)
    """What they are to others: that person's identity, and the relation."""

    def is_called(self, name: str) -> bool:
        """ "Tom" may be short for "Tom Baker", whichever was said first."""
        own = {fold(each) for each in (self.identity, self.name, *self.aliases) if each}
        return fold(name) in own or any(
            short and short == fold(whole).partition(" ")[0]
            for short, whole in ((fold(name), self.name), (fold(self.name), name))
        )

    def relations_to(self, speaker: str) -> list[Relation]:
        return [relation for other, relation in self.relations if other == speaker]


@dataclass(frozen=True)
class Referent:
    identity: str
    is_related: bool = False
    """The message tells what they are to the speaker."""
    same_as: str = ""
    """Another profile, which the message shows to be this person too."""


async def roster(db: Connection) -> list[KnownPerson]:
    return [
        KnownPerson(
            row["identity"], row["name"], row["aliases"], [(one, typed(kind)) for one, kind in row["relations"]]
        )
        for row in await db.rows("roster")
    ]


def identify(
    name: str, words: str, speaker: str, people: Sequence[KnownPerson], several: Collection[str] = ()
) -> Referent:
    """`words` name a relation, and one of the two may be empty. The speaker has `several` of those kinds."""
    others = [each for each in people if each.identity not in (ME, speaker)]
    named = [each for each in others if name and each.is_called(name)]
    if not words:
        return Referent(named[0].identity if len(named) == 1 else _undecided(name, named, people))
    relation = typed(words)
    related = [each for each in others if any(map(relation.may_be, each.relations_to(speaker)))]
    is_only_one = len(related) == 1 and (relation.kind not in several or bool(relation.traits))
    if not name:
        if is_only_one or (len(related) == 1 and not related[0].name):
            return Referent(related[0].identity, is_related=True)
        if related:
            return Referent(_undecided(words, [each for each in others if each.is_called(words)], people))
        return Referent(_unused(words, people), is_related=True)

    fitting = [each for each in named if each in related]
    fitting = fitting or [each for each in named if any(map(relation.may_become, each.relations_to(speaker)))]
    if fitting:
        return Referent(fitting[0].identity, is_related=True)
    unnamed = related[0].identity if is_only_one and not related[0].name and not relation.is_common else ""
    if len(named) == 1 and not named[0].relations_to(speaker):
        return Referent(named[0].identity, is_related=True, same_as=unnamed)
    return Referent(unnamed or _unused(name, people), is_related=True)


def _undecided(label: str, alike: Sequence[KnownPerson], people: Sequence[KnownPerson]) -> str:
    """What is said of one of several is kept under a profile with no relationship, until an app merges it."""
    return next((each.identity for each in alike if not each.relations), None) or _unused(label, people)


def _unused(label: str, people: Sequence[KnownPerson]) -> str:
    taken = {ME, *(fold(each.identity) for each in people)}
    numbered = (f"{label} {number}" if number > 1 else label for number in count(1))
    return next(identity for identity in numbered if fold(identity) not in taken)
