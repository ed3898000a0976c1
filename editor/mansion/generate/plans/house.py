"""Plans a whole house: its rooms, floors, doors, windows, stairs and treasure."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from mansion.edit.items import replace_items
from mansion.errors import MansionError
from mansion.generate.plans.adjacency import Adjacency
from mansion.generate.plans.assigning import assign_purposes
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.forms import forms_to_try
from mansion.generate.plans.loops import has_space_for_loop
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
    has_cellar = random.random() < _chance_of_cellar(rooms, levels)
    has_cellar &= rooms >= least_rooms(levels, needs) + 2  # or else someone would sleep in it
    asked = ["master_bedroom", *_asked(needs)]
    wishes = _wishes(rooms, asked, has_cellar, random)
    best: tuple[float, Mansion] | None = None
    tries = 0
    for form in islice(forms_to_try(rooms / levels, levels, random), _TRIES):
        cellars = has_cellar and tries < _TRIES_WITH_CELLAR
        storeys = range(-cellars, levels - cellars)
        found = [*_candidates(form, rooms, storeys, asked, wishes, random), *([best] if best else [])]
        best = min(found, key=lambda each: each[0], default=None)
        tries += best is not None
        # Taking the first style that is good enough keeps houses varied, where the very best would all be alike.
        if best and best[0] < _good_enough(rooms, tries):
            break
    if not best:
        raise MansionError(
            f"no house of {rooms} rooms on {counted(levels, 'level')} holds all that; try {rooms + levels}"
        )
    return _finished(best[1], lavishness, random)


def _chance_of_cellar(rooms: int, levels: int) -> float:
    """How often one of a house's levels is a cellar."""
    if levels > 2:
        return 0.6
    return 0.15 if levels == 2 and 14 <= rooms <= 40 else 0


def _good_enough(rooms: int, tries: int) -> float:
    """The score below which a plan is taken. It eases with the size of the house, and as poor plans go by."""
    return 0.75 + rooms / 500 + (tries / 5) ** 3 / 10


def _asked(needs: Sequence[RoomKind]) -> list[str]:
    """The keys of the purposes that some needs call for, beyond those that every house has."""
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
