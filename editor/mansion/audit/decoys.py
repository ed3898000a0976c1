"""Advice for when a thief could tell the treasure's room from the decoys, by his briefing alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from mansion.audit.finding import Finding, Fix, advice
from mansion.edit.decoys import choose_decoys
from mansion.geometry.plane import Floats, as_shapes, from_xy, points
from mansion.geometry.segments import as_lines, segments
from mansion.model.items import Room
from mansion.plan.decoys import DECOYS, chosen_decoys, doubt, is_bedroom, suspected_rooms, treasure_room
from mansion.plan.plan import Plan
from mansion.words import listed

_CHANCE = 1 / (DECOYS + 1)
_FAR = 1e6
"""The inches to a guard from a room whose level has none."""


class Guess(NamedTuple):
    """A way in which a thief might pick one of the rooms that may hold the treasure."""

    tell: str
    """What is said of the room that he picks."""
    ranks: Callable[[Plan, int], Sequence[float] | Floats]
    """A number for each room of a level. He picks the least."""


def _openings(plan: Plan, level: int, *, windows: bool, outside: bool) -> list[float]:
    """How many windows, or else doors and arches, each room has. If `outside`, only those seen from there count."""
    counts = dict.fromkeys((room.id for room in plan.rooms(level)), 0.0)
    for gap in plan.storey(level).gaps.values():
        if (gap.opening.kind == "window") == windows and (gap.wall.is_outside or not outside):
            for room in gap.wall.rooms:
                counts[room.id] += 1
    return [*counts.values()]


def _inches_to_a_guard(plan: Plan, level: int, *, routes: bool) -> Floats:
    """The whole inches from each room to the nearest guard's marker on a thief's map or, if `routes`, to his line."""
    markers, steps = [], list[tuple[complex, complex]]()
    for lap in map(plan.lap, plan.mansion.guards):
        walks = (run for leg in lap.legs or [[lap.start.spot]] for run in groupby(leg, lambda spot: spot.level))
        runs = [[spot.at for spot in spots] for on, spots in walks if on == level]
        markers += [run[0] for run in runs[:1]]
        steps += [step for run in runs if routes for step in pairwise(run)]
    tree = shapely.STRtree([*as_shapes(points(markers)), *as_lines(segments(steps))])
    (rooms, _), inches = tree.query_nearest(plan.layout(level).shapes, return_distance=True, all_matches=False)
    found = np.full(len(plan.rooms(level)), _FAR)
    found[rooms] = np.ceil(inches.round(2))
    return found


def _darkness(plan: Plan, level: int) -> Floats:
    """The value of each room's brightest light, negated."""
    lights, found = plan.lights(level), np.zeros(len(plan.rooms(level)) + 1)
    values = [-plan.rules.whole(f"lights.{light.kind}.value") for light in lights]
    # Lights outside the rooms fall in the last place.
    np.minimum.at(found, plan.layout(level).room_indices(from_xy([light.at for light in lights])), values)
    return found[:-1]


def _of_another_sort(plan: Plan, level: int) -> list[float]:
    """Whether each room is a bedroom while the treasure's room is not, or the other way round."""
    true_room = treasure_room(plan)
    in_bedroom = bool(true_room and is_bedroom(true_room))
    # With so few bedrooms, the lot names one of them wherever the treasure is.
    says_nothing = in_bedroom and sum(map(is_bedroom, plan.mansion.rooms)) <= DECOYS
    return [is_bedroom(room) != in_bedroom and not says_nothing for room in plan.rooms(level)]


