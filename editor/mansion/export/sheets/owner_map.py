"""The Owner's map of one level: everything on it, with the numbers of the tiles and their squares."""

from dataclasses import replace
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.least_type import LEAST_TYPE
from mansion.export.layout.map_pages import MapPages
from mansion.export.layout.page import Page
from mansion.export.layout.typesetting import TextBlock, heading, paragraph, spacer
from mansion.export.options import ExportOptions
from mansion.export.sheets.print_style import printed_layers, table_grid
from mansion.export.sheets.sidebar import figure_list, items_on, map_key
from mansion.export.sheets.square_numbers import square_numbers
from mansion.export.sheets.tile_references import tile_name
from mansion.geometry.plane import Box, pair
from mansion.model.extent import box_of
from mansion.model.items import Figure, Note, Room
from mansion.model.limits import MAX_NAME
from mansion.plan.laps import CircleLap
from mansion.plan.plan import Plan, plan_of
from mansion.plan.walking import polylines_on_level
from mansion.render import symbols
from mansion.render.level import flatten_layers
from mansion.render.marks import Mark, sprite

_LEGIBLE_SCALE = 0.21
"""The least scale at which the squares and the turns can be numbered without crowding the rooms."""
_MARGIN = 1.01
"""The inches shown round a level. It is over half the overlap of the sections, so none at the edge is lost."""
_OVER_THE_SQUARES = ("labels", "fixtures", "secret_fixtures", "lights", "stairs", "figures", "notes")
"""The drawing layers that the numbers of the squares make way for."""
_GUIDE = (
    "The number before a room’s name is its tile’s. The small numbers along its walls count its squares: "
    "square 3-2 is 3 across and 2 down."
)


def map_pages(plan: Plan, level: int, options: ExportOptions) -> list[Page]:
    """A level's map, cut close to what is on it, and then any sections that it needs in order to be read."""
    mansion, contents = plan.mansion, _contents(plan, level)
    world = (Box(*shapely.total_bounds(contents).tolist()) if contents else Box(0, 0, 4, 5)).grown(_MARGIN)

    def column(width: float) -> list[TextBlock]:
        guide = [heading("Tiles and squares", width), *paragraph(_GUIDE, width), spacer(0.1)]
        return [*guide, *figure_list(plan, level, width), *map_key(plan, items_on(plan, level), width)]

    return MapPages(
        options=options,
        world=world,
        draw=partial(_marks, plan, level, world),
        title=mansion.title,
        subtitle=f"Owner’s map · {mansion.level_name(level)}",
        sidebar=column,
        moon=mansion.moon,
        secret=True,
        contents=contents,
    ).pages(_LEGIBLE_SCALE)


def _contents(plan: Plan, level: int) -> list[BaseGeometry]:
    """Where there is something to see on a level."""
    shapes = [*plan.layout(level).shapes]
    for item in items_on(plan, level):
        if isinstance(item, Note):
            shapes.append(shapely.box(*symbols.note_box(item)))
        elif not isinstance(item, Room | Figure):
            shapes.append(shapely.box(*box_of(item).grown(1e-3)))
    for lap in map(plan.lap, plan.mansion.figures):
        spots = (lap.pose(0).spot, *(spot for ends in lap.breaks for spot in ends))
        shapes += [shapely.Point(pair(spot.at)) for spot in spots if spot.level == level]
        runs = polylines_on_level(level, lap.legs)
        shapes += [shapely.LineString([*map(pair, run)]) for run in runs if len(run) > 1]
        if isinstance(lap, CircleLap) and lap.start.level == level:
            shapes.append(shapely.box(*box_of(lap.figure)))
    return shapes


def _marks(plan: Plan, level: int, world: Box, scale: float) -> list[Mark]:
    rooms = tuple(replace(room, name=tile_name(plan, room)[: MAX_NAME // 2]) for room in plan.mansion.rooms)
    layers = printed_layers(plan_of(replace(plan.mansion, rooms=rooms)), level, scale=scale)
    # The marks are made once, since the numbers of the squares must see them too.
    over = {name: flatten_layers({name: layers[name]}) for name in _OVER_THE_SQUARES}
    layers |= {name: {"": sprite(list, marks)} for name, marks in over.items()}
    numbers = square_numbers(plan, level, [mark for marks in over.values() for mark in marks], LEAST_TYPE / scale)
    layers["grid"] = {"": sprite(table_grid, world)}
    layers["routes"] = {("squares",): sprite(list, numbers), **layers["routes"]}
    return flatten_layers(layers)
