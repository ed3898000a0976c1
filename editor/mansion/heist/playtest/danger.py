"""How likely the playtest's thief thinks he is to be noticed. He reckons by the rules, with guesses for the dice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mansion.fields.patches import Levels, inches_of_fading
from mansion.game.noticing import chances_by_level
from mansion.geometry.plane import Floats, Ints, Mask, Points, heading
from mansion.heist.playtest.known_map import SIGHT_RANGE, KnownMap
from mansion.heist.playtest.sightings import Sighting
from mansion.model.people import notice_modifier
from mansion.model.rules import RULEBOOK

_GUARD_DICE, _CIVILIAN_DICE, _MARKER_DICE = 3, 1, 2
"""His guesses at the dice with which a guard, a civilian and an unknown marker roll to notice him."""
_ALARMED_WORRY = 0.12
"""How much it matters to be noticed by one who is already alarmed, where a calm guard counts 1."""
_PASSING_WORRY = 0.25
"""What is left of the danger from one who walks or turns, since he can wait for it to pass."""
_CIVILIAN_WORRY = 0.5
"""How much it matters to be noticed by a civilian, who must first fetch a guard, where a guard counts 1."""
_UNKNOWN_VIEW = 0.3
"""The chance that he is in the view of an unknown marker, whose facing he cannot tell."""
_TURNING_VIEW = 0.15
"""The chance that somebody who walks, and faces away, will have turned round."""
_PATROL_VIEW = 0.1
"""The chance that he is in view in a phase, in a room through which he knows a guard to walk."""
_VIEW_MARGIN = 8
"""The degrees that he keeps clear on each side of a field of view."""
_WALL_INCHES = 2.5
"""What he adds to the way of a sound into another room."""
_EARSHOT = 4
"""The inches within which anybody hears footsteps at Speed 1, even on metal."""
_STRIDE = RULEBOOK.stride(2)
"""The inches that he takes anybody to walk in a phase."""


class Danger(NamedTuple):
    """What one sighting means for some points, each of which the thief is at for a phase. Arrays share their shape."""

    sighting: Sighting
    in_view: Floats
    """The chance that the point is in the figure's view."""
    heard: Floats

    def chance(self, light: Levels) -> Floats:
        """The chance of being noticed at each point in that light, weighted by how much it would matter."""
        seen = self.in_view * _chances(self.sighting).take(light, mode="clip")
        chance: Floats = _worry(self.sighting) * (seen + self.heard - seen * self.heard)
        return chance


def _worry(sighting: Sighting) -> float:
    """How much it matters to be noticed by him. One who is already after the thief learns little by it."""
    if sighting.status in ("pursuit", "panicked"):
        return _ALARMED_WORRY
    return 1 if sighting.is_guard else _CIVILIAN_WORRY if sighting.id else (1 + _CIVILIAN_WORRY) / 2


def _chances(sighting: Sighting) -> Floats:
    """His chance to notice, by the level of the light or the sound."""
    if sighting.status == "distracted":
        return chances_by_level(0, 1).clip(max=0.5)
    dice = _GUARD_DICE if sighting.is_guard else _CIVILIAN_DICE if sighting.id else _MARKER_DICE
    return chances_by_level(notice_modifier(sighting.status), dice)


def expected_eyes(house: KnownMap, sighting: Sighting, phases: int) -> Points:
    """Shape (phases,): where he expects somebody in each coming phase. A walker goes straight on while he can."""
    at, level = sighting.spot
    if not sighting.is_moving or sighting.facing is None or not house.is_known[house.cell_at(sighting.spot)]:
        return np.full(phases, at)
    ahead = at + heading(sighting.facing) * _STRIDE * np.arange(1, phases + 1)
    steps = int(np.cumprod(house.can_see(level, at, ahead)).sum())
    return np.append(ahead[:steps], np.full(phases - steps, ahead[steps - 1] if steps else at))


