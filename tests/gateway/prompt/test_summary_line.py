import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gateway.prompt.summary_line import SummaryFilter, split_summary

CASES = [
    ("Try tea.\n[摘要] Suggested tea.", "Try tea.", "Suggested tea."),
    ("Try tea.\r\n\r\n[summary]: suggested tea\n", "Try tea.", "suggested tea"),
    ("喝点茶吧。【摘要】推荐了茶", "喝点茶吧。", "推荐了茶"),
    ("Try tea. [Summary] Suggested tea.", "Try tea.", "Suggested tea."),
    ("Try **tea**\n\n---\n**[摘要]** Suggested tea.", "Try **tea**", "Suggested tea."),
    ("Try tea.\n[摘要]\nSuggested tea.", "Try tea.", "Suggested tea."),
    ("Try tea.\n[摘要]", "Try tea.", ""),
    ("[摘要] Suggested tea.", "Suggested tea.", ""),
    ("Write [摘要] last.\n[摘要] Explained it.", "Write [摘要] last.", "Explained it."),
]
QUOTED = [
    "The tag [摘要] marks an abstract.",
    "Sure. [摘要] is Chinese for abstract.",
    "[摘要]是论文开头的部分。",
    'Type "[Summary] Your text" there.',
    "A paper has:\n[摘要] One paragraph\n[正文] The rest",
    "An array is a[0], and a link is [sum",
    "Ends in a list:\n- one\n- two -",
]


def streamed(pieces):
    summary_filter = SummaryFilter()
    sent = [summary_filter.feed(piece) for piece in pieces]
    rest, split = summary_filter.finish()
    return "".join(sent) + rest, split


@pytest.mark.parametrize(("text", "reply", "summary"), CASES + [(text, text, "") for text in QUOTED])
def test_only_a_closing_marker_is_taken_off(text, reply, summary):
    assert split_summary(text) == (reply, summary)
    assert streamed(text) == (reply, (reply, summary))


def test_long_line_after_a_marker_is_no_summary():
    text = "Here.\n[Summary] " + "Long words. " * 200 + "End"
    assert streamed(text) == (text, (text, ""))


@settings(max_examples=500)
@given(
    st.lists(
        st.sampled_from(["[摘要]", "[Summary]", "[", "摘", "]", "\n", " ", "\xa0", "**", "-", "Hi.", "is", "是", '"'])
    ),
    st.integers(1, 6),
)
def test_stream_shows_what_the_whole_reply_would(parts, size):
    text = "".join(parts)
    whole = split_summary(text)
    assert streamed(text[start : start + size] for start in range(0, len(text), size)) == (whole.reply, whole)
