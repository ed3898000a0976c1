"""A level's marks, made once and shared out among the pages that show parts of it."""

from collections.abc import Callable, Iterable
from functools import cached_property

import shapely

from mansion.fields.conditions import Conditions
from mansion.geometry.plane import Box
from mansion.plan.plan import Plan
from mansion.render import floors
from mansion.render.fonts import text_width
from mansion.render.level import Layers, Look, figure_layers, layers
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import INK, faded

_NEVER_PRINTED = frozenset({"below", "cones", "tracing"})


def printed_layers(plan: Plan, level: int, hidden: Iterable[str] = (), conditions: Conditions | None = None) -> Layers:
    look = Look(_NEVER_PRINTED.union(hidden), conditions or Conditions())
    return layers(plan, level, look) | figure_layers(plan, level, look, look.conditions.phase)


def table_grid(box: Box) -> list[Mark]:
    """The inch grid, dark enough to play on over any floor."""
    lines = (line.path for line in floors.grid(box) if isinstance(line, Shape))
    return [Shape(line, stroke=faded(INK, 0.3), width=0.012, square=True) for line in lines]


class Drawing:
    """Nothing is drawn until a page asks, so that pages can be counted quickly."""

    def __init__(self, draw: Callable[[], list[Mark]]) -> None:
        self._draw = draw

    @cached_property
    def _marks(self) -> list[Mark]:
        return self._draw()

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([shapely.box(*reach_of(mark)) for mark in self._marks])

    def within(self, box: Box) -> list[Mark]:
        """The marks that may touch the box. A clip alone would leave the whole level in every page of a file."""
        return [self._marks[index] for index in sorted(self._tree.query(shapely.box(*box)))]


def reach_of(mark: Mark) -> Box:
    if isinstance(mark, Shape):
        rect = mark.path.controlPointRect()
        return Box(rect.left(), rect.top(), rect.right(), rect.bottom()).grown(2 * mark.width)
    if isinstance(mark, Text):
        length = text_width(mark.clean, mark.size, mark.face) * max(mark.align, 1 - mark.align)
        return Box.about(mark.at, length + mark.size)
    return mark.box
