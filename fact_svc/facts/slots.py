"""Records statements, and keeps each slot's facts equal to what its statements give."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from fact_svc.facts import decay
from fact_svc.facts.derivation import Span, derive
from fact_svc.facts.sentences import sentence
from fact_svc.facts.statement import Slot, Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.people.profiles import ensure_profiles
from fact_svc.people.rendering import Label, label_of
from fact_svc.store.writer import Writer, as_json
from language.values.keys import key_of
from svc_kit.memory.policy import activation_of

_LOGGED_FIELDS = (
    *("subject", "predicate", "value", "scope", "type", "topic", "confidence", "valid_from", "valid_to", "pinned"),
    *("verified", "source_type", "source_id", "metadata"),
)

Amend = Callable[[StoredFact, Span, bool], StoredFact]
"""Has the last word on a fact as it was derived. It is told whether the fact is new."""


def new_statement(writer: Writer, slot: Slot, value: str, said_at: datetime, **fields: Any) -> Statement:
    seq, predicate = writer.next(), writer.vocabulary[slot.predicate]
    fields["adds"] = predicate.adds == "always" or (predicate.adds == "when_said" and fields.get("adds", False))
    return Statement(
        seq=seq,
        **slot._asdict(),
        value=value,
        value_key=key_of(value, predicate),
        said_at=said_at,
        arrival=fields.get("message_seq") or seq,
        stored_at=writer.now,
        **fields,
    )


async def record(writer: Writer, statements: Sequence[Statement]) -> list[StoredFact]:
    """Gives the facts that the statements made, confirmed or ended."""
    statements = [*statements, *_implied(writer, statements)]
    await ensure_profiles(writer, {each.subject: each.seq for each in reversed(statements)})
    await writer.db.run_each("add_statement", map(vars, statements))
    return await rederive(writer, statements)


def _implied(writer: Writer, statements: Iterable[Statement]) -> list[Statement]:
    """To dislike a thing is to stop liking it."""
    return [
        replace(
            each, seq=writer.next(), predicate=opposite, kind="retract", valid_to=None, successor_key=each.value_key
        )
        for each in statements
        if each.kind == "assert" and (opposite := writer.vocabulary[each.predicate].opposite)
    ]


async def rederive(
    writer: Writer, changed: Iterable[Statement], amend: Amend | None = None, *, keep_history: bool = False
) -> list[StoredFact]:
    """After these statements were added or removed. With `keep_history`, facts that merge join their logs."""
    by_slot: dict[Slot, list[Statement]] = defaultdict(list)
    for statement in changed:
        by_slot[statement.slot].append(statement)
    touched = [
        fact
        for slot, causes in by_slot.items()
        for fact in await _rederive_slot(writer, slot, causes, amend, keep_history)
    ]
    if touched:
        stale = await writer.db.column("misflagged_messages", fact_seqs=[fact.seq for fact in touched])
        await writer.db.run_each("flip_outdated", [{"seq": seq, "version": writer.next()} for seq in stale])
    return touched


async def _rederive_slot(
    writer: Writer, slot: Slot, causes: Sequence[Statement], amend: Amend | None, keep_history: bool
) -> list[StoredFact]:
    predicate = writer.vocabulary[slot.predicate]
    # Values that add up are independent of each other, so a long list need not be read for one more.
    apart = predicate.many and all(each.kind == "assert" for each in causes)
    db = writer.db.bind(**slot._asdict(), keys=list({each.value_key for each in causes}))
    suffix = "_for_values" if apart else ""
    statements = [Statement(**without_owner(row)) for row in await db.rows(f"slot_statements{suffix}")]
    before = {row["seq"]: StoredFact.of(row) for row in await db.rows(f"slot_facts{suffix}")}

    spans = _identified(writer, derive(statements, predicate, activation_of(writer.policy)), before)
    label = await label_of(writer, slot.subject, slot.scope)
    after = {seq: _as_fact(writer, seq, span, before.get(seq), label) for seq, span in spans.items()}
    if amend:
        after = {seq: amend(fact, spans[seq], seq not in before) for seq, fact in after.items()}
    for seq, successor in _successors(spans).items():
        after[seq] = replace(after[seq], replaced_by=successor)

    heirs = {each.fact_seq: after[seq] for seq, span in spans.items() for each in span.support}
    for seq in sorted(before.keys() - after.keys()):
        await _absorb(writer, before[seq], heirs.get(seq), keep_history)
    changed = [fact for fact in after.values() if fact != before.get(fact.seq)]
    # The old value makes way before the new one is saved.
    changed.sort(key=lambda fact: (fact.status == "active", fact.status == "active" and fact.single))
    await db.run_each("save_fact", [vars(replace(fact, version=writer.next())) for fact in changed])
    moved = [(each, seq) for seq, span in spans.items() for each in span.support if each.fact_seq != seq]
    await db.run_each("link_statement", [{"seq": each.seq, "fact_seq": seq} for each, seq in moved])

    cause_seqs = {each.seq for each in causes}
    for fact in changed:
        _log(writer, before.get(fact.seq), fact, _cause(spans[fact.seq], cause_seqs))
        if fact.status_at(writer.now) == "active" and (fades := decay.fades_at(fact, writer.policy)):
            writer.enqueue("sweep", fades)
        elif fact.decide_by:
            writer.enqueue("sweep", fact.decide_by)
    for fact in changed:
        _log_replacement(writer, before.get(fact.seq), fact, after)
    said_again = {(each.message_seq, each.value_key) for each in causes if each.message_seq and each.kind == "assert"}
    confirmed = {
        seq
        for seq, span in spans.items()
        if any((each.message_seq, each.value_key) in said_again for each in span.support)
    }
    return [after[seq] for seq in sorted(confirmed | {fact.seq for fact in changed})]


def _identified(writer: Writer, spans: Iterable[Span], before: Mapping[int, StoredFact]) -> dict[int, Span]:
    """A span stays the fact that its statements supported. If it has split, the latest admitted part does."""
    identified: dict[int, Span] = {}
    new = []
    for span in sorted(spans, key=lambda span: span.admitted)[::-1]:
        held = (each.fact_seq for each in span.support if each.fact_seq in before and each.fact_seq not in identified)
        if seq := next(held, None):
            identified[seq] = span
        else:
            new.append(span)
    return identified | {writer.next(): span for span in reversed(new)}


def _as_fact(writer: Writer, seq: int, span: Span, old: StoredFact | None, label: Label) -> StoredFact:
    first, latest_first = span.vouched[0], span.vouched[::-1]
    predicate = writer.vocabulary[first.predicate]
    newly_admitted = old is not None and span.admitted and not old.admitted  # it could not be used until now
    stated_at = writer.now if newly_admitted else max(each.stored_at for each in span.support)
    pinned = any(each.pinned for each in span.support)
    source = next((each for each in latest_first if each.source_type or each.source_id), first)
    ended_by = span.ended_by.seq if span.ended_by else None
    return StoredFact(
        seq=seq,
        version=old.version if old else 0,
        id=old.id if old else str(uuid.uuid4()),
        **first.slot._asdict(),
        **label._asdict(),
        value=old.value if old else first.value,
        value_key=span.key,
        text=old.text if old else sentence(label.subject_name or first.subject, predicate, first.value, first.excerpt),
        single=span.single,
        status=span.status,
        admitted=span.admitted,
        decide_by=_decide_by(writer, span, old),
        faded=old is not None and old.faded and not pinned and all(each.fact_seq for each in span.support),
        valid_from=span.valid_from,
        valid_to=span.valid_to,
        ended_by=ended_by,
        replaced_by=old.replaced_by if old and old.ended_by == ended_by else None,  # that fact may not have been read
        confidence=span.confidence,
        pinned=pinned,
        verified=any(each.verified or each.decision in ("confirmed", "approved") for each in span.vouched),
        type="constraint" if any(each.type == "constraint" for each in span.vouched) else latest_first[0].type,
        topic=next((each.topic for each in latest_first if each.topic), ""),
        source_type=source.source_type,
        source_id=source.source_id,
        metadata=next((each.metadata for each in latest_first if each.metadata), {}),
        created_at=old.created_at if old else writer.now,
        last_used_at=max(stated_at, old.last_used_at) if old else stated_at,
    )


def _decide_by(writer: Writer, span: Span, old: StoredFact | None) -> datetime | None:
    """Each step, and each repeat, begins the wait anew."""
    if not span.waits:
        return None
    if old and old.status == span.status and all(each.fact_seq for each in span.support):
        return old.decide_by
    return writer.now + timedelta(days=writer.policy.candidate_days)


def _successors(spans: Mapping[int, Span]) -> dict[int, int]:
    stated = {(each.value_key, each.said_at): seq for seq, span in spans.items() for each in span.support}
    supported = {each.seq: seq for seq, span in spans.items() for each in span.support}
    successors = {}
    for seq, span in spans.items():
        ender = span.ended_by
        new = ender and (supported.get(ender.seq) or stated.get((ender.successor_key, ender.said_at)))
        if new and new != seq and span.admitted:
            successors[seq] = new
    return successors


def _cause(span: Span, causes: Collection[int]) -> int | None:
    concerned = [span.ended_by, *reversed(span.support)] if span.ended_by else reversed(span.support)
    return next((each.seq for each in concerned if each.seq in causes), None)


async def _absorb(writer: Writer, fact: StoredFact, heir: StoredFact | None, keep_history: bool) -> None:
    """It has turned out to be one with another fact. Nothing of it may stay where forgetting that one won't look."""
    await writer.delete_rows("fact", [fact.seq])
    await writer.save_log()
    if heir and keep_history:
        await writer.db.run("hand_over_history", old_seq=fact.seq, new_seq=heir.seq, old_id=fact.id, new_id=heir.id)
    await writer.db.run("blank_changes", ids=[fact.id])
    if heir:
        await writer.db.run("follow_item", old_seq=fact.seq, new_seq=heir.seq)
    writer.log("fact", fact.id, "merge", None, heir.id if heir else None)


