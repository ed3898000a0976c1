"""What all the figures see over 120 phases, beside the shapely baseline."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from benchmarks.mansions import CONDITIONS, NAMES, PHASES, named, walked
from benchmarks.table import Row, faster
from benchmarks.timing import interleaved, require_same
from mansion.fields.sample_points import grounds_grid
from mansion.model.people import field_of_view
from mansion.overlays.risk import RiskField, Watchers
from reference.level import Level, cell_centres
from reference.noticing import in_view

_ROUNDS = {"house": 15, "palace": 5}
_SAMPLED = 12
"""In each round the baseline does this many figures in one phase. Its time is scaled up to all, in all phases."""


class _SettledLevel(Level):
    """The reference moves the cells off the walls for every figure. That is done once here, and not timed."""

    def off_wall(self, at: Any) -> Any:
        return at if np.ndim(at) else super().off_wall(at)


def _row(name: str) -> Row:
    mansion, rounds = named(name), _ROUNDS[name]
    plan, level, step = walked(mansion), _SettledLevel(mansion, 0), len(mansion.figures) // _SAMPLED
    cells = Level(mansion, 0).off_wall(cell_centres(plan.grounds, 2))
    everyone = Watchers(RiskField(plan, grounds_grid(plan, 0, 2), CONDITIONS), PHASES)
    samples = [
        [(row, phase) for row in range(number % step, len(mansion.figures), step)]
        for number, phase in enumerate(PHASES[:: len(PHASES) // rounds])
    ]

    def every_phase(_: int) -> Callable[[], Any]:
        fresh = walked(mansion)
        return lambda: [*RiskField(fresh, grounds_grid(fresh, 0, 2), CONDITIONS).watched(PHASES)]

    def sampled(number: int) -> Callable[[], Any]:
        watchers = [(everyone.watchers[row], phase) for row, phase in samples[number]]
        looks = [(plan.lap(watcher.figure).pose(phase), field_of_view(watcher.status)) for watcher, phase in watchers]
        return lambda: [in_view(level, cells, pose.at, pose.facing, view) for pose, view in looks]

    ours, theirs = interleaved(rounds, every_phase, sampled)
    views = everyone.views()
    masks = [[np.isin(np.arange(cells.size), views[row][phase].indices) for row, phase in each] for each in samples]
    require_same("sight", np.ravel(masks), np.ravel(theirs.results))
    work, beside = f"Sight of all figures over {len(PHASES)} phases, {name}", "shapely baseline, sampled"
    return faster(work, ours.seconds, beside, theirs.seconds * step * len(PHASES), 300)


def rows() -> Iterator[Row]:
    return map(_row, NAMES)
