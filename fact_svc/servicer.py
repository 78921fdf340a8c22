"""FactService: the source of truth, as a request sees it."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import UTC, timedelta

from fact_svc import access, facts, forgetting, history, jobs, messages, sessions, stating, tenants
from fact_svc.database import Connection, Database
from fact_svc.fingerprints import Fingerprints
from fact_svc.writing import Writer, write
from svc_kit.clock import Clock
from svc_kit.serving import Context
from tiermem.internal.v1 import fact_pb2 as pb
from tiermem.internal.v1.fact_pb2 import Call, Caller
from tiermem.v1 import admin_service_pb2 as admin
from tiermem.v1 import memory_service_pb2 as api


@dataclass(frozen=True)
class FactServicer:
    database: Database
    clock: Clock
    fingerprints: Fingerprints
    schedule: messages.Schedule
    longest_session: timedelta

    def _reading(self, caller: Caller) -> AbstractAsyncContextManager[Connection]:
        return self.database.connection(owner_id=caller.owner_id, tenant=caller.tenant, now=self.clock())

    def _writing(self, caller: Caller, *, dry_run: bool = False) -> AbstractAsyncContextManager[Writer]:
        return write(self.database, caller.owner_id, caller.actor, self.clock, dry_run=dry_run)

    async def Open(self, request: pb.OpenRequest, _: Context) -> pb.Opened:
        now = self.clock()
        return await access.open_call(self.database, request, now, now - self.longest_session)

    async def StoreMessages(self, request: pb.StoreMessagesRequest, _: Context) -> pb.StoreMessagesResponse:
        async with self._writing(request.caller) as writer:
            return await messages.store_messages(writer, request, self.fingerprints, self.schedule)

    async def GetMessages(self, request: pb.GetMessagesRequest, _: Context) -> pb.GetMessagesResponse:
        async with self._reading(request.caller) as db:
            return await sessions.get_messages(db, request)

    async def CreateFact(self, call: Call, _: Context) -> api.CreateFactResponse:
        async with self._writing(call.caller) as writer:
            return api.CreateFactResponse(fact=await stating.create_fact(writer, call.create_fact))

    async def UpdateFact(self, call: Call, _: Context) -> api.UpdateFactResponse:
        async with self._writing(call.caller) as writer:
            return api.UpdateFactResponse(fact=await stating.update_fact(writer, call.update_fact))

    async def ListFacts(self, call: Call, _: Context) -> api.ListFactsResponse:
        async with self._reading(call.caller) as db:
            return await facts.list_facts(db, call.list_facts, self.clock())

    async def GetFact(self, call: Call, _: Context) -> api.GetFactResponse:
        async with self._reading(call.caller) as db:
            (fact,) = await facts.present(db, [await facts.find_fact(db, call.get_fact.id)], self.clock())
        return api.GetFactResponse(fact=fact)

    async def ListUsers(self, call: Call, _: Context) -> api.ListUsersResponse:
        async with self._reading(call.caller) as db:
            return await tenants.list_users(db, call.list_users)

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
            return await history.list_changes(db, call.list_changes)

    def Export(self, call: Call, _: Context) -> AsyncIterator[api.ExportResponse]:
        return history.export(self.database, call.caller.owner_id, call.export.user, self.clock())

    async def GetTenant(self, call: Call, _: Context) -> admin.GetTenantResponse:
        async with self._reading(call.caller) as db:
            return admin.GetTenantResponse(tenant=await tenants.get_tenant(db, call.caller.tenant, call.get_tenant.id))

    async def UpdateTenant(self, call: Call, _: Context) -> admin.UpdateTenantResponse:
        tenant = await tenants.update_tenant(self.database, call.caller.tenant, call.update_tenant, self.clock())
        return admin.UpdateTenantResponse(tenant=tenant)

    async def ListParkedJobs(self, call: Call, _: Context) -> admin.ListParkedJobsResponse:
        async with self._reading(call.caller) as db:
            return await jobs.list_parked(db, call.list_parked_jobs)

    async def RetryParkedJobs(self, call: Call, _: Context) -> admin.RetryParkedJobsResponse:
        now = self.clock()
        async with self.database.transaction(owner_id=0, tenant=call.caller.tenant, now=now) as db:
            return await jobs.retry_parked(db, call.retry_parked_jobs, now)

    async def GetBacklog(self, call: Call, _: Context) -> admin.GetBacklogResponse:
        async with self._reading(call.caller) as db:
            return admin.GetBacklogResponse(**(await db.rows("backlog"))[0])

    async def Remove(self, request: pb.RemoveRequest, _: Context) -> pb.Removed:
        if not request.caller.owner_id:
            return pb.Removed()
        async with self._writing(request.caller, dry_run=request.dry_run) as writer:
            return await forgetting.remove(writer, request)

    async def MarkUsed(self, request: pb.MarkUsedRequest, _: Context) -> pb.MarkUsedResponse:
        async with self.database.connection() as db:
            for use in request.uses:  # one statement each, since no transaction may span two owners
                await db.run(
                    "mark_used", owner_id=use.owner_id, seqs=list(use.seqs), used_at=use.used_at.ToDatetime(UTC)
                )
        return pb.MarkUsedResponse()
