"""The light field beside the shapely baseline: whole, and after one thing has moved."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import NAMES, evenly, field, movables, named, nudged, walled
from benchmarks.table import Row, faster, within
from benchmarks.timing import interleaved, require_same
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from reference.level import Level, cell_centres
from reference.light import light

_MOVES = 21


def _baseline(mansion: Mansion) -> Callable[[], Any]:
    return partial(light, Level(mansion, 0), cell_centres(plan_of(mansion).grounds, 4))


def _move(name: str, what: str, number: int) -> Callable[[], Any]:
    mansion = named(name)
    item = evenly(movables(mansion, what), number, _MOVES)
    field(plan_of(mansion), "light")

    def step() -> tuple[Mansion, Any]:
        after = nudged(mansion, item)
        return after, field(plan_of(after), "light")

    return step


def _whole(name: str) -> tuple[Row, float]:
    mansion = named(name)
    baseline = _baseline(mansion)
    ours, theirs = interleaved(5, lambda _: partial(field, walled(mansion), "light"), lambda _: baseline)
    require_same("light", ours.results[0], theirs.results[0])
    return faster(f"The whole light field, {name}", ours.seconds, "shapely baseline", theirs.seconds, 8), theirs.seconds


def rows() -> Iterator[Row]:
    wholes = {name: _whole(name) for name in NAMES}
    yield from (row for row, _ in wholes.values())
    for what in ("light", "piece of furniture"):
        house, palace = interleaved(_MOVES, *(partial(_move, name, what) for name in NAMES))
        after, levels = palace.results[_MOVES // 2]
        require_same(f"light after moving a {what}", levels, _baseline(after)())
        work = f"Move one {what} and relight, palace"
        yield faster(work, palace.seconds, "the baseline's whole field", wholes["palace"][1], 200)
        yield within(work, palace.seconds, "the same in the house", house.seconds, 3)
