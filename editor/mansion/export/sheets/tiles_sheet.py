"""The tiles: each room as a cut-out at table scale."""

from functools import partial
from typing import NamedTuple

from mansion.caching import cached
from mansion.errors import MansionError
from mansion.export.layout.packing import Place, packed
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.room_pieces import Piece, joins_of, pieces_of
from mansion.export.layout.shared_drawing import Drawing
from mansion.export.options import ExportOptions
from mansion.export.secrecy import without_secrets
from mansion.export.sheets import counters
from mansion.export.sheets.light_rings import light_rings
from mansion.export.sheets.print_style import printed_layers
from mansion.export.sheets.tile_face import face
from mansion.export.sheets.tile_references import tile_numbers
from mansion.geometry.plane import Box, rotation
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.level import SECRET, flatten_layers
from mansion.render.marks import Group, Mark, Marks, placement
from mansion.words import did_you_mean

_INTO_FOOTER = 0.05
"""Of the footer's blank top. With it, two five-inch rooms and a gap fit a sheet of Letter."""


class _Sheets(NamedTuple):
    pieces: list[Piece]
    places: list[list[Place]]


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    paper, seen = Paper.of(options), without_secrets(plan)
    area = paper.above_footer
    pieces, sheets = _laid_out(_chosen(plan, options), complex(area.width, area.height + _INTO_FOOTER))
    secrets = {level: Drawing(partial(_secrets, plan, level)) for level in plan.levels}

    def tile(place: Place) -> Group:
        piece = pieces[place.which]
        joins = [*joins_of(piece, [each for each in pieces if each.room is piece.room])]
        level = piece.room.level
        rings = light_rings(seen, level, piece.shape.buffer(-0.1)) if options.light_rings else []
        shown = secrets[level].within(Box(*piece.shape.bounds)) if options.secrets else []
        marks = face(seen, piece, joins, rings + shown)
        # A quarter turn anticlockwise brings the north-east corner to the top left.
        corner = complex(piece.box.east, piece.box.north) if place.turned else piece.box.origin
        onto_paper = placement(
            area.origin + place.at, 1, piece.angle - 90 * place.turned, corner * rotation(-piece.angle)
        )
        return Group(marks, onto_paper, paths.outline(piece.shape))

    def draw(index: int, progress: Progress) -> Marks:
        caption = f"{'SECRET · ' * options.secrets}Tiles {index + 1} of {len(sheets)} · {plan.mansion.title}"
        return [*map(tile, sheets[index]), *paper.footer(caption)]

    found = [Page(paper.size, partial(draw, index)) for index in range(len(sheets))]
    return found + counters.pages(plan, paper) if options.counters else found


def _chosen(plan: Plan, options: ExportOptions) -> list[Room]:
    rooms = [room for level in options.levels(plan) for room in plan.rooms(level)]
    if options.rooms:
        wanted = {_room_id(plan, asked) for asked in options.rooms}
        rooms = [room for room in rooms if room.id in wanted]
    if not rooms:
        where = "" if options.level is None else f" on level {options.level}"
        raise MansionError(f"there are no {'such ' * bool(options.rooms)}rooms to print{where}")
    return rooms


def _room_id(plan: Plan, asked: str) -> str:
    """Someone who has lost a tile knows its name or its number, and not its id."""
    rooms = plan.mansion.rooms
    known = {number: each for each, number in tile_numbers(rooms).items()}
    known |= {plan.names[room.id]: room.id for room in rooms} | {room.id: room.id for room in rooms}
    if asked not in known:
        raise MansionError(f'there is no room "{asked}"{did_you_mean(asked, (plan.names[room.id] for room in rooms))}')
    return known[asked]


@cached
def _laid_out(rooms: list[Room], sheet: complex) -> _Sheets:
    pieces = [piece for room in rooms for piece in pieces_of(room, sheet)]
    return _Sheets(pieces, packed([piece.cutout for piece in pieces], sheet))


def _secrets(plan: Plan, level: int) -> list[Mark]:
    return flatten_layers({name: sprites for name, sprites in printed_layers(plan, level).items() if name in SECRET})
