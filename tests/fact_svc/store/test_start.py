import asyncio
from importlib import resources

import asyncpg
import pytest

from fact_svc import app
from fact_svc.store.database import SCHEMA, Database
from svc_kit.postgres.migrations import migrate
from svc_kit.settings import Settings, SetupError
from tests.fact_svc.rig import KEY
from tiermem.errors import AlreadyExists, Unauthenticated, Unavailable
from tiermem.internal.v1.fact_pb2 import OpenRequest


async def start(url):
    async with app.run(Settings(postgres_url=url, bootstrap_key=KEY), "127.0.0.1:0"):
        pass


async def test_replicas_that_start_together_migrate_once(new_database):
    url = new_database()
    await asyncio.gather(*(start(url) for _ in range(4)))
    connection = await asyncpg.connect(url)
    numbers = sorted(int(file.name[:4]) for file in (resources.files("fact_svc") / "migrations").iterdir())
    assert await connection.fetchval("SELECT array_agg(number ORDER BY number) FROM tiermem.migrations") == numbers
    await connection.close()


async def test_database_of_a_newer_release_is_refused(new_database):
    url = new_database()
    async with Database(url) as database:
        await migrate(database, SCHEMA)
        async with database.connection() as connection:
            await connection.raw.execute("INSERT INTO tiermem.migrations (number) VALUES (9999)")
    with pytest.raises(SetupError, match="newer Tiermem"):
        await start(url)


async def test_connection_that_the_server_is_ending_is_an_outage(new_database):
    async with Database(new_database()) as database:
        with pytest.raises(Unavailable):  # noqa: PT012
            async with database.connection() as connection:
                # What a stopping server sends, in the moment before its close arrives.
                farewell = b"SFATAL\0C57P01\0Mterminating connection\0\0"
                connection.raw._protocol.data_received(b"E" + (len(farewell) + 4).to_bytes(4) + farewell)
                await connection.raw.fetch("SELECT 1")
        assert await database.is_up()


async def test_missing_database_is_named(new_database):
    with pytest.raises(SetupError, match=r"nowhere_\d+\" does not exist"):
        await start(new_database().replace("/test_", "/nowhere_"))


def test_new_bootstrap_key_retires_the_old_and_repeats_are_still_told_from_clashes(rig):
    caller = rig.new_caller()
    rig.store(caller, "m1", "city Tartu")
    rig.use_key("another-bootstrap-key")
    with pytest.raises(Unauthenticated):
        rig.call("Open", OpenRequest(credential=KEY))
    rig.store(caller, "m1", "city Tartu")
    with pytest.raises(AlreadyExists):
        rig.store(caller, "m1", "city Riga")
