import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.fronts.openai.completions.request import CompletionRequest
from gateway.fronts.openai.conversation import MESSAGE_BYTES, in_pieces


def conversation(*roles):
    return [{"role": role, "content": f"{role} {place}"} for place, role in enumerate(roles)]


@pytest.mark.parametrize(
    ("roles", "turn", "after_tools", "turn_before"),
    [
        (["system"], [], False, ""),
        (["system", "user"], ["user 1"], False, ""),
        (["user", "system", "user"], ["user 0", "user 2"], False, ""),
        (["user", "assistant", "user", "user"], ["user 2", "user 3"], False, "user 0"),
        (["user", "assistant", "tool", "assistant", "function"], ["user 0"], True, ""),
        (["user", "assistant", "tool", "user"], ["user 3"], False, "user 0"),
        (["user", "assistant"], ["user 0"], False, ""),
    ],
)
def test_new_turn_is_the_users_last_run_of_messages(roles, turn, after_tools, turn_before):
    read = CompletionRequest({"messages": conversation(*roles)}).read_conversation()
    assert ([said.text for said in read.turn], read.after_tools) == (turn, after_tools)
    assert read.history.turn_before == turn_before


@pytest.mark.parametrize(
    ("roles", "results"),
    [
        (["user", "assistant", "tool", "tool"], ["tool 2", "tool 3"]),
        (["user", "assistant", "tool", "assistant", "function"], ["function 4"]),
        (["user", "assistant", "tool", "user"], ["tool 2"]),
        (["user", "assistant", "tool", "assistant", "user"], []),
        (["user", "assistant", *["tool"] * 101], [f"tool {place}" for place in range(3, 103)]),
    ],
)
def test_new_results_are_those_since_the_model_last_spoke(roles, results):
    assert [
        each.text for each in CompletionRequest({"messages": conversation(*roles)}).read_conversation().results
    ] == results


@given(
    st.lists(st.tuples(st.sampled_from(["word ", "字", "句。", "line\n", "😀"]), st.integers(1, 40_000)), max_size=5)
)
def test_pieces_fit_and_lose_nothing(runs):
    text = "".join(unit * times for unit, times in runs).strip()
    pieces = list(in_pieces(text))
    assert "".join(pieces) == text
    assert all(len(piece.encode()) <= MESSAGE_BYTES for piece in pieces)