GUESSES = (
    Guess("has the fewest windows", partial(_openings, windows=True, outside=True)),
    Guess("has the fewest outside doors", partial(_openings, windows=False, outside=True)),
    Guess("is nearest to a guard", partial(_inches_to_a_guard, routes=False)),
    Guess("is nearest to a patrol", partial(_inches_to_a_guard, routes=True)),
    Guess("is farthest from the ground floor", lambda plan, level: [-abs(level)] * len(plan.rooms(level))),
    Guess("is the only likely place", lambda plan, level: [doubt(plan, room) // 2 for room in plan.rooms(level)]),
    Guess("is the odd one out as to bedrooms", _of_another_sort),
    Guess("has the fewest ways in", partial(_openings, windows=False, outside=False)),
    Guess("has the brightest light", _darkness),
)


class Guessing:
    """How each of the `GUESSES` would fare, whichever rooms were the decoys."""

    def __init__(self, plan: Plan, true_room: Room) -> None:
        self._plan = plan
        levels = [level for level in plan.levels if plan.rooms(level)]
        rooms = [room for level in levels for room in plan.rooms(level)]
        ranks = np.array([[rank for level in levels for rank in guess.ranks(plan, level)] for guess in GUESSES]).T
        signs = np.sign(ranks - ranks[rooms.index(true_room)])
        self._signs = {room.id: row for room, row in zip(rooms, signs, strict=True)}
        """For each room and guess: -1 if the room is picked before the true one, 0 if they tie, and 1 if after."""
        self._others = [room for room in rooms if room != true_room]

    def hits(self, decoys: Sequence[Room]) -> Floats:
        """The chance that each guess picks the true room. A thief breaks a tie by lot."""
        return _hits(*(self._signs[room.id] for room in decoys))

    def tells(self, decoys: Sequence[Room]) -> list[str]:
        """The ways in which the true room stands out from both decoys."""
        return [guess.tell for guess, hit in zip(GUESSES, self.hits(decoys), strict=True) if hit == 1]

    def best_decoys(self) -> list[Room]:
        """The two believable rooms beside which the true one stands out least."""
        doubts = {room.id: doubt(self._plan, room) for room in self._others}
        alike: dict[bytes, list[Room]] = {}
        for room in sorted(self._others, key=lambda room: doubts[room.id]):
            alike.setdefault(self._signs[room.id].tobytes(), []).append(room)
        rooms = [room for group in alike.values() for room in group[:DECOYS]]
        first, second = np.triu_indices(len(rooms), 1)
        signs, own = np.array([self._signs[room.id] for room in rooms]), np.array([doubts[room.id] for room in rooms])
        hits = _hits(signs[first], signs[second])
        gain = (hits - _CHANCE).clip(0).sum(axis=1)
        # A decoy with stairs or a generator in it fools nobody, so it is taken only where there is no other.
        hopeless = (own[first] == 4) * 1 + (own[second] == 4)
        best = np.lexsort((gain + 0.1 * (own[first] + own[second]), (hits == 1).sum(axis=1), hopeless))[0]
        return [rooms[first[best]], rooms[second[best]]]


def _hits(*signs: Floats) -> Floats:
    stacked = np.array(signs)
    return np.where((stacked < 0).any(axis=0), 0, 1 / (1 + (stacked == 0).sum(axis=0)))


def findings(plan: Plan) -> Iterator[Finding]:
    """Advice on decoys that are not used, and on a treasure's room that stands out from its decoys."""
    chosen, true_room = chosen_decoys(plan), treasure_room(plan)
    for room in plan.mansion.rooms:
        if room.decoy and room not in chosen:
            reason = "it is the treasure’s own room" if room == true_room else f"only {DECOYS} are named"
            fix = Fix("Untick it", partial(choose_decoys, plan.mansion, {each.id for each in chosen}))
            yield advice("decoy-unused", f"{plan.name_of(room)} is ticked as a decoy, but {reason}.", [room], fix)
    if not (true_room and plan.treasures) or len(plan.mansion.rooms) <= DECOYS + 1:
        return
    guessing, decoys = Guessing(plan, true_room), [room for room in suspected_rooms(plan) if room != true_room]
    if not (tells := guessing.tells(decoys)):
        return
    names = listed(map(plan.name_of, decoys))
    fault = f"A thief can tell {plan.name_of(true_room)} from its decoys, {names}: it {listed(tells)}"
    if len(guessing.tells(better := guessing.best_decoys())) < len(tells):
        fix = Fix("Make them the decoys", partial(choose_decoys, plan.mansion, {room.id for room in better}))
        message = f"{fault}. {listed(map(plan.name_of, better))} would hide it better."
        yield advice("decoys-ill-chosen", message, [true_room, *decoys], fix)
    else:
        yield advice(
            "treasure-room-obvious", f"{fault}. Change it, or a decoy, so that they are alike.", [true_room, *decoys]
        )
