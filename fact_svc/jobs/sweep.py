"""Fades unused facts, drops episodes past retention, and expires candidates. A second run changes nothing more."""

from datetime import timedelta

from fact_svc.facts import decay
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.review.decisions import expire_candidates
from fact_svc.store.writer import Writer
from svc_kit.memory.policy import retained_from

_MESSAGES_A_RUN = 5000
_MIN_PAUSE = timedelta(minutes=1)  # a busy user always has something about to expire


async def sweep(writer: Writer) -> None:
    await _fade(writer)
    await _drop_old_episodes(writer)
    await expire_candidates(writer)


async def _fade(writer: Writer) -> None:
    writer.set_reason(
        "decay", "Tiermem", "let a fact fade", "It went unused until its confidence fell under the floor."
    )
    for fact in map(StoredFact.of, await writer.db.rows("unended_facts")):
        fades = decay.fades_at(fact, writer.policy)
        if fades is None:
            continue
        if fades <= writer.now and await writer.db.value("fade_fact", **vars(fact) | {"version": writer.next()}):
            writer.log("fact", fact.id, "status", "active", "faded")
        else:
            writer.enqueue("sweep", max(fades, writer.now + _MIN_PAUSE))


async def _drop_old_episodes(writer: Writer) -> None:
    start = retained_from(writer.policy, writer.now)
    if start is None:
        return
    seqs = await writer.db.column("messages_past_retention", retained_from=start, limit=_MESSAGES_A_RUN)
    await writer.db.run_each("blank_message", [{"seq": seq, "version": writer.next()} for seq in seqs])
    if seqs:
        writer.enqueue("purge")
    if oldest := await writer.db.value("oldest_message_time", retained_from=start):
        due = writer.now + (min(oldest, writer.now) - start)
        writer.enqueue("sweep", due if oldest <= start else max(due, writer.now + _MIN_PAUSE))
