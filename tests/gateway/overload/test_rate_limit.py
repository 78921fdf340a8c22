from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from gateway.overload.rate_limit import RateLimiter
from tiermem.errors import ResourceExhausted


@given(st.integers(1, 20), st.lists(st.sampled_from([0, 0, 0, 0.5, 7, 61]), max_size=80))
def test_no_more_than_the_limit_gets_through_and_the_retry_time_is_enough(limit, pauses):
    start = now = datetime(2025, 1, 1, tzinfo=UTC)
    rates, admitted = RateLimiter(lambda: now), []
    for pause in pauses:
        now += timedelta(seconds=pause)
        try:
            rates.admit("key", limit)
        except ResourceExhausted as refusal:
            assert len(admitted) >= limit
            now += timedelta(seconds=refusal.retry_after)
            rates.admit("key", limit)
        admitted.append((now - start).total_seconds())
    for place, since in enumerate(admitted):
        assert len(admitted) - place <= limit + (admitted[-1] - since) * limit / 60 + 0.01
