from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.overload.fairness import Load, admits, most_calls
from gateway.overload.permits import Holder, PermitPool
from tiermem.errors import ResourceExhausted

limits = st.integers(1, 24)
holders = st.builds(Holder, st.sampled_from("abcd"), st.integers(0, 5))


def gets_in(places, holder):
    try:
        places.take(holder)
    except ResourceExhausted:
        return False
    return True


@pytest.mark.parametrize(
    ("calls", "tenant_calls", "user_calls", "other_tenants", "other_users", "admitted"),
    [
        pytest.param(99, 99, 99, 0, 0, True, id="one user may have all"),
        pytest.param(100, 100, 100, 0, 0, False, id="and no more"),
        pytest.param(100, 100, 0, 0, 1, True, id="a quiet user beside a busy one"),
        pytest.param(100, 100, 0, 0, 100, False, id="one more of a crowd"),
        pytest.param(125, 125, 0, 0, 26, False, id="a busy tenant's spare places are gone"),
        pytest.param(125, 0, 0, 1, 0, True, id="a quiet tenant's are not"),
        pytest.param(110, 50, 50, 1, 0, False, id="a tenant at its share"),
        pytest.param(110, 30, 29, 1, 1, False, id="a busy user of a quiet tenant"),
        pytest.param(150, 0, 0, 1, 0, False, id="no place at all"),
    ],
)
def test_who_gets_in_with_a_limit_of_100(calls, tenant_calls, user_calls, other_tenants, other_users, admitted):
    assert admits(100, Load(calls, tenant_calls, user_calls, other_tenants, other_users)) == admitted


@given(limits, st.lists(st.tuples(holders, st.integers(-3, 12)), min_size=10))
def test_whatever_comes_and_goes_calls_are_bounded_and_only_those_under_their_share_pass_the_limit(limit, bursts):
    places, held = PermitPool("test", limit), Counter()
    for holder, change in bursts:
        for _ in range(min(-change, held[holder])):
            places.release(holder)
            held -= Counter([holder])
        for _ in range(change):
            present = {*held, holder}
            sharers = len({each.tenant for each in present}) * sum(each.tenant == holder.tenant for each in present)
            was_full = held.total() >= limit
            if gets_in(places, holder):
                held[holder] += 1
                assert not was_full or held[holder] <= max(limit / sharers, 1)
            else:
                assert was_full
            assert held.total() <= most_calls(limit)


@given(limits, st.lists(st.integers(0, 40), min_size=60))
def test_nothing_that_one_tenant_does_keeps_another_out(limit, users):
    places = PermitPool("test", limit)
    for user in users:
        gets_in(places, Holder("busy", user))
    assert gets_in(places, Holder("quiet", 0))


@given(st.integers(2, 200))
def test_nothing_that_one_user_does_keeps_another_out(limit):
    places = PermitPool("test", limit)
    assert sum(gets_in(places, Holder("a", "busy")) for _ in range(2 * limit)) == limit
    assert gets_in(places, Holder("a", "quiet"))
