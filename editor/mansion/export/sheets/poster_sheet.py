"""The poster: a whole level at table scale, across sheets that overlap."""

import math
from functools import partial
from typing import NamedTuple

from mansion.export.layout.atlas import Atlas
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.sections import Section, sections_across, sections_of
from mansion.export.layout.shared_drawing import Drawing
from mansion.export.layout.typesetting import Block, gap, heading, paragraph
from mansion.export.options import ExportOptions
from mansion.export.secrecy import without_secrets
from mansion.export.sheets.print_style import printed_layers, table_grid
from mansion.geometry.plane import Box
from mansion.model.extent import bounding_box
from mansion.model.items import levels_of
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.level import flatten_layers
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement, sprite
from mansion.render.theme import INK, SOFT_INK
from mansion.words import counted, number

OVERLAP = 0.5
_BAND = 0.15
"""Round the picture, for the crop marks and the labels."""
_LEAST_BORDER, _MOST_BORDER = 0.25, 3.0


class Poster(NamedTuple):
    paper: Paper
    world: Box
    sections: list[Section]

    @property
    def corner(self) -> complex:
        """Where each section's north-west corner is on its sheet."""
        return self.paper.inside.grown(-_BAND).origin


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    shown = plan if options.secrets else without_secrets(plan)
    return [page for level in options.levels(plan) for page in _level_pages(shown, level, options)]


def poster_of(plan: Plan, level: int, options: ExportOptions) -> Poster:
    """On the way round of the paper that takes fewer sheets."""
    placed = bounding_box(item for item in plan.mansion.items if level in levels_of(item)) or Box(0, 0, 4, 5)
    needed = Box(*(side / 4 for side in Box(*(4 * side for side in placed.grown(_LEAST_BORDER))).rounded_out()))

    def on(paper: Paper) -> Poster:
        area = paper.above_footer.grown(-_BAND)
        most = complex(_quarters(area.width), _quarters(area.height))
        # The grounds are played on, so they take up what the sheets have to spare.
        across, down = (
            min(
                _quarters((sections_across(length, room, OVERLAP) * (room - OVERLAP) + OVERLAP - length) / 2),
                _MOST_BORDER,
            )
            * (level == 0)
            for length, room in ((needed.width, most.real), (needed.height, most.imag))
        )
        world = Box(needed.west - across, needed.north - down, needed.east + across, needed.south + down)
        return Poster(paper, world, sections_of(world, most, OVERLAP))

    return min(
        (on(Paper.of(options, landscape=turned)) for turned in (False, True)), key=lambda each: len(each.sections)
    )


def _quarters(inches: float) -> float:
    return math.floor(inches * 4 + 1e-6) / 4


def _level_pages(plan: Plan, level: int, options: ExportOptions) -> list[Page]:
    mansion, poster = plan.mansion, poster_of(plan, level, options)
    drawing = Drawing(partial(_level_marks, plan, level, poster.world))
    key = Atlas(
        options=options,
        world=poster.world,
        drawing=drawing,
        title=mansion.title,
        subtitle=f"{mansion.level_name(level)} · assembly key",
        column=partial(_instructions, poster),
        moon=mansion.moon,
        secret=options.secrets,
    )

    def draw(section: Section, progress: Progress) -> Marks:
        box = section.box
        caption = f"{'SECRET · ' * options.secrets}{section.name} · {mansion.level_name(level)} · {mansion.title}"
        return [
            Group(drawing.within(box), placement(poster.corner, origin=box.origin), paths.rectangle(box)),
            *_margin_marks(poster, section),
            *poster.paper.footer(caption),
        ]

    sheets = [Page(poster.paper.size, partial(draw, section)) for section in poster.sections]
    return [key.overview(poster.sections), *sheets] if len(sheets) > 1 else sheets


def _level_marks(plan: Plan, level: int, world: Box) -> list[Mark]:
    return flatten_layers(printed_layers(plan, level, {"overlaps"}) | {"grid": {"": sprite(table_grid, world)}})


def _margin_marks(poster: Poster, section: Section) -> Marks:
    """Crop marks at the corners, dashed ones where the next sheets' cut edges lie, and whose those are."""
    size = complex(section.box.width, section.box.height)
    picture, last = Box.around((poster.corner, poster.corner + size)), poster.sections[-1]
    inner, outer = picture.grown(0.03), picture.grown(_BAND)

    def ticks(across: list[float], down: list[float]) -> list[tuple[complex, complex]]:
        upright = [(complex(x, inner[side]), complex(x, outer[side])) for x in across for side in (1, 3)]
        return upright + [(complex(inner[side], y), complex(outer[side], y)) for y in down for side in (0, 2)]

    has_east, has_south = section.column < last.column, section.row < last.row
    crops = ticks([picture.west, picture.east], [picture.north, picture.south])
    laps = ticks([picture.east - OVERLAP] * has_east, [picture.south - OVERLAP] * has_south)
    band, middle = picture.grown(_BAND * 0.56), picture.centre
    marks: Marks = [
        Shape(paths.polylines(crops), stroke=INK, width=0.008, square=True),
        Shape(paths.polylines(laps), stroke=INK, width=0.012, dashes=(0.025, 0.02)),
        Text(complex(picture.west + 0.08, band.north), f"Sheet {section.name}", 0.13, face="bold"),
    ]
    if has_east:
        words = f"{section._replace(column=section.column + 1).name} covers this edge"
        marks.append(Text(complex(band.east, middle.imag), words, 0.1, SOFT_INK, align=0.5, angle=90))
    if has_south:
        words = f"{section._replace(row=section.row + 1).name} covers this edge"
        marks.append(Text(complex(middle.real, band.south), words, 0.1, SOFT_INK, align=0.5))
    return marks


def _instructions(poster: Poster, width: float) -> list[Block]:
    last, world = poster.sections[-1], poster.world
    steps = (
        f"{counted(len(poster.sections), 'sheet')}, {last.column + 1} across and {last.row + 1} down, make a map of "
        f"{number(world.width)} by {number(world.height)} inches.",
        "1. Check the bar at the foot of a sheet with a ruler.",
        "2. Cut the top and the left margin off each sheet, along its crop marks.",
        f"3. Start with A1. Lay each sheet over the last {number(OVERLAP)} inch of those to its left and above it, "
        "with its cut edges on their dashed marks, and glue or tape it.",
    )
    return [
        heading("Assembly", width),
        *(block for step in steps for block in (*paragraph(step, width, size=0.125), gap(0.06))),
    ]
