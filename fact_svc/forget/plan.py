"""Works out all that must go when something is forgotten. It only reads."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from fact_svc.facts.stored_fact import StoredFact
from fact_svc.forget.aim import names_of
from fact_svc.forget.clues import TASTES, Relative, clues_of
from fact_svc.forget.cuts import Cuts, Said
from fact_svc.forget.names import Name
from fact_svc.forget.sentences import Clue, Text, gives_away
from fact_svc.forget.unmatched import Request
from fact_svc.people.identities import KnownPerson, roster
from language.text import fold
from language.values.keys import is_distinctive, mentions
from svc_kit.memory.vocabulary import FAVORITE, ME, NOTE
from svc_kit.postgres.connections import Connection, Row

_MESSAGES_A_READ = 500


@dataclass
class ForgetPlan:
    facts: dict[int, StoredFact] = field(default_factory=dict)
    events: dict[int, str] = field(default_factory=dict)
    """Their ids, by `seq`."""
    relationships: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """The identities of the profiles that lose theirs."""
    profiles: list[Row] = field(default_factory=list)
    sources: set[int] = field(default_factory=set)
    cuts: Cuts = field(default_factory=Cuts)
    barred: list[int] = field(default_factory=list)
    """Messages that wait for extraction, and name a value that goes without giving it away."""
    scope: str | None = None
    """What the request can see, besides what has no scope. None is all."""

    @property
    def keys(self) -> set[str]:
        return {fact.value_key for fact in self.facts.values()}

    @property
    def clues(self) -> list[Clue]:
        return [*self.cuts.clues, *self.cuts.visible_clues]

    def is_named_in(self, words: str) -> bool:
        """For words that came from the same message as what goes."""
        return mentions(words, *self.keys) or gives_away(Text(words), self.clues)

    def add_facts(self, rows: Iterable[Row]) -> None:
        self.facts |= {row["seq"]: StoredFact.of(row) for row in rows}


async def add_person(db: Connection, plan: ForgetPlan, profile: Row, *, spares_stated: bool = False) -> None:
    """A user's request `spares_stated`: the profile and relationships that an app wrote."""
    db = db.bind(identity=profile["identity"])
    links = await db.rows("relationships_of")
    plan.add_facts(await db.rows("facts_about"))
    plan.events |= {row["seq"]: row["id"] for row in await db.rows("events_with") if row["extracted"]}
    plan.relationships |= {row["seq"] for row in links if not (spares_stated and row["stated"])}
    if not (spares_stated and (profile["stated"] or any(row["stated"] for row in links))):
        plan.profiles.append(profile)
        plan.cuts.going |= {profile["seq"], profile["text_seq"] or 0}
    _add_excerpts(plan, await db.rows("words_about", seq=profile["seq"]))

    people = await roster(db)
    (person,) = [each for each in people if each.identity == profile["identity"]]
    others = [each for each in people if each is not person]
    shared = {name for each in others for name in names_of(each)}
    plan.cuts.clues += (Name(name, shortens=False) for name in names_of(person) if name not in shared)
    plan.cuts.clues += (
        Relative(relation)
        for relation in person.relations_to(ME)
        if not relation.is_common and not any(any(map(relation.may_be, each.relations_to(ME))) for each in others)
    )


async def trace(db: Connection, plan: ForgetPlan) -> ForgetPlan:
    """Adds to the plan all that follows from it.

    A fact takes its older versions and the sentences that give it away, whose other facts stay. A deleted message takes
    whatever rests on it alone.
    """
    cuts, people = plan.cuts, {each.identity: each for each in await roster(db)}
    await _add_older_versions(db, plan)
    aimed = list(plan.facts.values())
    cuts.is_only_of_tastes = bool(aimed) and not plan.clues and all(map(_is_a_taste, aimed))
    cuts.clues += _clues_of(aimed, people)
    staying = [row for row in await db.rows("all_facts") if row["seq"] not in plan.facts]
    plan.add_facts(row for row in staying if _echoes(row, plan))
    _add_excerpts(
        plan, await db.rows("words_behind", fact_seqs=list(plan.facts), seqs=[*plan.events, *plan.relationships])
    )
    alike = [row["seq"] for row in staying if row["seq"] not in plan.facts and mentions(row["value"], *plan.keys)]
    spared = defaultdict(list)
    for row in await db.rows("words_behind", fact_seqs=alike, seqs=[]) if alike else ():
        spared[row["message_seq"]].append(row["excerpt"])
    cuts.spared = spared

    orphans = await db.rows("facts_resting_only_on", seqs=list(cuts.deleted))
    cuts.reply_clues += _clues_of((StoredFact.of(row) for row in orphans if row["seq"] not in plan.facts), people)
    plan.add_facts(orphans)
    await _add_what_rests_on_sources(db, plan)
    plan.names |= set(await db.column("named_by_facts", seqs=list(plan.facts)))
    cuts.reply_clues += (Name(name) for identity in plan.names for name in names_of(people[identity]))
    cuts.going |= {*plan.facts, *plan.events, *plan.relationships}
    await _read_messages(db, plan)
    await _add_what_rests_on_cut_words(db, plan)
    return plan


def _clues_of(facts: Iterable[StoredFact], people: dict[str, KnownPerson]) -> list[Clue]:
    values = dict.fromkeys((fact.subject, fact.predicate, fact.value) for fact in facts)
    return [
        clue
        for subject, predicate, value in values
        for clue in clues_of(predicate, value, None if subject == ME else names_of(people[subject]))
    ]


