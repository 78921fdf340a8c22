"""When a replica is too busy for another search. With too many at once, every one of them would be late."""

from collections.abc import Collection

_SEARCHES_A_LANE = 4  # enough to keep a core busy
_SLOW = 0.07  # seconds; the rest of a turn's time is for those that are let in behind it
_LEAST_LEFT = 0.75  # of its time, for a search to be worth starting
_WAITING = 0.5  # seconds; one that takes longer is waiting for something, and holds up no other


def is_overloaded(ages: Collection[float], lanes: int) -> bool:
    """From the seconds that each search in hand has taken so far, and how many queries can be embedded at once."""
    at_work = [age for age in ages if age < _WAITING]
    return len(at_work) >= _SEARCHES_A_LANE * lanes or sum(age > _SLOW for age in at_work) >= lanes


def was_held_up(timeout: float, left: float) -> bool:
    """From the seconds that a search was sent with, and has now.

    A replica that falls behind has few in hand, as the rest wait unseen in gRPC's queue.
    """
    return left < timeout * _LEAST_LEFT