def as_logged(fact: StoredFact, now: datetime) -> dict[str, Any]:
    status = fact.status_at(now) if fact.admitted else fact.status
    return {"status": status} | {name: getattr(fact, name) for name in _LOGGED_FIELDS}


def _log(writer: Writer, old: StoredFact | None, new: StoredFact, cause: int | None) -> None:
    writer.log_fields("fact", new.id, as_logged(old, writer.now) if old else None, as_logged(new, writer.now), cause)


def _log_replacement(writer: Writer, old: StoredFact | None, fact: StoredFact, facts: Mapping[int, StoredFact]) -> None:
    """The conflict record."""
    new = facts.get(fact.replaced_by or 0)
    if new and new.seq != (old.replaced_by if old else None):
        writer.log("fact", new.id, "value", fact.value, new.value, cause_seq=fact.ended_by, replaced_id=fact.id)


async def log_differences(writer: Writer, fact_ids: Collection[str]) -> None:
    """After a history was brought in from a file or another fact, the log must still lead to the facts as they are."""
    replayed: dict[str, dict[str, Any]] = defaultdict(dict)
    for entry in await writer.db.rows("changes_of_facts", ids=list(fact_ids)):
        is_whole = entry["field_name"] == "create" and isinstance(entry["new_value"], dict)
        replayed[entry["entity_id"]] |= entry["new_value"] if is_whole else {entry["field_name"]: entry["new_value"]}
    for fact in map(StoredFact.of, await writer.db.rows("facts_by_id", ids=list(fact_ids))):
        actual = {name: as_json(value) for name, value in as_logged(fact, writer.now).items()}
        logged = {name: replayed[fact.id].get(name) for name in actual}
        has_run_out = fact.admitted and fact.valid_to and logged["valid_to"] == actual["valid_to"]
        if has_run_out and logged["status"] in ("active", "faded"):  # reaching a logged end is no change
            logged["status"] = actual["status"]
        writer.log_fields("fact", fact.id, logged, actual)
