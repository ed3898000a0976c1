"""The smallest type that is printed. Every page of every sheet passes through `legible`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.shared_marks import mark_bounds
from mansion.geometry.plane import Box, pair, rotation
from mansion.render.marks import Group, Marks, Shape, Text, placement

LEAST_TYPE = 5.01 / 72
"""5 points, in inches of paper, and a hair more so that no rounding in a file takes it under."""
_MOST_GROWTH = 2.2
"""Lettering that would have to grow more than this is left out, as it would dwarf what it names."""
_PLATE_MARGIN = 2.5
"""The most that a plate reaches beyond its words, as a multiple of their size."""


class _Lettering(NamedTuple):
    """Some lines of text and any plate or symbol that they stand on, which are `marks[start:end]`."""

    start: int
    end: int
    box: Box
    """The box round the words."""
    plate: Shape | None
    growth: float
    """How many times larger it must be."""

    @property
    def is_symbol(self) -> bool:
        """Whether the plate has an outline, as a figure has, and so means something without its words."""
        return bool(self.plate and self.plate.stroke)

    def outlines(self, growth: float) -> tuple[BaseGeometry, BaseGeometry]:
        """What its words cover, and what the whole of it covers, at some times its size."""
        words = shapely.box(*self.box)
        rim = [self.plate.path.pointAtPercent(step / 24) for step in range(24)] if self.plate else []
        whole = shapely.MultiPoint([*words.exterior.coords, *((at.x(), at.y()) for at in rim)]).convex_hull
        grow = partial(affinity.scale, xfact=growth, yfact=growth, origin=pair(self.box.centre))
        return grow(words), grow(whole)


def legible(marks: Marks, scale: float = 1) -> Marks:
    """The marks with no type under `LEAST_TYPE`, when each of their units takes `scale` inches of paper.

    Smaller lettering is enlarged with its plate or, where words would then be covered, left out.
    """
    kept: Marks = [_legible_group(mark, scale) if isinstance(mark, Group) else mark for mark in marks]
    least = LEAST_TYPE / scale * (1 - 1e-9)
    if not any(isinstance(mark, Text) and mark.size < least for mark in kept):
        return kept
    letterings = sorted(_letterings(kept, least), key=lambda each: each.growth)
    enlarged = _with_room_to_grow(letterings)
    for each in sorted((each for each in letterings if each.growth > 1), key=lambda each: -each.start):
        if each.start in enlarged:
            growing = placement(each.box.centre, each.growth, origin=each.box.centre)
            kept[each.start : each.end] = [Group(kept[each.start : each.end], growing)]
        else:
            kept[each.start : each.end] = [each.plate] if each.plate and each.is_symbol else []
    return kept


def _with_room_to_grow(letterings: list[_Lettering]) -> set[int]:
    """The starts of those that can be enlarged in turn, without covering words or having their own covered."""
    hopeful = [index for index, each in enumerate(letterings) if 1 < each.growth <= _MOST_GROWTH]
    if not hopeful:
        return set()
    words, wholes = np.array([each.outlines(1) for each in letterings], dtype=object).T
    for index, each in enumerate(letterings):
        if each.growth > 1:
            words[index], wholes[index] = None, wholes[index] if each.is_symbol else None
    found = set()
    for index in hopeful:
        own_words, own_whole = letterings[index].outlines(letterings[index].growth)
        covers = shapely.intersects(own_whole, words) | shapely.intersects(own_words, wholes)
        if not np.delete(covers, index).any():
            words[index], wholes[index] = own_words, own_whole
            found.add(letterings[index].start)
    return found


def _legible_group(group: Group, scale: float) -> Group:
    return replace(group, marks=legible([*group.marks], scale * math.sqrt(abs(group.transform.determinant()))))


def _letterings(marks: Marks, least: float) -> Iterator[_Lettering]:
    """Each text, except that all the lines on one plate come together."""
    start = 0
    while start < len(marks):
        lines = _lines_on_plate(marks, start)
        end = start + 1 + len(lines)
        if isinstance(first := marks[start], Text):
            lines = [first]
        if lines:
            box = Box.around(corner for line in lines for corner in _ink(line).corners)
            plate = first if isinstance(first, Shape) else None
            yield _Lettering(start, end, box, plate, max(1, least / min(line.size for line in lines)))
        start = end


def _lines_on_plate(marks: Marks, index: int) -> list[Text]:
    """The texts that follow a filled shape and stand on it, if it is not much larger than they are."""
    plate, lines = marks[index], list[Text]()
    if not isinstance(plate, Shape) or not plate.fill:
        return []
    for following in range(index + 1, len(marks)):
        if not isinstance(line := marks[following], Text) or not mark_bounds(plate).holds(line.at):
            break
        lines.append(line)
    if not lines:
        return []
    words = Box.around(corner for line in lines for corner in _ink(line).corners)
    return lines if words.grown(_PLATE_MARGIN * lines[0].size).holds(mark_bounds(plate).corners).all() else []


def _ink(text: Text) -> Box:
    """The box round a text's capitals, with a little space."""
    box = mark_bounds(replace(text, at=0j, angle=0))
    upright = box._replace(north=-0.5 * text.size, south=0.5 * text.size)
    return Box.around(text.at + upright.corners * rotation(text.angle))
