from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fact_svc.facts.derivation import derive
from fact_svc.facts.statement import Statement
from language.values.conflicts import conflict
from language.values.keys import key_of
from svc_kit.memory.vocabulary import Vocabulary

START = datetime(2025, 1, 1, tzinfo=UTC)
VOCABULARY = Vocabulary()


def statements(predicate, *said):
    """Each is (day, value) and then further fields, in the order of arrival."""
    return [
        Statement(
            seq=seq,
            arrival=seq,
            subject="me",
            predicate=predicate,
            scope="",
            value=value,
            value_key=key_of(value, VOCABULARY[predicate]),
            said_at=START + timedelta(days=day),
            stored_at=START,
            **(more[0] if more else {}),
        )
        for seq, (day, value, *more) in enumerate(said, 1)
    ]


def outline(spans):
    return [
        (
            span.support[0].value,
            span.status,
            (span.valid_from - START).days,
            span.valid_to and (span.valid_to - START).days,
        )
        for span in spans
    ]


RETRACT, DOUBTFUL = {"kind": "retract"}, {"candidate": True}
CONFIRMED, APPROVED, REJECTED = ({"decision": each} for each in ("confirmed", "approved", "rejected"))


def until(day, **more):
    return {"valid_to": START + timedelta(days=day), **more}


@pytest.mark.parametrize(
    ("predicate", "said", "expected"),
    [
        ("city", [(1, "Tartu"), (2, "Riga")], [("Tartu", "superseded", 1, 2), ("Riga", "active", 2, None)]),
        ("city", [(2, "Riga"), (1, "Tartu")], [("Tartu", "superseded", 1, 2), ("Riga", "active", 2, None)]),
        ("city", [(1, "Tartu"), (1, "Riga")], [("Tartu", "superseded", 1, 1), ("Riga", "active", 1, None)]),
        ("city", [(1, "Tartu"), (2, "tartu!")], [("Tartu", "active", 1, None)]),
        ("city", [(1, "Tartu"), (2, "Riga", RETRACT)], [("Tartu", "active", 1, None)]),
        ("city", [(2, "Tartu"), (1, "Tartu", RETRACT)], [("Tartu", "active", 2, None)]),
        ("city", [(1, "Tartu"), (2, "", RETRACT)], [("Tartu", "expired", 1, 2)]),
        ("city", [(1, "Tartu"), (2, "Riga", DOUBTFUL)], [("Tartu", "active", 1, None), ("Riga", "candidate", 2, None)]),
        ("city", [(1, "Riga", DOUBTFUL), (3, "Riga")], [("Riga", "active", 3, None)]),
        ("city", [(1, "Tartu", until(5)), (9, "Riga")], [("Tartu", "expired", 1, 5), ("Riga", "active", 9, None)]),
        ("city", [(1, "Tartu", until(5)), (9, "Tartu")], [("Tartu", "expired", 1, 5), ("Tartu", "active", 9, None)]),
        ("city", [(1, "Tartu", until(5)), (2, "Tartu", until(9, kind="end"))], [("Tartu", "expired", 1, 9)]),
        ("name", [(1, "Adam"), (2, "Adams")], [("Adam", "superseded", 1, 2), ("Adams", "active", 2, None)]),
        ("employer", [(1, "Alder Labs"), (2, "Alder", RETRACT)], [("Alder Labs", "expired", 1, 2)]),
        ("likes", [(1, "chess"), (2, "rowing")], [("chess", "active", 1, None), ("rowing", "active", 2, None)]),
        ("likes", [(1, "C++"), (2, "C#")], [("C++", "active", 1, None), ("C#", "active", 2, None)]),
        ("likes", [(1, "吃辣"), (2, "辣", RETRACT)], [("吃辣", "expired", 1, 2)]),
        ("likes", [(1, "打羽毛球"), (2, "羽毛球", RETRACT)], [("打羽毛球", "expired", 1, 2)]),
        ("likes", [(1, "watching golf"), (2, "playing golf", RETRACT)], [("watching golf", "active", 1, None)]),
        ("likes", [(1, "hot dogs"), (2, "dogs", RETRACT)], [("hot dogs", "active", 1, None)]),
        ("allergy", [(1, "Walnuts"), (2, "walnut")], [("Walnuts", "active", 1, None)]),
        ("allergy", [(1, "pine nuts"), (2, "nuts", RETRACT)], [("pine nuts", "active", 1, None)]),
        ("owns", [(1, "a red car"), (2, "car", RETRACT)], [("a red car", "expired", 1, 2)]),
        ("owns", [(1, "a caravan"), (2, "car", RETRACT)], [("a caravan", "active", 1, None)]),
    ],
)
def test_statements_give_these_values(predicate, said, expected):
    assert outline(derive(statements(predicate, *said), VOCABULARY[predicate])) == expected


