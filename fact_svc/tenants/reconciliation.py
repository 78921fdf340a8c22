"""Brings an owner's rows in line with this release, their consent and their tenant's `activation`.

No transaction may span two owners, so a change of policy can't do this for all. Each owner's next call does it first,
and a job does it for those who make none.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fact_svc.facts.slots import rederive
from fact_svc.facts.statement import Statement
from fact_svc.facts.stored_fact import without_owner
from fact_svc.people.rendering import render_people
from fact_svc.store.database import Database
from fact_svc.store.writer import Writer, read_policy, write
from fact_svc.upgrades import run_upgrades
from svc_kit.clock import Clock
from svc_kit.memory.policy import activation_of
from svc_kit.postgres.connections import Row
from tiermem.v1.admin_service_pb2 import Policy

_ACTOR = "policy"


def has_long_term(guest: bool, consent: bool | None, policy: Policy) -> bool:
    return not guest and (policy.default_consent if consent is None else consent)


def is_reconciled(owner: Row) -> bool:
    policy = read_policy(owner["policy"])
    wanted = has_long_term(owner["guest"], owner["consent"], policy), activation_of(policy)
    return (owner["long_term"], owner["activation"]) == wanted and not owner["upgrades"]


@asynccontextmanager
async def write_reconciled(
    database: Database, owner_id: int, actor: str, clock: Clock, *, dry_run: bool = False
) -> AsyncIterator[Writer]:
    async with write(database, owner_id, _ACTOR, clock, dry_run=dry_run) as writer:
        if not is_reconciled(writer.owner):
            await run_upgrades(writer)
            await _follow_activation(writer)
            await follow_consent(writer, writer.owner["consent"])
        writer.actor = actor
        yield writer


async def reconcile(database: Database, owner_id: int, clock: Clock) -> None:
    async with write_reconciled(database, owner_id, _ACTOR, clock):
        pass


async def follow_consent(writer: Writer, consent: bool | None) -> None:
    had, writer.long_term = writer.long_term, has_long_term(writer.owner["guest"], consent, writer.policy)
    await writer.db.run("set_owner_state", long_term=writer.long_term, activation=activation_of(writer.policy))
    if had != writer.long_term:
        writer.next()  # so that the graph can tell a page that was read before this
        writer.enqueue("graph")
    if had and not writer.long_term:
        await writer.db.run("pass_over_waiting_messages", version=writer.version)
    elif writer.long_term and not had:
        await writer.db.run("rewind_indexing")


async def _follow_activation(writer: Writer) -> None:
    if writer.owner["activation"] == (activation := activation_of(writer.policy)):
        return
    db = writer.db
    writer.set_reason("policy", "the tenant", "changed its policy", f"The activation became {activation}.")
    await db.run("mark_bygone")
    await rederive(writer, [Statement(**without_owner(row)) for row in await db.rows("all_statements")])
    events = await db.column("extracted_events")  # the feed shows or withholds them by the activation
    await db.run_each("touch_event", [{"seq": seq, "version": writer.next()} for seq in events])
    for identity in await db.column("all_identities"):
        await render_people(writer, identity)
    writer.circumstances = {}
