from hypothesis import given
from hypothesis import strategies as st

from gateway.fronts.openai.completions.choices import Choices
from gateway.prompt.summary_line import split_summary

PIECES = st.lists(st.sampled_from(["Hi.", " ", "\n", "[", "摘要", "]", "[Summary]", "好。", "**"]), max_size=12)


@given(PIECES, st.booleans(), st.booleans())
def test_stream_shows_what_the_whole_reply_would(pieces, as_parts, says_finished):
    whole = {"content": "".join(pieces)}
    Choices(hide_summaries=True).take_whole({"choices": [{"message": whole}]})

    follower = Choices(hide_summaries=True)
    contents = [[{"type": "thinking"}, {"type": "text", "text": piece}] if as_parts else piece for piece in pieces]
    choices = [{"delta": {"content": content}} for content in contents] + [{"finish_reason": "stop"}] * says_finished
    for choice in choices:
        follower.take_chunk({"choices": [choice]})
    choices += (follower.last_chunk() or {"choices": []})["choices"]
    shown = [choice["delta"].get("content", "") for choice in choices]
    text = "".join(each if isinstance(each, str) else each[1]["text"] for each in shown)

    assert text == whole["content"] == follower.first.text == split_summary("".join(pieces)).reply
