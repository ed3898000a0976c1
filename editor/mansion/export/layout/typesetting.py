"""Text and tables, set as blocks and poured into columns."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mansion.geometry.plane import Box
from mansion.render import paths
from mansion.render.fonts import Face, elided, wrapped
from mansion.render.marks import Group, Marks, Shape, Text, placement
from mansion.render.theme import INK
from mansion.words import printable

BODY = 0.115
SMALL = BODY * 0.92
HAIRLINE = "#aaa59c"
"""For rules and frames: just dark enough not to vanish in low ink."""
_LEADING = 1.3


class Block(NamedTuple):
    """Marks that hang from their top left corner, and are never parted."""

    marks: Marks
    height: float
    keeps_next: bool = False


def gap(height: float) -> Block:
    return Block([], height)


def heading(text: str, width: float) -> Block:
    rule = Shape(paths.line(0.22j, width + 0.22j), stroke=HAIRLINE, width=0.008)
    return Block([Text(0.11j, elided(text, width, 0.16, "serif"), 0.16, face="serif"), rule], 0.27, keeps_next=True)


def paragraph(text: str, width: float, colour: str = INK, face: Face = "sans", size: float = BODY) -> list[Block]:
    lines = wrapped(printable(text), width, size, face)
    return [Block([Text(0.5j * size * _LEADING, line, size, colour, face)], size * _LEADING) for line in lines]


def row(cells: Sequence[str], edges: Sequence[float], colour: str = INK, face: Face = "sans") -> Block:
    """The first cell starts at the left, and runs to `edges[0]`. The others end at their edges."""
    middle = 0.5j * BODY * _LEADING
    marks: Marks = [Text(middle, elided(cells[0], edges[0], BODY, face), BODY, colour, face)]
    marks += [Text(middle + edge, cell, BODY, colour, face, 1) for cell, edge in zip(cells[1:], edges[1:], strict=True)]
    return Block(marks, BODY * _LEADING)


def stacked(blocks: Iterable[Block], at: complex = 0) -> Block:
    marks: Marks = []
    height = 0.0
    for block in blocks:
        marks.append(Group(block.marks, placement(at + 1j * height)))
        height += block.height
    return Block(marks, height)


def side_by_side(blocks: Sequence[Block], pitch: float) -> Block:
    marks: Marks = [Group(block.marks, placement(index * pitch)) for index, block in enumerate(blocks)]
    return Block(marks, max(block.height for block in blocks))


def squeezed(block: Block, box: Box) -> Group:
    """The block at the top of a box, made smaller if it is too tall."""
    return Group(block.marks, placement(box.origin, min(1, box.height / max(block.height, 0.01))))


def fitted(set_to: Callable[[float], Iterable[Block]], box: Box) -> Group:
    """Blocks that fill a box's width, set wider and made smaller until they fit its height."""
    for width in (box.width * widening for widening in (1, 1.1, 1.2, 1.32, 1.5, 1.75, 2)):
        block = stacked(set_to(width))
        if block.height * box.width / width <= box.height:
            break
    return Group(block.marks, placement(box.origin, min(box.width / width, box.height / block.height)))


def poured(blocks: Sequence[Block], columns: Sequence[Box]) -> list[Marks]:
    """The marks of each page, filling those columns in turn."""
    filled: list[list[Block]] = [[]]
    used = 0.0
    for index, block in enumerate(blocks):
        needs = block.height + (blocks[index + 1].height if block.keeps_next and index + 1 < len(blocks) else 0)
        if filled[-1] and used + needs > columns[0].height:
            filled.append([])
            used = 0
        if block.marks or filled[-1]:
            filled[-1].append(block)
            used += block.height
    full = [stacked(column) for column in filled if column]
    pages = (full[first : first + len(columns)] for first in range(0, len(full), len(columns)))
    return [[squeezed(column, box) for column, box in zip(page, columns, strict=False)] for page in pages]
