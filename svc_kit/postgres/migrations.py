"""Brings a schema up to date with the numbered files of its service's `migrations/`. A released one is never edited."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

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
            with _explained():
                return await _apply(database, schema)
        except Unavailable:
            if time.monotonic() > give_up:
                raise SetupError(
                    "PostgreSQL can't be reached. Check TIERMEM_POSTGRES_URL, and that it is up."
                ) from None
            await asyncio.sleep(0.1)


async def count_due(database: Postgres, schema: str) -> int:
    """It changes nothing."""
    with _explained():
        async with database.connection() as connection:
            return len(await _due(connection.raw, database, schema))


async def _apply(database: Postgres, schema: str) -> None:
    """Replicas that start together take turns at the lock, and the later ones find nothing to do."""
    async with database.transaction() as connection:
        raw = connection.raw
        await raw.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
        if not await raw.fetchval("SELECT count(*) FROM pg_namespace WHERE nspname = $1", schema):
            await raw.execute(f"CREATE SCHEMA {schema}")
        await raw.execute(
            f"CREATE TABLE IF NOT EXISTS {schema}.migrations"
            " (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"
        )
        for number, file in await _due(raw, database, schema):
            await raw.execute(file.read_text(encoding="utf-8"))
            await raw.execute(f"INSERT INTO {schema}.migrations (number) VALUES ($1)", number)


async def _due(raw: Any, database: Postgres, schema: str) -> list[tuple[int, Traversable]]:
    files = {int(file.name[:4]): file for file in (resources.files(database.package) / "migrations").iterdir()}
    is_set_up = await raw.fetchval("SELECT to_regclass($1) IS NOT NULL", f"{schema}.migrations")
    rows = await raw.fetch(f"SELECT number FROM {schema}.migrations") if is_set_up else []
    applied = {row["number"] for row in rows}
    if applied - files.keys():
        raise SetupError("The database was written by a newer Tiermem. Upgrade this one.")
    return [(number, files[number]) for number in sorted(files.keys() - applied)]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (asyncpg.PostgresError, ValueError) as error:
        raise SetupError(f"PostgreSQL can't be used: {error}. Check TIERMEM_POSTGRES_URL.") from None
