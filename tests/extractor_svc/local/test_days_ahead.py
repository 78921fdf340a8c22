from datetime import date

import pytest

from extractor_svc.local.days_ahead import dated
from extractor_svc.proposals import Proposal


@pytest.mark.parametrize(
    ("text", "retracts", "day"),
    [
        ("I start at <Kestrel> next month", False, "2027-01-01"),
        ("got the job!! starting at <Birch Labs> on Feb 3", False, "2027-02-03"),
        ("joining <Monzo> monday", False, "2026-12-14"),
        ("下个月入职<腾讯>", False, "2027-01-01"),
        ("I'm leaving <Siemens> next month", True, "2027-01-31"),
        ("I started at <Kestrel> in March", False, None),
        ("I moved from Mill to <Kestrel> in March", False, None),
        ("I left <Siemens> in March", True, None),
        ("我三月入职了<腾讯>", False, None),
        ("my review at <Kestrel> is next week", False, None),
        ("I work at <Kestrel> and my course starts next week", False, None),
    ],
)
def test_only_a_change_that_is_still_ahead_gets_a_day(text, retracts, day):
    start, end, plain = text.index("<"), text.index(">") - 1, text.replace("<", "").replace(">", "")
    proposal = Proposal(1, "me", "employer", plain[start:end], "fact", 0.9, plain, retracts=retracts)
    found = dated(proposal, plain, start, end, date(2026, 12, 10))
    assert (found.ends if retracts else found.begins) == (day and date.fromisoformat(day))
