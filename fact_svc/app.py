"""Wires fact_svc."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

import asyncpg

from fact_svc.access import Door
from fact_svc.credentials import install_bootstrap_key
from fact_svc.database import Database, open_database
from fact_svc.fingerprints import Fingerprints
from fact_svc.governance_servicer import GovernanceServicer
from fact_svc.messages import Schedule
from fact_svc.migrate import migrate
from fact_svc.people.servicer import CircleServicer
from fact_svc.servicer import FactServicer
from fact_svc.work_servicer import WorkServicer
from svc_kit.clock import Clock, system_clock
from svc_kit.serving import serve
from svc_kit.settings import Settings, SetupError, require
from svc_kit.trust import Trust
from tiermem.errors import Unavailable
from tiermem.internal.v1 import fact_pb2, work_pb2

_START_PATIENCE_SECONDS = 20.0


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    url = require(settings.postgres_url, "POSTGRES_URL", "the PostgreSQL to use")
    bootstrap_key = require(settings.bootstrap_key, "BOOTSTRAP_KEY", "a long random text, which becomes the first key")
    if not url.startswith(("postgresql://", "postgres://")):
        raise SetupError("TIERMEM_POSTGRES_URL must look like postgresql://user:password@host/database.")
    schedule = Schedule(timedelta(minutes=settings.extract_idle_minutes), settings.extract_every_turns)
    if settings.postgres_disk and not settings.postgres_disk.exists():
        raise SetupError("TIERMEM_POSTGRES_DISK names no folder. Name one on PostgreSQL's disk, or unset it.")
    trust = Trust.of(settings)
    async with open_database(
        url, keeps_graph=bool(settings.neo4j_uri), pooled=settings.postgres_pooled, disk=settings.postgres_disk
    ) as database:
        await _set_up(database)
        tokens = await install_bootstrap_key(database, bootstrap_key, clock())
        door, named = Door(database, clock, tokens, settings.session_max_seconds), fact_pb2.DESCRIPTOR.services_by_name
        servicers = {
            named["FactService"]: FactServicer(database, clock, door, Fingerprints(bootstrap_key), schedule),
            named["GovernanceService"]: GovernanceServicer(database, clock, tokens),
            named["CircleService"]: CircleServicer(database, clock),
            work_pb2.DESCRIPTOR.services_by_name["WorkService"]: WorkServicer(database, clock, schedule.idle),
        }
        async with serve(address, servicers, trust=trust, probe=database.is_up) as port:
            yield port


async def _set_up(database: Database) -> None:
    """PostgreSQL may be starting too."""
    give_up = time.monotonic() + _START_PATIENCE_SECONDS
    while True:
        try:
            return await migrate(database)
        except Unavailable:
            if time.monotonic() > give_up:
                raise SetupError(
                    "PostgreSQL can't be reached. Check TIERMEM_POSTGRES_URL, and that it is up."
                ) from None
            await asyncio.sleep(0.1)
        except (asyncpg.PostgresError, ValueError) as error:
            raise SetupError(f"PostgreSQL can't be used: {error}. Check TIERMEM_POSTGRES_URL.") from None
