"""fact_svc's servicers on a real database, called directly, with the test in the extractor's place."""

import secrets
from contextlib import AsyncExitStack
from datetime import timedelta

from fact_svc.auth.access import Authenticator
from fact_svc.auth.credentials import install_bootstrap_key
from fact_svc.messages.fingerprints import Fingerprints
from fact_svc.messages.storing import Schedule
from fact_svc.rpc.fact_servicer import FactServicer
from fact_svc.rpc.governance_servicer import GovernanceServicer
from fact_svc.rpc.people_servicer import PeopleServicer
from fact_svc.rpc.work_servicer import WorkServicer
from fact_svc.store.database import SCHEMA, Database
from svc_kit.postgres.migrations import migrate
from tests.cluster import MovableClock
from tiermem.internal.v1 import fact_pb2, work_pb2
from tiermem.v1.memory_pb2 import ROLE_USER, Message
from tiermem.v1.options_pb2 import PERMISSION_MEMORY_WRITE

KEY = "a-bootstrap-key-for-tests"


class Rig:
    def __init__(self, runner, url):
        self.run, self.clock, self._stack = runner.run, MovableClock(), AsyncExitStack()
        self.url = url
        self.database = self.run(self._stack.enter_async_context(Database(url)))
        self.run(migrate(self.database, SCHEMA))
        self.use_key(KEY)
        self._circle = PeopleServicer(self.database, self.clock)
        self._work = WorkServicer(self.database, self.clock, timedelta(minutes=5))

    def close(self):
        self.run(self._stack.aclose())

    def use_key(self, key):
        tokens = self.run(install_bootstrap_key(self.database, key, self.clock()))
        self.key = key
        schedule = Schedule(timedelta(minutes=5), 20)
        authenticator = Authenticator(self.database, self.clock, tokens, 86400)
        self._facts = FactServicer(self.database, self.clock, authenticator, Fingerprints(key), schedule)
        self._governance = GovernanceServicer(self.database, self.clock, tokens)

    def call(self, method, request):
        servicer = next(
            each for each in (self._facts, self._work, self._governance, self._circle) if hasattr(each, method)
        )
        return self.run(getattr(servicer, method)(request, None))

    def new_caller(self, user=None):
        user = user or secrets.token_hex(6)
        request = fact_pb2.OpenRequest(credential=self.key, user=user, create=True, permission=PERMISSION_MEMORY_WRITE)
        return self.call("Open", request).caller

    def store(self, caller, message_id, content, **fields):
        message = Message(id=message_id, role=ROLE_USER, content=content, **fields)
        return self.call(
            "StoreMessages", fact_pb2.StoreMessagesRequest(caller=caller, session_id="s", messages=[message])
        )

    def export(self, caller):
        async def read():
            return [line async for line in self._facts.Export(fact_pb2.Call(caller=caller), None)]

        return self.run(read())

    def claim(self, kind, owner_id=0):
        return self.call("ClaimJobs", work_pb2.ClaimJobsRequest(kind=kind, limit=10, owner_id=owner_id))

    def finish(self, lease, **outcome):
        self.call("FinishJob", work_pb2.FinishJobRequest(lease=lease, **outcome))

    def waiting(self, lease):
        return self.call("ReadWaiting", work_pb2.ReadWaitingRequest(lease=lease, eager=True, limit=100)).messages

    def commit(self, lease, messages, **more):
        """A message's content is `predicate value`, or `not predicate value`."""
        request = work_pb2.CommitExtractionRequest(lease=lease, session_id="s", through_seq=messages[-1].seq, **more)
        for item in messages:
            *negation, predicate, value = item.hit.text.split()
            finding = {"predicate": predicate, "value": value, "excerpt": item.hit.text}
            request.findings.add(message_seq=item.seq, confidence=0.8, retracts=bool(negation), **finding)
        return self.call("CommitExtraction", request).facts

    def extract(self, caller):
        for lease in self.claim(work_pb2.JOB_KIND_EXTRACT, caller.owner_id).leases:
            while messages := self.waiting(lease):
                self.commit(lease, messages)
            self.finish(lease)
