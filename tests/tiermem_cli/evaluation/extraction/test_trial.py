import pytest

from tiermem_cli.evaluation.extraction.lives import Turn
from tiermem_cli.evaluation.extraction.trial import batches


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [
        ([], []),
        (["Hi"] * 41, [20, 20, 1]),
        (["Hi", "Hi", "Remember that I am vegan.", "Hi", "Hi"], [2, 1, 2]),
        (["Hi", "Forget my address."], [1, 1]),
    ],
)
def test_turns_are_read_twenty_at_a_time_and_a_request_alone(texts, sizes):
    assert [len(batch) for batch in batches([Turn("", text, "", None) for text in texts])] == sizes
