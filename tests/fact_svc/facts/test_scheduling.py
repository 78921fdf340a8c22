from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fact_svc.facts.derivation import derive
from tests.fact_svc.facts.test_derivation import RETRACT, START, VOCABULARY, outline, statements

ADDS = {"adds": True}


def on(day, **more):
    return {"valid_from": START + timedelta(days=day), **more}


OLD = (1, "Mill")


@pytest.mark.parametrize(
    ("predicate", "said", "expected"),
    [
        ("employer", [OLD, (2, "Dock", on(9))], [("Mill", "superseded", 1, 9), ("Dock", "active", 9, None)]),
        (
            "employer",
            [OLD, (2, "Dock", on(9)), (3, "Mill"), (4, "Dock", {"message_seq": 4})],
            [("Mill", "superseded", 1, 9), ("Dock", "active", 9, None)],
        ),
        (
            "employer",
            [OLD, (2, "Dock", on(9)), (3, "Dock", RETRACT)],
            [("Mill", "active", 1, None), ("Dock", "withdrawn", 2, None)],
        ),
        (
            "employer",
            [OLD, (2, "Dock", on(9)), (3, "", RETRACT)],
            [("Mill", "expired", 1, 3), ("Dock", "active", 9, None)],
        ),
        (
            "employer",
            [OLD, (2, "Dock", on(9)), (3, "Dock", on(20))],
            [("Mill", "superseded", 1, 20), ("Dock", "active", 20, None)],
        ),
        (
            "employer",
            [OLD, (2, "Dock", on(9)), (5, "Dock", on(4)), (6, "Farm")],
            [("Mill", "superseded", 1, 4), ("Dock", "superseded", 4, 6), ("Farm", "active", 6, None)],
        ),
        (
            "employer",
            [OLD, (2, "Dock", on(9)), (3, "", on(9, **RETRACT))],
            [("Mill", "expired", 1, 9), ("Dock", "active", 9, None)],
        ),
        ("city", [OLD, (9, "Riga", on(5))], [("Mill", "superseded", 1, 5), ("Riga", "active", 5, None)]),
        ("city", [(7, "Mill"), (9, "Riga", on(5))], [("Mill", "superseded", 7, 7), ("Riga", "active", 7, None)]),
        ("owns", [(7, "a van"), (9, "a boat", on(2))], [("a van", "active", 7, None), ("a boat", "active", 2, None)]),
        ("owns", [(7, "a red van"), (9, "van", on(2, **RETRACT))], [("a red van", "expired", 7, 7)]),
        (
            "budget",
            [(1, "$900 (laptop)", ADDS), (2, "$9,000 (wedding)", ADDS), (3, "$1,200 (the laptops)", ADDS), (4, "$5")],
            [
                ("$900 (laptop)", "superseded", 1, 3),
                ("$9,000 (wedding)", "active", 2, None),
                ("$1,200 (the laptops)", "active", 3, None),
                ("$5", "active", 4, None),
            ],
        ),
    ],
)
def test_statement_takes_effect_on_the_day_that_it_names(predicate, said, expected):
    assert outline(derive(statements(predicate, *said), VOCABULARY[predicate])) == expected


DAYS = st.integers(0, 12)
SAID = st.tuples(DAYS, st.sampled_from(["Mill", "Dock", "Farm"]), st.none() | DAYS, st.booleans())


@given(st.sampled_from(["city", "owns"]), st.lists(SAID, max_size=8))
def test_dated_values_never_overlap_or_run_backwards_and_every_assertion_has_its_fact(predicate, said):
    rows = [(day, value, ({} if at is None else on(at)) | (RETRACT if ends else {})) for day, value, at, ends in said]
    told = statements(predicate, *rows)
    spans = derive(told, VOCABULARY[predicate])
    supporting = sorted(each.seq for span in spans for each in span.support)
    assert supporting == [each.seq for each in told if each.kind == "assert"]
    held = [span for span in spans if span.admitted]
    assert all(span.valid_to is None or span.valid_from <= span.valid_to for span in held)
    for position, one in enumerate(held):
        rivals = [other for other in held[position + 1 :] if predicate == "city" or other.key == one.key]
        assert all(one.valid_to and one.valid_to <= other.valid_from for other in rivals)
