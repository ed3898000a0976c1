"""The questions that a game asks of a mansion: who can see, hear and walk where."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random
from typing import Literal, NamedTuple

from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.patches import inches_of_fading
from mansion.fields.sight import is_ahead, on_clear_line
from mansion.fields.sound import Noise, noise_makers
from mansion.game.distractions import fixed_distractions_of
from mansion.game.noticing import Watcher, heard_level
from mansion.geometry.plane import TOLERANCE
from mansion.geometry.segments import is_clear
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import MeasuredWalk, Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot

_BASE_SIDE = RULEBOOK["base.side"]


def is_within(one: Spot, other: Spot, inches: float) -> bool:
    """Whether two spots are on one level and no farther apart than that, whatever is between them."""
    return one.level == other.level and abs(other.at - one.at) <= inches + TOLERANCE


def least_walk_length(start: Spot, end: Spot) -> float:
    """The inches between two spots if no wall were in the way, with a flight of stairs for each level."""
    return abs(end.at - start.at) + STAIRS_LENGTH * abs(end.level - start.level)


class ThiefInPlay(NamedTuple):
    """All that a watcher can notice of a thief in one phase."""

    spot: Spot
    light: int
    """The light on him."""
    is_wholly_lit: bool
    """Whether all sixteen squares of his base are lit."""
    footsteps: int
    """The level of his footsteps, which is 0 while he stands still."""


class World:
    """A mansion under some conditions, as a game sees it. Each answer is worked out once, for all the games played."""

    def __init__(
        self, plan: Plan, conditions: Conditions, find_walk: Callable[[Spot, Spot], MeasuredWalk | None]
    ) -> None:
        """`find_walk` gives the walk of a figure that has left its route, or None if there is none."""
        self.plan, self.conditions = plan, conditions
        self.distractions = fixed_distractions_of(plan)
        self.noise_makers = noise_makers(plan, conditions)
        self.find_walk = cache(find_walk)
        self._on_clear_line = cache(partial(on_clear_line, plan))
        self._path_length = cache(acoustics_of(plan).path_length)

    def is_near(self, eye: Spot, target: Spot, inches: float) -> bool:
        """Whether the target is within `inches` of the eye, on a clear line."""
        return is_within(eye, target, inches) and self._on_clear_line(eye, target)

    def in_view(self, watcher: Watcher, pose: Pose, target: Spot) -> bool:
        """Whether the target is in the field of view of a watcher in that pose, on a clear line."""
        return is_ahead((pose, watcher.view_degrees), target.at) and self._on_clear_line(pose.spot, target)

    def touches(self, one: Spot, other: Spot) -> bool:
        """Whether two bases meet, with nothing between them that a guard could not pass."""
        off = other.at - one.at
        near = one.level == other.level and max(abs(off.real), abs(off.imag)) <= _BASE_SIDE + TOLERANCE
        return near and is_clear(one.at, other.at, self.plan.storey(one.level).impassable)

    def heard(self, sound: int, source: Spot, listener: Spot, drunkards: Sequence[Noise]) -> int:
        """The `heard_level` of a sound for a listener, given the drunkards' noises in that phase."""
        if (fading := self._fading(sound, source, listener)) >= sound:
            return 0
        around = (*self.noise_makers.steady, *drunkards)
        ambient = max([0, *(noise.value - self._fading(noise.value, noise.spot, listener) for noise in around)])
        return int(heard_level(sound, fading, ambient))

    def _fading(self, sound: int, source: Spot, listener: Spot) -> float:
        """How much of a sound is lost on the way: infinity if the listener is beyond its reach."""
        if not sound or abs(source.at - listener.at) > sound + TOLERANCE:
            return math.inf
        return float(inches_of_fading(self._path_length(listener, source, sound)))

    def roll_to_notice(
        self, watcher: Watcher, pose: Pose, thief: ThiefInPlay, drunkards: Sequence[Noise], dice: Random
    ) -> Literal["sees", "hears"] | None:
        """How a watcher in that pose notices the thief in this phase, if he does. A distracted guard does not roll."""
        if watcher.status == "distracted":
            return "sees" if thief.is_wholly_lit and self.in_view(watcher, pose, thief.spot) else None
        chance = watcher.chance_to_see(thief.light)
        if chance and self.in_view(watcher, pose, thief.spot) and dice.random() < chance:
            return "sees"
        level = self.heard(thief.footsteps, thief.spot, pose.spot, drunkards)
        return "hears" if level and dice.random() < watcher.chance_to_hear(level) else None