@pytest.mark.parametrize(
    ("activation", "said", "expected"),
    [
        ("reviewed", [(1, "Tartu")], [("Tartu", "candidate", 1, None)]),
        ("reviewed", [(1, "Tartu", CONFIRMED), (2, "Tartu")], [("Tartu", "verified", 1, None)]),
        ("confirmed", [(1, "Tartu", CONFIRMED)], [("Tartu", "active", 1, None)]),
        ("automatic", [(1, "Tartu", DOUBTFUL | CONFIRMED)], [("Tartu", "active", 1, None)]),
        ("automatic", [(1, "Tartu", REJECTED)], [("Tartu", "rejected", 1, None)]),
        ("reviewed", [(1, "Tartu", APPROVED), (2, "Tartu", until(3))], [("Tartu", "active", 1, None)]),
        ("reviewed", [(1, "Tartu", CONFIRMED), (2, "Tartu", RETRACT)], [("Tartu", "withdrawn", 1, None)]),
        ("reviewed", [(1, "Tartu", {"bygone": True})], [("Tartu", "expired", 1, None)]),
        (
            "reviewed",
            [(1, "Tartu", APPROVED), (2, "Tartu", RETRACT | {"successor_key": "riga"}), (2, "Riga", CONFIRMED)],
            [("Tartu", "active", 1, None), ("Riga", "verified", 2, None)],
        ),
        (
            "reviewed",
            [(1, "Tartu", REJECTED), (2, "Tartu")],
            [("Tartu", "rejected", 1, None), ("Tartu", "candidate", 2, None)],
        ),
    ],
)
def test_policy_admits_statements_by_their_decisions(activation, said, expected):
    assert outline(derive(statements("city", *said), VOCABULARY["city"], activation)) == expected


SAID = st.lists(
    st.tuples(
        st.integers(0, 6),
        st.sampled_from(["Tartu", "Riga", "Oslo"]),
        st.sampled_from([{}, {}, RETRACT, DOUBTFUL, until(4), {"confidence": 0.7}, CONFIRMED, APPROVED, REJECTED]),
    ),
    max_size=12,
)


@given(SAID, st.sampled_from(["city", "likes"]), st.randoms())
def test_order_in_which_statements_are_read_does_not_matter(said, predicate, random):
    ordered = statements(predicate, *said)
    shuffled = random.sample(ordered, len(ordered))
    assert derive(shuffled, VOCABULARY[predicate]) == derive(ordered, VOCABULARY[predicate])


@given(SAID)
def test_single_values_never_overlap_and_each_assertion_supports_one(said):
    all_said = statements("city", *said)
    spans = derive(all_said, VOCABULARY["city"])
    held = sorted(
        (span.valid_from, span.valid_to or datetime.max.replace(tzinfo=UTC)) for span in spans if span.admitted
    )
    assert all(start <= end for start, end in held)
    assert all(end <= next_start for (_, end), (next_start, _) in pairwise(held))
    supporting = sorted(statement.seq for span in spans for statement in span.support)
    assert supporting == [statement.seq for statement in all_said if statement.kind == "assert"]