def _is_a_taste(fact: StoredFact) -> bool:
    return fact.predicate in TASTES or fact.predicate.startswith(FAVORITE)


def _echoes(row: Row, plan: ForgetPlan) -> bool:
    """Such as a note of the whole sentence, or the goal "manage my epilepsy". An employer may share a city's name."""
    if row["predicate"] == NOTE:
        return gives_away(Text(row["value"]), plan.clues)
    names = [each for each in plan.cuts.clues if isinstance(each, Name) and each.predicate in ("health", "name")]
    may_name = row["predicate"] in (*TASTES, "constraint", "family", "marital_status")
    return may_name and gives_away(Text(row["value"]), names)


def _add_excerpts(plan: ForgetPlan, rows: Iterable[Row]) -> None:
    for row in rows:
        plan.cuts.excerpts.setdefault(row["message_seq"], []).append(row["excerpt"])


async def _add_older_versions(db: Connection, plan: ForgetPlan) -> None:
    newest = list(plan.facts)
    while newest:
        older = [row for row in await db.rows("older_versions", seqs=newest) if row["seq"] not in plan.facts]
        plan.add_facts(older)
        newest = [row["seq"] for row in older]


async def _read_messages(db: Connection, plan: ForgetPlan) -> None:
    cuts, after, keys = plan.cuts, 0, plan.keys
    if not (plan.clues or cuts.reply_clues or cuts.excerpts):  # then no text need be read, and none before the first
        after = min(cuts.deleted, default=0) - 1
    while after >= 0 and (rows := await db.rows("kept_messages", after=after, limit=_MESSAGES_A_READ)):
        await asyncio.to_thread(cuts.take, [_said(row, plan.scope) for row in rows])
        waiting = (row for row in rows if row["is_waiting"] and row["role"] == "user" and row["seq"] not in cuts.spared)
        plan.barred += (
            row["seq"] for row in waiting if mentions(row["content"], *keys) and cuts.left.get(row["seq"]) != ""
        )
        after = rows[-1]["seq"]


def _said(row: Row, scope: str | None) -> Said:
    is_visible = scope is None or row["scope"] in ("", scope)
    by_user, was_edited = row["role"] == "user", row["revision"] > 0
    return Said(row["seq"], row["content"], by_user, row["reply_to"], row["used_seqs"], is_visible, was_edited)


async def _add_what_rests_on_cut_words(db: Connection, plan: ForgetPlan) -> None:
    cuts, touched = plan.cuts, list(plan.cuts.left)
    keys = [key for key in plan.keys if is_distinctive(key)]
    requests, excerpts = (
        [each for each in cuts.visible_clues if isinstance(each, Request) and each.has_words],
        defaultdict(list),
    )
    for row in await db.rows("statements_near", fact_seqs=[], message_seqs=touched) if requests else ():
        excerpts[row["fact_seq"]].append(row["excerpt"])
    for row in await db.rows("facts_resting_only_on", seqs=touched):
        is_longer = (
            row["value_key"] not in keys and mentions(row["value"], *keys) and row["predicate"] in (*TASTES, NOTE)
        )
        if is_longer or any(gives_away(Text(each), requests) for each in (row["value"], *excerpts[row["seq"]])):
            plan.add_facts([row])
    await _add_what_rests_on_sources(db, plan)
    plan.events |= {row["seq"]: row["id"] for row in await db.rows("summaries_over", seqs=touched)}
    for event in await db.rows("extracted_descriptions") if cuts.clues or cuts.reply_clues else ():
        is_summary = event["session_id"] is not None and mentions(event["description"], *keys)
        if is_summary or gives_away(Text(event["description"]), cuts.clues):
            plan.events[event["seq"]] = event["id"]


async def _add_what_rests_on_sources(db: Connection, plan: ForgetPlan) -> None:
    cuts = plan.cuts
    plan.sources = {
        row["seq"]
        for row in await db.rows("sources_in", seqs=[*cuts.left, *cuts.deleted])
        if row["message_seq"] in cuts.deleted
        or plan.is_named_in(row["excerpt"])
        or (row["is_event"] and _retells(row["excerpt"], cuts.excerpts.get(row["message_seq"], ())))
    }
    for row in await db.rows("resting_only_on_sources", seqs=list(plan.sources)) if plan.sources else ():
        if row["kind"] == "event":
            plan.events[row["seq"]] = row["id"]
        elif row["kind"] == "relationship":
            plan.relationships.add(row["seq"])
        else:
            plan.names.add(row["id"])


def _retells(words: str, excerpts: Iterable[str]) -> bool:
    """ "Binned the last of the pods on Monday" is an event, and also how a habit that is being forgotten ended."""
    return any(fold(each) in fold(words) or fold(words) in fold(each) for each in excerpts if each)


async def everything(db: Connection, scope: str) -> ForgetPlan:
    """All that a request in this scope can see."""
    db, plan = db.bind(scope=scope), ForgetPlan(scope=scope)
    plan.add_facts(row for row in await db.rows("all_facts") if row["scope"] in ("", scope))
    plan.cuts.deleted = set(await db.column("visible_messages"))
    plan.cuts.left = dict.fromkeys(plan.cuts.deleted, "")
    await _add_what_rests_on_cut_words(db, plan)
    plan.events |= {row["seq"]: row["id"] for row in await db.rows("visible_events")}
    plan.relationships |= set(await db.column("visible_relationships"))
    plan.profiles = list(await db.rows("profiles_of_no_other_scope"))
    return plan
