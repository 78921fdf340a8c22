import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.events import events_in

WEDNESDAY = date(2025, 6, 18)


@pytest.mark.parametrize(
    ("text", "day", "replaces"),
    [
        ("We are getting married next Saturday.", "2025-06-21", False),
        ("I have a dentist appointment on Friday.", "2025-06-20", False),
        ("dentist friday at 3 what should i ask", "2025-06-20", False),
        ("ive got a job interview on the 25th, any tips?", "2025-06-25", False),
        ("my driving test is on 3 march", "2026-03-03", False),
        ("flying to oslo on friday", "2025-06-20", False),
        ("What should I wear to my interview on Friday?", "2025-06-20", False),
        ("exam in two weeks", "2025-07-02", False),
        ("they pushed it back to monday", "2025-06-23", True),
        ("the clinic moved my scan from friday to 2 july", "2025-07-02", True),
        ("actually the interview is on thursday", "2025-06-19", True),
        ("我明天要去面试了", "2025-06-19", False),
        ("周五复诊 要带什么", "2025-06-20", False),
        ("约了周六看牙", "2025-06-21", False),
        ("下个月15号搬家", "2025-07-15", False),
        ("複診改到1月15", "2026-01-15", True),
        ("面试推迟到下周一了", "2025-06-23", True),
    ],
)
def test_plan_lies_ahead(text, day, replaces):
    assert [(each.kind, str(each.day), each.replaces) for each in events_in(text, WEDNESDAY)] == [
        ("plan", day, replaces)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "I paid in 2000 instalments",
        "what's the weather tomorrow",
        "book a flight for friday",
        "I have a headache today",
        "I have yoga every friday",
        "im thinking of going to rome in may",
        "the exam was on friday",
        "write an invitation for a party on friday",
        "I finished it in two weeks",
        "what if my flight on friday is late?",
        "it wasn't cancelled",
        "帮我订明天的机票",
        "我每周五开会",
        "明天的比赛谁会赢",
        "坐3号线去面试",
        "我一周三次去健身",
    ],
)
def test_no_plan(text):
    assert list(events_in(text, WEDNESDAY)) == []


WORDS = [
    "I",
    "spent",
    "moved it to",
    "my exam",
    "is",
    "on friday",
    "yesterday",
    "in bed",
    ",",
    "and",
    "明天",
    "面试",
    "|",
]


@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_description_is_the_users_words_with_nothing_cut_out(text):
    for event in events_in(text, WEDNESDAY):
        assert event.words in text
        assert re.sub(r" \([-\d]+\)", "", event.description).lower() == event.words.lower().strip(" ,")
