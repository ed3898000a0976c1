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
from mansion.geometry.plane import TOLERANCE, Floats, Ints, Points, points
from mansion.geometry.prepared_segments import PreparedSegments, lines_from
from mansion.geometry.segments import as_lines
from mansion.plan.walking import STAIRS_LENGTH, Spot

_REACH_STEP = 3
"""Reaches are rounded up to a multiple of this many inches, so that more questions share their work."""
_SPOTS_KEPT = 20_000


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
        self._other_ends = dict(zip(stairs.start.tolist(), stairs.end.tolist(), strict=True))
        self._straight = lru_cache(None)(lambda level: _StraightPaths(acoustics.barriers[level]))
        self._links = lru_cache(None)(self._find_links)
        self._nodes_reached = lru_cache(_SPOTS_KEPT)(self._find_nodes_reached)

    def between(self, start: Spot, end: Spot, reach: float) -> float:
        """The inches of the shortest path, muffling included, or infinity if that is beyond the reach.

        The ways out from `start` are kept, so give as `start` the spot that is likelier to come again.
        """
        limit, apart = reach + 2 * TOLERANCE, abs(end.at - start.at)
        if apart + STAIRS_LENGTH * abs(end.level - start.level) > limit + 2 * TOLERANCE:
            return math.inf
        straight, best = self._straight(end.level), math.inf
        if start.level == end.level:
            best = float(straight.lengths(start.at, points([end.at]))[0])
        if best > apart + TOLERANCE:
            nodes, so_far = self._nodes_reached(start, math.ceil(reach / _REACH_STEP) * _REACH_STEP + 2 * TOLERANCE)
            at = self._at[nodes]
            hopeful = (self._levels[nodes] == end.level) & (so_far + np.abs(at - end.at) <= min(best, limit))
            if hopeful.any():
                best = min(best, float((so_far[hopeful] + straight.lengths(end.at, at[hopeful])).min()))
        return best if best <= limit else math.inf

    def _legs(self, spot: Spot, reach: float) -> list[tuple[float, int]]:
        """The length and the node of each straight path from a spot that is within reach."""
        near = np.flatnonzero((np.abs(self._at - spot.at) <= reach) & (self._levels == spot.level))
        lengths = self._straight(spot.level).lengths(spot.at, self._at[near])
        return [*zip(lengths[lengths <= reach].tolist(), near[lengths <= reach].tolist(), strict=True)]

    def _find_links(self, node: int, reach: float) -> list[tuple[float, int]]:
        """The legs from a node and the flight of stairs that it ends, if any, with the shortest first."""
        flight = [(float(STAIRS_LENGTH), self._other_ends[node])] if node in self._other_ends else []
        return sorted(self._legs(Spot(complex(self._at[node]), int(self._levels[node])), reach) + flight)

    def _find_nodes_reached(self, spot: Spot, reach: float) -> tuple[Ints, Floats]:
        """The nodes that a sound from the spot gets to, and its path to each, by Dijkstra's method."""
        queue = sorted(self._legs(spot, reach))
        best = {node: length for length, node in queue}
        while queue:
            so_far, node = heapq.heappop(queue)
            if so_far > best[node]:
                continue
            for length, onward in self._links(node, reach):
                if (total := so_far + length) > reach:
                    break
                if total < best.get(onward, math.inf):
                    best[onward] = total
                    heapq.heappush(queue, (total, onward))
        return np.fromiter(best, np.intp), np.fromiter(best.values(), np.float64)
