import pytest

from extractor_svc.local.grounds import is_grounded
from language.reader.spans import Span

BRIEF = "The launch covers three regions and two channels, and the deck is due before the board meets. " * 3


@pytest.mark.parametrize(
    ("text", "value", "predicate", "expected"),
    [
        ("nurse, night shifts, what do i eat", "nurse", "occupation", True),
        ("You are a nurse. Explain triage.", "nurse", "occupation", False),
        ("Act as a tutor, I am a nurse", "nurse", "occupation", True),
        ("你是一名护士，请解释分诊", "护士", "occupation", False),
        (f"{BRIEF}Alder ships in May.", "Alder", "employer", False),
        (f"{BRIEF}I work at Alder.", "Alder", "employer", True),
        ("What causes gout", "gout", "health", False),
        ("gout", "gout", "health", False),
        ("synonym for Ledger", "Ledger", "name", False),
        ("the name's Ledger", "Ledger", "name", True),
        ("Ledger, 34, plumber", "Ledger", "name", True),
        ("Could you list firms like Alder", "Alder", "employer", False),
        ("keep answers short", "short", "reply_style", True),
        (
            "Write a leaflet on tides for the harbour office and use bullet points.",
            "bullet points",
            "reply_style",
            False,
        ),
        ("Write a leaflet on tides, and from now on use bullet points.", "bullet points", "reply_style", True),
        ("make a meal plan to gain muscle", "gain muscle", "goal", False),
        ("make a meal plan, my goal is to gain muscle", "gain muscle", "goal", True),
    ],
)
def test_a_value_needs_ground_in_its_sentence(text, value, predicate, expected):
    start = text.rindex(value)
    assert is_grounded(Span("message", start, start + len(value), predicate, False, "", 0.9), text) == expected
