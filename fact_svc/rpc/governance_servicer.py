"""GovernanceService: tenants, credentials, consent, review and jobs."""

from dataclasses import dataclass

from fact_svc.auth import keys, links, sessions
from fact_svc.auth.credentials import TokenSigner
from fact_svc.facts.queries import no_such_fact
from fact_svc.jobs import job_queue
from fact_svc.review import candidates, decisions
from fact_svc.rpc.base_servicer import CallServicer
from fact_svc.store import audit
from fact_svc.tenants import privacy, tenants
from svc_kit.rpc.server import Context
from tiermem.internal.v1.fact_pb2 import Call, Caller, Erased
from tiermem.v1 import admin_service_pb2 as admin
from tiermem.v1 import review_service_pb2 as review
from tiermem.v1.memory_service_pb2 import ListUsersResponse
from tiermem.v1.user_service_pb2 import CreateTokenResponse, CreateUserLinkResponse, SetConsentResponse


@dataclass(frozen=True)
class GovernanceServicer(CallServicer):
    tokens: TokenSigner

    async def CreateTenant(self, call: Call, _: Context) -> admin.CreateTenantResponse:
        async with self._transaction(call.caller) as db:
            tenant = await tenants.create_tenant(db, call.caller.actor, call.create_tenant, self.clock())
        return admin.CreateTenantResponse(tenant=tenant)

    async def ListTenants(self, call: Call, _: Context) -> admin.ListTenantsResponse:
        async with self._reading(call.caller) as db:
            return await tenants.list_tenants(db, call.list_tenants)

    async def GetTenant(self, call: Call, _: Context) -> admin.GetTenantResponse:
        async with self._reading(call.caller) as db:
            tenant = await tenants.get_tenant(await tenants.bind_tenant(db, call.caller, call.get_tenant.id))
        return admin.GetTenantResponse(tenant=tenant)

    async def UpdateTenant(self, call: Call, _: Context) -> admin.UpdateTenantResponse:
        async with self._transaction(call.caller) as db:
            db = await tenants.bind_tenant(db, call.caller, call.update_tenant.id)
            tenant = await tenants.update_tenant(db, call.caller.actor, call.update_tenant, self.clock())
        return admin.UpdateTenantResponse(tenant=tenant)

    async def CreateKey(self, call: Call, _: Context) -> admin.CreateKeyResponse:
        async with self._transaction(call.caller) as db:
            db = await tenants.bind_tenant(db, call.caller, call.create_key.tenant)
            key = await keys.create_key(db, call.caller.actor, call.create_key, self.clock())
        return admin.CreateKeyResponse(key=key)

    async def ListKeys(self, call: Call, _: Context) -> admin.ListKeysResponse:
        async with self._reading(call.caller) as db:
            return await keys.list_keys(
                await tenants.bind_tenant(db, call.caller, call.list_keys.tenant), call.list_keys
            )

    async def RevokeKey(self, call: Call, _: Context) -> admin.RevokeKeyResponse:
        async with self._transaction(call.caller) as db:
            return admin.RevokeKeyResponse(key=await keys.revoke_key(db, call.caller, call.revoke_key.id))

    async def ListAudit(self, call: Call, _: Context) -> admin.ListAuditResponse:
        async with self._reading(call.caller) as db:
            return await audit.list_audit(
                await tenants.bind_tenant(db, call.caller, call.list_audit.tenant), call.list_audit
            )

    async def ListUsers(self, call: Call, _: Context) -> ListUsersResponse:
        async with self._reading(call.caller) as db:
            return await tenants.list_users(db, call.list_users)

    async def CreateToken(self, call: Call, _: Context) -> CreateTokenResponse:
        privacy.refuse_guest(call.create_token.user)
        async with self._reading(call.caller) as db:
            policy = (await tenants.get_tenant(db)).policy
        return keys.create_token(self.tokens, call.caller, call.create_token, policy, self.clock())

    async def CreateUserLink(self, call: Call, _: Context) -> CreateUserLinkResponse:
        caller, request = call.caller, call.create_user_link
        privacy.refuse_guest(request.user)
        async with self._transaction(caller) as db:
            link = await links.create_user_link(db, self.tokens, caller, request, self.clock())
        return CreateUserLinkResponse(link=link)

    async def CreateKeyLink(self, call: Call, _: Context) -> admin.CreateKeyLinkResponse:
        link = links.create_key_link(self.tokens, call.caller, call.create_key_link, self.clock())
        return admin.CreateKeyLinkResponse(link=link)

    async def RedeemLink(self, call: Call, _: Context) -> admin.RedeemLinkResponse:
        async with self._transaction(call.caller) as db:
            policy = (await tenants.get_tenant(db)).policy
            return await links.redeem_link(db, self.tokens, call.caller, call.redeem_link, policy, self.clock())

    async def SignOut(self, call: Call, _: Context) -> admin.SignOutResponse:
        async with self._transaction(call.caller) as db:
            await sessions.sign_out(db, call.caller, call.sign_out.keep_links, self.clock())
        return admin.SignOutResponse()

    async def SwitchTenant(self, call: Call, _: Context) -> admin.SwitchTenantResponse:
        async with self._transaction(call.caller) as db:
            db = await tenants.bind_tenant(db, call.caller, call.switch_tenant.tenant)
            return await sessions.switch_tenant(db, self.tokens, call.caller, call.switch_tenant.tenant)

    async def SetConsent(self, call: Call, _: Context) -> SetConsentResponse:
        async with self._removing(call.caller) as writer:
            return SetConsentResponse(consent=await privacy.set_consent(writer, call.set_consent))

    async def EraseUser(self, call: Call, _: Context) -> Erased:
        async with self._transaction(call.caller) as db:
            return await privacy.erase(db, call.caller, call.erase_user, self.clock(), graph=self.database.keeps_graph)

    async def ListCandidates(self, call: Call, _: Context) -> review.ListCandidatesResponse:
        async with self._reading(call.caller) as db:
            return await candidates.list_candidates(db, call.list_candidates, call.caller.role, self.clock())

    async def DecideCandidate(self, call: Call, _: Context) -> review.DecideCandidateResponse:
        if not call.caller.owner_id:
            raise no_such_fact()
        async with self._writing(call.caller) as writer:
            fact = await decisions.decide(writer, call.decide_candidate.user, call.decide_candidate, call.caller.role)
        return review.DecideCandidateResponse(fact=fact)

    async def ListReviewQueue(self, call: Call, _: Context) -> review.ListReviewQueueResponse:
        async with self._reading(call.caller) as db:
            return await candidates.list_review_queue(db, call.list_review_queue, call.caller.role, self.clock())

    async def CountReviewQueue(self, call: Call, _: Context) -> review.CountReviewQueueResponse:
        async with self._reading(call.caller) as db:
            return await candidates.count_review_queue(db)

    async def ReviewCandidate(self, call: Call, _: Context) -> review.ReviewCandidateResponse:
        async with self._reading(call.caller) as db:
            holder = await decisions.find_holder(db, call.review_candidate)
        async with self._writing(Caller(owner_id=holder["owner_id"], actor=call.caller.actor)) as writer:
            fact = await decisions.decide(writer, holder["user_id"], call.review_candidate, call.caller.role)
        fact.user = holder["user_id"]
        return review.ReviewCandidateResponse(fact=fact)

    async def ListSnapshots(self, call: Call, _: Context) -> review.ListSnapshotsResponse:
        async with self._reading(call.caller) as db:
            return await candidates.list_snapshots(db, call.list_snapshots, self.clock())

    async def ListParkedJobs(self, call: Call, _: Context) -> admin.ListParkedJobsResponse:
        async with self._reading(call.caller) as db:
            return await job_queue.list_parked(db, call.list_parked_jobs)

    async def RetryParkedJobs(self, call: Call, _: Context) -> admin.RetryParkedJobsResponse:
        async with self._transaction(call.caller) as db:
            return await job_queue.retry_parked(db, call.retry_parked_jobs, self.clock())

    async def GetBacklog(self, call: Call, _: Context) -> admin.GetBacklogResponse:
        async with self._reading(call.caller) as db:
            return admin.GetBacklogResponse(**(await db.rows("backlog"))[0])
