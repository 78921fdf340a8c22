"""fact_svc's schema."""

from pathlib import Path

from svc_kit.postgres.connections import Postgres

SCHEMA = "tiermem"


class Database(Postgres):
    def __init__(self, url: str, *, keeps_graph: bool = False, pooled: bool = False, disk: Path | None = None) -> None:
        super().__init__("fact_svc", url, pooled=pooled, disk=disk)
        self.keeps_graph = keeps_graph
        """A graph follows it, so writes queue jobs for that too."""
