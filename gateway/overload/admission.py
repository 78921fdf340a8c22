"""Lets a call in or refuses it, at once and before any other service is asked."""

from contextvars import ContextVar
from typing import NamedTuple, Self

from cachetools import FIFOCache

from gateway.overload.permits import Holder, Places
from svc_kit.memory.vocabulary import GUEST
from tiermem.internal.v1.fact_pb2 import Opened

_STRANGERS = ""
"""Credentials that this gateway has not yet seen to be good count as one tenant, however many they are."""
_MOST_CREDENTIALS = 50_000

_ticket: ContextVar["Ticket | None"] = ContextVar("ticket", default=None)


class _Bearer(NamedTuple):
    tenant: str
    user: str
    """A token's own. Empty for a key."""


class Ticket:
    """A call's places, until its block ends."""

    def __init__(self, holder: Holder, short: Places, long: Places, *, will_wait: bool) -> None:
        self._holder, self._short, self._long = holder, short, long
        if will_wait:
            short.check(holder)
            long.take(holder)  # now, so that it is not refused after its work is half done
        short.take(holder)
        self._held = {short, long} if will_wait else {short}
        _ticket.set(self)

    def step_aside(self) -> None:
        if self._short in self._held:
            if self._long not in self._held:
                self._long.take(self._holder)
            self._short.give_back(self._holder)
            self._held = {self._long}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._held:
            self._held.pop().give_back(self._holder)


def step_aside() -> None:
    """The call in hand is about to wait for long. It goes on in a long place, and leaves its short one to others."""
    if ticket := _ticket.get():
        ticket.step_aside()


class Admission:
    def __init__(self, most_short: int, most_long: int) -> None:
        self._short, self._long = Places("short", most_short), Places("long", most_long)
        self._bearers: FIFOCache[int, _Bearer] = FIFOCache(_MOST_CREDENTIALS)
        """By a credential's hash. It only says whose share a call counts against, and grants nothing."""

    def enter(self, credential: str, user: str, session_id: str = "", *, will_wait: bool = False) -> Ticket:
        return Ticket(self._holder(credential, user, session_id), self._short, self._long, will_wait=will_wait)

    def check(self, credential: str, user: str) -> None:
        """Refuse now what `enter` would."""
        self._short.check(self._holder(credential, user, ""))

    def recognise(self, credential: str, opened: Opened) -> None:
        if (key := hash(credential)) not in self._bearers:
            is_token = opened.caller.actor.startswith("token:")
            self._bearers[key] = _Bearer(opened.caller.tenant, opened.user if is_token else "")

    def disown(self, credential: str) -> None:
        """Or a revoked key could go on using up its tenant's share."""
        self._bearers.pop(hash(credential), None)

    def _holder(self, credential: str, user: str, session_id: str) -> Holder:
        if (bearer := self._bearers.get(hash(credential))) is None:
            return Holder(_STRANGERS, hash(credential))
        return Holder(bearer.tenant, bearer.user or ((GUEST, session_id) if user == GUEST else user))
