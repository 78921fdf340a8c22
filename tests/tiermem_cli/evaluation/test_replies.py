import asyncio

import pytest

from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation import replies


def whole(*degraded):
    waiting = iter(degraded)

    async def call():
        return next(waiting)

    return asyncio.run(replies.whole(call, lambda reply: reply))


def test_a_full_budget_is_no_failure():
    assert whole(["budget"]) == ["budget"]


def test_a_degraded_reply_is_asked_for_again_and_never_used(monkeypatch):
    monkeypatch.setattr(replies, "_PAUSES", (0, 0))
    assert whole(["meaning"], []) == []
    with pytest.raises(CommandError, match=r"keeps failing: meaning\. "):
        whole(["meaning"], ["budget", "meaning"])
