"""The shortest way between two points round barriers, keeping clear of their corners."""

import cmath
import heapq
import math
from collections import defaultdict
from itertools import chain, pairwise

import numpy as np
import shapely

from mansion.caching import cached_by_hash
from mansion.geometry.bounds import bounds_around, bounds_of, overlapping_pairs
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import GRAZE, HAIR, Box, Floats, Ints, Mask, Points, Segments, cross, points, to_xy
from mansion.geometry.point_index import PointIndex
from mansion.geometry.ragged import group_slices
from mansion.geometry.segments import as_lines, distances, in_box, is_clear, nearest_on, sides
from mansion.geometry.viewshed import Viewshed, Viewsheds

Polyline = tuple[complex, ...]

_FIRST_MARGIN = 2.0
_ARC_STEP = math.pi / 4
_ARC_VIEW = math.degrees(_ARC_STEP) + 1
_BATCH_SIZE = 50
_FEW_PAIRS = 12_000
_GAP_SHARE = 0.45
"""In a tight spot a corner claims this share of the gap, which leaves room to pass between two of them."""


def path_length(way: Polyline) -> float:
    """The length of a path through those points."""
    return sum(abs(b - a) for a, b in pairwise(way))


def _farthest_stray(start: complex, end: complex, length: float) -> float:
    """How far a way of that length can stray from the box round its ends."""
    return math.sqrt(max(0, length**2 - abs(end - start) ** 2)) / 2


def margin_searched(start: complex, end: complex, length: float) -> float:
    """How far from its ends' box a barrier can matter to `shortest_path`, if the way that it found was that long."""
    return max(_FIRST_MARGIN, 2 * _farthest_stray(start, end, length)) + 1


def shortest_path(start: complex, end: complex, barriers: Segments, clearance: float) -> Polyline | None:
    """The points of the shortest way that keeps `clearance` from corners, ends included, or None if shut off.

    The search looks only at a window round the two ends, and widens it until no way that leaves it
    could be shorter. So a way stays cached for as long as the barriers near it stay as they are.
    """
    if is_clear(start, end, barriers):
        return (start, end)
    margin = _FIRST_MARGIN
    while True:
        window = Box.around((start, end)).grown(margin)
        near = in_box(barriers, window.grown(1))
        way, shut_in = _path_within(start, end, window, barriers[near].tobytes(), clearance)
        needed = _farthest_stray(start, end, path_length(way)) if way else math.inf
        if needed <= margin or shut_in or (window.holds(barriers).all() and margin > 2 * _FIRST_MARGIN):
            return way
        margin = needed + 1 if way else 2 * margin


@cached_by_hash
def _path_within(
    start: complex, end: complex, window: Box, packed: bytes, clearance: float
) -> tuple[Polyline | None, bool]:
    """The way inside the window, and whether an end is so shut in that no wider window can change it."""
    barriers = np.frombuffer(packed, dtype=np.complex128).reshape(-1, 2)
    if (distances(barriers, points([start, end])[:, None]) <= GRAZE).any():
        return None, True
    frame = as_lines(sides(window.corners))
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*as_lines(barriers), *frame])]))
    ends = [faces[shapely.contains_xy(faces, at.real, at.imag)] for at in (start, end)]
    if not (len(ends[0]) and len(ends[1])):
        return None, True
    face, other = ends[0][0], ends[1][0]
    shut_in = not all((shapely.distance(side, frame) < HAIR).any() for side in (face, other))
    if face is not other:
        return None, shut_in
    # The ends share a face, so there is a way, even if crowded corners leave none that keeps clear of them.
    ways = (_VisibilityGraph(barriers, face, each).search(start, end) for each in (clearance, 0))
    return next(filter(None, ways), None), shut_in


