"""A level's map on one page with a column beside it, and the same map in sections."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mansion.export.drawing import Drawing
from mansion.export.map_view import SIGNS_HEIGHT, MapView, with_sidebar
from mansion.export.options import Options
from mansion.export.page import Page, Paper, frame
from mansion.export.references import letters
from mansion.export.typesetting import Block, fitted
from mansion.geometry.plane import TOLERANCE, Box
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.marks import Mark, Marks, Shape, Text
from mansion.render.theme import ACCENT, PAPER, faded

_SECTION_SCALE = 0.34
_SECTION_OVERLAP = 2.0


class Section(NamedTuple):
    column: int
    row: int
    box: Box

    @property
    def name(self) -> str:
        return f"{letters(self.column)}{self.row + 1}"


def sections_across(length: float, most: float, overlap: float) -> int:
    return max(1, math.ceil((length - overlap - TOLERANCE) / (most - overlap)))


def sections_of(world: Box, most: complex, overlap: float) -> list[Section]:
    """Row by row. Each reaches `overlap` into the next, and the last of a row or column may be short."""
    step = most - complex(overlap, overlap)
    return [
        Section(column, row, Box(west, north, min(west + most.real, world.east), min(north + most.imag, world.south)))
        for row in range(sections_across(world.height, most.imag, overlap))
        for column in range(sections_across(world.width, most.real, overlap))
        for west, north in [(world.west + column * step.real, world.north + row * step.imag)]
    ]


@dataclass(frozen=True, kw_only=True)
class Atlas:
    options: Options
    world: Box
    drawing: Drawing
    title: str
    subtitle: str
    column: Callable[[float], Iterable[Block]]
    """What stands beside the map, set to a width."""
    moon: float | None = None
    secret: bool = False

    def overview(self, sections: Iterable[Section] = ()) -> Page:
        """The whole map, with those sections drawn on it."""
        paper, view, sidebar = with_sidebar(self.world, self.options)

        def draw(progress: Progress) -> Marks:
            key = [mark for section in sections for mark in _outlined(section, view.scale)]
            return [*self._map(paper, view, self.subtitle, key), fitted(self.column, sidebar)]

        return Page(paper.size, draw)

    def pages(self, legible: float) -> list[Page]:
        """The overview and, if its scale is less than `legible`, its sections at that scale or more."""
        if with_sidebar(self.world, self.options)[1].scale >= legible:
            return [self.overview()]
        papers = (Paper.of(self.options, landscape=turned) for turned in (True, False))
        cuts = ((paper, self._sections(paper, max(legible, _SECTION_SCALE))) for paper in papers)
        paper, sections = min(cuts, key=lambda each: len(each[1]))
        return [self.overview(sections), *(Page(paper.size, partial(self._section, paper, each)) for each in sections)]

    def _sections(self, paper: Paper, scale: float) -> list[Section]:
        space = _space(paper)
        width, height = (
            (length - _SECTION_OVERLAP) / sections_across(length, room / scale, _SECTION_OVERLAP) + _SECTION_OVERLAP
            for length, room in ((self.world.width, space.width), (self.world.height, space.height))
        )
        return sections_of(self.world, complex(width, height), _SECTION_OVERLAP)

    def _section(self, paper: Paper, section: Section, progress: Progress) -> Marks:
        return self._map(paper, MapView(section.box, _space(paper)), f"{self.subtitle} · section {section.name}", [])

    def _map(self, paper: Paper, view: MapView, subtitle: str, key: list[Mark]) -> Marks:
        return [
            view.placed([*self.drawing.within(view.world), *key]),
            frame(view.box),
            *view.signs(self.moon),
            *paper.header(self.title, subtitle, secret=self.secret),
            *paper.footer("This map is not to table scale."),
        ]


def _space(paper: Paper) -> Box:
    return paper.body._replace(south=paper.body.south - SIGNS_HEIGHT)


def _outlined(section: Section, scale: float) -> list[Mark]:
    box = section.box
    size = min(0.2 / scale, box.width / 3, box.height / 3)
    return [
        Shape(paths.rectangle(box), stroke=ACCENT, width=0.022 / scale, square=True),
        Shape(paths.circle(box.centre, size * 0.95), faded(PAPER, 0.9), ACCENT, 0.01 / scale),
        Text(box.centre, section.name, size, ACCENT, "bold", 0.5),
    ]