def danger_at(
    house: KnownMap, sighting: Sighting, eyes: Points, at: Points, cells: Ints, speeds: Ints, clear: Mask | None = None
) -> Danger:
    """The danger at some points, in those cells, for a thief who moves at those Speeds.

    `eyes` and `speeds` broadcast to the shape of the points. `clear` says which are on a clear line, if that is known.
    """
    offsets, level = at - eyes, sighting.spot.level
    away, is_here = np.abs(offsets), house.levels[cells] == level
    if sighting.facing is None:
        in_view = np.full(at.shape, _UNKNOWN_VIEW)
    else:
        behind = _TURNING_VIEW if sighting.is_moving or sighting.is_hunting else 0.0
        in_view = np.where(sighting.faces(sighting.spot.at + offsets, _VIEW_MARGIN), 1.0, behind)
    in_view *= is_here & (_chances(sighting).take(house.light[cells], mode="clip") > 0)
    is_apart = house.room_numbers[cells] != house.room_numbers[house.cell_at(sighting.spot)]
    if clear is not None:
        in_view *= clear
    elif (doubtful := in_view > 0).any():
        in_view[doubtful] *= house.can_see(level, np.broadcast_to(eyes, at.shape)[doubtful], at[doubtful])
    sound = speeds * house.floor[cells] - inches_of_fading(away + _WALL_INCHES * is_apart).astype(int)
    can_hear = is_here & (sound > 0) & (sighting.status != "distracted")
    return Danger(sighting, in_view, _chances(sighting).take(sound, mode="clip") * can_hear)


class DangerField:
    """The danger in every cell near the people that he knows of, if they stay as they are and he goes at Speed 1."""

    def __init__(
        self, house: KnownMap, sightings: Sequence[Sighting], patrols: Ints, earlier: "DangerField | None"
    ) -> None:
        """`patrols` are cells that guards walk through. He keeps what still holds of the `earlier` field."""
        self._house: KnownMap
        self._parts: dict[Sighting, tuple[Ints, Danger]]
        kept = earlier._parts if earlier and earlier._house is house else {}
        self._house = house
        sightings = [each._replace(phase=0) for each in sightings]
        self._parts = {each: kept.get(each) or self._part(each) for each in sightings}
        rooms = np.intersect1d(house.room_numbers[patrols], house.numbers_of(house.cells_of))
        if len(cells := np.flatnonzero(np.isin(house.room_numbers, rooms))):
            patrol = Sighting(house.spot(cells[0]), -1, False, is_guard=True)
            self._parts[patrol] = cells, Danger(patrol, np.full(len(cells), _PATROL_VIEW), np.zeros(len(cells)))

    def _part(self, sighting: Sighting) -> tuple[Ints, Danger]:
        house, spot = self._house, sighting.spot
        if sighting.is_moving or sighting.is_hunting:
            # One who will soon be elsewhere is taken to see just his own room.
            cells = house.cells_near(spot, SIGHT_RANGE / 2)
            seen = house.sharing_room_with(spot, cells)
        else:
            seen = house.cells_in_sight(spot)
            cells = np.union1d(seen, house.cells_near(spot, _EARSHOT))
        return cells, danger_at(
            house, sighting, np.array(spot.at), house.at[cells], cells, np.array(1), np.isin(cells, seen, kind="table")
        )

    def by_sighting(self, light: Levels) -> list[tuple[Sighting, Ints, Floats]]:
        """Each sighting, its cells and the chance of being noticed in them. He can wait for one who walks or turns."""
        return [
            (who, cells, danger.chance(light[cells]) * (_PASSING_WORRY if who.is_moving or who.is_turning else 1))
            for who, (cells, danger) in self._parts.items()
        ]

    def total(self, light: Levels) -> Floats:
        """Shape (cells,): the chances of being noticed in a phase, summed over all the sightings."""
        total = np.zeros(len(light))
        for _, cells, chances in self.by_sighting(light):
            total[cells] += chances
        return total
