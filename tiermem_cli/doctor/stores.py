"""Checks the stores. Nothing is written to them."""

import asyncio
from contextlib import closing

from extractor_svc.graph.store import open_graph
from fact_svc.store.database import SCHEMA
from session_svc.store import Limits, open_store
from svc_kit.clock import system_clock
from svc_kit.postgres import migrations
from svc_kit.postgres.connections import Postgres
from svc_kit.settings import PREFIX, Settings
from tiermem.internal.v1.session_pb2 import SessionKey
from tiermem_cli.doctor.checkup import Checkup, Finding
from vector_svc.milvus import Milvus
from vector_svc.store import VECTOR_FORMAT, format_of


async def check_stores(checkup: Checkup, settings: Settings, collection: str | None) -> None:
    """`collection` is the one that the embedder's vectors belong in, if the embedder works."""
    if url := settings.postgres_url:
        cure = f"Check {PREFIX}POSTGRES_URL, and that the server is up."
        await checkup.check("PostgreSQL", _postgres(url.get_secret_value(), settings), cure)
    if url := settings.redis_url:
        cure = f"Check {PREFIX}REDIS_URL and {PREFIX}REDIS_CLUSTER, that the server is up, and that it may run scripts."
        await checkup.check("Redis", _redis(url.get_secret_value(), settings), cure)
    if settings.milvus_uri:
        await checkup.check("Milvus", asyncio.to_thread(_milvus, settings.milvus_uri, settings, collection))
    if settings.neo4j_uri:
        await checkup.check("Neo4j", _neo4j(settings.neo4j_uri, settings))


async def _postgres(url: str, settings: Settings) -> Finding:
    async with Postgres("fact_svc", url, pooled=settings.postgres_pooled, disk=settings.postgres_disk) as database:
        database.check_room()
        due = await migrations.count_due(database, SCHEMA)
    return Finding("ok", "It answers. " + ("The next start will migrate it." if due else "Its schema is up to date."))


async def _redis(url: str, settings: Settings) -> Finding:
    async with open_store(url, Limits(1, 1, 1), system_clock, cluster=settings.redis_cluster) as store:
        await store.read(SessionKey(session_id="doctor"))  # no user has the number 0
    return Finding("ok", "It answers, and runs the session script.")


def _milvus(uri: str, settings: Settings, collection: str | None) -> Finding:
    with closing(Milvus(uri, settings.milvus_token.get_secret_value() if settings.milvus_token else "")) as milvus:
        others = [name for name in milvus.collections() if name != collection and format_of(name) >= VECTOR_FORMAT]
    if collection and others:
        problem = "Its vectors were made with another embedding model or prefix, so search would be by keywords only."
        return Finding("fault", problem, "Start Tiermem with these settings, and run `tiermem reindex`.")
    return Finding("ok", "It answers.")


async def _neo4j(uri: str, settings: Settings) -> Finding:
    async with open_graph(uri, settings) as graph:
        await graph.ping()
    return Finding("ok", "It answers.")
