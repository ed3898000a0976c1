"""A level's marks, made once and shared out among the pages that show parts of it."""

from collections.abc import Callable
from functools import cached_property

import shapely
from PySide6.QtCore import QRectF

from mansion.geometry.plane import Box
from mansion.render.fonts import EM, text_width
from mansion.render.marks import Mark, Shape, Text


class SharedMarks:
    """A level's marks, for several pages to share. Nothing is drawn until one asks, so pages are counted quickly."""

    def __init__(self, draw: Callable[[], list[Mark]]) -> None:
        self._draw = draw

    @cached_property
    def _marks(self) -> list[Mark]:
        return self._draw()

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([shapely.box(*mark_bounds(mark)) for mark in self._marks])

    def within(self, box: Box) -> list[Mark]:
        """The marks that may touch the box. A clip alone would leave the whole level in every page of a file."""
        return [self._marks[index] for index in sorted(self._tree.query(shapely.box(*box)))]


def mark_bounds(mark: Mark) -> Box:
    """A box that holds everything that a mark paints."""
    if isinstance(mark, Shape):
        return _as_box(mark.path.controlPointRect()).grown(2 * mark.width)
    if isinstance(mark, Text):
        line = QRectF(0, -EM, text_width(mark.drawn_text, EM, mark.face), 1.3 * EM)
        return _as_box(mark.transform().mapRect(line)).grown(0.1 * mark.size)
    return mark.box


def _as_box(rect: QRectF) -> Box:
    return Box(rect.left(), rect.top(), rect.right(), rect.bottom())
