from datetime import UTC, datetime

import pytest

from extractor_svc.gate import judge
from extractor_svc.local import LocalExtractor
from extractor_svc.proposals import Batch, Said


@pytest.fixture(scope="module")
def extractor():
    return LocalExtractor()


@pytest.mark.parametrize(
    ("note", "facts"),
    [
        ("Is allergic to mango", [("me", "allergy", "mango")]),
        ("User's name is Odile Marchand.", [("me", "name", "Odile Marchand")]),
        ("The user works at Maersk and lives in Aarhus", [("me", "employer", "Maersk"), ("me", "city", "Aarhus")]),
        ("Does not eat pork", [("me", "diet", "Does not eat pork")]),
        ("Has asthma. Loves sailing.", [("me", "health", "asthma"), ("me", "likes", "sailing")]),
        ("User's brother Tomas lives in Brno", [("Tomas", "city", "Brno")]),
        ("用户住在成都", [("me", "city", "成都")]),
        ("Wants to visit Peru in 2027 with her partner", [("me", "goal", "visit Peru")]),
        ("Asked about the refund policy", []),
        ("Had a meeting in Leeds at 3pm", []),
    ],
)
def test_note_about_the_user_gives_facts_in_its_own_words(extractor, note, facts):
    batch = Batch([Said(1, "user", note, datetime(2025, 1, 1, tzinfo=UTC))], are_notes=True)
    kept = [each for each in extractor.read(batch).proposals if judge(each, batch, 0.6).outcome == "keep"]
    assert [(each.subject, each.predicate, each.value) for each in kept] == facts
    assert all(other.value not in each.quote for each in kept for other in kept if other is not each)
