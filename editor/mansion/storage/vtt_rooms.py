"""From a map's lines to the simple polygons that they enclose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import Segments, as_shape, from_xy, points, to_xy, turn
from mansion.geometry.segments import as_lines, segments, sides
from mansion.geometry.welding import weld
from mansion.model.limits import MAX_POINTS
from mansion.storage.vtt_gaps import CRACK, Link, closing_links, first_hit, noded, overshot, partition_links

_LEAST_AREA = 0.5
_LEAST_WIDTH = 0.3
"""A face with less area, or nowhere this wide, is a sliver between two lines and not a room."""
_SMOOTHINGS = (0.01, 0.03, 0.1, 0.2)
"""How far a cave's walls are smoothed, step by step, until no room has more corners than it may."""
_CUTTINGS = 3
"""Where holes touch each other, cutting once may leave one."""


class Enclosed(NamedTuple):
    rooms: list[shapely.Polygon]
    arches: list[Link]
    """The lines that were added to close the rooms."""
    slivers: int


def enclosed_by(lines: Segments) -> Enclosed:
    lines = noded(lines)
    links: list[Link] = []

    def faces_with(more: list[Link]) -> list[shapely.Polygon]:
        nonlocal lines
        links.extend(more)
        lines = noded(np.concatenate([lines, overshot(more)])) if more else lines
        return [*shapely.get_parts(shapely.polygonize(as_lines(lines)))]

    faces = faces_with(closing_links(lines))
    faces = faces_with(partition_links(lines, faces))
    for _ in range(_CUTTINGS):
        faces = faces_with([link for face in faces for link in _cuts(face)])
    slivers = [face for face in faces if _is_sliver(face)]
    rooms = _tidied(_absorbing([face for face in faces if not _is_sliver(face)], slivers))
    arches = [(a, b) for a, b in links if abs(b - a) >= CRACK]
    return Enclosed(sorted(rooms, key=lambda room: (room.bounds[1], room.bounds[0])), arches, len(slivers))


def _tidied(faces: list[shapely.Polygon]) -> Iterator[shapely.Polygon]:
    """Without the corners that jambs left along straight walls, or the hairs where two lines nearly coincide."""
    simple = [face for face in map(_filled, faces) if not face.interiors]
    for tolerance in _SMOOTHINGS:
        if simple and shapely.get_num_coordinates(simple).max() > MAX_POINTS:
            simple = [*shapely.coverage_simplify(simple, tolerance)]
    for ring in weld([from_xy(face.exterior.coords)[:-1] for face in simple]):
        shape = shapely.Polygon(to_xy(points(ring)))
        mended = [shape] if shape.is_valid else shapely.get_parts(shapely.make_valid(shape, method="structure"))
        yield from (_filled(part) for part in mended if not _is_sliver(part) and not _filled(part).interiors)


def _is_sliver(face: shapely.Polygon) -> bool:
    return face.area < _LEAST_AREA or face.buffer(-_LEAST_WIDTH / 2).is_empty


def _filled(face: shapely.Polygon) -> shapely.Polygon:
    """With floor where its holes are only slivers."""
    return shapely.Polygon(face.exterior, [hole for hole in face.interiors if not _is_sliver(shapely.Polygon(hole))])


def _cuts(face: shapely.Polygon) -> list[Link]:
    """Lines from the two far ends of each hole to the next edge, which part the face into simple ones."""
    face = _filled(face)
    rings = [from_xy(ring.coords)[:-1] for ring in shapely.get_rings(face)]
    edges = np.concatenate([sides(ring) for ring in rings]) if len(rings) > 1 else segments([])
    cuts: list[Link] = []
    for hole in rings[1:]:
        for ways in ((0, 90, 45), (180, 270, 225)):
            starts = ((complex(hole[(hole / way).real.argmax()]), way) for way in map(turn, ways))
            tries = ((start, first_hit(start, way, edges)) for start, way in starts)
            cuts += [(a, b) for a, b in tries if b is not None and face.contains(as_shape((a + b) / 2))][:1]
    return cuts


def _absorbing(rooms: list[shapely.Polygon], slivers: list[shapely.Polygon]) -> list[shapely.Polygon]:
    """Each sliver joins the room that it shares most wall with, so that a wall drawn twice becomes one."""
    tree, grown = shapely.STRtree(rooms), [*rooms]
    for sliver in slivers:
        if len(near := tree.query(sliver, "intersects")):
            room = near[shapely.length(shapely.intersection(sliver.boundary, tree.geometries[near])).argmax()]
            both = grown[room].union(sliver)
            if isinstance(both, shapely.Polygon) and not _filled(both).interiors:
                grown[room] = both
    return grown
