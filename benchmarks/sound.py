"""Ambient sound after one door has moved, beside working it all out again."""

from collections.abc import Iterator
from functools import partial

from benchmarks.mansions import cold_plan, layer_values, load_mansion, movable_items, nudged, pick_evenly
from benchmarks.table import Row, speedup_row
from benchmarks.timing import Work, require_same, time_in_turn
from mansion.plan.plan import plan_of

_MOVES = 45


def rows() -> Iterator[Row]:
    """Yield the one row, which is the median over doors all through the palace."""
    palace = load_mansion("palace")
    doors = movable_items(palace, "door")
    edited = [nudged(palace, pick_evenly(doors, number, _MOVES)) for number in range(_MOVES)]

    def update(number: int) -> Work:
        layer_values(cold_plan(palace), "ambient")
        return lambda: layer_values(plan_of(edited[number]), "ambient")

    def rebuild(number: int) -> Work:
        return partial(layer_values, cold_plan(edited[number]), "ambient")

    ours, theirs = time_in_turn(_MOVES, update, rebuild)
    require_same("sound", ours.results, theirs.results)
    yield speedup_row("Sound after moving one door, palace", ours.seconds, "our own full rebuild", theirs.seconds, 10)
