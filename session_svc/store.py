"""Sessions in Redis. The rules are in the Lua scripts, since only there can they be atomic."""

import asyncio
import hashlib
import math
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException

from svc_kit.clock import Clock
from svc_kit.rpc import deadline
from svc_kit.settings import PREFIX, SetupError
from tiermem.errors import AlreadyExists, NotFound, Unavailable
from tiermem.internal.v1.session_pb2 import RecentMessage, SessionKey

_SCRIPT = resources.files(__package__).joinpath("session.lua").read_text("utf-8")
_OWNER_SCRIPT = resources.files(__package__).joinpath("owner.lua").read_text("utf-8")
_KEY_NAMES = ("state", "turns", "digests", "arrivals")
_ID_BYTES = 16  # session.lua has the same
_DROPS_AT_ONCE = 1000  # Redis serves nobody else while a script runs
_ERASED_SECONDS = 86400  # longer than any call that was under way can last
_CONNECTIONS = 32
_PATIENCE = 2.0  # seconds
_CENTURY = 100 * 365 * 86400.0  # Lua would write a far longer time with an exponent, which Redis refuses


@dataclass(frozen=True)
class Limits:
    """Of one session. Past a size, the oldest go."""

    idle_seconds: float
    max_seconds: float
    messages: int
    bytes: int = 4 * 1024 * 1024
    ids: int = 5000


class SessionStore:
    def __init__(self, redis: Redis | RedisCluster, limits: Limits, clock: Clock) -> None:
        self._redis: Any = redis
        self._turn = asyncio.Semaphore(_CONNECTIONS)  # a cluster's client has no queue, and fails when all are in use
        self._clock = clock
        self._limits = limits

    async def append(
        self, key: SessionKey, messages: Sequence[RecentMessage], idle_seconds: float = 0, max_seconds: float = 0
    ) -> None:
        own = self._limits
        limits = replace(own, idle_seconds=idle_seconds or own.idle_seconds, max_seconds=max_seconds or own.max_seconds)
        parts = [
            part
            for message in messages
            for part in (_hash(message.id), _hash(f"{message.role} {message.content}"), message.SerializeToString())
        ]
        owner, session = key.owner_id, _hash(key.session_id)
        if clash := await self._run("append", owner, session, parts, limits):
            field = f"messages[{clash - 1}].id"
            raise AlreadyExists(f"{field} is taken by another message of this session. Use a new id.", field=field)
        # The two may be on different nodes. In this order, either erasure finds the session or we find the erasure.
        lifetime = _milliseconds(min(limits.idle_seconds, limits.max_seconds))
        if not await self._evaluate(_OWNER_SCRIPT, _owner_keys(owner), [session, self._now(), lifetime]):
            await self._run("erase", owner, session)
            raise NotFound("There is no such user. They have just been erased.")

    async def read(self, key: SessionKey) -> list[RecentMessage]:
        turns = await self._run("read", key.owner_id, _hash(key.session_id))
        return [RecentMessage.FromString(turn[_ID_BYTES:]) for turn in turns]

    async def drop(self, key: SessionKey, message_ids: Sequence[str]) -> None:
        for start in range(0, len(message_ids), _DROPS_AT_ONCE):
            ids = [_hash(one) for one in message_ids[start : start + _DROPS_AT_ONCE]]
            await self._run("drop", key.owner_id, _hash(key.session_id), ids)

    async def clear(self, key: SessionKey) -> None:
        await self._run("clear", key.owner_id, _hash(key.session_id))

    async def erase(self, owner: int) -> int:
        """Gives how many sessions had turns."""
        sessions, erased = _owner_keys(owner)
        await _in_time(self._redis.set(erased, "", ex=_ERASED_SECONDS))
        count = 0
        while found := await _in_time(self._redis.zrange(sessions, 0, _DROPS_AT_ONCE)):
            for session in found:
                count += await self._run("erase", owner, session)
            await _in_time(self._redis.zrem(sessions, *found))
        return count

    async def ping(self) -> bool:
        return bool(await _in_time(self._redis.ping()))

    async def _run(
        self, operation: str, owner: int, session: bytes, parts: Sequence[bytes] = (), limits: Limits | None = None
    ) -> Any:
        # The braces keep a session's keys in one slot of a cluster. Its id is hashed, as it may hold braces itself.
        keys = [f"tiermem:session:{{{owner}:{session.hex()}}}:{name}" for name in _KEY_NAMES]
        limits = limits or self._limits
        times = _milliseconds(limits.idle_seconds), _milliseconds(limits.max_seconds)
        sizes = limits.messages, limits.bytes, limits.ids
        return await self._evaluate(_SCRIPT, keys, [operation, self._now(), *times, *sizes, *parts])

    async def _evaluate(self, script: str, keys: Sequence[str], arguments: Sequence[object]) -> Any:
        """redis-py's own way loads a script on every node, and so fails on all while one is down."""

        async def evaluate() -> Any:
            async with self._turn:
                try:
                    return await self._redis.evalsha(_digest(script), len(keys), *keys, *arguments)
                except NoScriptError:
                    return await self._redis.eval(script, len(keys), *keys, *arguments)

        return await _in_time(evaluate())

    def _now(self) -> int:
        return round(1000 * self._clock().timestamp())


@asynccontextmanager
async def open_store(url: str, limits: Limits, clock: Clock, *, cluster: bool = False) -> AsyncIterator[SessionStore]:
    """It connects on first use, so Redis may start later."""
    redis: Redis | RedisCluster
    retry = Retry(NoBackoff(), 1)  # for a pooled connection that Redis has closed
    try:
        if cluster:
            # Kept among the nodes to ask for the layout, the given name still works when all have moved.
            timeouts = {"socket_timeout": _PATIENCE, "socket_connect_timeout": _PATIENCE}
            redis = RedisCluster.from_url(url, retry=retry, dynamic_startup_nodes=False, **timeouts)
        else:
            pool = BlockingConnectionPool.from_url(url, max_connections=_CONNECTIONS, retry=retry)
            pool.connection_class(**pool.connection_kwargs)  # an unknown option in the URL shows only here
            redis = Redis.from_pool(pool)
    except (ValueError, TypeError, RedisClusterException):
        raise SetupError(f"{PREFIX}REDIS_URL is not a Redis URL. Write it as redis://host:6379/0.") from None
    try:
        yield SessionStore(redis, limits, clock)
    finally:
        await redis.aclose()


async def _in_time(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(deadline.remaining(_PATIENCE)):
            return await call
    except (
        RedisError,
        RedisClusterException,
        OSError,
    ) as error:  # only its type is passed on: its text may quote the command
        raise Unavailable(f"Redis can't serve ({type(error).__name__}). Try again shortly.") from None


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_ID_BYTES).digest()


def _owner_keys(owner: int) -> list[str]:
    return [f"tiermem:owner:{{{owner}}}:{name}" for name in ("sessions", "erased")]


def _milliseconds(seconds: float) -> int:
    return math.ceil(1000 * min(seconds, _CENTURY))


@cache
def _digest(script: str) -> str:
    return hashlib.sha1(script.encode(), usedforsecurity=False).hexdigest()
