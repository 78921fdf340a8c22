"""PostgreSQL: the pool, and the named queries of a service's `.sql` files, which take their parameters by name."""

import asyncio
import json
import re
import shutil
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple, Self
from weakref import WeakValueDictionary

import asyncpg

from svc_kit.rpc import deadline
from svc_kit.settings import SetupError
from tiermem.errors import Unavailable

Row = Mapping[str, Any]

_POOL_SIZE = 10
_CONNECTIONS_AN_OWNER = 2  # one writes, and the next is ready for the lock
_CONNECT_SECONDS = 5.0
_WAIT_FOR_CONNECTION_SECONDS = 30.0
_RESERVE_BYTES = 64 * 2**20  # four segments of its log
_DISK_FULL = "PostgreSQL's disk is full, so this was not stored. Free some space, and send it again."
_JSONB_VERSION = b"\x01"
_PARAMETER = re.compile(r"(?<![:\w]):([a-z_]+)")
_OUTAGES = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.DeadlockDetectedError,
    asyncpg.InternalClientError,  # the server said goodbye between two queries, and has not closed the connection yet
)


class _Query(NamedTuple):
    text: str
    parameters: list[str]


def _numbered(text: str) -> _Query:
    names = list(dict.fromkeys(_PARAMETER.findall(text)))
    return _Query(_PARAMETER.sub(lambda match: f"${names.index(match[1]) + 1}", text), names)


class Queries(dict[str, _Query]):
    def __init__(self, package: str) -> None:
        """Each file lies beside the module that runs it. A migration names no query."""
        for file in Path(str(resources.files(package))).rglob("*.sql"):
            for name, text in re.findall(r"-- name: (\w+)\n(.*?);\n", file.read_text(encoding="utf-8"), re.DOTALL):
                if name in self:
                    raise ValueError(f"Two queries of {package} are named {name}.")
                self[name] = _numbered(text)


class Connection:
    def __init__(self, raw: Any, queries: Queries, /, **bound: Any) -> None:
        self.raw = raw
        self._queries = queries
        self._bound = bound

    def bind(self, **parameters: Any) -> "Connection":
        """The same connection, with these parameters given to every query."""
        return Connection(self.raw, self._queries, **self._bound | parameters)

    async def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        rows: list[Row] = await self.raw.fetch(self._queries[query].text, *self._arguments(query, parameters))
        return rows

    async def row(self, query: str, /, **parameters: Any) -> Row | None:
        return next(iter(await self.rows(query, **parameters)), None)

    async def column(self, query: str, /, **parameters: Any) -> list[Any]:
        return [next(iter(row.values())) for row in await self.rows(query, **parameters)]

    async def value(self, query: str, /, **parameters: Any) -> Any:
        return next(iter(await self.column(query, **parameters)), None)

    async def run(self, query: str, /, **parameters: Any) -> None:
        await self.rows(query, **parameters)

    async def run_each(self, query: str, each: Iterable[Row]) -> None:
        if arguments := [self._arguments(query, parameters) for parameters in each]:
            await self.raw.executemany(self._queries[query].text, arguments)

    def _arguments(self, query: str, given: Row) -> list[Any]:
        return [given[name] if name in given else self._bound[name] for name in self._queries[query].parameters]


class Postgres:
    """It connects on first use, inside an `async with` block."""

    def __init__(self, package: str, url: str, *, pooled: bool = False, disk: Path | None = None) -> None:
        if not url.startswith(("postgresql://", "postgres://")):
            raise SetupError("TIERMEM_POSTGRES_URL must look like postgresql://user:password@host/database.")
        if disk and not disk.exists():
            raise SetupError("TIERMEM_POSTGRES_DISK names no folder. Name one on PostgreSQL's disk, or unset it.")
        self.package = package
        self._queries = Queries(package)
        self._disk = disk
        self._turns: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._pool = asyncpg.create_pool(
            url,
            min_size=0,
            max_size=_POOL_SIZE,
            timeout=_CONNECT_SECONDS,
            init=_prepare,
            reset=_keep_as_is,
            statement_cache_size=0 if pooled else len(self._queries),
        )

    async def __aenter__(self) -> Self:
        await self._pool
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._pool.close()

    def check_room(self) -> None:
        """PostgreSQL stops altogether if its log can't grow, so the last room is kept for reads and deletions."""
        if self._disk and shutil.disk_usage(self._disk).free < _RESERVE_BYTES:
            raise Unavailable(_DISK_FULL)

    @asynccontextmanager
    async def connection(self, **bound: Any) -> AsyncIterator[Connection]:
        try:
            async with self._pool.acquire(timeout=deadline.remaining(_WAIT_FOR_CONNECTION_SECONDS)) as raw:
                yield Connection(raw, self._queries, **bound)
        except (*_OUTAGES, asyncpg.InterfaceError) as error:
            if isinstance(error, asyncpg.InterfaceError) and "closed" not in str(error):
                raise  # asyncpg has one class for a lost connection and for a call made wrongly
            if isinstance(error, asyncpg.DiskFullError):
                raise Unavailable(_DISK_FULL) from None
            self.check_room()
            raise Unavailable(f"PostgreSQL can't be reached ({type(error).__name__}). Try again shortly.") from None

    @asynccontextmanager
    async def transaction(self, **bound: Any) -> AsyncIterator[Connection]:
        async with (
            self._turn_of(bound.get("owner_id")),
            self.connection(**bound) as connection,
            connection.raw.transaction(),
        ):
            yield connection

    async def is_up(self) -> bool:
        async with self.connection() as connection:
            return bool(await connection.raw.fetchval("SELECT true"))

    @asynccontextmanager
    async def _turn_of(self, owner_id: int | None) -> AsyncIterator[None]:
        """An owner's writers wait here. At the row's lock, they would hold the whole pool while they did."""
        if not owner_id:
            yield
            return
        turns = self._turns.setdefault(owner_id, asyncio.Semaphore(_CONNECTIONS_AN_OWNER))
        try:
            async with asyncio.timeout(deadline.remaining(_WAIT_FOR_CONNECTION_SECONDS)):
                await turns.acquire()
        except TimeoutError:
            raise Unavailable("This user's earlier writes have not finished. Try again shortly.") from None
        try:
            yield
        finally:
            turns.release()


async def _prepare(raw: Any) -> None:
    await raw.set_type_codec(
        "jsonb",
        schema="pg_catalog",
        format="binary",  # a row nested in an array can't hold a column in text format
        encoder=lambda value: _JSONB_VERSION + json.dumps(value).encode(),
        decoder=lambda data: json.loads(data[1:]),
    )


async def _keep_as_is(_raw: Any) -> None:
    """No query leaves state on its connection, so the pool's reset would only cost a round trip."""
