"""Whom the playtest's thief has seen or heard, and what he makes of them."""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np

from mansion.game.knowledge import Knowledge
from mansion.game.surroundings import least_walk_length
from mansion.geometry.plane import Ints, bearing, dot, heading
from mansion.heist.playtest.known_map import KnownMap
from mansion.model.people import Status, field_of_view
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.walking import Spot

_LONGEST_STRIDE = 1.3
"""The most inches that a marker can have moved in a phase, and be taken for the same one."""
_COMING_INCHES, _COMING_RADIANS = 8, 0.4
"""How near a marker must be, and how straight it must walk at him, for him to think that it is coming for him."""
_PHASES_TO_SEEM_ALERT = 3


class Sighting(NamedTuple):
    """Somebody as the thief last saw or heard him."""

    spot: Spot
    phase: int
    is_moving: bool
    id: str = ""
    """The figure's id, or "" for an unknown marker, of which he knows nothing more."""
    facing: float | None = None
    is_guard: bool = False
    status: Status = "interested"
    phases_coming: int = 0
    """For how many phases running an unknown marker has come straight at him."""
    is_turning: bool = False
    """Whether he has been seen to turn where he stands, so that his view will move on."""

    @property
    def is_hunting(self) -> bool:
        """Whether he is a guard who is looking for a thief."""
        return self.status in ("alert", "pursuit")

    def faces(self, at: Any, margin: float = 0) -> Any:
        """Whether a point, or each of an array, is in the angle of his view, widened by some degrees a side."""
        edge = math.cos(math.radians(field_of_view(self.status) / 2 + margin))
        return dot(at - self.spot.at, heading(self.facing or 0)) >= abs(at - self.spot.at) * edge


def _followed(spot: Spot, phase: int, earlier: list[Sighting], thief: Spot) -> Sighting:
    """An unknown marker, taken to be the nearest of the last phase. One that keeps coming at him is a guard."""
    last = min(earlier, key=lambda each: least_walk_length(each.spot, spot), default=None)
    if not last or least_walk_length(last.spot, spot) > _LONGEST_STRIDE:
        return Sighting(spot, phase, is_moving=True)
    if last.spot == spot:
        return Sighting(spot, phase, is_moving=False)
    step, to_thief = spot.at - last.spot.at, thief.at - last.spot.at
    is_near = spot.level == thief.level and abs(to_thief) < _COMING_INCHES
    is_coming = is_near and abs(cmath.phase(step * to_thief.conjugate())) < _COMING_RADIANS
    coming = last.phases_coming + 1 if is_coming else 0
    status: Status = "alert" if coming >= _PHASES_TO_SEEM_ALERT else "interested"
    return Sighting(spot, phase, True, "", bearing(step), status == "alert", status, coming)


class Sightings:
    """The thief's memory of people. It keeps one who stood still, but soon loses one who walked or hunted."""

    def __init__(self) -> None:
        self._figures: dict[str, Sighting] = {}
        self._markers: list[Sighting] = []
        self.has_met_anybody = False
        self._patrol_spots: dict[Spot, None] = {}
        self.last_alarm: int | None = None
        """The last phase in which he saw a guard hunting or a civilian in a panic."""

    def observe(self, knowledge: Knowledge) -> None:
        """Take in one phase."""
        phase, stood = knowledge.phase, {each.spot for each in self._markers}
        for figure in knowledge.figures:
            last, spot = self._figures.pop(figure.id, None), figure.pose.spot
            if not figure.is_down:
                is_moving = last.spot != spot if last else spot not in stood
                seen = Sighting(spot, phase, is_moving, figure.id, figure.pose.facing, figure.is_guard, figure.status)
                is_turning = bool(last and not is_moving and (last.is_turning or last.facing != seen.facing))
                self._figures[figure.id] = seen._replace(is_turning=is_turning)
                if figure.status in ("alert", "pursuit", "panicked"):
                    self.last_alarm = phase
                elif figure.is_guard and is_moving:
                    self._patrol_spots[spot] = None
        shown = {*knowledge.unknown_markers, *(figure.pose.spot for figure in knowledge.figures)}
        remembered = [each for each in self._markers if not each.is_moving and each.spot not in shown]
        earlier = [each for each in self._markers if each.phase == phase - 1]
        me = knowledge.thieves[0].pose.spot
        self._markers = remembered + [_followed(spot, phase, earlier, me) for spot in knowledge.unknown_markers]
        self.has_met_anybody |= bool(shown)

    def present(self, knowledge: Knowledge, house: KnownMap) -> list[Sighting]:
        """Those whom he reckons with now. He forgets one who has gone from a room that is still on the table."""
        laid, explored = house.numbers_of(knowledge.laid), house.numbers_of(knowledge.explored)

        def holds(sighting: Sighting) -> bool:
            age = knowledge.phase - sighting.phase
            if sighting.is_moving or sighting.is_hunting:
                return age <= PHASES_PER_TURN * (1 if sighting.is_hunting else 0.5)
            cell = house.cell_at(sighting.spot)
            return not age or bool(house.is_known[cell] and house.room_numbers[cell] not in laid)

        self._figures = {id: each for id, each in self._figures.items() if holds(each)}
        self._markers = [*filter(holds, self._markers)]
        unseen_posts = [spot for spot in house.guard_posts if house.room_numbers[house.cell_at(spot)] not in explored]
        posts = [Sighting(spot, knowledge.phase, False, is_guard=True) for spot in unseen_posts]
        return [*self._figures.values(), *self._markers, *posts]

    def patrols(self, house: KnownMap) -> Ints:
        """The cells that he has seen a calm guard walk through, or been told that one does."""
        return np.append(house.patrolled, np.fromiter(map(house.cell_at, self._patrol_spots), np.intp))
