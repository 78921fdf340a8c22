"""Who gets a permit in a gateway that is full.

A call in hand can't be put out, so a full gateway keeps spare permits for those who hold less than their share. Half of
them are for tenants under their share alone, or one tenant's many users could take them all.
"""

from typing import NamedTuple


class Load(NamedTuple):
    """What is in hand as a call arrives."""

    calls: int
    tenant_calls: int
    user_calls: int
    other_tenants: int
    """Those with a call in hand."""
    other_users: int
    """Those of the caller's tenant."""


def most_calls(limit: int) -> int:
    return limit + 2 * _spare(limit)


def admits(limit: int, load: Load) -> bool:
    if load.calls < limit:
        return True
    tenant_share = max(limit // (load.other_tenants + 1), 1)
    user_share = tenant_share // (load.other_users + 1)
    if load.tenant_calls < tenant_share:
        return load.user_calls < user_share and load.calls < most_calls(limit)
    return load.user_calls < user_share and load.calls < limit + _spare(limit)


def _spare(limit: int) -> int:
    return max(limit // 4, 1)
