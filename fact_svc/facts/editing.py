"""Facts that an app writes itself. They are statements like any other."""

from dataclasses import replace

from fact_svc.facts.queries import find_fact, get_fact
from fact_svc.facts.slots import new_statement, record
from fact_svc.facts.statement import Slot, Statement
from fact_svc.facts.wording import name_its_subject, respell
from fact_svc.people.profiles import checked_identity
from fact_svc.store import idempotency, wire
from fact_svc.store.writer import Writer
from language.redaction import Redactor, redact_json, redacted_id
from svc_kit.clock import time_field
from svc_kit.memory.policy import requires_approval, type_name
from svc_kit.memory.vocabulary import ME, NOTE
from tiermem.errors import FailedPrecondition, InvalidArgument
from tiermem.v1.memory_pb2 import Fact
from tiermem.v1.memory_service_pb2 import CreateFactRequest, UpdateFactRequest


async def create_fact(writer: Writer, request: CreateFactRequest) -> Fact:
    writer.need_long_term()
    if earlier := await idempotency.earlier_reply(writer.db, "CreateFact", request.request_id):
        return await get_fact(writer.db, earlier.decode(), writer.now)
    slot = Slot(checked_identity(request.subject, "subject") or ME, request.predicate or NOTE, request.scope)
    valid_from, valid_to = time_field(request, "valid_from"), time_field(request, "valid_to")
    if valid_to and valid_to <= (valid_from or writer.now):
        raise InvalidArgument.of("valid_to", "is not after valid_from, which is now by default. Send an earlier start.")
    statement = new_statement(
        writer,
        slot,
        redacted_value(slot.predicate, request.value, writer.redact),
        valid_from or writer.now,
        valid_to=valid_to,
        confidence=request.confidence if request.HasField("confidence") else 1.0,
        pinned=request.pinned,
        verified=request.verified,
        type=type_name(request.type) or writer.vocabulary[slot.predicate].type,
        topic=writer.redact(request.topic),
        source_type=wire.source_name(request.source_type),
        source_id=redacted_id(request.source_id),
        metadata=wire.redacted_object(request.metadata, writer.redact),
    )
    writer.set_circumstances(request.change)
    return await _state(writer, "CreateFact", request, [statement])


async def update_fact(writer: Writer, request: UpdateFactRequest) -> Fact:
    writer.need_long_term()
    if earlier := await idempotency.earlier_reply(writer.db, "UpdateFact", request.request_id):
        return await get_fact(writer.db, earlier.decode(), writer.now)
    old, valid_to = await find_fact(writer.db, request.id), time_field(request, "valid_to")
    if not request.HasField("value") and valid_to is None:
        raise InvalidArgument.of("value", "and valid_to are both missing. Send at least one.")
    if (status := old.status_at(writer.now)) not in ("active", "faded"):
        raise FailedPrecondition(f"The fact is {status}, so it can't be changed. State a new one.", field="id")
    said_at = max(writer.now, old.valid_from)
    ending = replace(new_statement(writer, old.slot, old.value, said_at, kind="end"), value_key=old.value_key)
    new = new_statement(
        writer,
        old.slot,
        redacted_value(old.predicate, request.value, writer.redact),
        said_at,
        valid_to=valid_to,
        adds=not old.single,
        pinned=old.pinned,
        type=old.type,
        topic=old.topic,
        metadata=old.metadata,
    )
    is_new_value = request.HasField("value") and new.value_key != old.value_key
    if valid_to and valid_to < (said_at if is_new_value else old.valid_from):
        raise InvalidArgument.of("valid_to", "is before the value began to hold. Send a later time.")
    writer.set_circumstances(request.change)
    if is_new_value:
        statements = [replace(ending, kind="replace", successor_key=new.value_key), new]
    elif valid_to and old.valid_to and valid_to > old.valid_to and requires_approval(writer.policy):
        raise FailedPrecondition(
            "The fact was accepted with an earlier end, so it can't be made to last longer. State it anew from then.",
            field="valid_to",
        )
    else:
        statements = [new] if request.HasField("value") else []
        if statements:
            await respell(writer, old, new.value)
        statements += [replace(ending, seq=writer.next(), valid_to=valid_to)] if valid_to else []
    return await _state(writer, "UpdateFact", request, statements)


def redacted_value(predicate: str, value: str, redact: Redactor) -> str:
    """The predicate is the value's label: under `password`, any value is a secret."""
    return str(next(iter(redact_json({predicate: value.strip()}, redact).values())))


async def _state(
    writer: Writer, method: str, request: CreateFactRequest | UpdateFactRequest, statements: list[Statement]
) -> Fact:
    await record(writer, statements)
    if isinstance(request, UpdateFactRequest) and statements[-1].kind == "end":
        fact_id = request.id
    else:
        fact_id = await writer.db.value("fact_of_statement", seq=statements[-1].seq)
    if request.value:
        await name_its_subject(writer, fact_id)
    await idempotency.keep_reply(writer.db, method, request.request_id, writer.now, fact_id.encode())
    return await get_fact(writer.db, fact_id, writer.now)
