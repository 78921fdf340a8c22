"""The graph in Neo4j. A user's node says how far their change feed has been applied, so a late page does nothing."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict
from neo4j import AsyncDriver, AsyncGraphDatabase, AsyncManagedTransaction, AsyncSession, unit_of_work
from neo4j.exceptions import AuthError, ClientError, ConstraintError, DriverError, Neo4jError

from svc_kit.settings import PREFIX, Settings
from tiermem.errors import TiermemError, Unavailable
from tiermem.internal.v1.work_pb2 import GraphItem, GraphPage

Result = TypeVar("Result")

_LABELS = ("TiermemUser", "TiermemPerson", "TiermemFact")
_NODES_A_DELETE = 2000
_CONNECT_SECONDS, _RETRY_SECONDS, _TRANSACTION_SECONDS = 3.0, 1.0, 60.0

# It writes before it reads, since only a write takes the node's lock.
_LOCK = """
    MERGE (u:TiermemUser {key: $owner}) SET u.writes = coalesce(u.writes, 0) + 1
    RETURN coalesce(u.cursor, 0) AS cursor, coalesce(u.seen, 0) AS seen"""
_ADVANCE = (
    "MATCH (u:TiermemUser {key: $owner}) SET u.cursor = $cursor, u.seen = $seen, u.tenant = $tenant, u.id = $user"
)
_PEOPLE = """
    MATCH (u:TiermemUser {key: $owner}) UNWIND $rows AS row
    MERGE (p:TiermemPerson {key: row.key}) SET p += row.properties
    MERGE (u)-[:REMEMBERS]->(p)"""
_UNRELATE = """
    MATCH (:TiermemUser {key: $owner})-[:REMEMBERS]->(:TiermemPerson)-[r:RELATED]->() WHERE r.key IN $keys DELETE r"""
_RELATE = """
    UNWIND $rows AS row MATCH (a:TiermemPerson {key: row.from_key}), (b:TiermemPerson {key: row.to_key})
    CREATE (a)-[r:RELATED {key: row.key}]->(b) SET r += row.properties"""
_FACTS = """
    UNWIND $rows AS row MATCH (p:TiermemPerson {key: row.from_key})
    CREATE (p)-[:HAS_FACT]->(f:TiermemFact {key: row.key}) SET f += row.properties"""
_REMOVE_FACTS = "UNWIND $keys AS key MATCH (f:TiermemFact {key: key}) DETACH DELETE f"
# A merged person's facts come again under the other, but perhaps on a later page.
_REMOVE_THEIR_FACTS = "UNWIND $keys AS key MATCH (:TiermemPerson {key: key})-[:HAS_FACT]->(f) DETACH DELETE f"
_REMOVE_PEOPLE = "UNWIND $keys AS key MATCH (p:TiermemPerson {key: key}) DETACH DELETE p"
_CLEAR = (
    "MATCH (:TiermemUser {key: $owner})-[:REMEMBERS]->()-[:HAS_FACT]->(n) DETACH DELETE n",
    "MATCH (:TiermemUser {key: $owner})-[:REMEMBERS]->(n) DETACH DELETE n",
)


class GraphStore:
    def __init__(self, driver: AsyncDriver, database: str) -> None:
        self._driver = driver
        self._database = database
        self._has_constraints = False

    async def cursor(self, owner_id: int) -> int:
        async def read(tx: AsyncManagedTransaction) -> int:
            return (await _lock(tx, owner_id))[0]

        return await self._write(read)

    async def apply(self, owner_id: int, after_version: int, page: GraphPage) -> int:
        """Does nothing with a page that is stale or out of turn. Gives how many nodes a `hidden` page removed."""

        async def write(tx: AsyncManagedTransaction) -> int:
            cursor, seen = await _lock(tx, owner_id)
            if page.owner_version < seen or not (page.hidden or after_version == cursor):
                return 0
            owner, removed = str(owner_id), 0
            if page.hidden:
                for query in _CLEAR:
                    removed += (await (await tx.run(f"{query} RETURN count(*)", owner=owner)).single(strict=True))[0]
            else:
                await _write_page(tx, owner, page)
            names = {"tenant": page.tenant or None, "user": page.user or None}
            await tx.run(_ADVANCE, {"owner": owner, "cursor": page.version, "seen": page.owner_version, **names})
            return removed

        return await self._write(write)

    async def clear(self) -> None:
        async def delete_some(tx: AsyncManagedTransaction) -> bool:
            for label in _LABELS:
                query = f"MATCH (n:{label}) WITH n LIMIT {_NODES_A_DELETE} DETACH DELETE n RETURN count(*)"
                if (await (await tx.run(query)).single(strict=True))[0]:
                    return True
            return False

        while await self._write(delete_some):
            pass

    async def ping(self) -> None:
        async with self._session() as session:
            await (await session.run("RETURN 1")).consume()

    async def _write(self, work: Callable[[AsyncManagedTransaction], Awaitable[Result]]) -> Result:
        async with self._session() as session:
            for label in () if self._has_constraints else _LABELS:
                constraint = f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:{label}) REQUIRE n.key IS UNIQUE"
                await (await session.run(constraint)).consume()
            self._has_constraints = True
            return await session.execute_write(unit_of_work(timeout=_TRANSACTION_SECONDS)(work))

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[AsyncSession]:
        try:
            async with self._driver.session(database=self._database) as session:
                yield session
        except (DriverError, Neo4jError, OSError) as error:  # its text may quote a value, so only its kind is passed on
            self._has_constraints = False  # it may come back empty
            cause = f"{type(error).__name__}, {error.code}" if isinstance(error, Neo4jError) else type(error).__name__
            if isinstance(error, ClientError) and not isinstance(error, ConstraintError | AuthError):
                raise TiermemError(f"Neo4j refused a query ({cause}).") from None
            raise Unavailable(
                f"Neo4j can't serve ({cause}). If this lasts, check the {PREFIX}NEO4J_* settings."
            ) from None


async def _lock(tx: AsyncManagedTransaction, owner_id: int) -> tuple[int, int]:
    record = await (await tx.run(_LOCK, owner=str(owner_id))).single(strict=True)
    return record["cursor"], record["seen"]


async def _write_page(tx: AsyncManagedTransaction, owner: str, page: GraphPage) -> None:
    def keys(numbers: Iterable[int]) -> list[str]:
        return [f"{owner}:{number}" for number in numbers]

    def rows(items: Iterable[GraphItem]) -> list[dict[str, Any]]:
        return [
            dict(zip(("key", "from_key", "to_key"), keys((item.key, item.from_key, item.to_key)), strict=True))
            | {"properties": MessageToDict(item.properties)}
            for item in items
        ]

    # A person who has changed since may come on a later page than what refers to them.
    ends = {key for item in (*page.relationships, *page.facts) for key in (item.from_key, item.to_key) if key}
    people = [*(GraphItem(key=key) for key in sorted(ends)), *page.people]
    for query, name, values in (
        (_UNRELATE, "keys", keys([*page.removed_keys, *(item.key for item in page.relationships)])),
        (_REMOVE_FACTS, "keys", keys([*page.removed_keys, *(item.key for item in page.facts)])),
        (_REMOVE_THEIR_FACTS, "keys", keys(page.removed_keys)),
        (_REMOVE_PEOPLE, "keys", keys(page.removed_keys)),
        (_PEOPLE, "rows", rows(people)),
        (_RELATE, "rows", rows(page.relationships)),
        (_FACTS, "rows", rows(page.facts)),
    ):
        if values:
            await (await tx.run(query, {"owner": owner, name: values})).consume()


@asynccontextmanager
async def open_graph(uri: str, settings: Settings) -> AsyncIterator[GraphStore]:
    """It connects on first use."""
    password = settings.neo4j_password
    async with AsyncGraphDatabase.driver(
        uri,
        auth=(settings.neo4j_user, password.get_secret_value()) if password else None,
        connection_timeout=_CONNECT_SECONDS,
        connection_acquisition_timeout=_CONNECT_SECONDS,
        max_transaction_retry_time=_RETRY_SECONDS,  # the job's own retries see an outage through
        telemetry_disabled=True,
    ) as driver:
        yield GraphStore(driver, settings.neo4j_database)
