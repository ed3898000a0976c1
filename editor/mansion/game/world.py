"""What every run of one rehearsal shares: who can see, hear and walk where. Each answer is worked out once."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import SQUARES, light_from_squares, square_levels
from mansion.fields.patches import inches_of_fading
from mansion.fields.sight import on_clear_line
from mansion.fields.sound import Noise, footsteps, noises
from mansion.game.distractions import fixed_distractions_of
from mansion.geometry.plane import TOLERANCE, heading
from mansion.geometry.segments import is_clear
from mansion.heist.rehearsal.lattice_paths import LatticePaths
from mansion.heist.result import Heist
from mansion.heist.search.level_samples import level_samples_at
from mansion.model.items import Civilian, Fixture
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot

_BASE = RULEBOOK["base.side"]
_EDGE = 1e-7
"""Radians. The edge of a view is inside it."""


def is_within(one: Spot, other: Spot, inches: float) -> bool:
    return one.level == other.level and abs(other.at - one.at) <= inches + TOLERANCE


def least_walk_length(start: Spot, end: Spot) -> float:
    return abs(end.at - start.at) + STAIRS_LENGTH * abs(end.level - start.level)


class World:
    def __init__(self, plan: Plan, heist: Heist, conditions: Conditions) -> None:
        self.plan, self.conditions = plan, conditions
        self.first, self.last = heist.steps[0].phase, heist.steps[-1].phase
        self.sights = fixed_distractions_of(plan)
        self.spots = [plan.pathfinder.off_wall(*step.spot) for step in heist.steps]
        """This and the next three have an entry for each of the thief's steps."""
        places, numbers = level_samples_at(plan, [step.spot for step in heist.steps])
        squares = places.gather(lambda samples: square_levels(plan, samples, conditions)).reshape(-1, SQUARES)[numbers]
        self.light: list[int] = light_from_squares(squares).tolist()
        self.wholly_lit: list[bool] = (squares.min(axis=1) > 0).tolist()
        walking = places.gather(lambda samples: footsteps(plan, samples, replace(conditions, speed=heist.speed)))
        self.footsteps: list[int] = (walking[numbers] * np.array([step.moving for step in heist.steps])).tolist()
        everything = noises(plan, conditions)
        self._steady = [noise for noise in everything if isinstance(noise.maker, Fixture)]
        self.songs = [noise for noise in everything if isinstance(noise.maker, Civilian)]
        self.on_clear_line = cache(partial(on_clear_line, plan))
        self.way = cache(LatticePaths(plan).way)
        self._carried = cache(self._carried_by_air)

    def is_near(self, eye: Spot, target: Spot, inches: float) -> bool:
        """And on a clear line."""
        return is_within(eye, target, inches) and self.on_clear_line(eye, target)

    def in_view(self, pose: Pose, view: float, target: Spot) -> bool:
        off = (target.at - pose.at) / heading(pose.facing)
        ahead = not off or abs(cmath.phase(off)) <= math.radians(view) / 2 + _EDGE
        return ahead and self.on_clear_line(pose.spot, target)

    def touches(self, one: Spot, other: Spot) -> bool:
        """Whether two bases meet, with nothing between them that a guard could not pass."""
        off = other.at - one.at
        near = one.level == other.level and max(abs(off.real), abs(off.imag)) <= _BASE + TOLERANCE
        return near and is_clear(one.at, other.at, self.plan.storey(one.level).impassable)

    def heard(self, sound: int, source: Spot, listener: Spot, drunkard_noises: Sequence[Noise]) -> int:
        """The level of a sound as it arrives, less the ambient sound, to which the drunkards add their songs."""
        if not (arriving := self._level(sound, source, listener)):
            return 0
        ambient = max(
            (self._level(noise.value, noise.spot, listener) for noise in (*self._steady, *drunkard_noises)), default=0
        )
        return max(0, arriving - ambient)

    def _level(self, sound: int, source: Spot, listener: Spot) -> int:
        if not sound or abs(source.at - listener.at) > sound + TOLERANCE:
            return 0
        return self._carried(sound, source, listener)

    def _carried_by_air(self, sound: int, source: Spot, listener: Spot) -> int:
        way = acoustics_of(self.plan, sound).between(listener, source)
        return int(max(0, sound - inches_of_fading(way)))
