"""The light field beside the shapely baseline: whole, and after one thing has moved."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import (
    MANSION_NAMES,
    layer_values,
    load_mansion,
    movable_items,
    nudged,
    pick_evenly,
    plan_with_walls,
)
from benchmarks.table import Row, slowdown_row, speedup_row
from benchmarks.timing import Job, Work, require_same, time_in_turn
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from reference.level import Level, cell_centres
from reference.light import light

_ROUNDS = 11
_MOVED_ITEMS = ("light", "piece of furniture")


def _prepare_baseline(mansion: Mansion) -> Work:
    return partial(light, Level(mansion, 0), cell_centres(plan_of(mansion).grounds, 4))


def _prepare_move(name: str, what: str, number: int) -> Work:
    mansion = load_mansion(name)
    item = pick_evenly(movable_items(mansion, what), number, _ROUNDS)
    layer_values(plan_of(mansion), "light")

    def step() -> tuple[Mansion, Any]:
        after = nudged(mansion, item)
        return after, layer_values(plan_of(after), "light")

    return step


def _prepare_whole_field(name: str, _: int) -> Work:
    return partial(layer_values, plan_with_walls(load_mansion(name)), "light")


def rows() -> Iterator[Row]:
    """Yield rows for the whole field of each mansion, and then for moves in the palace."""
    baselines = {name: _prepare_baseline(load_mansion(name)) for name in MANSION_NAMES}
    jobs: dict[tuple[str, str], Job] = {}
    for name in MANSION_NAMES:
        jobs["baseline", name] = partial(lambda name, _: baselines[name], name)
        jobs["whole", name] = partial(_prepare_whole_field, name)
        jobs |= {(what, name): partial(_prepare_move, name, what) for what in _MOVED_ITEMS}
    timings = dict(zip(jobs, time_in_turn(_ROUNDS, *jobs.values()), strict=True))

    for name in MANSION_NAMES:
        ours, theirs = timings["whole", name], timings["baseline", name]
        require_same("light", ours.results[0], theirs.results[0])
        yield speedup_row(f"The whole light field, {name}", ours.seconds, "shapely baseline", theirs.seconds, 8)
    for what in _MOVED_ITEMS:
        seconds, results = timings[what, "palace"]
        after, levels = results[_ROUNDS // 2]
        require_same(f"light after moving a {what}", levels, _prepare_baseline(after)())
        work = f"Light after moving one {what}, palace"
        yield speedup_row(work, seconds, "the baseline's whole field", timings["baseline", "palace"].seconds, 200)
        yield slowdown_row(f"{work} against house", seconds, "the same in the house", timings[what, "house"].seconds, 3)
