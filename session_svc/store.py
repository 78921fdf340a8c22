"""Sessions in Redis. The rules are in session.lua, since only there can they be atomic."""

import asyncio
import hashlib
import math
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib import resources
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from svc_kit import deadline
from svc_kit.clock import Clock
from svc_kit.settings import PREFIX, SetupError
from tiermem.errors import AlreadyExists, Unavailable
from tiermem.internal.v1.session_pb2 import RecentMessage, SessionKey

_SCRIPT = resources.files(__package__).joinpath("session.lua").read_text("utf-8")
_KEY_NAMES = ("state", "turns", "digests", "arrivals")
_ID_BYTES = 16  # session.lua has the same
_DROPS_AT_ONCE = 1000  # Redis serves nobody else while a script runs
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
    def __init__(self, redis: Redis, limits: Limits, clock: Clock) -> None:
        self._redis = redis
        self._script = redis.register_script(_SCRIPT)
        self._clock = clock
        times = [math.ceil(1000 * min(seconds, _CENTURY)) for seconds in (limits.idle_seconds, limits.max_seconds)]
        self._limits = [*times, limits.messages, limits.bytes, limits.ids]

    async def append(self, key: SessionKey, messages: Sequence[RecentMessage]) -> None:
        parts = [
            part
            for message in messages
            for part in (_hash(message.id), _hash(f"{message.role} {message.content}"), message.SerializeToString())
        ]
        if clash := await self._run("append", key, parts):
            field = f"messages[{clash - 1}].id"
            raise AlreadyExists(f"{field} is taken by another message of this session. Use a new id.", field=field)

    async def read(self, key: SessionKey) -> list[RecentMessage]:
        return [RecentMessage.FromString(turn[_ID_BYTES:]) for turn in await self._run("read", key)]

    async def drop(self, key: SessionKey, message_ids: Sequence[str]) -> None:
        for start in range(0, len(message_ids), _DROPS_AT_ONCE):
            await self._run("drop", key, [_hash(one) for one in message_ids[start : start + _DROPS_AT_ONCE]])

    async def clear(self, key: SessionKey) -> None:
        await self._run("clear", key)

    async def ping(self) -> bool:
        return bool(await _in_time(self._redis.ping()))

    async def _run(self, operation: str, key: SessionKey, parts: Sequence[bytes] = ()) -> Any:
        # The braces keep a session's keys in one slot of a cluster. Its id is hashed, as it may hold braces itself.
        tag = f"{{{key.owner_id}:{_hash(key.session_id).hex()}}}"
        keys = [f"tiermem:session:{tag}:{name}" for name in _KEY_NAMES]
        now = round(1000 * self._clock().timestamp())
        return await _in_time(self._script(keys, [operation, now, *self._limits, *parts]))


@asynccontextmanager
async def open_store(url: str, limits: Limits, clock: Clock) -> AsyncIterator[SessionStore]:
    """It connects on first use, so Redis may start later."""
    try:
        # The one retry is for a pooled connection that Redis has closed.
        pool = BlockingConnectionPool.from_url(url, max_connections=_CONNECTIONS, retry=Retry(NoBackoff(), 1))
        pool.connection_class(**pool.connection_kwargs)  # an unknown option in the URL shows only here
    except (ValueError, TypeError):
        raise SetupError(f"{PREFIX}REDIS_URL is not a Redis URL. Write it as redis://host:6379/0.") from None
    async with Redis.from_pool(pool) as redis:
        yield SessionStore(redis, limits, clock)


async def _in_time(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(deadline.remaining(_PATIENCE)):
            return await call
    except (RedisError, OSError) as error:  # only its type is passed on: its text may quote the command
        raise Unavailable(f"Redis can't serve ({type(error).__name__}). Try again shortly.") from None


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_ID_BYTES).digest()
