"""Text and tables, set as blocks and arranged in columns. Lengths are inches of paper."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from mansion.export.layout.least_type import LEAST_TYPE
from mansion.geometry.plane import Box
from mansion.render import paths
from mansion.render.fonts import Typeface, elided, wrapped
from mansion.render.marks import Group, Marks, Shape, Text, placement
from mansion.render.theme import INK, SOFT_INK
from mansion.words import printable

BODY_SIZE = 0.115
"""The size of ordinary text."""
SMALL_SIZE = BODY_SIZE * 0.92
HAIRLINE = "#aaa59c"
"""The colour of rules and frames: just dark enough not to vanish in low ink."""
_LEADING = 1.3
_STANDS_ALONE = 0.8
"""A block taller than this is a card or a whole topic, and can start a column as well as a heading can."""


class TextBlock(NamedTuple):
    """Marks that hang from their top left corner, and are never split between columns."""

    marks: Marks
    height: float
    keeps_next: bool = False
    """Whether the block must be in the same column as the one after it."""


def spacer(height: float) -> TextBlock:
    """An empty block of some height."""
    return TextBlock([], height)


def heading(text: str, width: float) -> TextBlock:
    """A heading with a rule under it, which stays with the block that follows."""
    rule = Shape(paths.line(0.22j, width + 0.22j), stroke=HAIRLINE, width=0.008)
    return TextBlock([Text(0.11j, elided(text, width, 0.16, "serif"), 0.16, face="serif"), rule], 0.27, keeps_next=True)


def paragraph(
    text: str, width: float, colour: str = INK, face: Typeface = "sans", size: float = BODY_SIZE
) -> list[TextBlock]:
    """Text wrapped to a width, as one block for each line."""
    lines = wrapped(printable(text), width, size, face)
    return [TextBlock([Text(0.5j * size * _LEADING, line, size, colour, face)], size * _LEADING) for line in lines]


def footnote(text: str, width: float) -> list[TextBlock]:
    """A paragraph in small grey type."""
    return paragraph(text, width, SOFT_INK, size=SMALL_SIZE)


def table_row(cells: Sequence[str], edges: Sequence[float], face: Typeface = "sans") -> TextBlock:
    """One row of a table. The first cell starts at the left, and runs to `edges[0]`. The others end at their edges."""
    middle = 0.5j * BODY_SIZE * _LEADING
    marks: Marks = [Text(middle, elided(cells[0], edges[0], BODY_SIZE, face), BODY_SIZE, INK, face)]
    for cell, edge in zip(cells[1:], edges[1:], strict=True):
        marks.append(Text(middle + edge, cell, BODY_SIZE, INK, face, 1))
    return TextBlock(marks, BODY_SIZE * _LEADING)


def stacked(blocks: Iterable[TextBlock], at: complex = 0) -> TextBlock:
    """One block made of several, each under the last, starting from `at`."""
    marks: Marks = []
    height = 0.0
    for block in blocks:
        marks.append(Group(block.marks, placement(at + 1j * height)))
        height += block.height
    return TextBlock(marks, height)


def side_by_side(blocks: Sequence[TextBlock], pitch: float) -> TextBlock:
    """One block made of several in a row, whose left edges are `pitch` apart."""
    marks: Marks = [Group(block.marks, placement(index * pitch)) for index, block in enumerate(blocks)]
    return TextBlock(marks, max(block.height for block in blocks))


def _shrink_to_box(block: TextBlock, box: Box) -> Group:
    """The block at the top of a box, made smaller if it is too tall."""
    return Group(block.marks, placement(box.origin, min(1, box.height / max(block.height, 0.01))))


def fit_to_box(set_to: Callable[[float], Iterable[TextBlock]], box: Box) -> Group:
    """Blocks that fill a box's width, set wider and made smaller until they fit its height.

    They stop short of the least type, and what still does not fit gives way to a line that says so.
    """
    for widening in (1, 1.1, 1.2, 1.32, SMALL_SIZE / LEAST_TYPE):
        blocks, height = [*set_to(box.width * widening)], box.height * widening
        if sum(block.height for block in blocks) <= height:
            break
    else:
        note = stacked(footnote("The rest needs larger paper.", box.width * widening))
        feet = accumulate(block.height for block in blocks)
        blocks = [block for block, foot in zip(blocks, feet, strict=True) if foot + note.height <= height] + [note]
    return Group(stacked(blocks).marks, placement(box.origin, 1 / widening))


def fill_columns(blocks: Sequence[TextBlock], columns: Sequence[Box]) -> list[Marks]:
    """The marks of each page, when the blocks fill those columns in turn, page after page."""
    filled: list[list[TextBlock]] = [[]]
    used = 0.0
    for index, block in enumerate(blocks):
        needs = block.height + (blocks[index + 1].height if block.keeps_next and index + 1 < len(blocks) else 0)
        if filled[-1] and used + needs > columns[0].height:
            filled.append([])
            used = 0
        if block.marks or filled[-1]:
            filled[-1].append(block)
            used += block.height
    if len(columns) == 2:
        last_page = (len(filled) - 1) // 2 * 2
        filled[last_page:] = _balanced(filled[last_page:])
    full = [stacked(column) for column in filled if column]
    pages = (full[first : first + len(columns)] for first in range(0, len(full), len(columns)))
    return [[_shrink_to_box(column, box) for column, box in zip(page, columns, strict=False)] for page in pages]


def _balanced(columns: list[list[TextBlock]]) -> list[list[TextBlock]]:
    """The last page's blocks as two columns, as nearly of a height as a break between two parts can make them."""
    blocks = [*chain(*columns)]
    breaks = (
        index
        for index, (before, block) in enumerate(pairwise(blocks), 1)
        if not before.keeps_next and (block.keeps_next or block.height > _STANDS_ALONE)
    )
    choices = [columns, *([blocks[:index], blocks[index:]] for index in breaks)]
    return min(choices, key=lambda choice: max(sum(block.height for block in column) for column in choice))
