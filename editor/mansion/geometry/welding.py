"""Makes neighbouring polygons agree exactly on the corners and sides that they share."""

from typing import Any

import numpy as np
import shapely

from mansion.geometry.bounds import bounds_around, bounds_of, overlapping_pairs
from mansion.geometry.plane import GRAZE, TOLERANCE, Mask, Points, Segments, cross, dot, from_xy
from mansion.geometry.ragged import group_starts, next_in_group
from mansion.geometry.rings import Rings
from mansion.geometry.segments import as_lines, distances


def signed_area(ring: Points) -> float:
    """The area of a ring, which is positive if it runs clockwise on the page."""
    return float(cross(ring, np.roll(ring, -1)).sum()) / 2


def weld(outlines: Rings) -> Rings:
    """Each outline as a clockwise ring, with a corner at every joint and crossing and at no other straight spot.

    Corners within the tolerance of each other become the first of them, so two rings that share
    a side both hold exactly the same two ends of it.
    """
    if not len(outlines.at):
        return outlines
    rings = outlines.clockwise()
    rings = _with_joints(rings._replace(at=_merge_near_corners(rings.at)))
    start, end = rings.sides().T
    return _without_straight_spots(rings.keep_corners(start != end))


def _merge_near_corners(corners: Points) -> Points:
    """Replace each corner with the first of those that are within the tolerance of it."""
    distinct, first, which = np.unique(corners, return_index=True, return_inverse=True)
    one, other = overlapping_pairs(bounds_around(distinct, TOLERANCE), bounds_around(distinct, GRAZE))
    near = np.abs(distinct[one] - distinct[other]) <= TOLERANCE
    np.minimum.at(first, one[near], first[other[near]])
    first = first[which]
    while (first != first[first]).any():
        first = first[first]
    return corners[first]


def _crossings(edges: Segments) -> Points:
    """Where edges pass right through each other. One that only touches another does so at a corner."""
    edges = np.sort(edges)
    edges = edges[np.lexsort(edges.T)]
    edges = edges[group_starts(edges[:, 0]) | group_starts(edges[:, 1])]
    bounds = bounds_of(edges)
    first, second = overlapping_pairs(bounds, bounds)
    one, other = edges[first[first < second]], edges[second[first < second]]
    crossing = _straddle(one, other) & _straddle(other, one)
    return from_xy(shapely.get_coordinates(shapely.intersection(as_lines(one[crossing]), as_lines(other[crossing]))))


def _straddle(edges: Segments, lines: Segments) -> Mask:
    start, end = lines.T
    one, other = cross(end - start, edges.T - start)
    across: Mask = (np.minimum(one, other) < -GRAZE) & (np.maximum(one, other) > GRAZE)
    return across


def _with_joints(rings: Rings) -> Rings:
    """Add to each edge, in order, the corners and crossings that lie along it."""
    edges, corners = rings.sides(), np.unique(rings.at)
    if len(crossings := _crossings(edges)):
        corners = np.unique(_merge_near_corners(np.append(corners, crossings)))
    corner, edge = overlapping_pairs(bounds_around(corners, 2 * TOLERANCE), bounds_of(edges))
    at, (start, end) = corners[corner], edges[edge].T
    inner = (at != start) & (at != end) & (distances(edges[edge], at) <= TOLERANCE)
    edge = np.append(np.arange(len(edges)), edge[inner])
    order = np.lexsort((np.append(np.full(len(edges), -np.inf), dot(at - start, end - start)[inner]), edge))
    return Rings(rings.ring[edge[order]], np.append(rings.at, at[inner])[order])


def _without_straight_spots(rings: Rings) -> Rings:
    """Remove each corner at which only two edges meet, in a straight line."""
    spots, spot = np.unique(rings.at, return_inverse=True)
    after = spot[next_in_group(rings.ring)]
    links = np.sort(np.append(spot * len(spots) + after, after * len(spots) + spot))
    middle, neighbour = np.divmod(links[group_starts(links)], max(1, len(spots)))
    first = np.flatnonzero(group_starts(middle) & (np.bincount(middle)[middle] == 2))
    needless = np.zeros(len(spots), dtype=bool)
    needless[middle[first]] = is_straight(spots[middle[first]], spots[neighbour[first]], spots[neighbour[first + 1]])
    return rings.keep_corners(~needless[spot])


def is_straight(at: Any, before: Any, after: Any) -> Any:
    """Whether a line from `before` to `after` passes through `at` without a visible bend. Takes arrays too."""
    back, on = before - at, after - at
    return (dot(back, on) < 0) & (abs(cross(back, on)) <= TOLERANCE * np.minimum(abs(on - back), abs(back * on)))