@given(SAID, st.sampled_from(["city", "likes"]))
def test_under_review_what_is_not_approved_changes_nothing_that_holds(said, predicate):
    all_said = statements(predicate, *said)
    approved = [each for each in all_said if each.decision == "approved" or each.kind == "retract"]

    def held(some):
        spans = derive(some, VOCABULARY[predicate], "reviewed")
        return sorted(outline(span for span in spans if span.admitted), key=str)

    assert held(all_said) == held(approved)


ADDS = {"adds": True}


def marked(predicate, said):
    """One a day. "+" marks a value that is said to add, as every diet and style is, and "-" a retraction."""
    always = VOCABULARY[predicate].adds == "always"
    fields = [(RETRACT if each.startswith("-") else {}) | {"adds": always or each.startswith("+")} for each in said]
    return statements(predicate, *((day, each.lstrip("+-"), fields[day]) for day, each in enumerate(said)))


@pytest.mark.parametrize(
    ("predicate", "said", "holding"),
    [
        ("diet", ["vegetarian", "gluten-free"], ["vegetarian", "gluten-free"]),
        ("diet", ["vegetarian", "gluten-free", "vegan"], ["gluten-free", "vegan"]),
        ("diet", ["vegetarian", "吃素", "纯素"], ["纯素"]),
        ("diet", ["vegan", "keto", "no restrictions"], ["no restrictions"]),
        ("diet", ["vegetarian", "gluten-free", "-meat"], ["gluten-free"]),
        ("diet", ["素食主义者", "生酮", "-吃素"], ["生酮"]),
        ("diet", ["vegan", "dairy-free", "-vegan"], ["dairy-free"]),
        ("diet", ["vegan", "halal", "-"], []),
        ("reply_style", ["in Spanish", "short", "用英文"], ["short", "用英文"]),
        ("reply_style", ["short", "long", "short"], ["short"]),
        ("reply_style", ["like a pirate", "in rhyme"], ["like a pirate", "in rhyme"]),
        ("employer", ["Alder", "+Birch"], ["Alder", "Birch"]),
        ("employer", ["Alder", "+Birch", "Cedar"], ["Birch", "Cedar"]),
        ("employer", ["Alder", "+Birch", "Birch"], ["Alder", "Birch"]),
        ("employer", ["Alder", "+Birch", "-Birch"], ["Alder"]),
        ("employer", ["Alder", "+Birch", "-Alder", "Birch", "Cedar"], ["Cedar"]),
        ("city", ["Tartu", "+Riga"], ["Riga"]),
    ],
)
def test_values_that_add_up_end_only_those_that_they_conflict_with(predicate, said, holding):
    spans = derive(marked(predicate, said), VOCABULARY[predicate])
    assert [span.value for span in spans if span.status == "active"] == holding


DIETS = st.sampled_from(["vegan", "vegetarian", "吃素", "keto", "high-carb", "gluten-free", "halal", "no restrictions"])


@given(st.lists(st.tuples(st.integers(0, 6), DIETS, st.just(ADDS)), max_size=12), st.randoms())
def test_diet_holds_until_the_first_one_that_conflicts_with_it(said, random):
    ordered = sorted(statements("diet", *said), key=lambda each: each.said_at)
    spans = derive(random.sample(ordered, len(ordered)), VOCABULARY["diet"])
    assert sorted(each.seq for span in spans for each in span.support) == sorted(each.seq for each in ordered)
    for span in spans:
        later = ordered[ordered.index(span.support[0]) :]
        assert span.ended_by == next((each for each in later if conflict("diet", span.value, each.value)), None)


@given(st.lists(st.tuples(st.sampled_from(["", "+", "-"]), st.sampled_from(["Alder", "Birch", "Cedar"])), max_size=12))
def test_one_main_job_holds_at_most_and_a_second_job_ends_none(said):
    spans = derive(marked("employer", list(map("".join, said))), VOCABULARY["employer"])
    assert sum(span.single and span.status == "active" for span in spans) <= 1
    assert not any(span.ended_by.adds for span in spans if span.ended_by)
