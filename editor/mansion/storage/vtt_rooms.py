"""From a map's lines to the simple polygons that they enclose."""

from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import Segments, as_shape, from_xy, turn
from mansion.geometry.segments import as_lines, segments, sides
from mansion.storage.vtt_gaps import CRACK, Link, closing_links, first_hit, noded, overshot, partition_links

_LEAST_AREA = 0.5
_LEAST_WIDTH = 0.3
"""A face with less area, or nowhere this wide, is a sliver between two lines and not a room."""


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
    faces = faces_with([link for face in faces for link in _cuts(face)])
    rooms = [face for face in faces if not _is_sliver(face)]
    slivers = [face for face in faces if _is_sliver(face)]
    # A hole that is left was a sliver's, and is floor now.
    rooms = [_filled(room) for room in _absorbing(rooms, slivers)]
    arches = [(a, b) for a, b in links if abs(b - a) >= CRACK]
    simple = (room for room in rooms if not room.interiors)
    return Enclosed(sorted(simple, key=lambda room: (room.bounds[1], room.bounds[0])), arches, len(slivers))


def _is_sliver(face: shapely.Polygon) -> bool:
    return face.area < _LEAST_AREA or face.buffer(-_LEAST_WIDTH / 2).is_empty


def _filled(face: shapely.Polygon) -> shapely.Polygon:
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
