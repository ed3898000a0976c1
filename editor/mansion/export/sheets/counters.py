"""One-inch counters for the figures, the treasure and the lights that stand on no tile."""

from functools import partial

from mansion.export.layout.page import Page, Paper
from mansion.export.sheets.sidebar import figures_on
from mansion.geometry.plane import Box, heading
from mansion.model.items import Item
from mansion.model.people import field_of_view
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths, people
from mansion.render.fonts import elided
from mansion.render.marks import Group, Marks, Shape, Text, placement
from mansion.render.swatches import swatch
from mansion.render.theme import GRID, INK, PAPER, faded
from mansion.words import capitalized, number

_BASE = Box.about(0, RULEBOOK["base.side"] / 2)
_PITCH = _BASE.width + 0.1
_THIEVES = [people.Badge(f"T{index + 1}", INK, guard=True) for index in range(4)]
_VIEWS = [field_of_view("alert"), field_of_view("interested"), field_of_view("distracted")]


def pages(plan: Plan, paper: Paper) -> list[Page]:
    """The pages of counters to cut out."""
    mansion, badges = plan.mansion, people.badges(plan.mansion)
    counters = [
        *(_figure_counter(badges[each.id], plan.name_of(each), _VIEWS) for each in figures_on(plan, None)),
        *(_figure_counter(badge, "Thief", views=[]) for badge in _THIEVES),
        *map(_item_counter, plan.treasures),
        *(_item_counter(light) for light in mansion.lights if not plan.room_of(light)),
    ]
    body = paper.body
    columns, rows = (int((side - _BASE.width) / _PITCH) + 1 for side in (body.width, body.height))

    def draw(pageful: list[Marks], progress: Progress) -> Marks:
        marks: Marks = []
        for index, counter in enumerate(pageful):
            at = body.origin + _PITCH * complex(index % columns, index // columns)
            marks.append(Group(counter, placement(at, origin=_BASE.origin), paths.rectangle(_BASE)))
        views = ", ".join(f"{number(view)}°" for view in _VIEWS[::-1])
        subtitle = f"Counters. The point shows the facing, and the wedges views of {views}."
        return [*marks, *paper.header(mansion.title, subtitle, secret=True), *paper.footer("Counters")]

    each_page = columns * rows
    pagefuls = (counters[first : first + each_page] for first in range(0, len(counters), each_page))
    return [Page(paper.size, partial(draw, pageful)) for pageful in pagefuls]


def _figure_counter(badge: people.Badge, name: str, views: list[float]) -> Marks:
    """A figure's counter, facing the top, with a wedge for each field of view in degrees.

    The faint grid is the squares that are counted to see how well a figure is lit.
    """
    squares = RULEBOOK.whole("base.squares")
    steps = [_BASE.west + _BASE.width * step / squares for step in range(1, squares)]
    grid = [((step - 1j) * way, (step + 1j) * way) for step in steps for way in (1, 1j)]
    marks: Marks = [Shape(paths.polylines(grid), stroke=GRID, width=0.008)]
    for view in views:
        left, right = heading(-view / 2), heading(view / 2)
        wedge = paths.polygon((0, left, left - 2j, right - 2j, right))
        marks.append(Shape(wedge, faded(badge.colour, 0.11), badge.colour, 0.01))
    return [*marks, *people.figure_marks(0, 0, badge, 0.21), *_name_and_border(name, badge.colour)]


def _item_counter(item: Item) -> Marks:
    return [swatch(item, Box.about(-0.08j, 0.36)), *_name_and_border(capitalized(item.noun), INK)]


def _name_and_border(name: str, colour: str) -> Marks:
    return [
        Shape(paths.rectangle(_BASE._replace(north=0.29)), faded(PAPER, 0.8)),
        Text(0.38j, elided(name, _BASE.width - 0.08, 0.115), 0.115, align=0.5),
        Shape(paths.rectangle(_BASE), stroke=colour, width=0.03, square=True),
    ]
