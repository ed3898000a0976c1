"""What all the figures hear over 120 phases, beside one exact field for each figure in each phase."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from benchmarks.mansions import CONDITIONS, NAMES, PHASES, named, walked
from benchmarks.table import Row, faster
from benchmarks.timing import interleaved, require_same
from mansion.fields.acoustics import acoustics_of
from mansion.fields.sample_points import grounds_grid
from mansion.game.noticing import heard_level
from mansion.overlays.risk import RiskField, Watchers

_ROUNDS = {"house": 5, "palace": 3}
"""In each round the single fields do one phase, and their time is scaled up to all of them."""


def _row(name: str) -> Row:
    mansion, rounds = named(name), _ROUNDS[name]
    sampled = PHASES[:: len(PHASES) // rounds]

    def fresh() -> RiskField:
        plan = walked(mansion)
        return RiskField(plan, grounds_grid(plan, 0, 2), CONDITIONS)

    def every_phase(_: int) -> Callable[[], Any]:
        field = fresh()
        return lambda: [*field.risks(PHASES, sees=False)]

    def one_phase(number: int) -> Callable[[], Any]:
        """The poses, the floors, the ambient sound and the graph of bends are given: only the fields are timed."""
        field = fresh()
        watchers, steps = Watchers(field, range(sampled[number], sampled[number] + 1)), field.footsteps.ravel()
        spots, ambient = [track[0].spot for track in watchers.tracks], watchers.ambient[:, 0]
        graph = acoustics_of(field.plan).graph(spots, int(steps.max()), 0, field.samples.index)

        def fields() -> Any:
            missed = np.ones(len(steps))
            for watcher, spot, noise in zip(watchers.watchers, spots, ambient, strict=True):
                [(reached, lost)] = graph.fading([spot])
                missed[reached] *= 1 - watcher.chance_to_hear(heard_level(steps[reached], lost, noise))
            return 1 - missed

        return fields

    ours, theirs = interleaved(rounds, every_phase, one_phase)
    require_same("hearing", [ours.results[0][phase].ravel() for phase in sampled], theirs.results)
    work = f"Hearing of all figures over {len(PHASES)} phases, {name}"
    return faster(work, ours.seconds, "one field a figure a phase, sampled", theirs.seconds * len(PHASES), 10)


def rows() -> Iterator[Row]:
    return map(_row, NAMES)
