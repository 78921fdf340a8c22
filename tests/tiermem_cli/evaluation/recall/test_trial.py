import pytest

from tiermem_cli.evaluation.recall.conversations import Message
from tiermem_cli.evaluation.recall.trial import batches


@pytest.mark.parametrize(
    ("sessions", "text", "sizes"),
    [("", "x", []), ("aaba", "x", [2, 1, 1]), ("a" * 1001, "x", [500, 500, 1]), ("a" * 40, "好" * 30_000, [33, 7])],
    ids=["nothing", "by session", "by count", "by bytes"],
)
def test_messages_go_in_order_in_calls_that_the_gateway_takes(sessions, text, sizes):
    messages = [Message(str(n), session, "", text, None) for n, session in enumerate(sessions)]
    assert [len(batch) for batch in batches(messages)] == sizes
    assert [message for batch in batches(messages) for message in batch] == messages
