"""A map cut into sections that overlap, the key that shows where they lie, and the names at their edges."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from mansion.export.layout.shared_marks import mark_bounds
from mansion.geometry.plane import TOLERANCE, Box
from mansion.render import paths
from mansion.render.labels import split_off_labels
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement
from mansion.render.theme import ACCENT, PAPER
from mansion.words import letters

_BADGE_REACH = 0.14
"""Half the side of a section's badge, in inches of paper. It is square, so as not to be taken for a figure."""
_LARGEST_SYMBOL = 1.2
"""A badge would rather lie on a floor or a bed than hide something smaller than this many table inches."""


class Section(NamedTuple):
    """One page's part of a map. The column and row count from 0, and the box is in table inches."""

    column: int
    row: int
    box: Box
    columns: int
    """How many sections there are in a row of the map."""

    @property
    def name(self) -> str:
        """The section's letter. They run from A, row by row."""
        return letters(self.row * self.columns + self.column)


def sections_across(length: float, most: float, overlap: float) -> int:
    """How many overlapping sections, each `most` long at most, it takes to cover a length."""
    return max(1, math.ceil((length - overlap - TOLERANCE) / (most - overlap)))


def sections_of(world: Box, most: complex, overlap: float) -> list[Section]:
    """The sections of a map, row by row. Each reaches `overlap` into the next, and the last may be short."""
    step = most - complex(overlap, overlap)
    columns = sections_across(world.width, most.real, overlap)

    def section(column: int, row: int) -> Section:
        west, north = world.west + column * step.real, world.north + row * step.imag
        box = Box(west, north, min(west + most.real, world.east), min(north + most.imag, world.south))
        return Section(column, row, box, columns)

    rows = sections_across(world.height, most.imag, overlap)
    return [section(column, row) for row in range(rows) for column in range(columns)]


def section_key(sections: Sequence[Section], under: list[Mark], scale: float) -> list[Mark]:
    """The seams between sections and a badge in each, clear of the words and symbols `under` them."""
    if not sections:
        return []
    words = [mark_bounds(mark) for mark in under if isinstance(mark, Text)]
    filled = (mark_bounds(mark) for mark in under if isinstance(mark, Shape) and mark.fill)
    symbols = [box for box in filled if max(box.width, box.height) < _LARGEST_SYMBOL]
    trees = [shapely.STRtree([shapely.box(*box) for box in boxes]) for boxes in (words, symbols)]
    shares = _boxes_between_seams(sections)
    seams = shapely.MultiLineString(
        [[(box.west, box.north), (box.west, box.south)] for each, box in shares.items() if each.column]
        + [[(box.west, box.north), (box.east, box.north)] for each, box in shares.items() if each.row]
        + [*_edges_of_gaps(shares)]
    )
    crossed = trees[0].geometries[trees[0].query(seams, "intersects")]
    broken = seams.difference(shapely.union_all(crossed))
    dashes = tuple(inches / scale for inches in (0.16, 0.04, 0.03, 0.04))
    marks: list[Mark] = [Shape(paths.outline(broken), None, ACCENT, 0.02 / scale, dashes)]
    for section, box in shares.items():
        reach = min(_BADGE_REACH / scale, sections[0].box.width / 6, box.width / 3, box.height / 3)
        at = _badge_place(box, reach, *trees)
        marks.append(Shape(paths.rectangle(Box.about(at, reach)), PAPER, ACCENT, 0.02 / scale, square=True))
        marks.append(Text(at, section.name, reach * min(1.2, 2.7 / len(section.name)), ACCENT, "bold", 0.5))
    return marks


def _edges_of_gaps(shares: dict[Section, Box]) -> Iterator[list[tuple[float, float]]]:
    """The east and south edges that sections have against places where one was left out."""
    places = {(each.column, each.row) for each in shares}
    last_row = max(row for _, row in places)
    for each, box in shares.items():
        if each.column + 1 < each.columns and (each.column + 1, each.row) not in places:
            yield [(box.east, box.north), (box.east, box.south)]
        if each.row < last_row and (each.column, each.row + 1) not in places:
            yield [(box.west, box.south), (box.east, box.south)]


def _boxes_between_seams(sections: Sequence[Section]) -> dict[Section, Box]:
    """The box of each section, up to the middle of its overlaps."""
    columns = {each.column: (each.box.west, each.box.east) for each in sections}
    rows = {each.row: (each.box.north, each.box.south) for each in sections}

    def span(spans: dict[int, tuple[float, float]], index: int) -> tuple[float, float]:
        low, high = spans[index]
        return (low + spans.get(index - 1, (low, low))[1]) / 2, (high + spans.get(index + 1, (high, high))[0]) / 2

    return {each: Box.around(map(complex, span(columns, each.column), span(rows, each.row))) for each in sections}


def _badge_place(box: Box, reach: float, words: shapely.STRtree, symbols: shapely.STRtree) -> complex:
    """The place nearest the middle of a box at which a badge hides the least."""
    inner, steps = box.grown(-1.2 * reach), np.linspace(-0.5, 0.5, 17)
    spots = (inner.centre + steps * inner.width + 1j * steps[:, None] * inner.height).ravel()
    cost = np.abs(spots - box.centre) / (box.width + box.height)
    low, high = (spots + side * 1.1 * reach * (1 + 1j) for side in (-1, 1))
    badges = shapely.box(low.real, low.imag, high.real, high.imag)
    for tree, weight in ((words, 100), (symbols, 1)):
        np.add.at(cost, tree.query(badges)[0], weight)
    return complex(spots[cost.argmin()])


def with_whole_names(marks: list[Mark], section: Box, sections: Sequence[Box]) -> Marks:
    """A section's marks, with no room's name cut by its edge.

    A name across the edge is left to a section that holds it whole or, if none does, moved into this one.
    """
    kept: Marks = []
    for is_label, run in split_off_labels(marks):
        plate = mark_bounds(run[0]) if is_label else None
        if not plate or not _shift_into(section, plate):
            kept += run
        elif section.holds(plate.centre) and all(_shift_into(other, plate) for other in sections):
            kept.append(Group(run, placement(_shift_into(section, plate))))
    return kept


def _shift_into(outer: Box, inner: Box) -> complex:
    east = max(0, outer.west - inner.west) + min(0, outer.east - inner.east)
    south = max(0, outer.north - inner.north) + min(0, outer.south - inner.south)
    return complex(east, south)
