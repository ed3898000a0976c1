"""Importing a Universal VTT map as a mansion of one level. One cell becomes one inch."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
import shapely
from pydantic import ValidationError

from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Box, Segments, dot, from_xy, pair, unit
from mansion.geometry.segments import as_lines, segments
from mansion.model.extent import check_limits
from mansion.model.items import Light, Opening, Room
from mansion.model.limits import MAX_COORDINATE, MAX_NAME, MAX_POINTS, MAX_SIZE
from mansion.model.mansion import LevelInfo, Mansion, Tracing
from mansion.model.rules import BOOK
from mansion.model.values import LightKind, OpeningKind
from mansion.plan.layout import Layout, Wall
from mansion.storage.files import AnyPath, naming
from mansion.storage.pictures import pack, picture_size, unpack
from mansion.storage.text import read_bytes
from mansion.storage.vtt_format import VttMap, decode
from mansion.storage.vtt_rooms import enclosed_by
from mansion.words import counted, number, one_line

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")

_BESIDE = 0.2
"""How far a portal may lie from the wall that it is in."""
_ALONG = 0.05
"""How far a wall may have been moved and still count as kept."""
_NARROWEST = 0.05


class Imported(NamedTuple):
    mansion: Mansion
    left_out: list[str]
    """Sentences on what the map held and the mansion does not."""


class _Way(NamedTuple):
    kind: OpeningKind
    start: complex
    end: complex


def import_map(path: AnyPath) -> Imported:
    """Read a `.dd2vtt`, `.df2vtt` or `.uvtt` map. Raises `MansionError`, naming the cause, if it is malformed."""
    with naming(path):
        return converted(decode(read_bytes(Path(path))), one_line(Path(path).stem)[:MAX_NAME])


def converted(source: VttMap, name: str) -> Imported:
    origin = source.resolution.map_origin.at
    walls = segments(ends for line in source.line_of_sight for ends in pairwise(cell.at - origin for cell in line))
    portals = [
        _Way("door" if each.closed else "window", *(end.at - origin for end in each.bounds)) for each in source.portals
    ]
    lines = np.concatenate([walls, segments((each.start, each.end) for each in portals)])
    _check_size(np.append(lines.ravel(), [lamp.position.at - origin for lamp in source.lights]))
    enclosed = enclosed_by(lines)
    rooms = _rooms(enclosed.rooms)
    layout = Layout(rooms)
    openings, placed = _openings(layout, [*portals, *(_Way("arch", *ends) for ends in enclosed.arches)])
    tracing, trouble = _tracing(source)
    lights = tuple(_lights(source))
    levels = (LevelInfo(level=0, tracing=tracing),) if tracing else ()
    mansion = Mansion(name=name, rooms=rooms, openings=openings, lights=lights, levels=levels)
    check_limits(mansion)
    loose = round(_length_off(layout, walls), 1)
    unplaced, misshapen = placed[: len(portals)].count(False), len(enclosed.rooms) - len(rooms)
    losses = {
        "The map has no walls, so no rooms were made.": not len(walls),
        f"Left out {number(loose)} in of wall that bounds no room.": loose,
        f"Left out {counted(enclosed.slivers, 'sliver')} between walls, too small for a room.": enclosed.slivers,
        f"Left out {counted(misshapen, 'room')} too tangled to edit; the limit is {MAX_POINTS:,} corners.": misshapen,
        f"Left out {counted(unplaced, 'door or window', 'doors or windows')} in no room’s wall.": unplaced,
        f"Left out {counted(len(source.objects_line_of_sight), 'outline')} of objects; "
        "place furniture where it matters.": source.objects_line_of_sight,
        "Left out the lights’ colours and exact ranges: each became the kind that reaches most nearly as far.": lights,
        trouble: trouble,
    }
    return Imported(mansion, [words for words, applies in losses.items() if applies])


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
        with suppress(ValidationError):
            rooms.append(Room(id=f"room{len(rooms) + 1}", kind="hallway", outline=tuple(map(pair, ring))))
    return tuple(rooms)


def _openings(layout: Layout, ways: list[_Way]) -> tuple[tuple[Opening, ...], list[bool]]:
    """An opening in each wall that a way runs along, where none is yet; and whether each way got any."""
    taken: dict[int, list[tuple[float, float]]] = {}
    openings: list[Opening] = []
    placed = []
    for way in ways:
        before = len(openings)
        for index, low, high in _spans(layout, way):
            for start, end in taken.setdefault(index, []):
                if start < high and low < end:
                    low, high = (low, start) if start - low > high - end else (end, high)
            if high - low >= _NARROWEST:
                taken[index].append((low, high))
                wall = layout.walls[index]
                at, width = pair(wall.start + wall.along * (low + high) / 2), round(high - low, 4)
                openings.append(Opening(id=f"{way.kind}{len(openings) + 1}", kind=way.kind, at=at, width=width))
        placed.append(len(openings) > before)
    return tuple(openings), placed


def _spans(layout: Layout, way: _Way) -> Iterator[tuple[int, float, float]]:
    """The walls that it lies in, or else beside, and where in inches from each one's start."""
    if abs(way.end - way.start) < _NARROWEST:
        return
    line = as_lines(segments([(way.start, way.end)]))[0]
    for reach in (10 * TOLERANCE, _BESIDE):
        near = sorted(layout.wall_tree.query(line, "dwithin", reach).tolist())
        spans = [(index, *span) for index in near if (span := _span(layout.walls[index], way, reach))]
        yield from spans
        if spans:
            return


def _span(wall: Wall, way: _Way, reach: float) -> tuple[float, float] | None:
    start, end = ((at - wall.start) / wall.along for at in (way.start, way.end))
    low, high = max(min(start.real, end.real), 0), min(max(start.real, end.real), wall.length)
    if high - low < _NARROWEST or abs(dot(unit(way.end - way.start), wall.along)) < 0.9:
        return None
    away = (start.imag + (end - start).imag * (inches - start.real) / (end - start).real for inches in (low, high))
    return (low, high) if max(map(abs, away)) <= reach else None


def _length_off(layout: Layout, walls: Segments) -> float:
    """Inches of the map's walls that lie along no room."""
    lost = 0.0
    for line in as_lines(walls):
        near = layout.wall_tree.geometries[layout.wall_tree.query(line, "dwithin", _ALONG)]
        lost += line.difference(shapely.union_all(shapely.buffer(near, _ALONG, quad_segs=1))).length
    return lost


def _lights(source: VttMap) -> Iterator[Light]:
    for index, lamp in enumerate(source.lights, 1):
        kind = min(
            (abs(BOOK[f"lights.{kind}.value"] - lamp.range), rank, kind)
            for rank, kind in enumerate(get_args(LightKind))
        )[2]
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
