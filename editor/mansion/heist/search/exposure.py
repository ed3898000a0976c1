"""What it costs a thief to be at each of some places in each of some phases.

Costs are exposures, −log(1 − risk), so that those of separate watchers and phases add up.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import figure_light
from mansion.fields.footsteps import footsteps
from mansion.fields.patches import Levels
from mansion.fields.sound import noise_makers
from mansion.game.movement.level_samples import LevelSamples
from mansion.game.noticing import SURE_LEVEL, watchers_in
from mansion.geometry.plane import Floats, Ints
from mansion.heist.search.perception import PerceptionTable, hearing_tables, sight_tables
from mansion.plan.plan import Plan
from mansion.plan.tracks import require_few_poses
from mansion.progress import Progress, part

CERTAIN = 200.0
"""The exposure of a roll that cannot fail. It is finite, so that one hopeless route can be less so than another."""


def chance_unnoticed(exposure: Any) -> Any:
    """The chance that a thief goes unnoticed, given his total exposure. Takes an array too."""
    return np.where(exposure < CERTAIN, np.exp(-np.minimum(exposure, CERTAIN)), 0.0)


def _exposures(chance_at: Callable[[Ints], Floats]) -> Floats:
    """The exposure at each level of light or sound, up to the one that nobody can miss."""
    missed = 1 - chance_at(np.arange(SURE_LEVEL + 1))
    return -np.log(missed, out=np.full(len(missed), -CERTAIN), where=missed > 0)


class ThiefSteps(NamedTuple):
    """The steps of one route or of many, as arrays of shape (steps,). `places` are numbers in a `LevelSamples`."""

    phases: Ints
    places: Ints
    speeds: Ints
    """The thief's Speed in each step, which is 0 where he stands still."""


class _WatcherTables(NamedTuple):
    """What one figure sees and hears, and the exposure that each level of light and of sound brings."""

    sight: PerceptionTable
    hearing: PerceptionTable
    by_light: Floats
    by_sound: Floats


class Exposure:
    """A thief's exposure to every watcher, at some places over some phases, at Speeds up to `top_speed`."""

    def __init__(
        self,
        plan: Plan,
        places: LevelSamples,
        conditions: Conditions,
        phases: range,
        top_speed: int,
        progress: Progress,
    ) -> None:
        require_few_poses(plan.mansion, len(phases))
        self.plan, self.places, self.conditions, self.phases = plan, places, conditions, phases
        self._floors = places.gather(lambda samples: footsteps(plan, samples, replace(conditions, speed=1)))
        self._loudest = top_speed * int(self._floors.max())
        watchers, laps = watchers_in(plan, conditions), []
        for watcher in watchers:
            progress(0)
            laps.append(plan.lap(watcher.figure))
        viewers = [(lap, watcher.view_degrees) for lap, watcher in zip(laps, watchers, strict=True)]
        sights = sight_tables(viewers, plan.pathfinder, plan.tracker, places, phases, progress=part(progress, 0, 2))
        acoustics, makers = acoustics_of(plan), noise_makers(plan, conditions)
        later = part(progress, 1, 2)
        hearings = hearing_tables(laps, acoustics, plan.tracker, makers, self._loudest, places, phases, progress=later)
        self.figures = [watcher.figure for watcher in watchers]
        self._watchers = [
            _WatcherTables(sight, hearing, _exposures(watcher.chance_to_see), _exposures(watcher.chance_to_hear))
            for watcher, sight, hearing in zip(watchers, sights.values(), hearings.values(), strict=True)
        ]

    @cached_property
    def light(self) -> Levels:
        """Shape (places,): the light on a thief."""
        return self.places.gather(lambda samples: figure_light(self.plan, samples, self.conditions))

    def seen(self, progress: Progress) -> Floats:
        """Shape (phases, places): the exposure to being seen."""
        total = np.zeros((len(self.phases), self.places.count))
        for index, (sight, _, by_light, _) in enumerate(self._watchers):
            progress(index / len(self._watchers))
            sight.add_to(total, by_light.take(self.light[sight.places], mode="clip"))
        return total

    def heard(self, speed: int, progress: Progress) -> Floats:
        """Shape (phases, places): the exposure to being heard, for a thief who moves at that Speed."""
        total = np.zeros((len(self.phases), self.places.count))
        quieter = self._floors * speed - self._loudest
        for index, (_, hearing, _, by_sound) in enumerate(self._watchers):
            progress(index / len(self._watchers))
            hearing.add_to(total, by_sound.take(hearing.values + quieter[hearing.places], mode="clip"))
        return total

    def in_view(self, steps: ThiefSteps) -> Ints:
        """How many figures have each step in view, be it lit or not."""
        count = np.zeros(len(steps.places), dtype=np.intp)
        for watcher in self._watchers:
            count += watcher.sight.at(steps.phases - self.phases.start, steps.places)
        return count

    def along(self, steps: ThiefSteps) -> Floats:
        """Shape (figures, 2, steps): the exposure of each step to being seen, and then to being heard."""
        phases, light = steps.phases - self.phases.start, self.light[steps.places]
        quieter = self._floors[steps.places] * steps.speeds - self._loudest
        found = np.zeros((len(self._watchers), 2, len(phases)))
        for row, (sight, hearing, by_light, by_sound) in zip(found, self._watchers, strict=True):
            row[0] = by_light.take(light, mode="clip") * sight.at(phases, steps.places)
            row[1] = by_sound.take(hearing.at(phases, steps.places) + quieter, mode="clip")
        return found
