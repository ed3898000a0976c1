"""A level fitted onto a page, with its scale bar and its arrows for north and the moon."""

from collections.abc import Iterable
from dataclasses import dataclass

from mansion.export.layout.page import Paper
from mansion.export.options import ExportOptions
from mansion.geometry.plane import Box, heading
from mansion.model.extent import extent
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement
from mansion.render.theme import INK, PAPER, SOFT_INK
from mansion.words import number

SCALE_STRIP_HEIGHT = 0.62
"""The height of the strip under a map for its scale bar and arrows, in inches."""
SIDEBAR_WIDTH = 2.35
_LARGEST_SCALE = 0.75


def map_extent(plan: Plan, margin: float = 1.25) -> Box:
    """The box that the maps of all the levels show, in table inches. It is shared, so that they lie over each other."""
    return (extent(plan.mansion) or Box(0, 0, 4, 5)).grown(margin)


@dataclass(frozen=True)
class MapView:
    """The box `world`, in table inches, scaled to fit a part of a page."""

    world: Box
    area: Box
    """The part of the page that the map may take."""

    @property
    def scale(self) -> float:
        """Inches of paper for each table inch."""
        return min(self.area.width / self.world.width, self.area.height / self.world.height, _LARGEST_SCALE)

    @property
    def box(self) -> Box:
        """Where the map is on the page."""
        half = complex(self.world.width, self.world.height) * self.scale / 2
        return Box.around((self.area.centre - half, self.area.centre + half))

    def placed(self, marks: Iterable[Mark | Group]) -> Group:
        """Marks in table inches, moved onto the page and clipped to the map."""
        onto_page = placement(self.box.origin, self.scale, origin=self.world.origin)
        return Group(marks, onto_page, paths.rectangle(self.world))

    def scale_strip(self, moon: float | None) -> Marks:
        """The scale bar, and the arrows for north and the moon, in a strip under the map's space."""
        at = complex(self.area.west, self.area.south + SCALE_STRIP_HEIGHT / 2)
        marks = _north_arrow(at + 0.22) + _scale_bar(at + 0.6, self.scale)
        return marks if moon is None else marks + _moon_arrow(at + 2.75, moon)


def with_sidebar(world: Box, options: ExportOptions) -> tuple[Paper, MapView, Box]:
    """The paper in the orientation that shows the map larger, the map's view on it, and the sidebar's box."""

    def arranged(paper: Paper) -> tuple[Paper, MapView, Box]:
        body = paper.body
        area = body._replace(east=body.east - SIDEBAR_WIDTH - 0.2, south=body.south - SCALE_STRIP_HEIGHT)
        return paper, MapView(world, area), body._replace(west=body.east - SIDEBAR_WIDTH)

    choices = (arranged(Paper.of(options, landscape=turned)) for turned in (True, False))
    return max(choices, key=lambda each: each[1].scale)


def _north_arrow(at: complex) -> Marks:
    tip, notch = at - 0.1j, at + 0.14j
    return [
        Shape(paths.polygon((tip, notch, at - 0.09 + 0.22j)), INK, INK, 0.008),
        Shape(paths.polygon((tip, notch, at + 0.09 + 0.22j)), PAPER, INK, 0.008),
        Text(at - 0.18j, "N", 0.13, face="serif", align=0.5),
    ]


def _scale_bar(at: complex, scale: float) -> Marks:
    step = next((step for step in (50, 20, 10, 5, 2) if step * scale <= 0.42), 1)
    count = max(1, min(5, int(1.7 / (step * scale))))
    marks: Marks = [Text(at + 0.19j, f"table inches; scale 1 : {number(1 / scale, 1)}", 0.095, SOFT_INK)]
    for index in range(count + 1):
        start = at + index * step * scale
        marks.append(Text(start - 0.08j, str(index * step), 0.1, align=0.5))
        if index < count:
            part = Box.around((start, start + step * scale + 0.07j))
            marks.append(Shape(paths.rectangle(part), PAPER if index % 2 else INK, INK, 0.008, square=True))
    return marks


def _moon_arrow(at: complex, bearing: float) -> Marks:
    """A moon at its bearing, with an arrow the way that its light falls."""
    way = heading(bearing)
    moon, tip = at + way * 0.16, at - way * 0.19
    return [
        Shape(paths.polylines([(moon, tip), paths.arrowhead(tip, -way, 0.07)]), stroke=INK, width=0.014),
        Shape(paths.circle(moon, 0.085), INK, INK, 0.008),
        Shape(paths.circle(moon + 0.03 - 0.015j, 0.06), PAPER),
        Text(at + 0.3, f"moon {number(bearing % 360, 0)}°", 0.1, SOFT_INK),
    ]
