"""Decides which of the spaces that a map's lines enclose are rooms, and gives each its outline."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import TOLERANCE, Segments, as_shapes, from_xy, to_xy
from mansion.geometry.rings import Rings
from mansion.geometry.welding import weld
from mansion.model.limits import MAX_POINTS
from mansion.storage.vtt.lines import faces_of, segments_of
from mansion.storage.vtt.openings import MAX_WALL_DISTANCE

_SLIVER_AREA = 0.5
_SLIVER_WIDTH = 0.3
"""A space with less area, or nowhere this wide, is a sliver between two lines."""
_SOLID_AREA = 4.1
_SOLID_WIDTH = 1.1
"""A space with no way in that has less area, or is nowhere this wide, is a pillar or a thick wall."""
_SMOOTHINGS = (0.01, 0.03, 0.1, 0.2)
"""How far a cave's walls are smoothed, step by step, until no room has more corners than it may."""
_OUTDOORS = -1


class Spaces(NamedTuple):
    """What a map's lines enclose."""

    rooms: list[shapely.Polygon]
    """The rooms' outlines, from north to south. They take in any islands, and the slivers and solids indoors."""
    solids: list[shapely.Polygon]
    slivers: int
    smoothed: int
    """How many rooms had too many corners."""


def find_spaces(lines: Segments, openings: Segments, guess_solids: bool) -> Spaces:
    """Sort the spaces within `lines`. The `openings` are the two ends of each portal and arch."""
    faces = faces_of(lines)
    tree = shapely.STRtree([face.boundary for face in faces])
    entered = {*tree.query(as_shapes(openings.mean(axis=1)), "dwithin", MAX_WALL_DISTANCE)[1].tolist()}
    slivers = {index for index, face in enumerate(faces) if _is_sliver(face)}
    sealed = {*range(len(faces))} - entered - slivers if guess_solids else set()
    solids = {index for index in sealed if _is_small(faces[index], _SOLID_AREA, _SOLID_WIDTH)}
    floors = _merged(faces, slivers, solids)
    smoothed = sum(len(floor.exterior.coords) > MAX_POINTS for floor in floors)
    rooms = sorted(_tidied(floors), key=lambda room: (room.bounds[1], room.bounds[0]))
    visible = sum(faces[index].area > TOLERANCE * faces[index].length for index in slivers)
    return Spaces(rooms, [faces[index] for index in sorted(solids)], visible, smoothed)


def _is_small(face: shapely.Polygon, area: float, width: float) -> bool:
    return face.area < area - TOLERANCE or face.buffer(TOLERANCE - width / 2).is_empty


def _is_sliver(face: shapely.Polygon) -> bool:
    return _is_small(face, _SLIVER_AREA, _SLIVER_WIDTH)


def _shared_walls(faces: list[shapely.Polygon]) -> list[dict[int, float]]:
    """For each face, the inches of wall that it shares with each other face and with the outdoors."""
    beside = defaultdict(list)
    for index, face in enumerate(faces):
        for a, b in np.sort(segments_of(face.boundary)).tolist():
            beside[a, b].append(index)
    shared: list[dict[int, float]] = [defaultdict(float) for _ in faces]
    for (a, b), (one, *rest) in beside.items():
        shared[one][rest[0] if rest else _OUTDOORS] += abs(b - a)
        for other in rest:
            shared[other][one] += abs(b - a)
    return shared


def _merged(faces: list[shapely.Polygon], slivers: set[int], solids: set[int]) -> list[shapely.Polygon]:
    """The rooms, where each sliver and solid has joined the one that it shares most wall with.

    A solid that has more wall on the outdoors than on any room, such as a buttress, stays outdoors.
    """
    shared, waiting = _shared_walls(faces), slivers | solids
    owner = {index: index for index in range(len(faces)) if index not in waiting}
    areas = {_OUTDOORS: 0.0} | {index: faces[index].area for index in owner}
    while waiting:
        chosen = {}
        for index in waiting:
            inches: dict[int, float] = defaultdict(float)
            for other in shared[index].keys() & owner.keys():
                inches[owner[other]] += shared[index][other]
            if inches:
                inches[_OUTDOORS] += shared[index].get(_OUTDOORS, 0) if index in solids else 0
                chosen[index] = max((round(length, 2), areas[room], room) for room, length in inches.items())[2]
        if not chosen:
            break
        owner |= chosen
        waiting -= chosen.keys()
    parts = defaultdict(list)
    for index, room in sorted(owner.items()):
        parts[room].append(faces[index])
    parts.pop(_OUTDOORS, None)
    return [floor for group in parts.values() for floor in shapely.get_parts(shapely.union_all(group))]


def _filled(face: shapely.Polygon) -> shapely.Polygon:
    """The face with floor where its holes are only slivers."""
    return shapely.Polygon(face.exterior, [hole for hole in face.interiors if not _is_sliver(shapely.Polygon(hole))])


def _tidied(faces: list[shapely.Polygon]) -> Iterator[shapely.Polygon]:
    """The faces' outlines, without the corners that jambs left along straight walls, or hairs between two lines."""
    simple = [*map(_filled, faces)]
    for tolerance in _SMOOTHINGS:
        if simple and shapely.get_num_coordinates(shapely.get_exterior_ring(simple)).max() > MAX_POINTS:
            simple = [*shapely.coverage_simplify(simple, tolerance)]
    for ring in weld(Rings.of([from_xy(face.exterior.coords)[:-1] for face in simple])).split(len(simple)):
        if len(ring) < 3:
            continue
        shape = shapely.Polygon(to_xy(ring))
        mended = [shape] if shape.is_valid else shapely.get_parts(shapely.make_valid(shape, method="structure"))
        yield from (shapely.Polygon(part.exterior) for part in mended if not _is_sliver(part))
