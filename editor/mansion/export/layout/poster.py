"""A map at table scale across sheets that overlap, with the marks and the key by which they are joined."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mansion.export.layout.map_pages import MapPages
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.sections import Section, sections_across, sections_of
from mansion.export.layout.shared_marks import SharedMarks
from mansion.export.layout.typesetting import TextBlock, heading, paragraph, spacer
from mansion.export.options import ExportOptions
from mansion.geometry.plane import Box
from mansion.model.mansion import Mansion
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement
from mansion.render.theme import INK, SOFT_INK
from mansion.words import counted, number

OVERLAP = 0.5
"""The inches by which each sheet lies over its neighbour."""
_CROP_MARK_MARGIN = 0.15
"""The inches left round the picture, for the crop marks and the labels."""


class Poster(NamedTuple):
    """How a map is divided among sheets: the paper, the box that is shown, and the section on each sheet."""

    paper: Paper
    world: Box
    sections: list[Section]

    @property
    def corner(self) -> complex:
        """Where each section's north-west corner is on its sheet."""
        return self.paper.inside.grown(-_CROP_MARK_MARGIN).origin


def both_ways_round(needed: Box, spare: float, options: ExportOptions) -> Iterator[Poster]:
    """A poster of a box on upright paper, and one on its side.

    Each shows up to `spare` inches more at every edge, as far as that takes no further sheet.
    """
    needed = Box(*(side / 4 for side in Box(*(4 * side for side in needed)).rounded_out()))
    for paper in (Paper.of(options), Paper.of(options, landscape=True)):
        area = paper.above_footer.grown(-_CROP_MARK_MARGIN)
        most = complex(_floor_to_quarter(area.width), _floor_to_quarter(area.height))
        across = min(spare, _spare_border(needed.width, most.real))
        down = min(spare, _spare_border(needed.height, most.imag))
        world = Box(needed.west - across, needed.north - down, needed.east + across, needed.south + down)
        yield Poster(paper, world, sections_of(world, most, OVERLAP))


def _spare_border(length: float, per_sheet: float) -> float:
    """The inches that can be added at each end of a length without taking another sheet."""
    covered = sections_across(length, per_sheet, OVERLAP) * (per_sheet - OVERLAP) + OVERLAP
    return _floor_to_quarter((covered - length) / 2)


def _floor_to_quarter(inches: float) -> float:
    """A length rounded down to a quarter of an inch."""
    return math.floor(inches * 4 + 1e-6) / 4


def poster_pages(
    poster: Poster,
    draw: Callable[[float], list[Mark]],
    mansion: Mansion,
    name: str,
    options: ExportOptions,
    *,
    secret: bool = False,
    notes: Sequence[str] = (),
) -> list[Page]:
    """A poster's sheets, after an assembly key if there are several.

    `draw` makes its marks for a scale, `name` says what it shows, and `notes` follow the key's instructions.
    """
    drawing = SharedMarks(partial(draw, 1))
    assembly = MapPages(
        options=options,
        world=poster.world,
        draw=draw,
        title=mansion.title,
        subtitle=f"{name} · assembly key",
        sidebar=partial(_instructions, poster, notes),
        moon=mansion.moon,
        secret=secret,
    )

    def sheet(section: Section, progress: Progress) -> Marks:
        box, caption = section.box, f"Sheet {section.name} · {name} · {mansion.title}"
        picture = Group(drawing.within(box), placement(poster.corner, origin=box.origin), paths.rectangle(box))
        return [picture, *_margin_marks(poster, section), *poster.paper.footer(caption, secret=secret)]

    sheets = [Page(poster.paper.size, partial(sheet, section)) for section in poster.sections]
    return [assembly.overview(poster.sections), *sheets] if len(sheets) > 1 else sheets


def _margin_marks(poster: Poster, section: Section) -> Marks:
    """Crop marks at the corners, dashed ones where the next sheets' cut edges lie, and whose those are."""
    size = complex(section.box.width, section.box.height)
    picture = Box.around((poster.corner, poster.corner + size))
    inner, outer = picture.grown(0.03), picture.grown(_CROP_MARK_MARGIN)

    def ticks(across: list[float], down: list[float]) -> list[tuple[complex, complex]]:
        vertical = ((inner.north, outer.north), (inner.south, outer.south))
        horizontal = ((inner.west, outer.west), (inner.east, outer.east))
        upright = [(complex(x, start), complex(x, end)) for x in across for start, end in vertical]
        return upright + [(complex(start, y), complex(end, y)) for y in down for start, end in horizontal]

    names = {(each.column - section.column, each.row - section.row): each.name for each in poster.sections}
    east, south = names.get((1, 0)), names.get((0, 1))
    crops = ticks([picture.west, picture.east], [picture.north, picture.south])
    overlaps = ticks([picture.east - OVERLAP] if east else [], [picture.south - OVERLAP] if south else [])
    band, middle = picture.grown(_CROP_MARK_MARGIN * 0.56), picture.centre
    marks: Marks = [
        Shape(paths.polylines(crops), stroke=INK, width=0.008, square=True),
        Shape(paths.polylines(overlaps), stroke=INK, width=0.012, dashes=(0.025, 0.02)),
        Text(complex(picture.west + 0.08, band.north), f"Sheet {section.name}", 0.13, face="bold"),
    ]
    if east:
        words = f"Sheet {east} covers this edge"
        marks.append(Text(complex(band.east, middle.imag), words, 0.1, SOFT_INK, align=0.5, angle=90))
    if south:
        words = f"Sheet {south} covers this edge"
        marks.append(Text(complex(middle.real, band.south), words, 0.1, SOFT_INK, align=0.5))
    return marks


def _instructions(poster: Poster, notes: Sequence[str], width: float) -> list[TextBlock]:
    last, world = poster.sections[-1], poster.world
    steps = [
        f"{counted(len(poster.sections), 'sheet')}, {last.column + 1} across and {last.row + 1} down, make a map of "
        f"{number(world.width)} by {number(world.height)} inches.",
        "1. Check the bar at the foot of a sheet with a ruler.",
        "2. Cut the top and the left margin off each sheet, along its crop marks.",
        f"3. Start with sheet A. Lay each sheet over the last {number(OVERLAP)} inch of those to its left and above "
        "it, with its cut edges on their dashed marks, and glue or tape it.",
        *notes,
    ]
    blocks = [block for step in steps for block in (*paragraph(step, width, size=0.125), spacer(0.06))]
    return [heading("Assembly", width), *blocks]