class _VisibilityGraph:
    """A graph whose nodes lie on an arc round each corner that juts into a face, joined by clear lines."""

    def __init__(self, barriers: Segments, face: shapely.Polygon, clearance: float) -> None:
        self._barriers, self._occluders = barriers, Occluders(barriers)
        self._corners, middles, widths = _convex_corners(barriers, face)
        self._radii = (_GAP_SHARE * self._gaps(middles, widths, clearance / _GAP_SHARE)).clip(max=clearance).clip(HAIR)
        arcs = [*map(_arc, middles.tolist(), widths.tolist())]
        corner = np.arange(len(arcs)).repeat(np.fromiter(map(len, arcs), np.intp))
        self._outwards = points(chain(*arcs))
        self._nodes = self._corners[corner] + self._radii[corner] * self._outwards
        self._index = PointIndex(self._nodes)
        self._seen_from: dict[complex, Mask] = {}

    def _gaps(self, middles: Points, widths: Floats, within: float) -> Floats:
        """The distance from each corner to the nearest barrier that faces it, ignoring those that touch it."""
        corner, barrier = overlapping_pairs(bounds_around(self._corners, within + HAIR), self._occluders.bounds)
        at, (start, end) = self._corners[corner], self._barriers[barrier].T
        towards = nearest_on(start, end, at) - at
        facing = (np.abs(np.angle(towards / middles[corner])) < widths[corner] / 2 - 0.01) & (np.abs(towards) > HAIR)
        gaps = np.full(len(middles), math.inf)
        np.minimum.at(gaps, corner[facing], np.abs(towards[facing]))
        return gaps

    def search(self, start: complex, end: complex) -> Polyline | None:
        """Find the shortest way by A*, working out a node's lines only when the search comes near it."""
        nodes = np.append(self._nodes, (start, end))
        first, last = len(nodes) - 2, len(nodes) - 1
        left = np.abs(end - nodes).tolist()
        best = [math.inf] * len(nodes)
        best[first] = 0
        lines: dict[int, list[tuple[int, float]]] = {}
        came_from: dict[int, int] = {}
        queue = [(0.0, 0.0, first)]
        while queue:
            _, walked, here = heapq.heappop(queue)
            if here == last:
                backwards = [here]
                while backwards[-1] != first:
                    backwards.append(came_from[backwards[-1]])
                return tuple(nodes[backwards[::-1]].tolist())
            if walked > best[here]:
                continue
            if here not in lines:
                batch = np.array([here]) if here == first else self._neighbours(here, lines.keys() - {first})
                lines.update(zip(batch.tolist(), self._lines(nodes, batch), strict=True))
            for there, length in lines[here]:
                total = walked + length
                least_gain = 0 if here == first or there == last else 1e-12
                if total < best[there] - least_gain:
                    best[there], came_from[there] = total, here
                    heapq.heappush(queue, (total + left[there], total, there))
        return None

    def _neighbours(self, node: int, known: set[int]) -> Ints:
        """A node and the unknown ones nearest to it, which are likely to be wanted soon."""
        unknown = np.delete(np.arange(len(self._nodes)), [*known, node])
        nearest = np.abs(self._nodes[unknown] - self._nodes[node]).argsort()
        return np.append(node, unknown[nearest[:_BATCH_SIZE]])

    def _lines(self, nodes: Points, batch: Ints) -> list[list[tuple[int, float]]]:
        """From each node of a batch, the nodes that a shortest way may go to next, and how far they are."""
        outwards = np.append(self._outwards, (0, 0))
        swept = len(batch) * len(nodes) > (_FEW_PAIRS if outwards[batch].all() else _FEW_PAIRS / 40)
        place, there = (
            self._visible_pairs(nodes, batch) if swept else np.indices((len(batch), len(nodes))).reshape(2, -1)
        )
        here = batch[place]
        runs = nodes[there] - nodes[here]
        useful = _is_tangent(runs, outwards[here]) & _is_tangent(runs, outwards[there])
        # An end may lie inside a corner's arc, so lines from it need not skirt the node.
        useful |= np.maximum(here, there) >= len(self._nodes)
        if not swept:
            useful[useful] = self._occluders.are_clear(nodes[here[useful]], nodes[there[useful]])
        useful[useful] = self._keep_clear(nodes[here[useful]], nodes[there[useful]])
        onward = [*zip(there[useful].tolist(), np.abs(runs[useful]).tolist(), strict=True)]
        return [onward[part] for part in group_slices(place[useful], len(batch))]

    def _visible_pairs(self, nodes: Points, batch: Ints) -> tuple[Ints, Ints]:
        """Pairs of a place in the batch and a node that it sees. A node on an arc looks only along the arc."""
        if batch[0] >= len(self._nodes):
            there = np.flatnonzero(self._sees(nodes[batch[0]], nodes))
            return np.zeros_like(there), there
        along = (self._outwards[batch, None] * (1j, -1j)).ravel()
        views = Viewsheds(nodes[batch].repeat(2), self._occluders, facing=along / abs(along), view=_ARC_VIEW)
        eye, there, *_ = views.lines(self._index)
        ending = np.flatnonzero(self._sees(nodes[-1], nodes)[batch])
        place, there = np.append(eye // 2, ending), np.append(there, np.full(len(ending), len(nodes) - 1))
        return np.sort(place), there[place.argsort()]

    def _sees(self, end: complex, nodes: Points) -> Mask:
        """Which nodes one end of the way sees. Every batch asks about the far end."""
        if end not in self._seen_from:
            self._seen_from[end] = Viewshed(end, self._barriers).sees(nodes)
        return self._seen_from[end]

    def _keep_clear(self, starts: Points, ends: Points) -> Mask:
        """Which lines pass no corner more closely than its arc does, or than their own ends."""
        line_bounds = bounds_of(np.array([starts, ends]).T)
        line, corner = overlapping_pairs(line_bounds, bounds_around(self._corners, self._radii))
        start, end, at = starts[line], ends[line], self._corners[corner]
        allowed = np.minimum(self._radii[corner], np.minimum(np.abs(start - at), np.abs(end - at)))
        close = np.abs(nearest_on(start, end, at) - at) < allowed - 1e-9
        return np.logical_not(np.bincount(line[close], minlength=len(starts)))


def _convex_corners(barriers: Segments, face: shapely.Polygon) -> tuple[Points, Points, Floats]:
    """The corners that jut into a face, with the middle and the width of the free sector round each."""
    spokes: defaultdict[complex, list[float]] = defaultdict(list)
    for a, b in barriers.tolist():
        spokes[a].append(cmath.phase(b - a))
        spokes[b].append(cmath.phase(a - b))
    corners, (middles, widths) = points(spokes), np.array([*map(_widest_sector, spokes.values())]).reshape(-1, 2).T
    shapely.prepare(face)
    juts = (widths.real > math.pi + 1e-6) & shapely.contains_xy(face, to_xy(corners + HAIR * middles))
    return corners[juts], middles[juts], widths.real[juts]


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


def _is_tangent(runs: Points, outwards: Points) -> Mask:
    """Whether a line runs along the arc at a node, as every line of a shortest way does."""
    along: Mask = np.abs(cross(runs, outwards)) >= np.abs(runs * outwards) * math.cos(_ARC_STEP / 2 + 1e-3)
    return along
