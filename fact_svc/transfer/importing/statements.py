"""Imports statements. Their facts are derived here, under this tenant's policy, and keep their ids where they can."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from google.protobuf.json_format import MessageToDict

from fact_svc.facts.derivation import Span
from fact_svc.facts.sentences import sentences
from fact_svc.facts.slots import new_statement, rederive
from fact_svc.facts.statement import Slot, Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.people.profiles import checked_identity, ensure_profiles
from fact_svc.store import wire
from fact_svc.transfer.importing.batch import Batch, require
from fact_svc.upgrades.value_keys import with_current_successors
from language.values.keys import key_of
from svc_kit.clock import time_field
from svc_kit.memory.policy import requires_approval, type_name
from svc_kit.memory.vocabulary import ME, NOTE
from svc_kit.postgres.connections import Row
from tiermem.errors import InvalidArgument
from tiermem.v1.export_pb2 import ExportedStatement, StatementKind, StatementOutcome, SupportedFact


async def import_statements(batch: Batch, records: Mapping[int, ExportedStatement]) -> None:
    writer, db = batch.writer, batch.writer.db
    await batch.look_up(each for record in records.values() for each in (record.id, record.fact.id))
    await batch.look_up_messages(link for each in records.values() for link in (each.message, each.arrived_with))
    held = await db.rows("facts_by_id", ids=[record.fact.id for record in records.values()])
    facts = _Facts(batch, {(row["id"], row["value_key"]): row["seq"] for row in held})
    statements = []
    for index, record in records.items():
        with batch.taking(index):
            batch.claim(record.id)
            statement = _statement(batch, record)
            if (
                statement.kind == "end"
                and requires_approval(writer.policy)
                and await db.value("ends_earlier", **vars(statement))
            ):
                raise InvalidArgument("The fact was accepted with an earlier end, so it can't be made to last longer.")
            statements.append(facts.link(statement, record.fact) if record.fact.id else statement)
    if not statements:
        return

    statements = with_current_successors(statements)
    subjects = {each.subject: each.seq for each in reversed(statements)}
    await ensure_profiles(writer, subjects)
    facts.profiles = {row["identity"]: row for row in await db.rows("profiles_named", identities=list(subjects))}
    await db.run_each("add_statement", map(vars, statements))
    await batch.look_up(each.id for each in statements)
    await batch.spend(each.id for each in statements if each.id not in batch.held)  # its message had said so here too
    # A value that was replaced at the end of the call before learns only now by which fact.
    keys, times = [each.value_key for each in statements], [each.said_at for each in statements]
    awaiting = [Statement(**without_owner(row)) for row in await db.rows("statements_awaiting", keys=keys, times=times)]
    await rederive(writer, [*statements, *awaiting], facts.amend)


def _statement(batch: Batch, record: ExportedStatement) -> Statement:
    writer = batch.writer
    slot = Slot(checked_identity(record.subject, "subject") or ME, record.predicate or NOTE, record.scope)
    kind = StatementKind.Name(record.kind).removeprefix("STATEMENT_KIND_").lower() if record.kind else "assert"
    if kind == "assert":
        require(value=record.value)
    outcome = StatementOutcome.Name(record.outcome).removeprefix("STATEMENT_OUTCOME_").lower() if record.outcome else ""
    statement = new_statement(
        writer,
        slot,
        record.value,
        time_field(record, "said_at") or writer.now,
        **{name: getattr(record, name) for name in ("id", "candidate", "pinned", "verified", "topic", "source_id")},
        kind=kind,
        valid_from=time_field(record, "valid_from"),
        valid_to=time_field(record, "valid_to"),
        successor_key=record.successor,
        confidence=record.confidence if record.HasField("confidence") else 1.0,
        decision=outcome,
        hearsay=True,
        bygone=record.bygone or (record.fact.ended and requires_approval(writer.policy)),
        type=type_name(record.type) or writer.vocabulary[slot.predicate].type,
        source_type=wire.source_name(record.source_type),
        metadata=MessageToDict(record.metadata),
        message_seq=batch.basis(record.message) if record.HasField("message") else None,
        excerpt=record.excerpt,
    )
    latest = batch.message_at(record.arrived_with)
    arrival = latest["seq"] if latest else statement.message_seq or 0
    return replace(statement, arrival=arrival, adds=record.adds)  # a file without it gives the facts that it had


@dataclass
class _Facts:
    """Gives derived facts what they were in the file, as far as that can't change their meaning."""

    batch: Batch
    seqs: dict[tuple[str, str], int]
    """By a fact's id and its value's key."""
    origins: dict[int, SupportedFact] = field(default_factory=dict)
    """By a statement's `seq`."""
    profiles: Mapping[str, Row] = field(default_factory=dict)

    def link(self, statement: Statement, origin: SupportedFact) -> Statement:
        """Two proposals of a value that were both turned down stay two facts only if their statements say so."""
        if statement.kind != "assert":
            return statement
        self.origins[statement.seq] = origin
        return replace(statement, fact_seq=self.seqs.setdefault((origin.id, statement.value_key), statement.seq))

    def amend(self, fact: StoredFact, span: Span, is_new: bool) -> StoredFact:
        origin = next((self.origins[each.seq] for each in span.support if each.seq in self.origins), None)
        if origin is None:
            return fact
        if is_new and origin.id not in self.batch.taken:
            self.batch.taken.add(origin.id)
            created_at = time_field(origin, "created_at") or fact.created_at
            fact = replace(self._worded(fact, origin), id=origin.id, created_at=created_at, faded=True)
        if fact.decide_by and fact.id == origin.id:
            fact = replace(fact, decide_by=min(fact.decide_by, time_field(origin, "decide_by") or fact.decide_by))
        return replace(fact, faded=fact.faded and origin.faded)

    def _worded(self, fact: StoredFact, origin: SupportedFact) -> StoredFact:
        """The text goes into prompts, so it must say no more than the value that people see and decide on."""
        predicate, profile = self.batch.writer.vocabulary[fact.predicate], self.profiles[fact.subject]
        names = filter(None, [fact.subject, profile["name"], *profile["aliases"]])
        is_faithful = key_of(origin.value, predicate) == fact.value_key and any(
            origin.text in sentences(name, predicate, origin.value) for name in names
        )
        return replace(fact, value=origin.value, text=origin.text) if is_faithful else fact
