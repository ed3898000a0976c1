"""The tiles: each room as a cut-out at table scale."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from shapely.geometry.base import BaseGeometry

from mansion.caching import cached
from mansion.errors import MansionError
from mansion.export.layout.packing import PackedPosition, pack_cutouts
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.shared_marks import SharedMarks
from mansion.export.layout.tile_cutting import KeepWhole, Tile, cut_into_tiles, joins_of
from mansion.export.options import ExportOptions
from mansion.export.sheets import counters
from mansion.export.sheets.light_rings import light_rings
from mansion.export.sheets.print_style import printed_layers
from mansion.export.sheets.tile_marks import cutting_line, tile_marks
from mansion.export.sheets.tile_references import tile_numbers
from mansion.export.sheets.tile_tags import kept_whole
from mansion.game.secrecy import without_secrets
from mansion.geometry.plane import Box, rotation
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.level import SECRET_LAYERS, flatten_layers
from mansion.render.marks import Group, Mark, Marks, placement
from mansion.words import did_you_mean

_INTO_FOOTER = 0.05
"""The inches of the footer's blank top that tiles may use, so that two five-inch rooms fit a sheet of Letter."""


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of tiles, and then any counters. Raises `MansionError` if there is no room to print."""
    paper, public = Paper.of(options), without_secrets(plan)
    area = paper.above_footer
    rooms = _chosen_rooms(public, options.levels(plan), options)
    floors = [public.layout(room.level).floors_round_islands.get(room.id) for room in rooms]
    whole = [kept_whole(public, room) for room in rooms]
    tiles, sheets = _cut_and_pack(rooms, floors, whole, complex(area.width, area.height + _INTO_FOOTER))
    secrets = {level: SharedMarks(partial(_secret_marks, plan, level)) for level in plan.levels}

    def placed_tile(position: PackedPosition) -> Iterator[Group]:
        tile = tiles[position.cutout_index]
        joins = [*joins_of(tile, [each for each in tiles if each.room is tile.room])]
        level = tile.room.level
        rings = light_rings(public, level, tile.floor.buffer(-0.1)) if options.light_rings else []
        shown = secrets[level].within(Box(*tile.shape.bounds)) if options.secrets else []
        marks = tile_marks(public, tile, joins, rings + shown)
        # A quarter turn anticlockwise brings the north-east corner to the top left.
        corner = complex(tile.box.east, tile.box.north) if position.turned else tile.box.origin
        angle = tile.angle - 90 if position.turned else tile.angle
        onto_paper = placement(area.origin + position.at, 1, angle, corner * rotation(-tile.angle))
        yield Group(marks, onto_paper, paths.outline(tile.floor))
        yield Group([cutting_line(tile)], onto_paper, paths.outline(tile.shape))

    def draw(index: int, progress: Progress) -> Marks:
        caption = f"Tiles {index + 1} of {len(sheets)} · {plan.mansion.title}"
        return [*chain(*map(placed_tile, sheets[index])), *paper.footer(caption, secret=options.secrets)]

    found = [Page(paper.size, partial(draw, index)) for index in range(len(sheets))]
    return found + counters.pages(plan, paper) if options.counters else found


def _chosen_rooms(plan: Plan, levels: list[int], options: ExportOptions) -> list[Room]:
    rooms = [room for level in levels for room in plan.rooms(level)]
    if options.rooms:
        wanted = {_room_id(plan, asked) for asked in options.rooms}
        rooms = [room for room in rooms if room.id in wanted]
    if not rooms:
        where = "" if options.level is None else f" on level {options.level}"
        raise MansionError(f"there are no {'such ' if options.rooms else ''}rooms to print{where}")
    return rooms


def _room_id(plan: Plan, asked: str) -> str:
    """The id of the room with that id, name or tile number. Someone who has lost a tile does not know its id."""
    rooms = plan.mansion.rooms
    known = {number: each for each, number in tile_numbers(rooms).items()}
    known |= {plan.names[room.id]: room.id for room in rooms} | {room.id: room.id for room in rooms}
    if asked not in known:
        raise MansionError(f'there is no room "{asked}"{did_you_mean(asked, (plan.names[room.id] for room in rooms))}')
    return known[asked]


@cached
def _cut_and_pack(
    rooms: list[Room], floors: list[BaseGeometry | None], whole: list[list[KeepWhole]], sheet: complex
) -> tuple[list[Tile], list[list[PackedPosition]]]:
    """The rooms' tiles, and their positions on each sheet.

    `floors` has the floor of each room with islands, and `whole` what the seams of each room must miss.
    """
    each_room = zip(rooms, floors, whole, strict=True)
    tiles = [tile for room, floor, kept in each_room for tile in cut_into_tiles(room, sheet, floor, kept)]
    return tiles, pack_cutouts([tile.cutout for tile in tiles], sheet)


def _secret_marks(plan: Plan, level: int) -> list[Mark]:
    return flatten_layers(
        {name: sprites for name, sprites in printed_layers(plan, level).items() if name in SECRET_LAYERS}
    )
