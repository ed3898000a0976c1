"""Makes a mansion from a Universal VTT map, and reports what was guessed and what was left out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
import shapely

from mansion.errors import MansionError
from mansion.geometry.plane import Box, Segments, from_xy, pair
from mansion.geometry.segments import segments
from mansion.model.extent import check_limits
from mansion.model.items import Light, Room
from mansion.model.kinds import LightKind
from mansion.model.limits import MAX_COORDINATE, MAX_NAME, MAX_SIZE
from mansion.model.mansion import LevelInfo, Mansion, Tracing
from mansion.model.rules import RULEBOOK
from mansion.plan.layout import Layout
from mansion.plan.storey import Storey
from mansion.storage.files import AnyPath, errors_prefixed_with
from mansion.storage.json_text import read_bytes
from mansion.storage.pictures import pack, picture_size, unpack
from mansion.storage.vtt import report
from mansion.storage.vtt.format import VttMap, decode
from mansion.storage.vtt.furniture import make_furniture
from mansion.storage.vtt.gaps import close_gaps
from mansion.storage.vtt.lines import lying_on
from mansion.storage.vtt.openings import Candidate, from_portal, place_openings
from mansion.storage.vtt.rooms import find_spaces
from mansion.words import number, one_line

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")


class Imported(NamedTuple):
    """A mansion that was made from a map, and the report on it."""

    mansion: Mansion
    left_out: list[str]
    """Sentences on what was guessed, and on what the map held and the mansion does not."""


def import_map(path: AnyPath) -> Imported:
    """Read a `.dd2vtt`, `.df2vtt` or `.uvtt` map. Raises `MansionError`, naming the cause, if it is malformed."""
    with errors_prefixed_with(path):
        return convert(decode(read_bytes(Path(path))), one_line(Path(path).stem)[:MAX_NAME])


def convert(source: VttMap, name: str) -> Imported:
    """Make a mansion of that name from a map that has been read."""
    origin, own = source.resolution.map_origin.at, source.mansion_editor
    walls = segments(ends for line in source.line_of_sight for ends in pairwise(cell.at - origin for cell in line))
    candidates = [from_portal(portal, origin, guess_windows=not own) for portal in source.portals]
    candidates += [Candidate("arch", a.at - origin, b.at - origin) for a, b in (own.arches if own else ())]
    curves = [[cell.at - origin for cell in line] for line in (own.curves if own else ())]
    bends = {(line[0], line[-1]): tuple(line[1:-1]) for line in curves}
    candidates = [each._replace(bends=bends.get((each.start, each.end), ())) for each in candidates]
    lines = np.concatenate([walls, _pieces(candidates)])
    _check_size(np.append(lines.ravel(), [lamp.position.at - origin for lamp in source.lights]))

    closed = close_gaps(lines)
    candidates += [Candidate("gap", *ends) for ends in closed.arches]
    spaces = find_spaces(closed.lines, _pieces(candidates), guess_solids=not own)
    layout = Layout(_rooms(spaces.rooms))
    openings = place_openings(layout, candidates)
    furniture = make_furniture(layout, closed.lines[lying_on(closed.lines, walls)], spaces.solids)

    tracing, picture_trouble = _tracing(source)
    levels = (LevelInfo(level=0, tracing=tracing),) if tracing else ()
    bare = Mansion(name=name, rooms=layout.rooms, openings=openings.openings, lights=(*_lights(source),), levels=levels)
    check_limits(bare)
    mansion = replace(bare, fixtures=(*furniture.pillars, *furniture.stubs))
    on_furniture = report.on_furniture(furniture)
    try:
        check_limits(mansion)
    except MansionError as error:
        mansion, on_furniture = bare, {f"Left out the pillars and the walls inside rooms: as furniture, {error}.": True}
    sentences = {
        **report.on_rooms(spaces, len(layout.rooms), has_walls=bool(len(lines))),
        **report.on_sealed_rooms(Storey(0, layout, openings.openings)),
        **report.on_openings(openings),
        **on_furniture,
        **report.on_walls(closed, spaces, furniture),
        **report.on_contents(source),
        **(report.on_picture(source, spaces) if tracing else {picture_trouble: True}),
    }
    return Imported(mansion, [sentence for sentence, applies in sentences.items() if applies])


def _pieces(candidates: list[Candidate]) -> Segments:
    return segments(piece for each in candidates for piece in pairwise(each.line))


def _check_size(places: Segments) -> None:
    if len(places):
        box = Box.around(places)
        if (across := max(box.width, box.height)) > MAX_SIZE:
            raise MansionError(f"the map is {number(across)} cells from side to side, and the limit is {MAX_SIZE}")
        if max(map(abs, box)) > MAX_COORDINATE - 1:
            raise MansionError(f'the map lies too far from its "map_origin": the limit is {MAX_COORDINATE - 1} cells')


def _rooms(shapes: list[shapely.Polygon]) -> tuple[Room, ...]:
    rooms: list[Room] = []
    for shape in shapes:
        ring = from_xy(shape.exterior.coords).tolist()
        with suppress(MansionError):
            rooms.append(Room(id=f"room{len(rooms) + 1}", kind="hallway", outline=tuple(map(pair, ring))))
    return tuple(rooms)


def _lights(source: VttMap) -> Iterator[Light]:
    for index, lamp in enumerate(source.lights, 1):
        misses = {kind: abs(RULEBOOK[f"lights.{kind}.value"] - lamp.range) for kind in get_args(LightKind)}
        kind = min(misses, key=misses.__getitem__)
        yield Light(id=f"light{index}", kind=kind, at=pair(lamp.position.at - source.resolution.map_origin.at))


def _tracing(source: VttMap) -> tuple[Tracing | None, str]:
    """The picture, or why there is none. The walls are worth having without it."""
    width = source.resolution.map_size.x
    if not source.image.strip():
        return None, "The map has no picture to trace over."
    if not 1 <= width <= MAX_SIZE:
        return None, f"Left out the picture, which is {number(width)} cells wide; it must be from 1 to {MAX_SIZE}."
    try:
        picture_size(picture := unpack(source.image))
    except MansionError as error:
        return None, f"Left out the picture, which {error}."
    return Tracing(at=(0, 0), width=width, image=pack(picture)), ""
