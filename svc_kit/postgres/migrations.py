"""Brings a schema up to date with the numbered files of its service's `migrations/`. A released one is never edited."""

import asyncio
import time
from importlib import resources

import asyncpg

from svc_kit.postgres.connections import Postgres
from svc_kit.settings import SetupError
from tiermem.errors import Unavailable

_LOCK = 0x7469_6572_6D65_6D  # "tiermem"
_START_PATIENCE_SECONDS = 20.0


async def migrate(database: Postgres, schema: str) -> None:
    """PostgreSQL may be starting too."""
    give_up = time.monotonic() + _START_PATIENCE_SECONDS
    while True:
        try:
            return await _apply(database, schema)
        except Unavailable:
            if time.monotonic() > give_up:
                raise SetupError(
                    "PostgreSQL can't be reached. Check TIERMEM_POSTGRES_URL, and that it is up."
                ) from None
            await asyncio.sleep(0.1)
        except (asyncpg.PostgresError, ValueError) as error:
            raise SetupError(f"PostgreSQL can't be used: {error}. Check TIERMEM_POSTGRES_URL.") from None


async def _apply(database: Postgres, schema: str) -> None:
    """Replicas that start together take turns at the lock, and the later ones find nothing to do."""
    files = {int(file.name[:4]): file for file in (resources.files(database.package) / "migrations").iterdir()}
    async with database.transaction() as connection:
        raw = connection.raw
        await raw.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
        if not await raw.fetchval("SELECT count(*) FROM pg_namespace WHERE nspname = $1", schema):
            await raw.execute(f"CREATE SCHEMA {schema}")
        await raw.execute(
            f"CREATE TABLE IF NOT EXISTS {schema}.migrations"
            " (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"
        )
        applied = {row["number"] for row in await raw.fetch(f"SELECT number FROM {schema}.migrations")}
        if applied - files.keys():
            raise SetupError("The database was written by a newer Tiermem. Upgrade this one.")
        for number in sorted(files.keys() - applied):
            await raw.execute(files[number].read_text(encoding="utf-8"))
            await raw.execute(f"INSERT INTO {schema}.migrations (number) VALUES ($1)", number)
