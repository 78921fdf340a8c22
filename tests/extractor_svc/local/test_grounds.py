from dataclasses import replace

import pytest

from extractor_svc.local.grounds import is_grounded
from extractor_svc.local.plausibility import is_plausible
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


@pytest.mark.parametrize(
    ("sentence", "value", "predicate", "expected"),
    [
        ("Could you suggest a glue for my birdhouse?", "birdhouse", "health", False),
        ("My doctor says it is tinnitus.", "tinnitus", "health", True),
        ("I picked up some seed at Homebase.", "Homebase", "employer", False),
        ("I do weekend shifts at Homebase.", "Homebase", "employer", True),
        ("I want to see Girona in spring.", "Girona", "city", False),
        ("I have been meaning to sort the loft.", "sort the loft", "goal", False),
        ("I'll start small, but my dream is to sail to Faro.", "sail to Faro", "goal", True),
        ("I love the idea of a herb wall.", "herb wall", "likes", False),
        ("我想给我的鸟窝找点胶水。", "鸟窝", "health", False),
    ],
)
def test_a_doubtful_value_in_a_wordy_message_needs_words_that_bear_it_out(sentence, value, predicate, expected):
    text = "Thank you, that was a very thorough answer and it gave me plenty to think about last weekend. " + sentence
    doubtful = Span("message", text.rindex(value), text.rindex(value) + len(value), predicate, False, "", 0.9)
    assert is_grounded(doubtful, text) == expected
    assert is_grounded(replace(doubtful, confidence=0.99), text)


@pytest.mark.parametrize(
    ("value", "predicate", "expected"),
    [
        ("retire by", "goal", False),
        ("new", "owns", False),
        ("daily", "habit", False),
        ("Go", "likes", True),
        ("Plan A", "likes", True),
    ],
)
def test_a_value_that_is_cut_off_or_names_no_thing_is_dropped(value, predicate, expected):
    assert is_plausible(Span("message", 0, len(value), predicate, False, "", 0.99), value) == expected
