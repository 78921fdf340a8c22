"""Says in words what a plan removes, for a person who is to agree to it, or wants to know what went."""

from fact_svc.forget.plan import ForgetPlan
from fact_svc.store import wire
from language.sentences import sentences_in
from svc_kit.postgres.connections import Connection, Row
from tiermem.v1.memory_pb2 import About, Forgotten, Passage

MOST_WORDED = 100
_CHARACTERS = 1000


async def in_words(db: Connection, plan: ForgetPlan, message_seqs: list[int]) -> Forgotten:
    """Before the plan is carried out. Who goes is known only after."""

    async def rows(query: str, seqs: list[int]) -> list[Row]:
        return await db.rows(query, seqs=seqs[:MOST_WORDED]) if seqs else []

    return Forgotten(
        passages=[_passage(row, plan.cuts.left[row["seq"]]) for row in await rows("messages_by_seq", message_seqs)],
        events=map(wire.event, await rows("events_by_seq", sorted(plan.events))),
        relationships=map(wire.relationship, await rows("relationships_by_seq", sorted(plan.relationships))),
    )


def person(profile: Row) -> About:
    return About(identity=profile["identity"], name=profile["name"])


def _passage(message: Row, left: str) -> Passage:
    text = message["content"]
    if left:
        text = " ".join(text[start:end] for start, end in sentences_in(text) if text[start:end] not in left)
    return Passage(
        session_id=message["session_id"],
        message_id=message["message_id"],
        role=wire.ROLES[message["role"]],
        text=text[:_CHARACTERS],
        left=left[:_CHARACTERS],
    )
