"""Wires fact_svc."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from fact_svc.auth.access import Authenticator
from fact_svc.auth.credentials import install_bootstrap_key
from fact_svc.jobs import backlog_metrics
from fact_svc.messages.fingerprints import Fingerprints
from fact_svc.messages.storing import Schedule
from fact_svc.rpc.fact_servicer import FactServicer
from fact_svc.rpc.governance_servicer import GovernanceServicer
from fact_svc.rpc.people_servicer import PeopleServicer
from fact_svc.rpc.work_servicer import WorkServicer
from fact_svc.store.database import SCHEMA, Database
from svc_kit.clock import Clock, system_clock
from svc_kit.postgres.migrations import migrate
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings, require
from tiermem.internal.v1 import fact_pb2, work_pb2


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    url = require(settings.postgres_url, "POSTGRES_URL", "the PostgreSQL to use")
    bootstrap_key = require(settings.bootstrap_key, "BOOTSTRAP_KEY", "a long random text, which becomes the first key")
    schedule = Schedule(timedelta(minutes=settings.extract_idle_minutes), settings.extract_every_turns)
    trust = Trust.of(settings)
    async with Database(
        url, keeps_graph=bool(settings.neo4j_uri), pooled=settings.postgres_pooled, disk=settings.postgres_disk
    ) as database:
        await migrate(database, SCHEMA)
        tokens = await install_bootstrap_key(database, bootstrap_key, clock())
        authenticator, named = (
            Authenticator(database, clock, tokens, settings.session_max_seconds),
            fact_pb2.DESCRIPTOR.services_by_name,
        )
        servicers = {
            named["FactService"]: FactServicer(database, clock, authenticator, Fingerprints(bootstrap_key), schedule),
            named["GovernanceService"]: GovernanceServicer(database, clock, tokens),
            named["PeopleStoreService"]: PeopleServicer(database, clock),
            work_pb2.DESCRIPTOR.services_by_name["WorkService"]: WorkServicer(database, clock, schedule.idle),
        }
        async with serve(address, servicers, trust=trust, probe=database.is_up) as port:
            with backlog_metrics.exported(database, clock):
                yield port
