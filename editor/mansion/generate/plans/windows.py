"""Spaces windows evenly along the outside walls, each above the one below where it can be."""

from collections.abc import Collection
from itertools import pairwise

from mansion.edit.towers import is_tower
from mansion.generate.plans.adjacency import Adjacency, Border
from mansion.generate.plans.wall_space import WallSpace
from mansion.geometry.plane import TOLERANCE, dot, point

_PITCH = 3
"""The inches of wall for each window. Gables and corridors have fewer, and curves more."""
_LEAST_PITCH = 1.9
"""The inches between the middles of two windows below which they do not follow the openings beneath them."""
_LEAST_MARGIN = 0.5
"""The inches of wall between a window and the end of a long wall."""


def add_windows(graph: Adjacency, space: WallSpace, ids: Collection[str]) -> None:
    """Give windows to the rooms with those ids."""
    below: list[complex] = []
    for level in graph.plan.levels:
        for room in graph.plan.rooms(level):
            for border in glazed_borders(graph, room.id) if room.id in ids else []:
                width = 1 if border.run.length >= 1.4 else 0.75
                for place in _places(border, below):
                    space.add(border, "window", place, width)
        below = [point(each.at) for each in (*graph.plan.openings(level), *space.added) if each.level == level]


def glazed_borders(graph: Adjacency, id: str) -> list[Border]:
    """The walls of a room that get windows. A small or a plain room has them in one wall only."""
    room = graph.rooms[id]
    lit = [border for border in graph.borders[id] if border.has_daylight]
    has_facets = any(map(_is_slanted, lit))
    lit = [each for each in lit if each.run.length >= 1.05 and (each.run.length > 2.5 or not _is_step(graph, each))]
    if is_tower(room):
        return lit if len(lit) < 5 else [each for each in lit if not _is_slanted(each)]
    if room.kind in ("toilet", "bathroom", "generator_room") or (graph.area(id) < 20 and not has_facets):
        return sorted(lit, key=lambda each: (-round(abs(each.outward.imag), 1), -round(each.run.length, 3)))[:1]
    return lit


def _is_slanted(border: Border) -> bool:
    return min(abs(border.outward.real), abs(border.outward.imag)) > 0.2


def _is_step(graph: Adjacency, border: Border) -> bool:
    """Whether a short wall is only a step in the outline, and not the end of a corridor or a facet of a bay."""
    if border.room.kind == "corridor" or _is_slanted(border):
        return False
    # The front of a bay stands further out than the walls that it meets at both of its ends.
    others = [each for each in graph.borders[border.room.id] if each is not border and each.has_daylight]
    returns = [each for each in others if dot(each.middle - border.middle, border.outward) < -TOLERANCE]
    return not all(any(corner in each.run.corners for each in returns) for corner in border.run.corners)


def _places(border: Border, below: list[complex]) -> list[float]:
    """How far along a border its windows stand."""
    run = border.run
    is_plain = border.room.kind == "corridor" or abs(border.outward.real) > 0.9
    pitch = _PITCH - 0.5 if border.is_curved else _PITCH + 1 if is_plain else _PITCH
    count = max(1, int(run.length / pitch + TOLERANCE))
    if not border.is_curved:
        offsets = ((at - run.corners[0]) / run.walls[0].along for at in below)
        margin = 0.5 + _LEAST_MARGIN - TOLERANCE
        lined_up = sorted(
            at.real for at in offsets if abs(at.imag) < TOLERANCE and margin <= at.real <= run.length - margin
        )
        if len(lined_up) >= count and all(second - first >= _LEAST_PITCH for first, second in pairwise(lined_up)):
            return lined_up
    half_step = run.length / count / 2
    if not (border.is_curved or _is_slanted(border)):
        half_step = round(half_step * 4) / 4
    return [run.length / 2 + (2 * place + 1 - count) * half_step for place in range(count)]
