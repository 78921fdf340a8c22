"""Gives stored values the keys that they would get today, and derives their facts again.

Facts that become equal merge into the one that was said first, which takes the others' evidence, change log and places
in snapshots. A retraction now ends the variants of its value too. The log's new entries have the `trigger_method`
`upgrade`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from fact_svc.facts.derivation import Span
from fact_svc.facts.slots import log_differences, rederive
from fact_svc.facts.statement import Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.store.writer import Writer
from language.plurals import singular
from language.text import fold
from language.values.keys import key_of
from svc_kit.memory.policy import activation_of


async def upgrade(writer: Writer) -> None:
    db = writer.db
    if writer.owner["activation"] != activation_of(writer.policy):
        await db.run("mark_bygone")  # The facts are about to be derived under a new policy.
    stored = [Statement(**without_owner(row)) for row in await db.rows("statements_to_rekey")]
    current = with_current_successors(
        [replace(each, value_key=key_of(each.value, writer.vocabulary[each.predicate])) for each in stored]
    )
    slots = {new.slot for old, new in zip(stored, current, strict=True) if old != new}
    if not slots:
        return
    statements = [each for each in current if each.slot in slots]
    rows = await db.rows("facts_to_rekey", seqs=[each.fact_seq for each in statements if each.fact_seq])
    facts = {row["seq"]: StoredFact.of(row) for row in rows}
    keys, twins = _fact_keys(writer, facts, statements), _twins(statements)

    await db.run("detach_statements", seqs=[each.seq for each in statements])
    await db.run_each("rekey_fact", [{"seq": seq, "value_key": key} for seq, key in keys.items()])
    for each in statements:
        # "Blues" was one fact with "blue", and is now its own.
        fact_seq = each.fact_seq if keys.get(each.fact_seq or 0) == each.value_key else None
        message_seq = None if each.seq in twins else each.message_seq
        await db.run("rekey_statement", **vars(replace(each, fact_seq=fact_seq, message_seq=message_seq)))

    writer.set_reason(
        "upgrade", "Tiermem", "compared values anew", "A value is now the same in the plural, and in either script."
    )
    await rederive(writer, statements, partial(_as_used, facts), keep_history=True)
    if twins:  # They were kept until now to lead their facts into the merge.
        await db.run("delete_statements", seqs=list(twins))
        await rederive(writer, statements)
    await writer.save_log()
    await log_differences(writer, await db.column("heirs", ids=[fact.id for fact in facts.values()]))


def with_current_successors(statements: Sequence[Statement]) -> list[Statement]:
    """A `successor_key` of the first release kept its script, and had only lost a last "s": "strawberrie".

    It names a value that was said at the same moment.
    """
    said: dict[datetime, set[str]] = defaultdict(set)
    for each in statements:
        said[each.said_at].add(each.value_key)

    def current(statement: Statement) -> str:
        key = fold(statement.successor_key)
        forms = (key, singular(f"{key}s"), singular(key))
        return next((form for form in forms if form in said[statement.said_at]), key)

    return [replace(each, successor_key=current(each)) if each.successor_key else each for each in statements]


def _fact_keys(writer: Writer, facts: Mapping[int, StoredFact], statements: Iterable[Statement]) -> dict[int, str]:
    """That of its own value, unless none of its statements has that any more."""
    keys: dict[int, str] = {}
    for each in statements:
        fact = facts.get(each.fact_seq or 0)
        if fact and (fact.seq not in keys or each.value_key == key_of(fact.value, writer.vocabulary[fact.predicate])):
            keys[fact.seq] = each.value_key
    return keys


def _twins(statements: Iterable[Statement]) -> set[int]:
    """A message that said a value in two ways counts once. What was decided on or pinned stays."""
    alike: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for each in sorted(statements, key=lambda each: (not each.decision, not each.pinned, each.candidate, each.seq)):
        if each.message_seq:
            alike[each.message_seq, each.subject, each.predicate, each.kind, each.value_key].append(each.seq)
    return {seq for seqs in alike.values() for seq in seqs[1:]}


def _as_used(before: Mapping[int, StoredFact], fact: StoredFact, span: Span, _is_new: bool) -> StoredFact:
    """A merged fact was in use when any of its parts was."""
    parts = [fact, *(before.get(each.fact_seq or 0, fact) for each in span.support)]
    return replace(fact, faded=all(each.faded for each in parts), last_used_at=max(each.last_used_at for each in parts))
