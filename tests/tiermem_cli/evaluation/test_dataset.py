import json

import pytest

from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.dataset import read_dataset

CONVERSATION = {"messages": [{"id": 1, "text": "Hi"}], "questions": [{"text": "Who?", "evidence": 1}]}
LIFE = {"sessions": [{"turns": [["I am Ada."]]}], "has": [["name", "ada"]]}


def read(tmp_path, *rows):
    (tmp_path / "f.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return read_dataset(tmp_path / "f.jsonl")


@pytest.mark.parametrize(
    ("row", "conversations", "lives"),
    [
        (CONVERSATION, 1, 0),
        (CONVERSATION | {"sessions": 3}, 1, 0),
        (CONVERSATION | {"sessions": [{"id": "monday", "turns": 4}]}, 1, 0),
        (LIFE, 0, 1),
        (LIFE | {"messages": None}, 0, 1),
    ],
)
def test_the_shape_is_told_from_the_line(tmp_path, row, conversations, lives):
    dataset = read(tmp_path, row)
    assert (len(dataset.conversations), len(dataset.lives)) == (conversations, lives)


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([CONVERSATION, LIFE], "line 2: this has sessions, but line 1 has messages. Messages measure recall and"),
        ([LIFE, LIFE, CONVERSATION], "line 3: this has messages, but line 1 has sessions."),
        ([LIFE | CONVERSATION], "line 1: this has both messages and sessions."),
        ([LIFE, {"turns": []}], "line 2: this has neither messages nor sessions."),
        ([LIFE, "Hi"], "line 2: this is not an object."),
        ([LIFE | {"has": []}], "has nothing to measure. Give a line `has`, `lacks` or `questions`."),
    ],
)
def test_a_file_has_one_shape_and_something_to_measure(tmp_path, rows, complaint):
    with pytest.raises(CommandError) as caught:
        read(tmp_path, *rows)
    assert complaint in str(caught.value)
