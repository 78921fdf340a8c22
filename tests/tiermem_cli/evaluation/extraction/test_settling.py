import asyncio

import pytest

from tiermem import Discarded, FlushResponse, ParkedJob
from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.extraction.settling import Settled, Settler

FIRST, SECOND = Discarded(reason="not lasting"), Discarded(reason="no value")
FAILED = FlushResponse(pending=["extract"])


class Gateway:
    """Answers flushes in turn, with the last reply again and again."""

    def __init__(self, *replies, parked=(), seconds=1):
        self._replies, self._parked, self._seconds, self.now = list(replies), parked, seconds, 0

    async def flush(self, user, timeout):
        self.now += self._seconds
        return self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]

    async def list_parked_jobs(self):
        for job in self._parked:
            yield job


def settle(gateway):
    return asyncio.run(Settler(gateway, lambda: gateway.now, lambda _: asyncio.sleep(0)).settle("ada"))


def test_a_passing_failure_loses_nothing_that_was_discarded():
    gateway = Gateway(FlushResponse(pending=["extract"], discarded=[FIRST]), FlushResponse(discarded=[SECOND]))
    assert settle(gateway) == Settled([FIRST, SECOND], is_complete=True)


def test_a_list_that_is_full_or_was_not_waited_for_is_incomplete():
    assert not settle(Gateway(FlushResponse(discarded=[FIRST] * 200))).is_complete
    assert not settle(Gateway(FAILED, FlushResponse(), seconds=240)).is_complete


def test_a_parked_job_ends_the_run_with_its_error():
    parked = [
        ParkedJob(user="ada", kind="index", last_error="No."),
        ParkedJob(user="ada", kind="extract", last_error="Bad key."),
    ]
    with pytest.raises(CommandError, match=r"extraction keeps failing\. Bad key\.$"):
        settle(Gateway(FAILED, parked=parked))


def test_an_outage_that_lasts_ends_the_run_with_the_flushs_error():
    with pytest.raises(CommandError, match=r"keeps failing\. The model is busy\.$"):
        settle(Gateway(FlushResponse(pending=["extract"], failure="The model is busy.")))
