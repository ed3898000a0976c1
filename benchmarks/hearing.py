"""What all the figures hear over 120 phases, beside one exact field for each figure in each phase."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.mansions import CONDITIONS, MANSION_NAMES, PHASES, load_mansion, plan_with_laps
from benchmarks.table import Row, speedup_row
from benchmarks.timing import Work, require_same, time_in_turn
from mansion.fields.acoustics import acoustics_of
from mansion.fields.sample_points import grounds_grid
from mansion.game.noticing import heard_level
from mansion.overlays.risk import RiskField, Watchers

_ROUNDS = {"house": 5, "palace": 3}
"""In each round the single fields do one phase, and their time is scaled up to all of them."""


def _row(name: str) -> Row:
    mansion, rounds = load_mansion(name), _ROUNDS[name]
    sampled = PHASES[:: len(PHASES) // rounds]

    def fresh() -> RiskField:
        plan = plan_with_laps(mansion)
        return RiskField(plan, grounds_grid(plan, 0, 2), CONDITIONS)

    def every_phase(_: int) -> Work:
        field = fresh()
        return lambda: [*field.risks(PHASES, sees=False)]

    def one_phase(number: int) -> Work:
        """The poses, the floors, the ambient sound and the graph of bends are given: only the fields are timed."""
        field = fresh()
        watchers, footsteps = Watchers(field, range(sampled[number], sampled[number] + 1)), field.footsteps.ravel()
        spots, ambient = [track[0].spot for track in watchers.tracks], watchers.ambient[:, 0]
        graph = acoustics_of(field.plan).graph(spots, int(footsteps.max()), 0, field.samples.index)

        def fields() -> Any:
            missed = np.ones(len(footsteps))
            for watcher, spot, noise in zip(watchers.watchers, spots, ambient, strict=True):
                [(reached, lost)] = graph.fading([spot])
                missed[reached] *= 1 - watcher.chance_to_hear(heard_level(footsteps[reached], lost, noise))
            return 1 - missed

        return fields

    ours, theirs = time_in_turn(rounds, every_phase, one_phase)
    require_same("hearing", [ours.results[0][phase].ravel() for phase in sampled], theirs.results)
    work = f"Hearing of all figures over {len(PHASES)} phases, {name}"
    return speedup_row(work, ours.seconds, "one field a figure a phase, sampled", theirs.seconds * len(PHASES), 10)


def rows() -> Iterator[Row]:
    """Yield a row for each mansion."""
    return map(_row, MANSION_NAMES)
