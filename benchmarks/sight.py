"""What all the figures see over 120 phases, beside the shapely baseline."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.mansions import CONDITIONS, MANSION_NAMES, PHASES, load_mansion, plan_with_laps
from benchmarks.table import Row, speedup_row
from benchmarks.timing import Work, require_same, time_in_turn
from mansion.fields.sample_points import grounds_grid
from mansion.model.people import field_of_view
from mansion.overlays.risk import RiskField, Watchers
from reference.level import Level, cell_centres
from reference.noticing import in_view

_ROUNDS = {"house": 15, "palace": 5}
_FIGURES_PER_ROUND = 12
"""In each round the baseline does this many figures in one phase. Its time is scaled up to all, in all phases."""


class _LevelWithFixedCells(Level):
    """A reference level whose cells were moved off the walls beforehand, so that the baseline is not timed on that."""

    def off_wall(self, at: Any) -> Any:
        return at if np.ndim(at) else super().off_wall(at)


def _row(name: str) -> Row:
    mansion, rounds = load_mansion(name), _ROUNDS[name]
    plan, level = plan_with_laps(mansion), _LevelWithFixedCells(mansion, 0)
    step = len(mansion.figures) // _FIGURES_PER_ROUND
    cells = Level(mansion, 0).off_wall(cell_centres(plan.grounds, 2))
    everyone = Watchers(RiskField(plan, grounds_grid(plan, 0, 2), CONDITIONS), PHASES)
    samples = [
        [(row, phase) for row in range(number % step, len(mansion.figures), step)]
        for number, phase in enumerate(PHASES[:: len(PHASES) // rounds])
    ]

    def every_phase(_: int) -> Work:
        fresh = plan_with_laps(mansion)
        return lambda: [*RiskField(fresh, grounds_grid(fresh, 0, 2), CONDITIONS).watched(PHASES)]

    def sampled(number: int) -> Work:
        watchers = [(everyone.watchers[row], phase) for row, phase in samples[number]]
        eyes = [(plan.lap(watcher.figure).pose(phase), field_of_view(watcher.status)) for watcher, phase in watchers]
        return lambda: [in_view(level, cells, pose.at, pose.facing, degrees) for pose, degrees in eyes]

    ours, theirs = time_in_turn(rounds, every_phase, sampled)
    views = everyone.views()
    masks = [[np.isin(np.arange(cells.size), views[row][phase].indices) for row, phase in each] for each in samples]
    require_same("sight", np.ravel(masks), np.ravel(theirs.results))
    work, beside = f"Sight of all figures over {len(PHASES)} phases, {name}", "shapely baseline, sampled"
    return speedup_row(work, ours.seconds, beside, theirs.seconds * step * len(PHASES), 300)


def rows() -> Iterator[Row]:
    """Yield a row for each mansion."""
    return map(_row, MANSION_NAMES)
