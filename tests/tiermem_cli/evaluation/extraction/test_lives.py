import json
from datetime import UTC, datetime

import pytest

from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.dataset import read_dataset
from tiermem_cli.evaluation.extraction.lives import Label, Life, Question, Turn

TURNS = [["I have moved to Bath.", "Noted."], ["My son is there too."]]
ROW = {
    "user": "ada",
    "sessions": [{"time": "2024-05-06T14:30:00Z", "turns": TURNS}],
    "has": [["city|hometown", "Bath"], ["city", "Bath", "other"]],
    "lacks": [["age", "40|forty"]],
    "questions": [{"text": "Where am I?", "needs": ["Bath"]}],
}
LIFE = Life(
    "ada",
    "en",
    sessions=(
        (
            Turn("sessions[0].turns[0]", "I have moved to Bath.", "Noted.", datetime(2024, 5, 6, 14, 30, tzinfo=UTC)),
            Turn("sessions[0].turns[1]", "My son is there too.", "", datetime(2024, 5, 6, 14, 31, tzinfo=UTC)),
        ),
    ),
    has=(Label(("city", "hometown"), ("Bath",)), Label(("city",), ("Bath",), about_user=False)),
    lacks=(Label(("age",), ("40", "forty")),),
    questions=(Question("Where am I?", (("Bath",),)),),
)


def session(time="2024-05-06T14:30:00Z", turns=TURNS):
    return {"time": time, "turns": turns}


@pytest.fixture
def read(tmp_path):
    def read(row):
        (tmp_path / "lives.jsonl").write_bytes(f"\r\n{json.dumps(row)}\r\n\r\n".encode("utf-8-sig"))
        (life,) = read_dataset(tmp_path / "lives.jsonl").lives
        return life

    return read


@pytest.mark.parametrize(
    "row",
    [
        ROW,
        {name.title(): value for name, value in ROW.items()},
        ROW | {"sessions": [session("6 May 2024 2:30 pm")]},
        ROW | {"sessions": [session(1715005800)]},
        ROW | {"sessions": [session(turns=[TURNS[0], ["My son is there too.", None]])]},
        ROW | {"sessions": [session(turns=[TURNS[0], ["My son is there too.", " "]])]},
        ROW | {"has": [["Ｃity | HOMETOWN", " Bath|", "me"], ["city", "Bath", "Other"]]},
        ROW | {"lacks": [["age", "40｜forty", None]]},
        ROW | {"questions": [{"text": "Where am I?", "needs": "Bath"}]},
    ],
)
def test_a_life_reads_the_same_however_it_was_written(read, row):
    assert read(row) == LIFE


def test_only_turns_and_one_label_are_needed(read):
    assert read({"sessions": [{"turns": [["I am 40."]]}], "has": [["age", 40]], "lacks": None}) == Life(
        "line 2", "en", ((Turn("sessions[0].turns[0]", "I am 40.", "", None),),), has=(Label(("age",), ("40",)),)
    )


@pytest.mark.parametrize(
    ("text", "given", "language"),
    [("我搬到了成都。", None, "zh"), ("Я переехала в Ригу.", None, "other"), ("J'habite à Lyon.", "FR", "fr")],
)
def test_the_language_is_that_of_the_users_texts_unless_it_is_given(read, text, given, language):
    assert read(ROW | {"language": given, "sessions": [session(turns=[[text, "Noted."]])]}).language == language


def test_sessions_of_one_day_follow_each_other_and_an_earlier_one_keeps_its_time(read):
    life = read(ROW | {"sessions": [session("2024-05-06")] * 3 + [session("2024-05-01")]})
    assert [f"{turns[0].time:%d %H:%M}" for turns in life.sessions] == ["06 00:00", "06 00:02", "06 00:04", "01 00:00"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"sessions": []}, "sessions holds no turns"),
        ({"sessions": [TURNS]}, "sessions[0] is not an object"),
        ({"sessions": [{}]}, "sessions[0].turns is missing"),
        ({"sessions": [session("05/06/2024")]}, "sessions[0].time is '05/06/2024', which may be"),
        ({"sessions": [session("9999-12-31T23:59")]}, "sessions[0].time is in the year 9999"),
        ({"sessions": [session(None), session()]}, "sessions[0].time is missing. Give a time to every session"),
        ({"sessions": [session(turns=["Hi", "Hello"])]}, "sessions[0].turns[0] should be a list of the user's text"),
        ({"sessions": [session(turns=[["", "Hello"]])]}, "sessions[0].turns[0] has no text from the user"),
        ({"sessions": [session(turns=[["Hi", {}]])]}, "sessions[0].turns[0][1] should be text"),
        ({"has": {"city": "Bath"}}, "has should be a list"),
        ({"has": ["city", "Bath"]}, "has[0] should be a predicate and a value"),
        ({"has": [["city", "|"]]}, "has[0][1] is empty"),
        ({"has": [["note", "好" * 34]]}, "has[0][1] is 102 bytes; the limit is 100"),
        ({"has": [["city", "Bath", "son"]]}, "has[0][2] is 'son'. Write \"other\""),
        ({"lacks": [["alergy", "x"]]}, "lacks[0][0] names 'alergy', which is not a predicate. Did you mean 'allergy'?"),
        ({"lacks": [["car", "x"]]}, "lacks[0][0] names 'car', which is not a predicate. Use one of name, age,"),
        ({"questions": [{"text": "Who?", "evidence": [1]}]}, "questions[0].needs is missing or empty"),
        ({"questions": [{"text": "Who?", "needs": ["Ada", ""]}]}, "questions[0].needs[1] is empty"),
    ],
)
def test_a_fault_is_told_by_its_line_and_cause(read, change, complaint):
    with pytest.raises(CommandError) as caught:
        read(ROW | change)
    assert f"lives.jsonl, line 2: {complaint}" in str(caught.value)
