from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from svc_kit.providers import own_words, retry_after

SENT = ["My diagnosis is lymphoma.", "我在吃舍曲林"]


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ({"error": {"message": "The model `x` does not exist."}}, "The model `x` does not exist."),
        ({"message": "Bad input: 'My diagnosis is lymphoma.'"}, "Bad input: '… is ….'"),
        ({"detail": [{"msg": "Cannot read 'diagnosis is lymph...'"}]}, "Cannot read '… is …...'"),
        ("含有敏感词：舍曲林", "含有敏感词：…"),
        (r"Bad input \u820d\u66f2\u6797", "Bad input"),
        ([{"error": {"message": "Wrong key hunter2hunter2"}}], "Wrong key …"),
        ({"message": "Incorrect API key provided: hunt******ter2."}, "Incorrect API key provided: …"),
        ("<html>Bad Gateway</html>", ""),
        ({"input": "lymphoma"}, ""),
        (None, ""),
    ],
)
def test_providers_words_are_kept_and_its_echoes_are_not(body, shown):
    assert own_words(body, SENT, "hunter2hunter2") == (shown and f' It said: "{shown}"')


@pytest.mark.parametrize(
    ("value", "seconds"), [("7", 7), ("0.5", 0.5), ("", 0), ("soon", 0), ("-1", 0), ("99999", 3600)]
)
def test_retry_after_in_seconds(value, seconds):
    assert retry_after({"retry-after": value}) == seconds


def test_retry_after_as_a_date():
    assert 500 < retry_after({"retry-after": format_datetime(datetime.now(UTC) + timedelta(minutes=10), True)}) <= 600
