"""The light field beside the shapely baseline: whole, and after one thing has moved."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import NAMES, evenly, field, movables, named, nudged, walled
from benchmarks.table import Row, faster, within
from benchmarks.timing import Job, interleaved, require_same
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from reference.level import Level, cell_centres
from reference.light import light

_ROUNDS = 11
_MOVED = ("light", "piece of furniture")


def _baseline(mansion: Mansion) -> Callable[[], Any]:
    return partial(light, Level(mansion, 0), cell_centres(plan_of(mansion).grounds, 4))


def _move(name: str, what: str, number: int) -> Callable[[], Any]:
    mansion = named(name)
    item = evenly(movables(mansion, what), number, _ROUNDS)
    field(plan_of(mansion), "light")

    def step() -> tuple[Mansion, Any]:
        after = nudged(mansion, item)
        return after, field(plan_of(after), "light")

    return step


def _whole(name: str, _: int) -> Callable[[], Any]:
    return partial(field, walled(named(name)), "light")


def rows() -> Iterator[Row]:
    baselines = {name: _baseline(named(name)) for name in NAMES}
    jobs: dict[tuple[str, str], Job] = {}
    for name in NAMES:
        jobs["baseline", name] = partial(lambda name, _: baselines[name], name)
        jobs["whole", name] = partial(_whole, name)
        jobs |= {(what, name): partial(_move, name, what) for what in _MOVED}
    found = dict(zip(jobs, interleaved(_ROUNDS, *jobs.values()), strict=True))

    for name in NAMES:
        ours, theirs = found["whole", name], found["baseline", name]
        require_same("light", ours.results[0], theirs.results[0])
        yield faster(f"The whole light field, {name}", ours.seconds, "shapely baseline", theirs.seconds, 8)
    for what in _MOVED:
        seconds, results = found[what, "palace"]
        after, levels = results[_ROUNDS // 2]
        require_same(f"light after moving a {what}", levels, _baseline(after)())
        work = f"Move one {what} and relight, palace"
        yield faster(work, seconds, "the baseline's whole field", found["baseline", "palace"].seconds, 200)
        yield within(work, seconds, "the same in the house", found[what, "house"].seconds, 3)
