"""Makes neighbouring polygons agree exactly on the corners and sides that they share."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from mansion.geometry.plane import TOLERANCE, Points, Segments, as_shapes, cross, dot, from_xy
from mansion.geometry.segments import as_lines, sides

Ring = list[complex]


def area(ring: Points) -> float:
    """Positive for a ring that runs clockwise on the page."""
    return float(cross(ring, np.roll(ring, -1)).sum()) / 2


def weld(outlines: Sequence[Points]) -> list[Ring]:
    """Each outline as a clockwise ring, with a corner at every joint and crossing and at no other straight spot.

    Corners within the tolerance of each other become the first of them, so two rings that share
    a side both hold exactly the same two ends of it.
    """
    if not outlines:
        return []
    outlines = [ring if area(ring) > 0 else ring[::-1] for ring in outlines]
    corners = _merged(np.concatenate(outlines))
    rings = np.split(corners, np.cumsum([len(ring) for ring in outlines])[:-1])
    edges = np.concatenate([sides(ring) for ring in rings])
    joints = iter(_joints(edges, np.unique(corners)))
    welded = [_distinct([at for corner in ring.tolist() for at in (corner, *next(joints))]) for ring in rings]
    return _without_straight_spots(welded)


def _merged(corners: Points) -> Points:
    shapes = as_shapes(corners)
    corner, near = shapely.STRtree(shapes).query(shapes, "dwithin", TOLERANCE)
    first = np.arange(len(corners))
    np.minimum.at(first, corner, near)
    while (first != first[first]).any():
        first = first[first]
    return corners[first]


def _joints(edges: Segments, corners: Points) -> list[Ring]:
    """For each edge, the corners and crossings that lie along it, in order."""
    lines = as_lines(edges)
    tree = shapely.STRtree(lines)
    one, other = tree.query(lines, "crosses")
    if len(one):
        crossings = from_xy(shapely.get_coordinates(shapely.intersection(lines[one], lines[other])))
        corners = np.unique(_merged(np.append(corners, crossings)))
    corner, edge = tree.query(as_shapes(corners), "dwithin", TOLERANCE)
    at, (start, end) = corners[corner], edges[edge].T
    inner = np.flatnonzero((at != start) & (at != end))
    found: list[Ring] = [[] for _ in edges]
    for index in inner[np.argsort(dot(at - start, end - start)[inner])]:
        found[edge[index]].append(complex(at[index]))
    return found


def _distinct(ring: Ring) -> Ring:
    return [at for at, after in pairwise([*ring, ring[0]]) if at != after]


def _without_straight_spots(rings: list[Ring]) -> list[Ring]:
    neighbours: defaultdict[complex, set[complex]] = defaultdict(set)
    for ring in rings:
        for a, b in pairwise([*ring, *ring[:1]]):
            neighbours[a].add(b)
            neighbours[b].add(a)
    needless = {at for at, near in neighbours.items() if len(near) == 2 and is_straight(at, *near)}
    return [[at for at in ring if at not in needless] for ring in rings]


def is_straight(at: complex, before: complex, after: complex) -> bool:
    """Whether a line from `before` to `after` passes through `at` without a visible bend."""
    back, on = before - at, after - at
    bend = abs(cross(back, on))
    return bool(dot(back, on) < 0 and bend <= TOLERANCE * min(abs(on - back), abs(back * on)))
