"""The smallest type that is printed. Every page of every sheet passes through `legible`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mansion.export.layout.shared_marks import mark_bounds
from mansion.geometry.plane import Box
from mansion.render.marks import Group, Marks, Shape, Text, placement

LEAST_TYPE = 5.01 / 72
"""5 points, in inches of paper, and a hair more so that no rounding in a file takes it under."""
_MOST_GROWTH = 3.5
"""Lettering that would have to grow more than this is left out, as it would dwarf what it names."""
_PLATE_MARGIN = 2.5
"""The most that a plate reaches beyond its words, as a multiple of their size."""


class _Lettering(NamedTuple):
    """Some lines of text and any plate or symbol that they stand on, which are `marks[start:end]`."""

    start: int
    end: int
    box: Box
    growth: float
    """How many times larger it must be."""

    @property
    def grown_box(self) -> Box:
        centre = self.box.centre
        return Box.around(centre + (self.box.corners - centre) * self.growth)


def legible(marks: Marks, scale: float = 1) -> Marks:
    """The marks with no type under `LEAST_TYPE`, when each of their units takes `scale` inches of paper.

    Smaller lettering is enlarged with its plate or, where it would then run into other lettering, left out.
    """
    kept: Marks = [_legible_group(mark, scale) if isinstance(mark, Group) else mark for mark in marks]
    least = LEAST_TYPE / scale * (1 - 1e-9)
    if not any(isinstance(mark, Text) and mark.size < least for mark in kept):
        return kept
    letterings = sorted(_letterings(kept, least), key=lambda each: each.growth)
    boxes = np.array([each.grown_box for each in letterings])
    shown = np.array([each.growth == 1 for each in letterings])
    changes: dict[_Lettering, Marks] = {}
    for index, each in enumerate(letterings):
        if shown[index]:
            continue
        own, (low, high) = kept[each.start : each.end], np.split(boxes[index], 2)
        crowded = (shown & (boxes[:, :2] < high).all(axis=1) & (boxes[:, 2:] > low).all(axis=1)).any()
        if crowded or each.growth > _MOST_GROWTH:
            # A plate with an outline is a symbol, such as a figure, and means something without its words.
            changes[each] = [mark for mark in own if isinstance(mark, Shape) and mark.stroke]
        else:
            shown[index] = True
            changes[each] = [Group(own, placement(each.box.centre, each.growth, origin=each.box.centre))]
    for each in sorted(changes, reverse=True):
        kept[each.start : each.end] = changes[each]
    return kept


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
            yield _Lettering(start, end, box, max(1, least / min(line.size for line in lines)))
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
    return Box.around(text.at + upright.corners * np.exp(1j * math.radians(text.angle)))
