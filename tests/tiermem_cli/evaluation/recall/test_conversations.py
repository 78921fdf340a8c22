import json
from datetime import UTC, datetime

import pytest

from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.dataset import read_dataset
from tiermem_cli.evaluation.recall.conversations import Conversation, Message, Question

MESSAGE = {"id": "1", "session": "s", "speaker": "岚", "text": "Tea\u2028at five.", "time": "2024-05-06T14:30:00"}
QUESTION = {"text": "When is tea?", "evidence": ["1"], "kind": "simple"}


def line(user="lan", message=None, question=None, **fields):
    row = {"user": user, "messages": [MESSAGE | (message or {})], "questions": [QUESTION | (question or {})]}
    return json.dumps(row | fields, ensure_ascii=False)


def expected(user):
    message = Message("1", "s", "岚", "Tea\u2028at five.", datetime(2024, 5, 6, 14, 30, tzinfo=UTC))
    return Conversation(user, (message,), (Question("When is tea?", frozenset({"1"}), "simple"),))


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "chats.jsonl").write_bytes(text.encode(encoding, "backslashreplace"))
        return read_dataset(tmp_path / "chats.jsonl", **options).conversations

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("layout", ["{}\n{}", "{}\r\n{}\r\n", "{}\r{}\r", "\n{}\n \t\n{}  \n\n", "{}\n\ufeff{}\n"])
def test_a_file_reads_the_same_however_it_was_saved(read, layout, encoding):
    assert read(layout.format(line("a"), line("b")), encoding) == [expected("a"), expected("b")]


@pytest.mark.parametrize(("id", "evidence"), [(1, ["1"]), ("1", [1.0]), (" 1 ", "1"), ("1", ["1", "1"])])
def test_an_id_may_be_a_number_and_evidence_a_single_id(read, id, evidence):
    assert read(line(message={"id": id}, question={"evidence": evidence})) == [expected("lan")]


def test_only_ids_texts_and_evidence_are_needed(read):
    row = {"messages": [{"id": 0, "text": "Hi", "role": "Assistant"}], "questions": [{"text": "Who?", "evidence": 0}]}
    assert read(json.dumps(row)) == [
        Conversation("line 1", (Message("0", "1", "", "Hi", None, True),), (Question("Who?", frozenset("0"), ""),))
    ]


def test_fields_that_are_ignored_are_told_of(read):
    notes = []
    read(line(message={"timestamp": 1}, question={"answer": "Five"}), note=notes.append)
    assert notes == ["Ignoring these fields: 'answer', 'timestamp'."]


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (line()[:-9], "this is not JSON (Unterminated string starting at column"),
        ("{", "this is not JSON"),
        ('{"a":' * 100_000, "this is nested too deeply"),
        (f"[{line()}]", "this is a JSON array. Each line is one object"),
        (line("first"), "user 'first' is on line 1 too"),
        (line(messages=None), "this has neither messages nor sessions"),
        (line(questions="why?"), "questions should be a list"),
        (line(messages=["Hi"]), "messages[0] is not an object"),
        (line(messages=[MESSAGE, MESSAGE]), "messages[1].id is '1', as an earlier message's is"),
        (line(message={"text": " "}), "messages[0].text is missing or empty"),
        (line(message={"text": ["Hi"]}), "messages[0].text should be text"),
        (line(message={"text": "好" * 40_000}), "messages[0].text is 120,000 bytes; the limit is 102,400"),
        (line(message={"text": "\ud83d"}), "messages[0].text holds half of a character"),
        (line(message={"role": "tool"}), "messages[0].role is 'tool'"),
        (line(message={"time": "05/06/2024"}), "messages[0].time is '05/06/2024', which may be"),
        (line(question={"evidence": []}), "questions[0].evidence is missing or empty"),
        (line(question={"evidence": ["2"]}), "questions[0].evidence names '2', which is not the id of a message"),
    ],
    ids=range(17),
)
def test_a_fault_is_told_by_its_line_and_cause(read, bad, complaint):
    with pytest.raises(CommandError) as caught:
        read(f"{line('first')}\r\n\r\n{bad}\r\n")
    assert f"chats.jsonl, line 3: {complaint}" in str(caught.value)


def test_another_encoding_is_refused_and_not_guessed(read):
    with pytest.raises(CommandError, match="line 2: this is not UTF-8"):
        read(f"\n{line()}", "gb18030")


@pytest.mark.parametrize("text", ["", "\n\n", line(questions=[])])
def test_a_file_must_ask_something(read, text):
    with pytest.raises(CommandError, match="has no questions"):
        read(text)
