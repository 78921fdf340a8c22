"""Puts the settled reading of some messages in the place of the quick one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from fact_svc.facts.slots import rederive
from fact_svc.facts.statement import Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.people.identities import KnownPerson
from fact_svc.people.removal import remove_profile, remove_relationships
from fact_svc.store.writer import Writer
from language.text import fold
from language.third_person import words_beyond
from language.values.keys import key_of, mentions
from svc_kit.memory.vocabulary import ME
from tiermem.internal.v1.work_pb2 import EventMention, Finding, Mention

_SPARE_WORDS = 1  # beside one for each fact, as "lives" and "allergic" are

_Evidence = tuple[int | None, str, str, str, str]


def _evidence(statement: Statement) -> _Evidence:
    """What makes two statements one, as in the index `one_piece_of_evidence`."""
    return statement.message_seq, statement.subject, statement.predicate, statement.kind, statement.value_key


@dataclass
class ProvisionalFacts:
    """What the quick pass recorded from the messages that are now being settled. Empty if it read none of them."""

    writer: Writer
    message_seqs: Sequence[int] = ()
    _statements: dict[int | None, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    """By message."""
    _final_ids: set[str] = field(default_factory=set)
    _unrepeated: dict[_Evidence, Statement] = field(default_factory=dict)
    _settled: set[_Evidence] = field(default_factory=set)
    """With no subject."""
    _introduced: dict[tuple[int, str], str] = field(default_factory=dict)
    """An identity, by a message and the words of it that name them."""
    _events: set[tuple[int, str]] = field(default_factory=set)

    @classmethod
    async def load(cls, writer: Writer, message_seqs: Sequence[int]) -> Self:
        reading = cls(writer, message_seqs)
        if not message_seqs:
            return reading
        rows = [without_owner(row) for row in await writer.db.rows("quickly_read_statements", seqs=message_seqs)]
        final = {(row["message_seq"], row["subject"], row["value_key"]) for row in rows if row["is_final"]}
        for each in (Statement(**{name: row[name] for name in row if name != "is_final"}) for row in rows):
            reading._statements[each.message_seq].append(each)
            if (each.message_seq, each.subject, each.value_key) in final:  # with the retraction that it implies
                reading._final_ids.add(each.id)
            else:
                reading._unrepeated[_evidence(each)] = each
        for row in await writer.db.rows("quickly_read_sources", seqs=message_seqs):
            if row["identity"]:
                reading._introduced[row["message_seq"], row["excerpt"]] = row["identity"]
            else:
                reading._events.add((row["message_seq"], row["excerpt"]))
        return reading

    def keep_notes_beside(self, found: Sequence[Finding]) -> None:
        """An imported memory stays a note unless sure facts say all that it does."""
        for evidence, note in list(self._unrepeated.items()):
            facts = [each for each in found if each.message_seq == note.message_seq and not each.candidate]
            told = [words for each in facts for words in (each.value, each.subject.name, each.subject.relation)]
            if not facts or words_beyond(note.value, told) > len(facts) + _SPARE_WORDS:
                del self._unrepeated[evidence]

    def source_of(self, message_seq: int) -> dict[str, str]:
        """What is learned from an imported memory comes from where its note does."""
        note = next((each for each in self._statements[message_seq] if each.source_id), None)
        return {"source_type": note.source_type, "source_id": note.source_id} if note else {"source_type": "dialogue"}

    def has_event(self, mentioned: EventMention) -> bool:
        return (mentioned.message_seq, self.writer.redact(mentioned.excerpt)) in self._events

    def rewords_what_is_final(self, finding: Finding) -> bool:
        """Such a finding would bring back, in other words, what the user has rejected or corrected."""
        key = self._key(finding)
        return not finding.pinned and any(
            each.id in self._final_ids
            and each.predicate == finding.predicate
            and each.value_key != key
            and (mentions(key, each.value_key) or mentions(each.value_key, key))
            for each in self._statements[finding.message_seq]
        )

    async def identity_of(self, mention: Mention, message_seq: int, finding: Finding | None = None) -> str | None:
        """Whom the quick pass took these words to mean. Asking again could give another: more people are known now."""
        if not (mention.name or mention.relation):
            return None
        introduced = self._introduced.get((message_seq, self.writer.redact(mention.excerpt or mention.name)))
        subjects = [introduced] if introduced else self._subjects_of(finding) if finding else []
        rows = await self.writer.db.rows("profiles_named", identities=subjects) if subjects else []
        if len(rows) != 1:
            return None
        person = KnownPerson(rows[0]["identity"], rows[0]["name"], rows[0]["aliases"])
        if introduced:
            return introduced
        if mention.name:
            return (
                person.identity if person.is_called(self.writer.redact(mention.name)) and not mention.excerpt else None
            )
        # "My sister" is not the one whom the message names or introduces in other words.
        is_introduced = any(
            seq == message_seq and each == person.identity for (seq, _), each in self._introduced.items()
        )
        is_named = finding and mentions(finding.excerpt, fold(person.name))
        return None if is_introduced or is_named else person.identity

    def _subjects_of(self, finding: Finding) -> list[str]:
        said = finding.predicate, self._key(finding)
        others = (each for each in self._statements[finding.message_seq] if each.subject != ME)
        return [each.subject for each in others if (each.predicate, each.value_key) == said]

    def _key(self, finding: Finding) -> str:
        return key_of(self.writer.redact(finding.value), self.writer.vocabulary[finding.predicate])

    async def replace_with(self, statements: Sequence[Statement]) -> list[Statement]:
        """Gives what to record. A statement that is repeated keeps its id and its fact, and takes the new reading."""
        implied = [
            replace(each, seq=self.writer.next(), predicate=opposite, kind="retract", successor_key=each.value_key)
            for each in statements
            if each.kind == "assert"
            and (opposite := self.writer.vocabulary[each.predicate].opposite)
            and (each.message_seq, each.subject, opposite, "retract", each.value_key) in self._unrepeated
        ]
        settled, moves = [], []
        for new in (*statements, *implied):
            self._settled.add(_evidence(replace(new, subject="")))
            if old := self._unrepeated.pop(_evidence(new), None):
                moves.append({"old_seq": old.seq, "new_seq": new.seq, **old.slot._asdict()})
            settled.append(replace(new, id=old.id, fact_seq=old.fact_seq, stored_at=old.stored_at) if old else new)
        await self.writer.db.run_each("make_way_for_statement", moves)
        return settled

    async def withdraw_the_rest(self, identified: set[str]) -> list[StoredFact]:
        """Gives the other facts that this changed. `identified` are the people whom the settled reading spoke of."""
        if not self._unrepeated:
            return []
        writer, db = self.writer, self.writer.db
        writer.set_reason(
            "extraction", "Tiermem", "withdrew what it had read quickly", "The settled reading did not find it."
        )
        # Recording the settled reading may have moved them to other facts.
        ids = [each.id for each in self._unrepeated.values()]
        rows = await db.rows("statements_by_id", seqs=self.message_seqs, ids=ids)
        # Or it has shown that two people are one, and so made a statement of its own and one of these into one.
        subjects_before = {each.id: each.subject for each in self._unrepeated.values()}
        gone = [
            each
            for each in (Statement(**without_owner(row)) for row in rows)
            if each.subject == subjects_before[each.id] or _evidence(replace(each, subject="")) not in self._settled
        ]
        await db.run("delete_statements", seqs=[each.seq for each in gone])
        await self._remove_unsupported({each.fact_seq: each.message_seq for each in gone if each.fact_seq})
        changed = await rederive(writer, gone)
        stale = await db.column("wrongly_outdated_messages", seqs=[each.message_seq for each in gone])
        await db.run_each("flip_outdated", [{"seq": seq, "version": writer.next()} for seq in stale])
        subjects = list({each.subject for each in gone} - identified - {ME})
        for profile in await db.rows("people_known_only_from", identities=subjects, seqs=self.message_seqs):
            links = await db.rows("relationships_of", identity=profile["identity"])
            await remove_relationships(writer, [row["seq"] for row in links])
            await remove_profile(writer, profile)
        return changed

    async def _remove_unsupported(self, message_of_fact: dict[int, int | None]) -> None:
        """Nothing of them stays in the log, where forgetting their message would no longer look."""
        writer = self.writer
        facts = await writer.db.rows("unsupported_facts", seqs=list(message_of_fact))
        await writer.delete_rows("fact", [row["seq"] for row in facts])
        await writer.save_log()
        await writer.db.run("blank_changes", ids=[row["id"] for row in facts])
        for row in facts:
            # A reply that used the fact now goes when its message does.
            await writer.db.run("follow_item", old_seq=row["seq"], new_seq=message_of_fact[row["seq"]])
            writer.log("fact", row["id"], "forget")
