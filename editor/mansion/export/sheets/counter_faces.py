"""What is printed on a one-inch counter, drawn about its middle."""

from mansion.geometry.plane import Box, heading
from mansion.model.items import Item
from mansion.model.rules import RULEBOOK
from mansion.render import paths, people
from mansion.render.fonts import elided
from mansion.render.marks import Marks, Shape, Text
from mansion.render.swatches import swatch
from mansion.render.theme import GRID, INK, PAPER, faded
from mansion.words import capitalized

BASE = Box.about(0, RULEBOOK["base.side"] / 2)
GAP = 0.1
"""The inches between counters on a sheet."""


def figure_counter(badge: people.Badge, name: str, views: list[float]) -> Marks:
    """A figure's counter, facing the top, with a wedge for each field of view in degrees.

    The faint grid is the squares that are counted to see how well a figure is lit.
    """
    squares = RULEBOOK.whole("base.squares")
    steps = [BASE.west + BASE.width * step / squares for step in range(1, squares)]
    grid = [((step - 1j) * way, (step + 1j) * way) for step in steps for way in (1, 1j)]
    marks: Marks = [Shape(paths.polylines(grid), stroke=GRID, width=0.008)]
    for view in views:
        # Its far edge lies beyond the counter, however wide the view.
        wedge = paths.polygon((0, *(2 * heading(view * step / 8) for step in range(-4, 5))))
        marks.append(Shape(wedge, faded(badge.colour, 0.11), badge.colour, 0.01))
    return [*marks, *people.figure_marks(0, 0, badge, 0.21), *name_and_border(name, badge.colour)]


def item_counter(item: Item) -> Marks:
    """The counter of a light or the treasure."""
    return [swatch(item, Box.about(-0.08j, 0.36)), *name_and_border(capitalized(item.noun), INK)]


def name_and_border(name: str, colour: str) -> Marks:
    """The name along a counter's foot, and the line that it is cut out along."""
    return [
        Shape(paths.rectangle(BASE._replace(north=0.29)), faded(PAPER, 0.8)),
        Text(0.38j, elided(name, BASE.width - 0.08, 0.115), 0.115, align=0.5),
        Shape(paths.rectangle(BASE), stroke=colour, width=0.03, square=True),
    ]
