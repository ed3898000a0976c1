"""The shortest way between two points round barriers, keeping clear of their corners."""

import cmath
import heapq
import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from mansion.geometry.plane import HAIR, Box, Floats, Mask, Points, Segments, as_shape, cross, points
from mansion.geometry.segments import as_lines, clear, in_box, is_clear, nearest_on, sides
from mansion.geometry.viewshed import Viewshed

Way = tuple[complex, ...]

_FIRST_MARGIN = 2.0
_ARC_STEP = math.pi / 4
_GAP_SHARE = 0.45
"""In a tight spot a corner claims this share of the gap, which leaves a lane between two of them."""


def length_of(way: Way) -> float:
    return sum(abs(b - a) for a, b in pairwise(way))


def shortest_way(start: complex, end: complex, barriers: Segments, clearance: float) -> Way | None:
    """The points of the way, ends included, or None if there is none.

    The search looks only at a window round the two ends, and widens it until no way that leaves it
    could be shorter. So a way is remembered for as long as the barriers near it stay as they are.
    """
    if is_clear(start, end, barriers):
        return (start, end)
    margin = _FIRST_MARGIN
    while True:
        window = Box.around((start, end)).grown(margin)
        near = in_box(barriers, window.grown(1))
        way, shut_in = _way_within(start, end, window, barriers[near].tobytes(), clearance)
        if way and length_of(way) <= math.hypot(abs(end - start), 2 * margin):
            return way
        if shut_in or (window.holds(barriers).all() and margin > 2 * _FIRST_MARGIN):
            return way
        margin *= 2


@lru_cache(maxsize=4096)
def _way_within(start: complex, end: complex, window: Box, packed: bytes, clearance: float) -> tuple[Way | None, bool]:
    """The way inside the window, and whether an end is so shut in that no wider window can change it."""
    barriers = np.frombuffer(packed, dtype=np.complex128).reshape(-1, 2)
    frame = as_lines(sides(window.corners))
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*as_lines(barriers), *frame])]))
    ends = [faces[shapely.contains(faces, as_shape(at))] for at in (start, end)]
    if not (len(ends[0]) and len(ends[1])):
        return None, True
    face, other = ends[0][0], ends[1][0]
    shut_in = not all((shapely.distance(side, frame) < HAIR).any() for side in (face, other))
    if face is not other:
        return None, shut_in
    # The ends share a face, so there is a way, even if crowded corners leave none that keeps clear of them.
    ways = (_Corners(barriers, face, room).search(start, end) for room in (clearance, 0))
    return next(filter(None, ways), None), shut_in


class _Corners:
    """Stepping stones on an arc round each corner that juts into a face."""

    def __init__(self, barriers: Segments, face: shapely.Polygon, clearance: float) -> None:
        self._barriers = barriers
        spokes: defaultdict[complex, list[float]] = defaultdict(list)
        for a, b in barriers.tolist():
            spokes[a].append(cmath.phase(b - a))
            spokes[b].append(cmath.phase(a - b))
        corners, radii, stones, outwards = [], [], [], []
        shapely.prepare(face)
        for corner, angles in spokes.items():
            middle, width = _widest_sector(angles)
            probe = corner + HAIR * middle
            if width > math.pi + 1e-6 and shapely.contains_xy(face, probe.real, probe.imag):
                radius = max(HAIR, min(clearance, _GAP_SHARE * self._gap(corner, middle, width)))
                arc = _arc(middle, width)
                corners.append(corner)
                radii.append(radius)
                stones += [corner + radius * step for step in arc]
                outwards += arc
        self._corners, self._radii = points(corners), np.array(radii)
        self._stones, self._outwards = points(stones), points(outwards)

    def _gap(self, corner: complex, middle: complex, width: float) -> float:
        """How far it is to the nearest barrier that faces the corner. What touches it, or is behind it, leaves room."""
        towards = nearest_on(self._barriers[:, 0], self._barriers[:, 1], corner) - corner
        facing = (np.abs(np.angle(towards / middle)) < width / 2 - 0.01) & (np.abs(towards) > HAIR)
        return float(np.abs(towards[facing]).min(initial=math.inf))

    def search(self, start: complex, end: complex) -> Way | None:
        """A*, which looks for the lines from a stone only on reaching it."""
        stones = np.append(self._stones, (start, end))
        outwards = np.append(self._outwards, (0, 0))
        first, last = len(stones) - 2, len(stones) - 1
        best = np.full(len(stones), math.inf)
        best[first] = 0
        came_from: dict[int, int] = {}
        queue = [(0.0, 0.0, first)]
        while queue:
            _, walked, here = heapq.heappop(queue)
            if here == last:
                trail = [here]
                while trail[-1] != first:
                    trail.append(came_from[trail[-1]])
                return tuple(stones[trail[::-1]].tolist())
            if walked > best[here]:
                continue
            runs = stones - stones[here]
            totals = walked + np.abs(runs)
            useful = (totals < best - 1e-12) & _skirts(runs, outwards) & _skirts(runs, outwards[here])
            # An end may lie inside a corner's arc, so lines from it need not skirt the stone.
            useful[last] = totals[last] < best[last]
            useful |= (here == first) & (totals < best)
            onward = np.flatnonzero(useful)
            for there in onward[self._passable(stones[here], stones[onward])].tolist():
                best[there], came_from[there] = totals[there], here
                heapq.heappush(queue, (totals[there] + abs(end - stones[there]), totals[there], there))
        return None

    def _passable(self, start: complex, ends: Points) -> Mask:
        if len(ends) * len(self._barriers) < 20_000:
            passable = clear(start, ends, self._barriers)
        else:
            passable = Viewshed(start, self._barriers).sees(ends)
        targets = ends[passable, None]
        passed: Floats = np.abs(nearest_on(start, targets, self._corners) - self._corners)
        ends_away = np.minimum(np.abs(start - self._corners), np.abs(targets - self._corners))
        passable[passable] = (passed >= np.minimum(self._radii, ends_away) - 1e-9).all(axis=1)
        return passable


def _widest_sector(angles: list[float]) -> tuple[complex, float]:
    """Between the barriers that leave a corner at those angles: the unit vector along its middle, and its width."""
    angles = sorted(angles)
    width, start = max((after - before, before) for before, after in pairwise([*angles, angles[0] + math.tau]))
    return cmath.rect(1, start + width / 2), width


def _arc(middle: complex, width: float) -> list[complex]:
    """The corners of a polygon drawn round a unit arc. It spans the whole sector, for those who come along a wall."""
    count = math.ceil(width / _ARC_STEP - 1e-4)
    step = width / count
    return [middle * cmath.rect(1 / math.cos(step / 2), step * (i + 0.5) - width / 2) for i in range(count)]


def _skirts(runs: Points, outwards: complex | Points) -> Mask:
    """Whether a line runs along the arc at a stone, as every line of a shortest way does."""
    along: Mask = np.abs(cross(runs, outwards)) >= np.abs(runs * outwards) * math.cos(_ARC_STEP / 2 + 1e-3)
    return along
