"""The poster: a whole level at table scale, across sheets that overlap."""

import math
from functools import partial
from typing import NamedTuple

from mansion.export.layout.map_pages import MapPages
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.sections import Section, sections_across, sections_of
from mansion.export.layout.shared_marks import SharedMarks
from mansion.export.layout.typesetting import TextBlock, heading, paragraph, spacer
from mansion.export.options import ExportOptions
from mansion.export.secrecy import without_secrets
from mansion.export.sheets.print_style import printed_layers, table_grid
from mansion.export.sheets.sidebar import items_on
from mansion.geometry.plane import Box
from mansion.model.extent import bounding_box
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.level import flatten_layers
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement, sprite
from mansion.render.theme import INK, SOFT_INK
from mansion.words import counted, number

OVERLAP = 0.5
"""The inches by which each sheet lies over its neighbour."""
_CROP_MARK_MARGIN = 0.15
"""The inches left round the picture, for the crop marks and the labels."""
_LEAST_BORDER, _MOST_BORDER = 0.25, 3.0


class Poster(NamedTuple):
    """How one level is divided among sheets: the paper, the box that is shown, and the section on each sheet."""

    paper: Paper
    world: Box
    sections: list[Section]

    @property
    def corner(self) -> complex:
        """Where each section's north-west corner is on its sheet."""
        return self.paper.inside.grown(-_CROP_MARK_MARGIN).origin


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of each level's poster, after an assembly key if it takes more than one sheet."""
    shown = plan if options.secrets else without_secrets(plan)
    return [page for level in options.levels(plan) for page in _level_pages(shown, level, options)]


def poster_of(plan: Plan, level: int, options: ExportOptions) -> Poster:
    """A level's poster, with the paper in the orientation that takes fewer sheets."""
    placed = bounding_box(items_on(plan, level)) or Box(0, 0, 4, 5)
    needed = Box(*(side / 4 for side in Box(*(4 * side for side in placed.grown(_LEAST_BORDER))).rounded_out()))

    def on(paper: Paper) -> Poster:
        area = paper.above_footer.grown(-_CROP_MARK_MARGIN)
        most = complex(_floor_to_quarter(area.width), _floor_to_quarter(area.height))
        # The grounds are played on, so they take up what the sheets have to spare.
        across = _spare_border(needed.width, most.real) if level == 0 else 0
        down = _spare_border(needed.height, most.imag) if level == 0 else 0
        world = Box(needed.west - across, needed.north - down, needed.east + across, needed.south + down)
        return Poster(paper, world, sections_of(world, most, OVERLAP))

    choices = (on(Paper.of(options, landscape=turned)) for turned in (False, True))
    return min(choices, key=lambda each: len(each.sections))


def _spare_border(length: float, per_sheet: float) -> float:
    """The inches that can be added at each end of a length without taking another sheet."""
    covered = sections_across(length, per_sheet, OVERLAP) * (per_sheet - OVERLAP) + OVERLAP
    return min(_floor_to_quarter((covered - length) / 2), _MOST_BORDER)


def _floor_to_quarter(inches: float) -> float:
    """A length rounded down to a quarter of an inch."""
    return math.floor(inches * 4 + 1e-6) / 4


def _level_pages(plan: Plan, level: int, options: ExportOptions) -> list[Page]:
    mansion, poster = plan.mansion, poster_of(plan, level, options)
    drawing = SharedMarks(partial(_level_marks, plan, level, poster.world))
    assembly = MapPages(
        options=options,
        world=poster.world,
        draw=partial(_level_marks, plan, level, poster.world),
        title=mansion.title,
        subtitle=f"{mansion.level_name(level)} · assembly key",
        sidebar=partial(_instructions, poster),
        moon=mansion.moon,
        secret=options.secrets,
    )

    def draw(section: Section, progress: Progress) -> Marks:
        box, caption = section.box, f"Sheet {section.name} · {mansion.level_name(level)} · {mansion.title}"
        picture = Group(drawing.within(box), placement(poster.corner, origin=box.origin), paths.rectangle(box))
        return [picture, *_margin_marks(poster, section), *poster.paper.footer(caption, secret=options.secrets)]

    sheets = [Page(poster.paper.size, partial(draw, section)) for section in poster.sections]
    return [assembly.overview(poster.sections), *sheets] if len(sheets) > 1 else sheets


def _level_marks(plan: Plan, level: int, world: Box, scale: float = 1) -> list[Mark]:
    layers = printed_layers(plan, level, {"overlaps"}, scale=scale)
    return flatten_layers(layers | {"grid": {"": sprite(table_grid, world)}})


def _margin_marks(poster: Poster, section: Section) -> Marks:
    """Crop marks at the corners, dashed ones where the next sheets' cut edges lie, and whose those are."""
    size = complex(section.box.width, section.box.height)
    picture, last = Box.around((poster.corner, poster.corner + size)), poster.sections[-1]
    inner, outer = picture.grown(0.03), picture.grown(_CROP_MARK_MARGIN)

    def ticks(across: list[float], down: list[float]) -> list[tuple[complex, complex]]:
        vertical = ((inner.north, outer.north), (inner.south, outer.south))
        horizontal = ((inner.west, outer.west), (inner.east, outer.east))
        upright = [(complex(x, start), complex(x, end)) for x in across for start, end in vertical]
        return upright + [(complex(start, y), complex(end, y)) for y in down for start, end in horizontal]

    has_east, has_south = section.column < last.column, section.row < last.row
    crops = ticks([picture.west, picture.east], [picture.north, picture.south])
    overlaps = ticks([picture.east - OVERLAP] if has_east else [], [picture.south - OVERLAP] if has_south else [])
    band, middle = picture.grown(_CROP_MARK_MARGIN * 0.56), picture.centre
    marks: Marks = [
        Shape(paths.polylines(crops), stroke=INK, width=0.008, square=True),
        Shape(paths.polylines(overlaps), stroke=INK, width=0.012, dashes=(0.025, 0.02)),
        Text(complex(picture.west + 0.08, band.north), f"Sheet {section.name}", 0.13, face="bold"),
    ]
    if has_east:
        words = f"Sheet {section._replace(column=section.column + 1).name} covers this edge"
        marks.append(Text(complex(band.east, middle.imag), words, 0.1, SOFT_INK, align=0.5, angle=90))
    if has_south:
        words = f"Sheet {section._replace(row=section.row + 1).name} covers this edge"
        marks.append(Text(complex(middle.real, band.south), words, 0.1, SOFT_INK, align=0.5))
    return marks


def _instructions(poster: Poster, width: float) -> list[TextBlock]:
    last, world = poster.sections[-1], poster.world
    steps = (
        f"{counted(len(poster.sections), 'sheet')}, {last.column + 1} across and {last.row + 1} down, make a map of "
        f"{number(world.width)} by {number(world.height)} inches.",
        "1. Check the bar at the foot of a sheet with a ruler.",
        "2. Cut the top and the left margin off each sheet, along its crop marks.",
        f"3. Start with sheet A. Lay each sheet over the last {number(OVERLAP)} inch of those to its left and above "
        "it, with its cut edges on their dashed marks, and glue or tape it.",
    )
    blocks = [block for step in steps for block in (*paragraph(step, width, size=0.125), spacer(0.06))]
    return [heading("Assembly", width), *blocks]
