"""Building a furnished, staffed mansion, before any balancing."""

from collections.abc import Iterator
from functools import partial

from benchmarks.table import Row, format_duration, slowdown_row
from benchmarks.timing import Job, time_in_turn
from mansion.generate.building import build_mansion
from mansion.generate.request import Request

_ROUNDS = 3
_TARGET_SECONDS = 2


def _job(rooms: int) -> Job:
    """Each round has a seed of its own, so that no cache helps it."""
    return lambda number: partial(build_mansion, Request(rooms=rooms, seed=number))


def rows() -> Iterator[Row]:
    """Yield a row for 16 rooms and one for 160. A first small house takes the imports off the clock."""
    build_mansion(Request(rooms=12))
    small, large = (timing.seconds for timing in time_in_turn(_ROUNDS, _job(16), _job(160)))
    target = f"at most {format_duration(_TARGET_SECONDS)}"
    yield Row("Generate 16 rooms", format_duration(small), target=target, met=small <= _TARGET_SECONDS)
    yield slowdown_row("Generate 160 rooms", large, "16 rooms", small, 12)
