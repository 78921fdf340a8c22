import pytest

from svc_kit.postgres.matching import patterns_of


@pytest.mark.parametrize(
    ("query", "patterns"),
    [
        ("  ", []),
        (" Ines (sister) · City", ["%Ines%", "%sister%", "%City%"]),
        (r"100% a_b c\d", [r"%100\%%", r"%a\_b%", r"%c\\d%"]),
        ("?", ["%?%"]),
    ],
)
def test_each_word_of_a_query_is_matched_as_it_is_written(query, patterns):
    assert patterns_of(query) == patterns
