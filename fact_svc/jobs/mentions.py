"""Records the people, relationships and events that the extractor found in messages."""

import re
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from fact_svc.facts.profile_merge import merge
from fact_svc.people.events import save_event
from fact_svc.people.identities import KnownPerson, identify, roster
from fact_svc.people.plans import KnownPlan, described, is_same_event, meant_plan
from fact_svc.people.profiles import change_profile, find_profile
from fact_svc.people.relationships import Link, change_relationship
from fact_svc.people.rendering import render_relationship
from fact_svc.store.writer import Writer
from language.events import subject_of
from language.relations import relations_in, typed
from language.text import fold
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Row
from tiermem.internal.v1.work_pb2 import EventMention, Mention

_MORE_THAN_ONE = re.compile("[两俩二三四五六七八九几2-9]个?$")


@dataclass
class MentionResolver:
    writer: Writer
    _people: list[KnownPerson] | None = None

    async def identity_of(self, mention: Mention, message: Row) -> str:
        """Whom it means. It records what it tells of them."""
        speaker = await self.identity_of(Mention(name=mention.speaker), message) if mention.speaker else ME
        name, words = self.writer.redact(mention.name), self.writer.redact(mention.relation)
        if not (name or words):
            return speaker
        people = await self._roster()
        meant = identify(name, words, speaker, people, await self._several(speaker) if words else ())
        known = next((each for each in people if each.identity == meant.identity), None)
        if meant.same_as:
            await merge(self.writer, meant.same_as, meant.identity)
            self._people = None
        if known is None or (name and not known.name):
            cause = self.writer.next()
            await change_profile(self.writer, meant.identity, {"name": name}, cause)
            if name:
                profile = await find_profile(self.writer.db, meant.identity)
                await self._add_source(cause, profile["seq"], message, mention.excerpt or name)
            self._people = None
        if meant.is_related and mention.excerpt:  # a pronoun tells nothing new
            await self._relate(Link(speaker, meant.identity, message["scope"]), words, mention, message)
        return meant.identity

    async def add_event(self, mentioned: EventMention, message: Row) -> None:
        """One that is told again gains a source. A plan that is moved or cancelled keeps its id and its sources."""
        db, description = self.writer.db, self.writer.redact(mentioned.description)
        old = await self._replaced_plan(mentioned, message) if mentioned.replaces else None
        has_day = mentioned.HasField("occurred_at")
        if mentioned.replaces and not (old or (has_day and subject_of(description))):
            return  # it moves or cancels something unknown
        participants = [await self.identity_of(each, message) for each in mentioned.participants]
        fields: dict[str, Any] = {
            "occurred_at": old["occurred_at"] if old and not has_day else mentioned.occurred_at.ToDatetime(UTC),
            "event_type": mentioned.event_type,
            "description": described(description, old["description"]) if old else description,
            "participant_ids": list(dict.fromkeys([*(old["participant_ids"] if old else ()), *participants])),
            "importance": max(mentioned.importance, old["importance"] if old else 0),
            "scope": message["scope"],
            "metadata": message["metadata"],
            "extracted": True,
        }
        cause = self.writer.next()
        if old:
            event = (
                old if old["description"] == fields["description"] else await self._replace(old, fields, cause, message)
            )
        else:
            around = await db.rows("events_around", **fields)
            same = next((row for row in around if is_same_event(row["description"], description)), None)
            event = same or await save_event(self.writer, fields, cause)
        await self._add_source(cause, event["seq"], message, mentioned.excerpt)

    async def _replace(self, old: Row, fields: dict[str, Any], cause: int, message: Row) -> Row:
        db, event = self.writer.db, await save_event(self.writer, fields, cause, old)
        await db.run("move_sources", old_seq=old["seq"], new_seq=event["seq"])
        stale = await db.column("current_messages_behind", seq=event["seq"], but=message["seq"])
        await db.run_each("flip_outdated", [{"seq": seq, "version": self.writer.next()} for seq in stale])
        return event

    async def _replaced_plan(self, mentioned: EventMention, message: Row) -> Row | None:
        place = {name: message[name] for name in ("scope", "session_id", "seq", "said_at")}
        rows = await self.writer.db.rows("open_plans", **place)
        plans = [KnownPlan(row["description"], row["was_just_told"]) for row in rows]
        meant = meant_plan(self.writer.redact(mentioned.description), plans, mentioned.replaced_words)
        return None if meant is None else rows[meant]

    async def _relate(self, link: Link, words: str, mention: Mention, message: Row) -> None:
        db, relation, cause = self.writer.db, typed(words), self.writer.next()
        old = await db.row("get_relationship", **link._asdict())
        unscoped = await db.row("get_relationship", **link._replace(scope="")._asdict()) if link.scope else None
        if old is None and unscoped and relation.may_be(typed(unscoped["relation_type"])):
            return
        if old and relation.may_be(typed(old["relation_type"])):
            seq = old["seq"]
        elif old and (old["stated"] or await db.value("last_said", seq=old["seq"]) > message["said_at"]):
            return
        else:
            seq = await change_relationship(self.writer, old, {**link._asdict(), "relation_type": words}, cause)
            await db.run("drop_sources_of", seqs=[seq])  # they said something else
            self._people = None
        await self._add_source(cause, seq, message, mention.excerpt)
        if await db.value("date_relationship", seq=seq, said_at=min(message["said_at"], message["stored_at"])):
            await render_relationship(self.writer, seq)

    async def _add_source(self, seq: int, entity_seq: int, message: Row, excerpt: str) -> None:
        await self.writer.db.run(
            "add_source",
            seq=seq,
            entity_seq=entity_seq,
            message_seq=message["seq"],
            excerpt=self.writer.redact(excerpt),
        )

    async def _roster(self) -> list[KnownPerson]:
        if self._people is None:
            self._people = await roster(self.writer.db)
        return self._people

    async def _several(self, speaker: str) -> set[str]:
        """The kinds of relative that the speaker has said they have more than one of."""
        told = [fold(row["excerpt"]) for row in await self.writer.db.rows("family_facts") if row["subject"] == speaker]
        return {
            relation.kind
            for text in told
            for relation, start, _ in relations_in(text)
            if relation.plural or _MORE_THAN_ONE.search(text[:start])
        }
