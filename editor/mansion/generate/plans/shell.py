"""Turns a massing into rooms that have no use yet, with stairs between their levels."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from random import Random
from typing import NamedTuple

import shapely
from shapely.affinity import affine_transform

from mansion.edit.polygons import corners_of, outline_of
from mansion.generate.plans.cutting import cut_rooms, usual_count
from mansion.generate.plans.massing import Massing, Part, overlap
from mansion.generate.plans.ornaments import ornamented
from mansion.geometry.plane import Box, pair
from mansion.model.items import Room, Stairs
from mansion.model.mansion import Mansion

Form = Callable[[Random, int, bool], Massing]
"""A kind of house: a function of chance, a size from 0 up, and whether there are stairs."""

_LARGEST_SIZE = 64
_EMPTY_LEVEL_COST = 8
"""What it costs to have a level with nothing but a stairway and a toilet."""


class Shell(NamedTuple):
    """A house whose rooms are cut, and how poor their shapes are. Those that have no use yet are hallways."""

    mansion: Mansion
    cost: float


def shells(form: Form, rooms: int, levels: range, random: Random) -> Iterator[Shell]:
    """A few houses of one form and style, each with exactly that many rooms. There are none if it cannot be done."""
    style = random.random()

    def parts_at(extent_of: Mapping[int, int], size: int) -> dict[int, list[Part]]:
        massing = form(Random(style), size, len(levels) > 1)
        extents = massing.extents
        return {level: massing.parts_on(level, extents[min(extent_of[level], len(extents) - 1)]) for level in levels}

    def usual_rooms(extent_of: Mapping[int, int], size: int) -> float:
        return sum(usual_count(part, level) for level, parts in parts_at(extent_of, size).items() for part in parts)

    for extent_of in (_extent_of_each_level(levels, random) for _ in range(3)):
        size = bisect_left(range(_LARGEST_SIZE), float(rooms), key=partial(usual_rooms, extent_of))
        for each in (size, max(0, size - 1)) if usual_rooms(extent_of, size) >= 0.9 * rooms else ():
            cut, cost = cut_rooms(parts_at(extent_of, each), rooms, random)
            if cut:
                yield Shell(
                    _built(cut, random), cost + _EMPTY_LEVEL_COST * sum(len(parts) < 3 for parts in cut.values())
                )


def _extent_of_each_level(levels: range, random: Random) -> dict[int, int]:
    """For each level, which of a massing's extents it takes. None is larger than the level that it stands on."""
    found = {0: 0, -1: random.choice((1, 2))}
    for level in range(1, levels.stop):
        found[level] = found[level - 1] + (random.random() < (0.25 if level == 1 else 0.5))
    return found


def _built(levels: Mapping[int, Sequence[Part]], random: Random) -> Mansion:
    """The rooms and stairs of the parts, moved so that the house starts at the origin, and mirrored half the time."""
    shapes, flip = ornamented(levels, random), random.choice((1, -1))
    west, north, east, _ = shapely.total_bounds(shapes[0]).round()
    shift = complex(-west if flip > 0 else east, -north)
    wells = [*_stairwells(levels)]
    rooms: list[Room] = []
    for level, parts in levels.items():
        main = next((part for part in parts if part.role == "stairway"), None)
        for part, shape in zip(parts, shapes[level], strict=True):
            is_idle = part.role == "stairway" and not any(
                level in joined and _holds(part, box) for box, joined in wells
            )
            kind = "hallway" if is_idle or part.role in ("room", "annex", "tower") else part.role
            name = "" if kind != "stairway" else _stair_name(level, is_main=part is main)
            corners = corners_of(affine_transform(shape, (flip, 0, 0, 1, shift.real, shift.imag)))
            rooms.append(
                Room(id=f"room{len(rooms) + 1}", kind=kind, name=name, level=level, outline=outline_of(corners))
            )
    stairs: list[Stairs] = []
    for box, joined in wells:
        for level in joined[:-1]:
            # A stairway that has a flight up and a flight down holds them side by side.
            aside = 0 if len(joined) == 2 else 0.6 if level % 2 else -0.6
            is_across = box.height < 4 <= box.width
            at = box.centre + aside * (1j if is_across else 1)
            angle = (90 if is_across else 0) + (180 if aside > 0 else 0)
            at = complex(flip * at.real, at.imag) + shift
            stairs.append(Stairs(id=f"stairs{len(stairs) + 1}", level=level, at=pair(at), angle=angle))
    return Mansion(rooms=tuple(rooms), stairs=tuple(stairs))


def _stair_name(level: int, *, is_main: bool) -> str:
    if level < 0:
        return "Cellar steps"
    return "Back stair" if not is_main else "Landing" if level else "Stair hall"


def _holds(part: Part, box: Box) -> bool:
    return part.role == "stairway" and bool(part.box.holds(box.centre))


def _stairwells(levels: Mapping[int, Sequence[Part]]) -> Iterator[tuple[Box, list[int]]]:
    """The floor that each of the ground floor's stairways has in line with other levels, and all those levels."""
    for box in (part.box for part in levels[0] if part.role == "stairway"):
        stacked = {level: part.box for level, parts in levels.items() for part in parts if _holds(part, box)}
        if len(stacked) > 1:
            yield reduce(overlap, stacked.values()), [*stacked]
