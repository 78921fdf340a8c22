"""Who gets a place in a gateway that is full.

A call in hand can't be put out, so a full gateway keeps spare places for those who hold less than their share. Half of
them are for tenants under their share alone, or one tenant's many users could take them all.
"""

from typing import NamedTuple


class Standing(NamedTuple):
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


def admits(limit: int, standing: Standing) -> bool:
    if standing.calls < limit:
        return True
    tenant_share = max(limit // (standing.other_tenants + 1), 1)
    user_share = tenant_share // (standing.other_users + 1)
    if standing.tenant_calls < tenant_share:
        return standing.user_calls < user_share and standing.calls < most_calls(limit)
    return standing.user_calls < user_share and standing.calls < limit + _spare(limit)


def _spare(limit: int) -> int:
    return max(limit // 4, 1)
