"""Brings the schema up to date with the numbered files of `migrations/`. A released file is never edited."""

from importlib import resources

from fact_svc.database import Database
from svc_kit.settings import SetupError

_LOCK = 0x7469_6572_6D65_6D  # "tiermem"


async def migrate(database: Database) -> None:
    """Replicas that start together take turns at the lock, and the later ones find nothing to do."""
    files = {int(file.name[:4]): file for file in (resources.files(__package__) / "migrations").iterdir()}
    async with database.transaction() as connection:
        raw = connection.raw
        await raw.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
        if not await raw.fetchval("SELECT count(*) FROM pg_namespace WHERE nspname = 'tiermem'"):
            await raw.execute("CREATE SCHEMA tiermem")
        await raw.execute(
            "CREATE TABLE IF NOT EXISTS tiermem.migrations"
            " (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"
        )
        applied = {row["number"] for row in await raw.fetch("SELECT number FROM tiermem.migrations")}
        if applied - files.keys():
            raise SetupError("The database was written by a newer Tiermem. Upgrade this one.")
        for number in sorted(files.keys() - applied):
            await raw.execute(files[number].read_text(encoding="utf-8"))
            await raw.execute("INSERT INTO tiermem.migrations (number) VALUES ($1)", number)
