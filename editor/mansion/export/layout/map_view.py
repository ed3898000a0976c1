"""A level fitted onto a page, with the signs that a map needs."""

from collections.abc import Iterable
from dataclasses import dataclass

from mansion.export.layout.page import Paper
from mansion.export.options import ExportOptions
from mansion.geometry.plane import Box, heading
from mansion.model.extent import extent
from mansion.model.mansion import LISTS
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement
from mansion.render.theme import INK, PAPER, SOFT_INK
from mansion.words import number

SIGNS_HEIGHT = 0.62
SIDEBAR = 2.35
_LARGEST_SCALE = 0.75


def crop(plan: Plan, lists: Iterable[str] = LISTS, margin: float = 1.25) -> Box:
    """What the maps of all the levels show, so that they lie over each other."""
    return (extent(plan.mansion, lists) or Box(0, 0, 4, 5)).grown(margin)


@dataclass(frozen=True)
class MapView:
    world: Box
    space: Box
    """The part of the page that the map may take."""

    @property
    def scale(self) -> float:
        return min(self.space.width / self.world.width, self.space.height / self.world.height, _LARGEST_SCALE)

    @property
    def box(self) -> Box:
        """Where the map is on the page."""
        half = complex(self.world.width, self.world.height) * self.scale / 2
        return Box.around((self.space.centre - half, self.space.centre + half))

    def placed(self, marks: Iterable[Mark | Group]) -> Group:
        return Group(
            marks, placement(self.box.origin, self.scale, origin=self.world.origin), paths.rectangle(self.world)
        )

    def signs(self, moon: float | None) -> Marks:
        """The scale bar, and the arrows for north and the moon, in a strip under the map's space."""
        at = complex(self.space.west, self.space.south + SIGNS_HEIGHT / 2)
        marks = _north(at + 0.22) + _scale_bar(at + 0.6, self.scale)
        return marks if moon is None else marks + _moon(at + 2.75, moon)


def with_sidebar(world: Box, options: ExportOptions) -> tuple[Paper, MapView, Box]:
    """The way round of the paper that shows the map larger, the map's place, and the column beside it."""

    def arranged(paper: Paper) -> tuple[Paper, MapView, Box]:
        body = paper.body
        space = body._replace(east=body.east - SIDEBAR - 0.2, south=body.south - SIGNS_HEIGHT)
        return paper, MapView(world, space), body._replace(west=body.east - SIDEBAR)

    return max(
        (arranged(Paper.of(options, landscape=turned)) for turned in (True, False)), key=lambda each: each[1].scale
    )


def _north(at: complex) -> Marks:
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


def _moon(at: complex, bearing: float) -> Marks:
    """The moon stands at its bearing, and the arrow is the way its light falls."""
    way = heading(bearing)
    moon, tip = at + way * 0.16, at - way * 0.19
    return [
        Shape(paths.polylines([(moon, tip), paths.arrowhead(tip, -way, 0.07)]), stroke=INK, width=0.014),
        Shape(paths.circle(moon, 0.085), INK, INK, 0.008),
        Shape(paths.circle(moon + 0.03 - 0.015j, 0.06), PAPER),
        Text(at + 0.3, f"moon {number(bearing % 360, 0)}°", 0.1, SOFT_INK),
    ]
