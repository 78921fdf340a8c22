"""The connections that a call works with: each is bound to the caller's tenant and owner, and to the time."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from fact_svc.store.database import Database
from fact_svc.store.writer import Writer
from fact_svc.tenants.reconciliation import write_reconciled
from svc_kit.clock import Clock
from svc_kit.postgres.connections import Connection
from tiermem.internal.v1.fact_pb2 import Caller


@dataclass(frozen=True)
class CallServicer:
    database: Database
    clock: Clock

    def _reading(self, caller: Caller) -> AbstractAsyncContextManager[Connection]:
        """Without consent, it reads as a user who has nothing."""
        owner_id = 0 if caller.hidden else caller.owner_id
        return self.database.connection(owner_id=owner_id, tenant=caller.tenant, now=self.clock())

    def _writing(self, caller: Caller) -> AbstractAsyncContextManager[Writer]:
        self.database.check_room()
        return self._removing(caller)

    def _removing(self, caller: Caller, *, dry_run: bool = False) -> AbstractAsyncContextManager[Writer]:
        """For a write that adds no memory, and so may use the last of the disk."""
        return write_reconciled(self.database, caller.owner_id, caller.actor, self.clock, dry_run=dry_run)

    def _transaction(self, caller: Caller) -> AbstractAsyncContextManager[Connection]:
        """For a write that changes none of an owner's memories."""
        return self.database.transaction(owner_id=caller.owner_id, tenant=caller.tenant, now=self.clock())
