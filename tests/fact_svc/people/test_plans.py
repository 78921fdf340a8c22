import pytest

from fact_svc.people.plans import KnownPlan, meant_plan

PLANS = [
    KnownPlan("I have a dentist appointment on Friday (2025-06-20)", was_just_told=False),
    KnownPlan("Meeting with Tom on Monday (2025-06-23)", was_just_told=False),
    KnownPlan("Flying to Oslo on 2 July (2025-07-02)", was_just_told=True),
    KnownPlan("下周三 (2025-06-25)去医院复诊", was_just_told=False),
]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("The dentist moved it to nov 12 (2025-11-12) at 11", 0),
        ("The clinic moved my appointment to Monday (2025-06-23)", 0),
        ("Tom cancelled our meeting", 1),
        ("They moved it to Monday (2025-06-23)", 2),
        ("复诊改到1月15 (2026-01-15)", 3),
        ("My meeting with Ana moved to Friday (2025-06-20)", None),
        ("I cancelled my gym membership", None),
    ],
)
def test_which_plan_is_meant(words, meant):
    assert meant_plan(words, PLANS) == meant


def test_of_two_that_fit_neither_is_meant():
    both = [KnownPlan(f"Meeting with {name} on Monday", was_just_told=False) for name in ("Tom", "Ana")]
    assert meant_plan("The meeting moved to Friday", both) is None
