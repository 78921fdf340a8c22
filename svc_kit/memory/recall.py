"""Reads recent turns, and prepares searches of long-term memory."""

from svc_kit.clock import to_timestamp
from svc_kit.memory.policy import redactor_of, requires_approval, retained_from
from svc_kit.memory.request_context import MemoryContext
from tiermem.errors import TiermemError
from tiermem.internal.v1.session_pb2 import ReadRequest, RecentMessage
from tiermem.internal.v1.vector_pb2 import FindRequest
from tiermem.v1.admin_service_pb2 import Policy
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_EVENT, KIND_FACT, KIND_PROFILE, KIND_RELATIONSHIP

GATED_KINDS = (KIND_FACT, KIND_EVENT, KIND_PROFILE, KIND_RELATIONSHIP)
DEFAULT_LIMIT = 10
_QUERY_CHARACTERS = 4000


async def recent_turns(
    ctx: MemoryContext, session_id: str, scope: str, timeout: float, degraded: list[str]
) -> list[RecentMessage]:
    """Oldest first. The context must have been opened for a prompt, to know which are forgotten."""
    if not (ctx.owner_id and session_id):
        return []
    try:
        read = await ctx.services.sessions.Read(ReadRequest(key=ctx.session_key(session_id)), timeout=timeout)
    except TiermemError:
        degraded.append("session")
        return []
    forgotten = set(ctx.opened.forgotten_message_ids)
    return [each for each in read.messages if each.id not in forgotten and each.scope in ("", scope)]


def prepare_search(ctx: MemoryContext, request: FindRequest) -> FindRequest | None:
    """Narrows the request to what the policy allows, and says whose memory it is for. None if nothing can be found."""
    wanted = request.search
    episodes = ctx.policy.recall_episodes and not requires_approval(
        ctx.policy
    )  # they hold claims that no one decided on
    kinds = [
        kind
        for kind in (KIND_EPISODE, *GATED_KINDS)
        if (kind in wanted.kinds or not wanted.kinds) and (kind != KIND_EPISODE or episodes)
    ]
    if not kinds or not ctx.opened.long_term or not ctx.opened.version:
        return None
    wanted.kinds[:], wanted.also_read[:] = kinds, []
    wanted.user, wanted.limit, wanted.time_zone = "", wanted.limit or DEFAULT_LIMIT, ctx.time_zone(wanted.time_zone)
    wanted.query, request.earlier_turn = (_as_query(each, ctx.policy) for each in (wanted.query, request.earlier_turn))
    request.owner_id, request.version = ctx.owner_id, ctx.opened.version
    if start := retained_from(ctx.policy, ctx.services.clock()):
        request.retained_from.CopyFrom(to_timestamp(start))
    return request


def _as_query(text: str, policy: Policy) -> str:
    """Redacted, as it may go to an embedding service. What a long message asks is at its start or its end."""
    if len(text) > _QUERY_CHARACTERS:
        text = f"{text[: _QUERY_CHARACTERS // 2]}\n{text[-_QUERY_CHARACTERS // 2 :]}"
    return redactor_of(policy)(text)
