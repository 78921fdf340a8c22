import random

import pytest

from training.check import check
from training.examples import load, varied
from training.tagged import LINES, Mark, parse


def test_every_line_is_well_formed():
    faults, counts = check(sorted(LINES.glob("*/*.txt")))
    assert faults == []
    assert counts["unmarked"] > counts["lines"] / 3


def test_a_line_gives_its_text_and_where_its_values_stand():
    line = parse("hi ‖ Still in [Hull](city:x)? ‖ no\\nmum is in [Bath](city:o)")
    assert (line.earlier.text, line.question.text, line.message.text) == ("hi", "Still in Hull?", "no\nmum is in Bath")
    assert line.question.marks == (Mark(9, 13, "city", is_others=False, ending="named"),)
    assert line.message.marks == (Mark(13, 17, "city", is_others=True, ending=""),)


@pytest.mark.parametrize("line", ["[Hull](town)", "[ Hull](city)", "[Hull](city:y)", "[a](name) ‖ b ‖ c", "a ‖ "])
def test_a_malformed_line_is_refused(line):
    with pytest.raises(ValueError, match=r"mark|predicate|message"):
        parse(line)


def test_varied_lines_keep_their_marks_on_whole_values():
    lines = load()[1]["en"]
    values = {each.message.text[mark.start : mark.end].lower() for each in lines for mark in each.message.marks}
    for part in (each.message for each in varied(lines, lines, random.Random(0))):
        found = {part.text[mark.start : mark.end].lower() for mark in part.marks}
        assert all(value in values for value in found if value.replace(" ", "").isalnum() and "  " not in value)
