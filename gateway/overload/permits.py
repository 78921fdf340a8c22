"""A bounded number of permits for calls, and who holds them."""

from collections.abc import Hashable
from typing import NamedTuple

from prometheus_client import Counter, Gauge

from gateway.overload.fairness import Load, admits
from tiermem.errors import ResourceExhausted

_IN_HAND = Gauge("tiermem_calls_in_hand", "Calls that hold a permit in this gateway.", ["pool"])
_LIMIT = Gauge("tiermem_calls_limit", "The calls in hand at which this gateway is full.", ["pool"])
_REFUSALS = Counter("tiermem_overload_refusals", "Calls refused because this gateway was full.", ["pool"])
_RETRY_SECONDS = 1


class Holder(NamedTuple):
    tenant: str
    user: Hashable


class PermitPool:
    def __init__(self, pool: str, limit: int) -> None:
        self._limit = limit
        self._calls = 0
        self._by_tenant: dict[str, int] = {}
        self._by_user: dict[str, dict[Hashable, int]] = {}
        self._in_hand, self._refusals = _IN_HAND.labels(pool), _REFUSALS.labels(pool)
        _LIMIT.labels(pool).set(limit)

    def check(self, holder: Holder) -> None:
        if self._calls >= self._limit and not admits(self._limit, self._load(holder)):
            self._refusals.inc()
            raise ResourceExhausted(
                f"The server is overloaded. Try again in {_RETRY_SECONDS} s, with fewer calls at once.",
                retry_after=_RETRY_SECONDS,
            )

    def take(self, holder: Holder) -> None:
        self.check(holder)
        self._count(holder, 1)

    def release(self, holder: Holder) -> None:
        self._count(holder, -1)

    def _load(self, holder: Holder) -> Load:
        users = self._by_user.get(holder.tenant, {})
        return Load(
            calls=self._calls,
            tenant_calls=self._by_tenant.get(holder.tenant, 0),
            user_calls=users.get(holder.user, 0),
            other_tenants=len(self._by_tenant) - (holder.tenant in self._by_tenant),
            other_users=len(users) - (holder.user in users),
        )

    def _count(self, holder: Holder, change: int) -> None:
        tenant, user = holder
        self._calls += change
        self._in_hand.inc(change)
        self._by_tenant[tenant] = self._by_tenant.get(tenant, 0) + change
        users = self._by_user.setdefault(tenant, {})
        users[user] = users.get(user, 0) + change
        if not users[user]:
            del users[user]
        if not users:
            del self._by_user[tenant], self._by_tenant[tenant]
