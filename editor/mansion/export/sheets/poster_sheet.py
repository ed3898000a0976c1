"""The poster: a whole level at table scale, across sheets that overlap."""

from functools import partial

from mansion.export.layout.page import Page
from mansion.export.layout.poster import Poster, both_ways_round, poster_pages
from mansion.export.options import ExportOptions
from mansion.export.sheets.print_style import printed_layers, table_grid
from mansion.export.sheets.sidebar import items_on
from mansion.game.secrecy import without_secrets
from mansion.geometry.plane import Box
from mansion.model.extent import bounding_box
from mansion.plan.plan import Plan
from mansion.render.level import flatten_layers
from mansion.render.marks import Mark, sprite

_LEAST_BORDER, _MOST_BORDER = 0.25, 3.0


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of each level's poster, after an assembly key if it takes more than one sheet."""
    shown = plan if options.secrets else without_secrets(plan)
    return [page for level in options.levels(plan) for page in _level_pages(shown, level, options)]


def poster_of(plan: Plan, level: int, options: ExportOptions) -> Poster:
    """A level's poster, with the paper in the orientation that takes fewer sheets."""
    placed = bounding_box(items_on(plan, level)) or Box(0, 0, 4, 5)
    # The grounds are played on, so they take up what the sheets have to spare.
    posters = both_ways_round(placed.grown(_LEAST_BORDER), _MOST_BORDER if level == 0 else 0, options)
    return min(posters, key=lambda each: len(each.sections))


def _level_pages(plan: Plan, level: int, options: ExportOptions) -> list[Page]:
    poster = poster_of(plan, level, options)
    draw, name = partial(_level_marks, plan, level, poster.world), plan.mansion.level_name(level)
    return poster_pages(poster, draw, plan.mansion, name, options, secret=options.secrets)


def _level_marks(plan: Plan, level: int, world: Box, scale: float) -> list[Mark]:
    layers = printed_layers(plan, level, {"overlaps"}, scale=scale)
    return flatten_layers(layers | {"grid": {"": sprite(table_grid, world)}})
