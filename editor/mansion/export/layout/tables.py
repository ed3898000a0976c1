"""Ruled tables, set as blocks. Lengths are inches of paper."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from mansion.export.layout.typesetting import BODY_SIZE, HAIRLINE, TextBlock
from mansion.render import paths
from mansion.render.fonts import Typeface, elided, text_width
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import INK, SOFT_INK

_GAP = 0.1
_ROW_HEIGHT = 1.42
"""The height of a row, as a multiple of the size of its type."""


class _Column(NamedTuple):
    west: float
    width: float
    align: float


def table(
    header: Sequence[str], rows: Iterable[Sequence[str]], width: float, align: str, size: float = BODY_SIZE
) -> list[TextBlock]:
    """A table as one block for each row, so that a long one can run on into the next column.

    `align` has "<", "^" or ">" for each column. Where the width is short, the widest column is cut.
    """
    rows = [*rows]
    needed = [max(text_width(cell, size, "bold") for cell in cells) + _GAP for cells in zip(header, *rows, strict=True)]
    spare = width + _GAP - sum(needed)
    widths = _capped(needed, width + _GAP) if spare < 0 else [each + spare / len(needed) for each in needed]
    wests = accumulate(widths, initial=0.0)
    columns = [_Column(*each) for each in zip(wests, widths, ("<^>".index(way) / 2 for way in align), strict=False)]
    height = size * _ROW_HEIGHT

    def row(cells: Sequence[str], colour: str, face: Typeface, rule: str, rule_width: float) -> Marks:
        marks: Marks = [Shape(paths.line(1j * height, width + 1j * height), stroke=rule, width=rule_width)]
        for cell, column in zip(cells, columns, strict=True):
            room = column.width - _GAP
            at = complex(column.west + room * column.align, height / 2)
            marks.append(Text(at, elided(cell, room + _GAP / 2, size, face), size, colour, face, column.align))
        return marks

    head = TextBlock(row(header, SOFT_INK, "bold", SOFT_INK, 0.008), height, keeps_next=True)
    return [head, *(TextBlock(row(cells, INK, "sans", HAIRLINE, 0.003), height) for cells in rows)]


def _capped(widths: list[float], total: float) -> list[float]:
    """The widths, with the widest ones cut to the same length so that they come to the total."""
    ordered = sorted(widths)
    cap = max((total - sum(ordered[:kept])) / (len(ordered) - kept) for kept in range(len(ordered)))
    return [min(each, cap) for each in widths]
