from contextlib import ExitStack, suppress

import pytest

from gateway.overload.admission import Admission, move_to_long_pool
from tiermem.errors import ResourceExhausted
from tiermem.internal.v1.fact_pb2 import Caller, Opened


@pytest.fixture
def admission():
    admission = Admission(8, 2)
    admission.note_valid("key", Opened(caller=Caller(tenant="acme", actor="key:1")))
    admission.note_valid("token", Opened(caller=Caller(tenant="acme", actor="token:1 key:1"), user="ada"))
    return admission


def admitted(admission, calls, **options):
    """How many of them get in, if none ends."""
    count = 0
    with ExitStack() as stack:
        for call in calls:
            with suppress(ResourceExhausted):
                stack.enter_context(admission.enter(*call, **options))
                count += 1
    return count


def test_made_up_keys_share_one_tenants_permits(admission):
    flood = [(f"guess-{n}", "ada") for n in range(50)]
    assert (admitted(admission, flood), admitted(admission, [*flood, ("key", "ada")])) == (8, 9)


def test_token_counts_as_its_user_whatever_user_it_names(admission):
    assert admitted(admission, [*[("key", "ada")] * 8, ("token", "me"), ("token", "bob")]) == 8


def test_each_guest_session_is_a_user_and_a_users_sessions_are_not(admission):
    for user, expected in [("guest", 9), ("ada", 8)]:
        assert admitted(admission, [*[("key", user, "s1")] * 8, ("key", user, "s2")]) == expected


def test_revoked_key_is_a_stranger_again(admission):
    admission.note_invalid("key")
    assert admitted(admission, [*[("key", "ada")] * 8, ("key", "bob")]) == 8


def test_call_that_will_wait_is_refused_at_once_and_keeps_no_permit(admission):
    assert admitted(admission, [("key", "ada")] * 5, will_wait=True) == 2
    assert admitted(admission, [("key", "ada")] * 9) == 8


def test_call_that_steps_aside_trades_its_short_permit_for_a_long_one(admission):
    with admission.enter("key", "ada"):
        move_to_long_pool()
        move_to_long_pool()
        assert admitted(admission, [("key", "ada")] * 9) == 8
        assert admitted(admission, [("key", "ada")] * 9, will_wait=True) == 1
    move_to_long_pool()  # its call has ended
    assert admitted(admission, [("key", "ada")] * 9, will_wait=True) == 2
