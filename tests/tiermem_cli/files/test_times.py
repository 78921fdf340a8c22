from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiermem_cli.files.times import read_time


@pytest.mark.parametrize(
    "written",
    [
        "2024-05-06T14:30:00",
        " 2024-05-06 14:30 ",
        "2024-05-06T14:30:00.000Z",
        "2024-05-06T22:30:00+08:00",
        "2024-05-06 22:30 GMT+8",
        "2024-05-06 14:30:00 UTC",
        "2024/5/6 14:30",
        "2024.05.06 14:30",
        "2024年5月6日 14:30",
        "２０２４－０５－０６ １４：３０",
        "2:30 pm on 6 May, 2024",
        "May 6th, 2024 2:30 PM",
        "Mon, 06 May 2024 10:30:00 -0400",
        "20240506143000",
        1715005800,
        1715005800.0,
        "1715005800000",
    ],
)
def test_one_time_has_many_spellings(written):
    assert read_time(written) == datetime(2024, 5, 6, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize("written", ["31/05/2024", "5/31/2024", "31.05.2024", "31-May-2024", "20240531"])
def test_a_date_with_one_reading_is_taken(written):
    assert read_time(written) == datetime(2024, 5, 31, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("05/06/2024", "may be 2024-05-06 or 2024-06-05"),
        ("24-05-06", "may be"),
        ("May 2024", "lacks its year, month or day"),
        ("14:30", "lacks its year, month or day"),
        ("2024-05-06 14:30 CST", "CST is not one offset everywhere"),
        (45418, "neither a date nor the seconds"),
        ("2024-02-30", "is not a time"),
        ("0001-01-01T00:00:00+08:00", "is not a time"),
        ("soon", "is not a time"),
        (True, "is not a time"),
    ],
)
def test_an_unclear_time_is_refused_with_the_cause(written, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_time(written)


@given(st.datetimes(datetime(1975, 1, 1), datetime(2100, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d"]))  # noqa: DTZ001
def test_a_date_is_read_rightly_or_refused(time, spelling):
    if time.day <= 12 and time.day != time.month and not spelling.startswith("%Y"):
        with pytest.raises(ValueError, match="may be"):
            read_time(time.strftime(spelling))
    else:
        assert read_time(time.strftime(spelling)).date() == time.date()
