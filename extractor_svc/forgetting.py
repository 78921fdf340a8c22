"""Carries out a request to forget: finds the one memory that it means, and has fact_svc remove it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from typing import TYPE_CHECKING

from extractor_svc.passes import Passes
from extractor_svc.targets import Memory, choose
from language.redaction import redact
from svc_kit.jobs.feed import end_of_feed
from svc_kit.memory.policy import vocabulary_of
from svc_kit.memory.turns import with_replies
from svc_kit.rpc import deadline
from tiermem.errors import TiermemError, Unavailable
from tiermem.internal.v1 import fact_pb2, session_pb2
from tiermem.internal.v1.extractor_pb2 import ForgetTargetRequest
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.internal.v1.vector_pb2 import FindRequest, Match
from tiermem.v1 import memory_pb2 as pb
from tiermem.v1.admin_service_pb2 import GetTenantRequest
from tiermem.v1.memory_service_pb2 import ListFactsRequest, SearchRequest

if TYPE_CHECKING:
    from tiermem.internal.v1.fact_pb2_grpc import FactServiceAsyncStub, GovernanceServiceAsyncStub
    from tiermem.internal.v1.session_pb2_grpc import SessionServiceAsyncStub
    from tiermem.internal.v1.vector_pb2_grpc import VectorServiceAsyncStub
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

_HITS = 50
_SEARCH_SECONDS = 10.0
_SESSION_SECONDS = 1.0
_EXTRACTION_SHARE = 0.7  # of the time left; the request still works on the messages themselves if that runs out


@dataclass(frozen=True)
class Forgetter:
    facts: "FactServiceAsyncStub"
    governance: "GovernanceServiceAsyncStub"
    work: "WorkServiceAsyncStub"
    vectors: "VectorServiceAsyncStub"
    sessions: "SessionServiceAsyncStub"
    extraction: Passes

    async def forget(self, request: ForgetTargetRequest) -> pb.Forgotten:
        request.caller.forgetting = True
        with deadline.within(_EXTRACTION_SHARE * deadline.remaining(3600)):
            await self.extraction.run_now(request.caller.owner_id)
        recent, unstored = await self._recent_turns(request)
        removal = fact_pb2.RemoveRequest(
            caller=request.caller, command=request.command, dry_run=request.dry_run, request_id=request.request_id
        )
        if request.target:
            await self._aim(removal, request, unstored)
        elif (said := [turn for turn in recent if turn.role == pb.ROLE_USER]) and said[-1] in unstored:
            removal.messages.add(session_id=request.command.session_id, message_id=said[-1].id)
        else:
            removal.previous_message = True
        removed = await self.facts.Remove(removal)
        if not removed.repeat:
            await self._drop_unstored(
                request, [*removal.messages, *removed.forgotten.messages], recent, unstored, removed
            )
        return removed.forgotten

    async def _recent_turns(self, request: ForgetTargetRequest) -> tuple[list[RecentMessage], list[RecentMessage]]:
        """The turns of the asking session, and those of them that only the session holds."""
        session_id = request.command.session_id
        if not session_id:
            return [], []
        key = session_pb2.SessionKey(owner_id=request.caller.owner_id, session_id=session_id)
        try:
            read = await self.sessions.Read(session_pb2.ReadRequest(key=key), timeout=_SESSION_SECONDS)
        except TiermemError:
            if request.target:
                return [], []
            raise  # the message that is meant may be one that only the session holds, and the one before must stay
        recent = [turn for turn in read.messages if turn.scope in ("", request.scope)]
        stored = await self.facts.GetMessages(
            fact_pb2.GetMessagesRequest(
                caller=request.caller, session_id=session_id, message_ids=[t.id for t in recent]
            )
        )
        stored_ids = {*stored.forgotten_ids, *(message.id for message in stored.messages)}
        return recent, [turn for turn in recent if turn.id not in stored_ids]

    async def _aim(
        self, removal: fact_pb2.RemoveRequest, request: ForgetTargetRequest, unstored: Sequence[RecentMessage]
    ) -> None:
        target = redact(request.target)
        tenant = await self.governance.GetTenant(
            fact_pb2.Call(caller=request.caller, get_tenant=GetTenantRequest(id=request.caller.tenant))
        )
        matches, searched_all = await self._search(request, target)
        similarity = {match.hit.id: match.similarity for match in matches}
        memories = [_fact_memory(fact, similarity.get(fact.id, 0.0)) for fact in await self._facts(request)]
        episodes = [match for match in matches if match.hit.kind == pb.KIND_EPISODE]
        episodes += (_as_match(turn, request.command.session_id) for turn in unstored)
        memories += map(_episode_memory, episodes)
        chosen = await asyncio.to_thread(choose, target, memories, vocabulary_of(tenant.tenant.policy))
        if not chosen and not searched_all:
            raise Unavailable("Past messages can't be searched just now, so nothing was forgotten. Try again shortly.")
        hits = {match.hit.id: match.hit for match in episodes}
        for memory in chosen:
            if memory.kind == "fact":
                removal.fact_ids.append(memory.id)
            else:
                removal.messages.add(session_id=hits[memory.id].session_id, message_id=hits[memory.id].message_id)

    async def _facts(self, request: ForgetTargetRequest) -> list[pb.Fact]:
        call = fact_pb2.Call(caller=request.caller, list_facts=ListFactsRequest(include_expired=True, page_size=1000))
        facts: list[pb.Fact] = []
        while True:
            page = await self.facts.ListFacts(call)
            facts += (fact for fact in page.facts if not request.HasField("scope") or fact.scope in ("", request.scope))
            if not page.next_page_token:
                return facts
            call.list_facts.page_token = page.next_page_token

    async def _search(self, request: ForgetTargetRequest, target: str) -> tuple[Sequence[Match], bool]:
        owner_id = request.caller.owner_id
        now = await end_of_feed(self.work, owner_id)
        kinds = [pb.KIND_FACT, pb.KIND_EPISODE]
        search = SearchRequest(query=target, limit=_HITS, kinds=kinds, scope=request.scope, time_zone="UTC")
        find = FindRequest(
            owner_id=owner_id, version=now.version, search=search, every_scope=not request.HasField("scope")
        )
        try:
            found = await self.vectors.Find(find, timeout=_SEARCH_SECONDS)
        except TiermemError:
            return [], False
        return found.matches, "keywords" not in found.degraded

    async def _drop_unstored(
        self,
        request: ForgetTargetRequest,
        going: Sequence[pb.MessageRef],
        recent: Sequence[RecentMessage],
        unstored: Sequence[RecentMessage],
        removed: fact_pb2.Removed,
    ) -> None:
        """No tombstone covers these, so they must be gone before the request is acknowledged."""
        session_id = request.command.session_id
        ids = with_replies({ref.message_id for ref in going if ref.session_id == session_id}, recent)
        dropped = [turn.id for turn in unstored if turn.id in ids]
        if dropped:
            key = session_pb2.SessionKey(owner_id=request.caller.owner_id, session_id=session_id)
            await self.sessions.Drop(session_pb2.DropRequest(key=key, message_ids=dropped))
            removed.forgotten.messages.extend(pb.MessageRef(session_id=session_id, message_id=each) for each in dropped)
            removed.forgotten.message_count += len(dropped)


def _fact_memory(fact: pb.Fact, similarity: float) -> Memory:
    return Memory(
        kind="fact",
        id=fact.id,
        text=fact.text,
        said_at=fact.valid_from.ToDatetime(UTC),
        similarity=similarity,
        subject=fact.subject,
        name=fact.about.name,
        relation=fact.about.relation,
        predicate=fact.predicate,
        value=fact.value,
        current=fact.status in (pb.FACT_STATUS_ACTIVE, pb.FACT_STATUS_FADED) or fact.HasField("decide_by"),
    )


def _as_match(turn: RecentMessage, session_id: str) -> Match:
    hit = pb.Hit(id=f"recent-{turn.id}", session_id=session_id, message_id=turn.id, role=turn.role)
    hit.text = redact(turn.content)
    hit.created_at.CopyFrom(turn.created_at)
    return Match(hit=hit)


def _episode_memory(match: Match) -> Memory:
    hit = match.hit
    role = "user" if hit.role == pb.ROLE_USER else "assistant"
    return Memory("episode", hit.id, hit.text, hit.created_at.ToDatetime(UTC), match.similarity, role=role)
