"""The grounds at table scale, with the house as a blank roof. Every game starts on it."""

from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.errors import MansionError
from mansion.export.layout.page import Page
from mansion.export.layout.poster import OVERLAP, Poster, both_ways_round, poster_pages
from mansion.export.options import ExportOptions
from mansion.export.sheets.print_style import printed_layers, table_grid
from mansion.game.secrecy import seen_from_outside
from mansion.geometry.plane import Box
from mansion.model.extent import bounding_box
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.render import floors, paths
from mansion.render.level import flatten_layers
from mansion.render.marks import Mark, Shape, sprite

_ROOF = "#efedea"
_LEAST_BORDER, _ROUND_A_SYMBOL = 2.0, 0.5
"""The inches of ground that are always shown round the house, and round anything that stands outside it."""
_WALL_REACH = 0.15
"""The inches inside its outline within which a wall and its openings are drawn."""


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The sheets of the grounds, after an assembly key. Raises `MansionError` if another level was asked for."""
    if options.level:
        raise MansionError(f"the outside sheet shows the grounds, which are on level 0 and not level {options.level}")
    outside = seen_from_outside(plan)
    poster, notes = poster_of(outside, options), ["Beyond the sheets, the grounds go on as bare dirt."]
    if len(poster.sections) < poster.sections[-1].columns * (poster.sections[-1].row + 1):
        notes.append("Where the key has no letter there is only roof, which needs no sheet.")
    draw = partial(_marks, outside, poster.world)
    return poster_pages(poster, draw, outside.mansion, "Outside", options, notes=notes)


def poster_of(outside: Plan, options: ExportOptions) -> Poster:
    """The house and the ground near it on the fewest sheets. A sheet that would show only roof is left out."""
    house = bounding_box(outside.mansion.rooms) or Box(0, 0, 0, 0)
    placed = bounding_box(outside.mansion.items) or house
    needed = Box.around([*house.grown(_LEAST_BORDER).corners, *placed.grown(_ROUND_A_SYMBOL).corners])
    roof = outside.layout(0).footprint.buffer(-_WALL_REACH, join_style="mitre")
    posters = (
        poster._replace(sections=[each for each in poster.sections if not _is_all_roof(each.box, roof)])
        for poster in both_ways_round(needed, RULEBOOK["grounds.margin"] - _LEAST_BORDER, options)
    )
    return min(posters, key=lambda each: len(each.sections))


def _is_all_roof(sheet: Box, roof: BaseGeometry) -> bool:
    """Whether a sheet shows only roof, up to the middle of its overlaps."""
    return roof.covers(shapely.box(*sheet.grown(-OVERLAP / 2)))


def _marks(outside: Plan, world: Box, scale: float) -> list[Mark]:
    roof = Shape(paths.outline(outside.layout(0).footprint), _ROOF)
    layers = printed_layers(outside, 0, {"labels"}, scale=scale)
    own = {"ground": sprite(floors.ground, world, 0), "floors": sprite(list, [roof]), "grid": sprite(table_grid, world)}
    return flatten_layers(layers | {name: {"": each} for name, each in own.items()})
