"""Ambient sound after one door has moved, beside working it all out again."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import cold, evenly, field, movables, named, nudged
from benchmarks.table import Row, faster
from benchmarks.timing import interleaved, require_same
from mansion.plan.plan import plan_of

_MOVES = 45


def rows() -> Iterator[Row]:
    palace = named("palace")
    doors = movables(palace, "door")
    afters = [nudged(palace, evenly(doors, number, _MOVES)) for number in range(_MOVES)]

    def update(number: int) -> Callable[[], Any]:
        field(cold(palace), "ambient")
        return lambda: field(plan_of(afters[number]), "ambient")

    ours, theirs = interleaved(_MOVES, update, lambda number: partial(field, cold(afters[number]), "ambient"))
    require_same("sound", ours.results, theirs.results)
    yield faster("Sound after moving one door, palace", ours.seconds, "our own full rebuild", theirs.seconds, 10)
