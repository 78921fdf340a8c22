"""Lets a call in or refuses it, at once and before any other service is asked."""

from contextvars import ContextVar
from typing import NamedTuple, Self

from cachetools import FIFOCache

from gateway.overload.permits import Holder, PermitPool
from svc_kit.memory.vocabulary import GUEST
from tiermem.internal.v1.fact_pb2 import Opened

_STRANGERS = ""
"""Credentials that this gateway has not yet seen to be good count as one tenant, however many they are."""
_MOST_CREDENTIALS = 50_000

_permit: ContextVar["Permit | None"] = ContextVar("permit", default=None)


class _KnownCredential(NamedTuple):
    tenant: str
    user: str
    """A token's own. Empty for a key."""


class Permit:
    """A call's permits, until its block ends."""

    def __init__(self, holder: Holder, short: PermitPool, long: PermitPool, *, will_wait: bool) -> None:
        self._holder, self._short, self._long = holder, short, long
        if will_wait:
            short.check(holder)
            long.take(holder)  # now, so that it is not refused after its work is half done
        short.take(holder)
        self._held = {short, long} if will_wait else {short}
        _permit.set(self)

    def move_to_long_pool(self) -> None:
        if self._short in self._held:
            if self._long not in self._held:
                self._long.take(self._holder)
            self._short.release(self._holder)
            self._held = {self._long}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._held:
            self._held.pop().release(self._holder)


def move_to_long_pool() -> None:
    """The call in hand is about to wait for long. It goes on with a long permit, and leaves its short one to others."""
    if permit := _permit.get():
        permit.move_to_long_pool()


class Admission:
    def __init__(self, most_short: int, most_long: int) -> None:
        self._short, self._long = PermitPool("short", most_short), PermitPool("long", most_long)
        self._bearers: FIFOCache[int, _KnownCredential] = FIFOCache(_MOST_CREDENTIALS)
        """By a credential's hash. It only says whose share a call counts against, and grants nothing."""

    def enter(self, credential: str, user: str, session_id: str = "", *, will_wait: bool = False) -> Permit:
        return Permit(self._holder(credential, user, session_id), self._short, self._long, will_wait=will_wait)

    def check(self, credential: str, user: str) -> None:
        """Refuse now what `enter` would."""
        self._short.check(self._holder(credential, user, ""))

    def note_valid(self, credential: str, opened: Opened) -> None:
        if (key := hash(credential)) not in self._bearers:
            is_token = opened.caller.actor.startswith("token:")
            self._bearers[key] = _KnownCredential(opened.caller.tenant, opened.user if is_token else "")

    def note_invalid(self, credential: str) -> None:
        """Or a revoked key could go on using up its tenant's share."""
        self._bearers.pop(hash(credential), None)

    def _holder(self, credential: str, user: str, session_id: str) -> Holder:
        if (bearer := self._bearers.get(hash(credential))) is None:
            return Holder(_STRANGERS, hash(credential))
        return Holder(bearer.tenant, bearer.user or ((GUEST, session_id) if user == GUEST else user))
