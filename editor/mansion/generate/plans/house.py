"""Plans a whole house: its rooms, floors, doors, windows, stairs and treasure."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from mansion.edit.items import replace_items
from mansion.errors import MansionError
from mansion.generate.plans import large_houses, small_houses
from mansion.generate.plans.adjacency import Adjacency
from mansion.generate.plans.assigning import assign_purposes
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.naming import house_name, name_rooms
from mansion.generate.plans.openings import add_openings
from mansion.generate.plans.purposes import PURPOSES
from mansion.generate.plans.shell import Form, build_shell
from mansion.generate.plans.treasure import place_treasure
from mansion.model.kinds import RoomKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.words import counted, spaced

MOST_ROOMS = 200
MOST_LEVELS = 6

_FORMS: tuple[tuple[Form, float, float], ...] = (
    (small_houses.cottage, 0, 4.5),
    (small_houses.hall_house, 3, 9),
    (large_houses.block, 6, 17),
    (large_houses.pavilions, 8, 22),
    (large_houses.l_house, 9, 30),
    (large_houses.u_house, 11, 50),
    (large_houses.h_house, 13, 64),
    (large_houses.courtyard_house, 11, 34),
    (large_houses.palace, 34, MOST_ROOMS),
)
"""Each form of house, with the least and the most rooms to a level that it suits."""
_CANDIDATES = 6
"""How many plans are made, of which the best is kept."""
_TRIES = 40
"""How often a form is tried, before the next one is."""
_UNASKED = ("master_bedroom", "toilet", "foyer", "stairway", "corridor")
"""The kinds of room that a house gets as it needs them."""


def least_rooms(levels: int, needs: Sequence[RoomKind] = ()) -> int:
    """The fewest rooms that a house with those levels and needs can be planned with."""
    # A foyer and a master bedroom, and on each level a toilet and, if there are several, a stairway.
    rooms = 2 + (2 * levels if levels > 1 else 1) + len(_asked(needs))
    return rooms if rooms <= 7 * levels else rooms + max(levels, math.ceil(rooms / 6))


def plan_house(
    rooms: int, levels: int = 1, needs: Sequence[RoomKind] = (), seed: int = 0, lavishness: float = 0.5
) -> Mansion:
    """An unfurnished house with exactly that many rooms and levels, a cellar included. A seed repeats its house.

    `needs` holds a kind for each room that it must have. It gets a foyer, a master bedroom, toilets, stairs and
    corridors unasked and, as far as rooms are left, a kitchen, a vault or trophy room, and more bedrooms.
    `lavishness`, from 0 to 1, changes only the floors. A request that cannot be met raises `MansionError`.
    """
    _check(rooms, levels, needs)
    random = Random(f"{seed}:{rooms}:{levels}:house")
    has_cellar = random.random() < (0 if levels == 1 else 0.15 * (rooms >= 14) if levels == 2 else 0.6)
    storeys = range(-has_cellar, levels - has_cellar)
    asked = ["master_bedroom", *_asked(needs)]
    wishes = _wishes(rooms, asked, has_cellar, random)
    for form in _forms(rooms / levels, levels, random):
        if found := [*islice(_candidates(form, rooms, storeys, asked, wishes, random), _CANDIDATES)]:
            return _finished(min(found, key=lambda each: each[0])[1], lavishness, random)
    raise MansionError(f"no house of {rooms} rooms on {counted(levels, 'level')} holds all that; try {rooms + levels}")


def _asked(needs: Sequence[RoomKind]) -> list[str]:
    return ["parlour" if kind == "hallway" else kind for kind in needs if kind not in _UNASKED]


def _check(rooms: int, levels: int, needs: Sequence[RoomKind]) -> None:
    if not 1 <= levels <= MOST_LEVELS:
        raise MansionError(f"a house can be planned with 1 to {MOST_LEVELS} levels, not {levels}")
    if rooms > MOST_ROOMS:
        raise MansionError(f"a house can be planned with at most {MOST_ROOMS} rooms, not {rooms}")
    for kind, count in Counter(_asked(needs)).items():
        if kind not in PURPOSES:
            raise MansionError(f'there is no kind of room called "{kind}"')
        if kind in ("vault", "trophy_room") and count > 1:
            raise MansionError(f"a house may have only one {spaced(kind)}")
    if rooms < (least := least_rooms(levels, needs)):
        what = "a stairway and a toilet on each level" if levels > 1 else "a toilet"
        more = f", {counted(len(_asked(needs)), 'other room')}" if _asked(needs) else ""
        fewer = max((each for each in range(1, levels) if least_rooms(each, needs) <= rooms), default=0)
        remedy = f"; {counted(rooms, 'room')} would do for {counted(fewer, 'level')}" if fewer else ""
        raise MansionError(
            f"a house of {counted(levels, 'level')} needs at least {least} rooms, "
            f"to have a foyer, a master bedroom{more} and {what}{remedy}"
        )


def _wishes(rooms: int, asked: Sequence[str], has_cellar: bool, random: Random) -> list[str]:
    """The purposes that a house should have if there are rooms to spare, the most wanted first."""
    treasure = "vault" if random.random() < (0.7 if has_cellar else 0.35) else "trophy_room"
    has_treasure_room = "vault" in asked or "trophy_room" in asked
    wishes = ["kitchen", "drawing room", *([] if has_treasure_room or rooms < 8 else [treasure]), "bedroom"]
    wishes += ["dining room", "guest_room", "bathroom", "library", "bedroom", *(["ballroom"] if rooms > 30 else [])]
    return [*(Counter(wishes) - Counter(asked)).elements()]


def _forms(rooms_a_level: float, levels: int, random: Random) -> list[Form]:
    """The forms in the order to try them: by lot among those that suit the size, and then the nearest others."""
    able = [row for row in _FORMS if levels > 1 or row[0] is not small_houses.cottage]
    able.sort(key=lambda row: (max(0, row[1] - rooms_a_level, rooms_a_level - row[2]), random.random()))
    return [form for form, _, _ in able]


def _candidates(
    form: Form, rooms: int, levels: range, needs: Sequence[str], wishes: Sequence[str], random: Random
) -> Iterator[tuple[float, Mansion]]:
    """Houses of one form whose rooms have their uses, each after its score. The lowest is the best."""
    for _ in range(_TRIES):
        if not (shell := build_shell(form, rooms, levels, random)):
            continue
        graph = Adjacency(Plan(shell.mansion))
        if len(graph.ways_from(graph.entrance)) == rooms:
            free = [room.id for room in shell.mansion.rooms if room.kind == "hallway"]
            assignment = assign_purposes(graph, free, needs, wishes, random)
            if not assignment.unmet:
                yield shell.cost + assignment.misfit, replace_items(shell.mansion, *assignment.rooms)


def _finished(mansion: Mansion, lavishness: float, random: Random) -> Mansion:
    """A house with its names, floors, openings and treasure."""
    ids = {room.id for room in mansion.rooms}
    mansion = replace(name_rooms(mansion, ids, random), name=house_name(len(ids), random))
    return place_treasure(add_openings(lay_floors(mansion, lavishness), ids, random))
