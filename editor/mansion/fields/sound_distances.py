"""The length of the sound path between two spots, for a game that asks about thousands of pairs one at a time.

`Acoustics` builds a graph for each question, which pays for a whole heatmap. This keeps every link that it has found.
"""

import heapq
import math
from functools import lru_cache

import numpy as np
import shapely

from mansion.fields.acoustics import Acoustics
from mansion.fields.sound_barriers import SoundBarriers
from mansion.geometry.plane import GRAZE, TOLERANCE, Floats, Points, points
from mansion.geometry.prepared_segments import PreparedSegments, lines_from
from mansion.geometry.segments import as_lines
from mansion.plan.walking import STAIRS_LENGTH, Spot

_REACH_STEP = 3
"""Reaches are rounded up to a multiple of this many inches, so that more questions share their work."""
_SPOTS_KEPT = 5000


class _StraightPaths:
    """The lengths of straight sound paths on one level."""

    def __init__(self, barriers: SoundBarriers) -> None:
        self._walls = PreparedSegments(barriers.storey.solid)
        spans, openings, self._muffling = barriers.muffled_openings
        self._openings = shapely.STRtree(shapely.multilinestrings(as_lines(spans), indices=openings))

    def lengths(self, start: complex, ends: Points) -> Floats:
        """The inches to each end, muffling included, or infinity where a wall is in the way."""
        lines, found = lines_from(start, ends), np.abs(ends - start)
        blocked = self._walls.meet(lines)
        found[blocked], lines[blocked] = math.inf, None
        line, opening = self._openings.query(lines, "intersects")
        np.add.at(found, line, self._muffling[opening])
        return found


class SoundDistances:
    """Answers how far a sound travels from one spot to another. Use it from one thread only."""

    def __init__(self, acoustics: Acoustics) -> None:
        self._at, self._levels, stairs = acoustics.nodes
        self._nodes: list[tuple[complex, int]] = [*zip(self._at.tolist(), self._levels.tolist(), strict=True)]
        self._other_ends = dict(zip(stairs.start.tolist(), stairs.end.tolist(), strict=True))
        self._straight = lru_cache(None)(lambda level: _StraightPaths(acoustics.barriers[level]))
        self._links = lru_cache(None)(self._find_links)
        self._legs = lru_cache(_SPOTS_KEPT)(self._find_legs)

    def between(self, start: Spot, end: Spot, reach: float) -> float:
        """The inches of the shortest path, muffling included, or infinity if that is beyond the reach."""
        limit, apart = reach + 2 * TOLERANCE, abs(end.at - start.at)
        if apart + STAIRS_LENGTH * abs(end.level - start.level) > limit + 2 * TOLERANCE:
            return math.inf
        best = math.inf
        if start.level == end.level:
            best = float(self._straight(end.level).lengths(start.at, points([end.at]))[0])
        if best > apart + TOLERANCE:
            rounded = math.ceil(reach / _REACH_STEP) * _REACH_STEP + 2 * TOLERANCE
            best = min(best, self._search(start, end, min(best, limit), rounded))
        return best if best <= limit else math.inf

    def _search(self, start: Spot, end: Spot, limit: float, reach: float) -> float:
        """The shortest path by way of nodes, if one is within the limit. It is A*, so few nodes need their links."""
        queue: list[tuple[float, float, int]] = []
        best, done = math.inf, set[int]()

        def go_on(so_far: float, legs: dict[int, float]) -> None:
            for node, length in legs.items():
                at, level = self._nodes[node]
                least = so_far + length + abs(end.at - at) + STAIRS_LENGTH * abs(end.level - level)
                if least <= limit + TOLERANCE and node not in done:
                    heapq.heappush(queue, (least, so_far + length, node))

        go_on(0, self._legs(start, reach))
        while queue and queue[0][0] < best:
            least, so_far, node = heapq.heappop(queue)
            if node not in done:
                done.add(node)
                best = min(best, so_far + self._legs(end, reach).get(node, math.inf))
                if best > least + GRAZE:
                    go_on(so_far, self._links(node, reach))
        return best

    def _find_legs(self, spot: Spot, reach: float) -> dict[int, float]:
        """The length of the straight path from a spot to each node that is within reach."""
        near = np.flatnonzero((np.abs(self._at - spot.at) <= reach) & (self._levels == spot.level))
        lengths = self._straight(spot.level).lengths(spot.at, self._at[near])
        return dict(zip(near[lengths <= reach].tolist(), lengths[lengths <= reach].tolist(), strict=True))

    def _find_links(self, node: int, reach: float) -> dict[int, float]:
        """The legs from a node, and the flight of stairs that it ends, if any."""
        flight = {self._other_ends[node]: float(STAIRS_LENGTH)} if node in self._other_ends else {}
        return self._find_legs(Spot(*self._nodes[node]), reach) | flight
