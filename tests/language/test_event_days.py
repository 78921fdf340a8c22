from datetime import date

import pytest

from language.events import days_of


@pytest.mark.parametrize(
    ("description", "day", "first", "last"),
    [
        ("I visited Kyoto last year (2024)", "2024-01-01", "2024-01-01", "2024-12-31"),
        ("I visited Kyoto last year (2024)", "2023-12-31", "2024-01-01", "2024-12-31"),  # noon in Auckland
        ("我上个月 (2024-02)去了西藏", "2024-02-01", "2024-02-01", "2024-02-29"),
        ("We sailed last summer (2024-06 to 2024-08)", "2024-06-01", "2024-06-01", "2024-08-31"),
        ("I fly this week (2025-06-16 to 2025-06-22)", "2025-06-18", "2025-06-16", "2025-06-22"),
        ("I married in March 2019", "2019-03-01", "2019-03-01", "2019-03-31"),
        ("I saw Dune (1984) yesterday (2025-06-17)", "2025-06-17", "2025-06-17", "2025-06-17"),
        ("I rang them (5550-1234)", "2025-06-17", "2025-06-17", "2025-06-17"),
    ],
)
def test_description_gives_the_days_that_were_said(description, day, first, last):
    span = days_of(description, date.fromisoformat(day))
    assert (str(span.first), str(span.last)) == (first, last)
