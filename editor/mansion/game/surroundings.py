"""What can be seen and heard in a mansion with some doors open and some lights out."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import light_from_squares
from mansion.fields.patches import inches_of_fading
from mansion.fields.sight import SightLines, is_ahead
from mansion.fields.sound import noise_makers
from mansion.fields.sound_distances import SoundDistances
from mansion.fields.spot_light import SpotLight
from mansion.game.room_views import RoomViews
from mansion.geometry.plane import TOLERANCE
from mansion.model.record import replace_unchecked
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan, plan_of
from mansion.plan.walking import STAIRS_LENGTH, Spot

_ANSWERS_KEPT = 100_000


def is_within(one: Spot, other: Spot, inches: float) -> bool:
    """Whether two spots are on one level and no farther apart than that, whatever is between them."""
    return one.level == other.level and abs(other.at - one.at) <= inches + TOLERANCE


def least_walk_length(start: Spot | Pose, end: Spot | Pose) -> float:
    """The inches between two spots if no wall were in the way, with a flight of stairs for each level."""
    return abs(end.at - start.at) + STAIRS_LENGTH * abs(end.level - start.level)


def with_doors_moved(plan: Plan, ids: frozenset[str]) -> Plan:
    """The plan in which each of those doors is open if it was shut, and shut if it was open."""
    if not ids:
        return plan
    openings = (
        replace_unchecked(each, open=not each.open) if each.id in ids else each for each in plan.mansion.openings
    )
    return plan_of(replace_unchecked(plan.mansion, openings=tuple(openings)))


class SenseLines:
    """The lines of sight and the paths of sound in a plan, whose doors stand as they do in the game."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.sight = cache(lambda level: SightLines(plan.walk_map(level)))
        """Gives the `SightLines` of a level."""
        self.room_views = cache(lambda level: RoomViews(plan.storey(level), self.sight(level)))
        """Gives the `RoomViews` of a level."""
        self._sound = cache(lambda: SoundDistances(acoustics_of(plan)))
        self.on_clear_line = lru_cache(_ANSWERS_KEPT)(self._on_clear_line)
        self.in_view = lru_cache(_ANSWERS_KEPT)(self._in_view)
        self.fading = lru_cache(_ANSWERS_KEPT)(self._fading)

    def _on_clear_line(self, eye: Spot, target: Spot) -> bool:
        """Whether two spots are on one level, with no wall, shut door or furniture between them."""
        return eye.level == target.level and self.sight(eye.level).is_clear(eye.at, target.at)

    def _in_view(self, pose: Pose, degrees: float, target: Spot) -> bool:
        """Whether the target is in a field of view of that width, on a clear line."""
        ahead = pose.level == target.level and is_ahead((pose, degrees), target.at)
        return ahead and self.sight(pose.level).is_clear(pose.at, target.at)

    def is_near(self, eye: Spot, target: Spot, inches: float) -> bool:
        """Whether the target is within `inches` of the eye, on a clear line."""
        return is_within(eye, target, inches) and self.on_clear_line(eye, target)

    def can_reach(self, hand: Spot, target: Spot, inches: float) -> bool:
        """Whether the target is within `inches`, with no wall or shut door between. Furniture is reached over."""
        return is_within(hand, target, inches) and self.sight(hand.level).walls.is_clear(hand.at, target.at)

    def _fading(self, sound: int, source: Spot, listener: Spot) -> int:
        """How much of a sound is lost between two spots."""
        length = self._sound().between(source, listener, sound)
        return sound if math.isinf(length) else int(inches_of_fading(length))


class BaseLight(NamedTuple):
    """The light on a figure, and whether all sixteen squares of its base are lit."""

    level: int
    is_wholly_lit: bool


class Surroundings:
    """The light and the steady noises of a plan under the conditions that a game has brought about.

    `plan` and `conditions` give the same answers in the overlays.
    """

    def __init__(self, lines: SenseLines, conditions: Conditions) -> None:
        self.lines, self.plan, self.conditions = lines, lines.plan, conditions
        self._steady_noises = noise_makers(self.plan, conditions).steady
        self._light = cache(self._light_of_level)
        self.light_on = lru_cache(_ANSWERS_KEPT)(self._light_on)
        self.steady_ambient = lru_cache(_ANSWERS_KEPT)(self._steady_ambient)

    def _light_of_level(self, level: int) -> SpotLight:
        return SpotLight(self.plan, level, self.conditions, self.lines.sight(level).walls)

    def light_at(self, spot: Spot) -> int:
        """The light level at a spot."""
        return self._light(spot.level).at_point(spot.at)

    def brightest_light_on(self, spot: Spot) -> str:
        """The id of the light or the moonlit window that gives most light to a figure at a spot, or ""."""
        return self._light(spot.level).brightest_on(spot.at)

    def _light_on(self, spot: Spot) -> BaseLight:
        """The light on a figure that stands at a spot."""
        squares = self._light(spot.level).on_squares(spot.at)
        return (
            BaseLight(int(light_from_squares(squares)), bool(squares.all())) if squares.any() else BaseLight(0, False)
        )

    def _steady_ambient(self, listener: Spot) -> int:
        """The level of the loudest clock or generator at a spot."""
        near = (each for each in self._steady_noises if least_walk_length(each.spot, listener) <= each.value + 1)
        return max((each.value - self.lines.fading(each.value, each.spot, listener) for each in near), default=0)
