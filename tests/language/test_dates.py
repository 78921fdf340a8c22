from datetime import date

import pytest

from language import dates

TODAY = date(2025, 6, 18)  # a Wednesday


@pytest.mark.parametrize(
    ("wordings", "first", "last"),
    [
        (["yesterday", "last night", "昨天", "昨晚"], "2025-06-17", "2025-06-17"),
        (["the day before yesterday", "two days ago", "前天", "两天前", "on monday"], "2025-06-16", "2025-06-16"),
        (["this morning", "今天"], "2025-06-18", "2025-06-18"),
        (["last week", "a week ago", "上周", "上个星期"], "2025-06-09", "2025-06-15"),
        (["last weekend", "上周末"], "2025-06-14", "2025-06-15"),
        (["last friday", "上周五"], "2025-06-13", "2025-06-13"),
        (["next wednesday", "下周三"], "2025-06-25", "2025-06-25"),
        (["last month", "last may", "上个月", "今年5月"], "2025-05-01", "2025-05-31"),
        (["last june", "in june last year", "去年六月"], "2024-06-01", "2024-06-30"),
        (["last year", "in 2024", "去年", "2024年", "二零二四年"], "2024-01-01", "2024-12-31"),
        (["in the last two weeks", "the past 14 days", "最近两周"], "2025-06-04", "2025-06-18"),
        (["a few days ago", "几天前"], "2025-06-13", "2025-06-17"),
        (["in may 2023", "may, 2023", "2023年5月"], "2023-05-01", "2023-05-31"),
        (
            ["3 may 2023", "may 3rd, 2023", "2023-05-03", "3.5.2023", "5/3/2023", "2023年5月3日"],
            "2023-05-03",
            "2023-05-03",
        ),
        (["summer 2024", "last summer", "去年夏天"], "2024-06-01", "2024-08-31"),
        (["last winter"], "2024-12-01", "2025-02-28"),
    ],
)
def test_a_date_is_read_against_today(wordings, first, last):
    span = dates.Span(date.fromisoformat(first), date.fromisoformat(last))
    assert {text: dates.read(text, TODAY)[0] for text in wordings} == {text: [span] for text in wordings}


@pytest.mark.parametrize("text", ["in october", "十月份"])
def test_a_month_with_no_year_may_be_of_any_year(text):
    assert dates.read(text, TODAY)[0] == [dates.Span(date(2024, 10, 1), date(2024, 10, 31), any_year=True)]


@pytest.mark.parametrize(
    "text",
    [
        "may i come?",
        "this may help",
        "2 may be enough",
        "we march on",
        "room 2019",
        "31 february 2023",
        "之前天气不好",
        "三个月",
    ],
)
def test_what_only_looks_like_a_date_is_none(text):
    assert dates.read(text, TODAY)[0] == []


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("i have a dentist appointment on friday", "2025-12-19"),
        ("i'll call her on wednesday", "2025-12-24"),
        ("i went to the dentist on friday", "2025-12-12"),
        ("they moved it to jan 15", "2026-01-15"),
        ("we moved to bath on jan 15", "2025-01-15"),
        ("the exam is on 3 march", "2026-03-03"),
        ("复诊改到1月15", "2026-01-15"),
        ("1月15号我去了复诊", "2025-01-15"),
    ],
)
def test_a_day_lies_ahead_if_its_clause_looks_ahead(text, day):
    (span,), _ = dates.read(text, date(2025, 12, 17))
    assert (str(span.first), str(span.last)) == (day, day)


def test_a_number_of_things_is_no_year():
    assert dates.read("i paid in 2000 instalments", date(2025, 12, 17))[0] == []
    assert dates.read("in 2000 was it cheaper", date(2025, 12, 17))[0][0].first == date(2000, 1, 1)
