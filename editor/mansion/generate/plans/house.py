"""Plans a whole house: its rooms, floors, doors, windows, stairs and treasure."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

from mansion.edit.items import replace_items
from mansion.errors import MansionError
from mansion.generate.plans import bungalows, cottages, courtyard_houses, large_houses, small_houses
from mansion.generate.plans.adjacency import Adjacency
from mansion.generate.plans.assigning import assign_purposes
from mansion.generate.plans.doors import has_space_for_loop
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.naming import house_name, name_rooms
from mansion.generate.plans.openings import add_openings
from mansion.generate.plans.purposes import PURPOSES
from mansion.generate.plans.shell import Form, shells
from mansion.generate.plans.treasure import place_treasure
from mansion.model.kinds import RoomKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.words import counted, spaced

MOST_ROOMS = 200
MOST_LEVELS = 6


class _Choice(NamedTuple):
    """A form of house, the least and the most rooms to a level that it suits, and how often it is drawn."""

    form: Form
    least: float
    most: float
    weight: float = 1


_BUNGALOWS = (
    _Choice(bungalows.long_bungalow, 0, 7),
    _Choice(bungalows.forecourt_bungalow, 0, 8),
    _Choice(bungalows.tower_bungalow, 0, 7),
    _Choice(bungalows.deep_bungalow, 0, 7),
    _Choice(bungalows.angled_bungalow, 0, 7),
)
_COTTAGES = (
    _Choice(cottages.square_cottage, 0, 4.5),
    _Choice(cottages.long_cottage, 0, 5),
    _Choice(cottages.cross_cottage, 0, 5),
    _Choice(cottages.tower_cottage, 0, 5),
    _Choice(cottages.town_house, 0, 5),
)
_ANY_HEIGHT = (
    _Choice(small_houses.hall_house, 3, 9),
    _Choice(small_houses.villa, 7, 10.5, 1.2),
    _Choice(small_houses.gallery_house, 6, 11, 0.8),
    _Choice(small_houses.gabled_house, 6, 12, 0.6),
    _Choice(large_houses.block, 7, 16, 1.3),
    _Choice(large_houses.pavilions, 8, 18),
    _Choice(large_houses.l_house, 8, 26, 0.6),
    _Choice(large_houses.u_house, 10, 50),
    _Choice(large_houses.h_house, 13, 64),
    _Choice(courtyard_houses.cloister_house, 11, 26),
    _Choice(courtyard_houses.palace, 30, MOST_ROOMS),
)
_STYLES = 3
"""How many styles of one form are tried, before another form is drawn."""
_GOOD_SCORE = 0.75
"""The cost of a room, on average, below which a plan is good enough. It eases with size, and as tries go by."""
_TRIES = 300
"""How many styles are tried, at most."""
_TRIES_WITH_CELLAR = 9
"""How many poor plans it takes for a house to try doing without its cellar."""
_LEAST_WITH_LOOP = 12
"""The rooms from which a house must have a way round indoors."""
_FAULT = 10
"""What is added to the score of a plan that lacks that, so that it is taken only if no other is found."""
_UNASKED = ("master_bedroom", "toilet", "foyer", "stairway", "corridor")
"""The kinds of room that a house gets as it needs them."""


def least_rooms(levels: int, needs: Sequence[RoomKind] = ()) -> int:
    """The fewest rooms that a house with those levels and needs can be planned with."""
    # A foyer and a master bedroom, and on each level a toilet and, if there are several, a stairway.
    rooms = 2 + (2 * levels if levels > 1 else 1) + len(_asked(needs))
    return rooms if rooms <= 6 * levels else rooms + max(levels, math.ceil(rooms / 4.5))


def plan_house(
    rooms: int, levels: int = 1, needs: Sequence[RoomKind] = (), seed: int = 0, lavishness: float = 0.5
) -> Mansion:
    """An unfurnished house with exactly that many rooms and levels, a cellar included. A seed repeats its house.

    `needs` holds a kind for each room that it must have. It gets a foyer, a master bedroom, toilets, stairs and
    corridors unasked and, as far as rooms are left, a kitchen, a vault or trophy room, and more bedrooms.
    If none is left for a kitchen, that takes the foyer's place.
    `lavishness`, from 0 to 1, changes only the floors. A request that cannot be met raises `MansionError`.
    """
    _check(rooms, levels, needs)
    random = Random(f"{seed}:{rooms}:{levels}:house")
    has_cellar = random.random() < (0 if levels == 1 else 0.15 * (14 <= rooms <= 40) if levels == 2 else 0.6)
    has_cellar &= rooms >= least_rooms(levels, needs) + 2  # or else someone would sleep in it
    asked = ["master_bedroom", *_asked(needs)]
    wishes = _wishes(rooms, asked, has_cellar, random)
    best: tuple[float, Mansion] | None = None
    tries = 0
    for form in islice(_forms(rooms / levels, levels, random), _TRIES):
        cellars = has_cellar and tries < _TRIES_WITH_CELLAR
        storeys = range(-cellars, levels - cellars)
        found = [*_candidates(form, rooms, storeys, asked, wishes, random), *([best] if best else [])]
        best = min(found, key=lambda each: each[0], default=None)
        tries += best is not None
        # Taking the first style that is good enough keeps houses varied, where the very best would all be alike.
        if best and best[0] < _GOOD_SCORE + rooms / 500 + (tries / 5) ** 3 / 10:
            break
    if not best:
        raise MansionError(
            f"no house of {rooms} rooms on {counted(levels, 'level')} holds all that; try {rooms + levels}"
        )
    return _finished(best[1], lavishness, random)


def _asked(needs: Sequence[RoomKind]) -> list[str]:
    return ["parlour" if kind == "hallway" else kind for kind in needs if kind not in _UNASKED]


def _check(rooms: int, levels: int, needs: Sequence[RoomKind]) -> None:
    if not 1 <= levels <= MOST_LEVELS:
        raise MansionError(f"a house can be planned with 1 to {MOST_LEVELS} levels, not {levels}")
    if rooms > MOST_ROOMS:
        raise MansionError(f"a house can be planned with at most {MOST_ROOMS} rooms, not {rooms}")
    for kind, times in Counter(_asked(needs)).items():
        if kind not in PURPOSES:
            raise MansionError(f'there is no kind of room called "{kind}"')
        if kind in ("vault", "trophy_room") and times > 1:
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


def _forms(rooms_a_level: float, levels: int, random: Random) -> Iterator[Form]:
    """Forms without end, drawn by lot: first from those that suit the size, and then from those that nearly do."""
    able = (*(_COTTAGES if levels > 1 else _BUNGALOWS), *_ANY_HEIGHT)
    for draw in count():
        slack = 1 + max(0, draw - 4) / 15
        suited = [each for each in able if each.least / slack <= rooms_a_level <= each.most * slack]
        yield from [random.choices(suited, [each.weight for each in suited])[0].form] * _STYLES


def _candidates(
    form: Form, rooms: int, levels: range, needs: Sequence[str], wishes: Sequence[str], random: Random
) -> Iterator[tuple[float, Mansion]]:
    """Houses of one form and style whose rooms have their uses, each after its score. The lowest is the best."""
    for shell in shells(form, rooms, levels, random):
        graph = Adjacency(Plan(shell.mansion))
        if len(graph.ways_from(graph.entrance)) == rooms:
            free = [room.id for room in shell.mansion.rooms if room.kind == "hallway"]
            assignment = assign_purposes(graph, free, needs, wishes, random)
            if not assignment.unmet:
                lacks_loop = rooms >= _LEAST_WITH_LOOP and not has_space_for_loop(graph, assignment.rooms)
                score = (shell.cost + assignment.misfit) / rooms + _FAULT * lacks_loop
                yield score, replace_items(shell.mansion, *assignment.rooms)


def _finished(mansion: Mansion, lavishness: float, random: Random) -> Mansion:
    """A house with its names, floors, openings and treasure."""
    ids = {room.id for room in mansion.rooms}
    mansion = replace(name_rooms(mansion, ids, random), name=house_name(len(ids), random))
    return place_treasure(lay_floors(_with_kitchen(add_openings(mansion, ids, random)), lavishness))


def _with_kitchen(mansion: Mansion) -> Mansion:
    """The house with its foyer made into a kitchen, if it had no other room for one."""
    if any(room.kind == "kitchen" for room in mansion.rooms):
        return mansion
    foyer = next(room for room in mansion.rooms if room.kind == "foyer")
    return replace_items(mansion, replace(foyer, kind="kitchen", name=""))
