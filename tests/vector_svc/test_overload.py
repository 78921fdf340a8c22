import pytest

from vector_svc.overload import is_overloaded


@pytest.mark.parametrize(
    ("ages", "lanes", "crowded"),
    [
        ([], 1, False),
        ([0.01] * 7, 2, False),
        ([0.01] * 8, 2, True),
        ([0.1, 0.01, 0.01], 2, False),
        ([0.1, 0.1], 2, True),
        ([0.2] * 31, 32, False),  # an embedding server that is far away
        ([3.0] * 50, 2, False),  # all wait for one long history to load
    ],
)
def test_replica_is_overloaded_by_many_searches_or_by_slow_ones(ages, lanes, crowded):
    assert is_overloaded(ages, lanes) == crowded
