"""FactService: the source of truth, as a request sees it."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import UTC

from fact_svc.auth.access import Authenticator
from fact_svc.facts import editing, queries
from fact_svc.forget import deleting, requests
from fact_svc.messages import sessions, storing
from fact_svc.messages.fingerprints import Fingerprints
from fact_svc.rpc.base_servicer import CallServicer
from fact_svc.store import change_log
from fact_svc.store.writer import read_policy
from fact_svc.transfer import exporting
from fact_svc.transfer.importing.forget_requests import find_forget_requests
from fact_svc.transfer.importing.merging import import_records
from fact_svc.transfer.importing.redacting import redact_records
from svc_kit.memory.policy import redactor_of
from svc_kit.rpc.server import Context
from tiermem.internal.v1 import fact_pb2 as pb
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.v1 import memory_service_pb2 as api


@dataclass(frozen=True)
class FactServicer(CallServicer):
    authenticator: Authenticator
    fingerprints: Fingerprints
    schedule: storing.Schedule

    async def Open(self, request: pb.OpenRequest, _: Context) -> pb.Opened:
        return await self.authenticator.open(request)

    async def StoreMessages(self, request: pb.StoreMessagesRequest, _: Context) -> pb.StoreMessagesResponse:
        async with self._writing(request.caller) as writer:
            return await storing.store_messages(writer, request, self.fingerprints, self.schedule)

    async def GetMessages(self, request: pb.GetMessagesRequest, _: Context) -> pb.GetMessagesResponse:
        async with self._reading(request.caller) as db:
            return await sessions.get_messages(db, request)

    async def ListPinned(self, request: pb.ListPinnedRequest, _: Context) -> api.ListFactsResponse:
        async with self._reading(request.caller) as db:
            return await queries.list_pinned(db, request.after_version, self.clock())

    async def CreateFact(self, call: Call, _: Context) -> api.CreateFactResponse:
        async with self._writing(call.caller) as writer:
            return api.CreateFactResponse(fact=await editing.create_fact(writer, call.create_fact))

    async def UpdateFact(self, call: Call, _: Context) -> api.UpdateFactResponse:
        async with self._writing(call.caller) as writer:
            return api.UpdateFactResponse(fact=await editing.update_fact(writer, call.update_fact))

    async def ListFacts(self, call: Call, _: Context) -> api.ListFactsResponse:
        async with self._reading(call.caller) as db:
            return await queries.list_facts(db, call.list_facts, self.clock())

    async def GetFact(self, call: Call, _: Context) -> api.GetFactResponse:
        async with self._reading(call.caller) as db:
            return api.GetFactResponse(fact=await queries.get_fact(db, call.get_fact.id, self.clock()))

    async def ListSessions(self, call: Call, _: Context) -> api.ListSessionsResponse:
        async with self._reading(call.caller) as db:
            return await sessions.list_sessions(db, call.list_sessions)

    async def ListMessages(self, call: Call, _: Context) -> api.ListMessagesResponse:
        async with self._reading(call.caller) as db:
            return await sessions.list_messages(db, call.list_messages)

    async def EndSession(self, call: Call, _: Context) -> pb.SessionEnded:
        async with self._writing(call.caller) as writer:
            return await sessions.end_session(writer, call.end_session)

    async def ListChanges(self, call: Call, _: Context) -> api.ListChangesResponse:
        async with self._reading(call.caller) as db:
            return await change_log.list_changes(db, call.list_changes, call.caller.role)

    def Export(self, call: Call, _: Context) -> AsyncIterator[api.ExportResponse]:
        return exporting.export(self.database, call.caller, call.export.user, self.clock())

    async def ImportRecords(self, call: Call, _: Context) -> api.ImportRecordsResponse:
        records = call.import_records.records
        async with self.database.connection(owner_id=call.caller.owner_id) as db:
            redactor = redactor_of(read_policy(await db.value("owner_policy") or "{}"))
        await asyncio.to_thread(redact_records, records, redactor)  # these take a while, so they come before the lock
        forget_requests = await asyncio.to_thread(find_forget_requests, records)
        async with self._writing(call.caller) as writer:
            return await import_records(writer, call.import_records, forget_requests, self.schedule)

    async def Remove(self, request: pb.RemoveRequest, _: Context) -> pb.Removed:
        if not request.caller.owner_id:
            return pb.Removed()
        if await self._must_extract(request, "".join(request.fact_ids[:1]), request.identity):
            return pb.Removed(must_extract=True)
        async with self._removing(request.caller, dry_run=request.dry_run) as writer:
            return await deleting.remove(writer, request)

    async def Forget(self, request: pb.ForgetRequest, _: Context) -> pb.Removed:
        if await self._must_extract(request):
            return pb.Removed(must_extract=True)
        async with self._removing(request.caller, dry_run=request.dry_run) as writer:
            return await requests.forget(writer, request)

    async def _must_extract(self, request: pb.RemoveRequest | pb.ForgetRequest, *kept: str) -> bool:
        if not request.awaited:
            return False
        async with self._removing(request.caller) as writer:
            return await deleting.must_extract_first(writer, request.awaited, *kept)

    async def MarkUsed(self, request: pb.MarkUsedRequest, _: Context) -> pb.MarkUsedResponse:
        async with self.database.connection() as db:
            for use in request.uses:  # one statement each, since no transaction may span two owners
                await db.run(
                    "mark_used", owner_id=use.owner_id, seqs=list(use.seqs), used_at=use.used_at.ToDatetime(UTC)
                )
        return pb.MarkUsedResponse()
