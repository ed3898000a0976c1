"""The shortest paths by sound from some spots to some targets.

A shortest path is straight but for bends at jambs and jutting corners, so the lengths are exact on a graph of those.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mansion.fields.patches import FieldPatch, inches_of_fading, split_into_patches
from mansion.fields.sound_barriers import SoundBarriers, SoundPaths
from mansion.geometry.bounds import bounds_around, overlapping_pairs
from mansion.geometry.plane import Floats, Ints, Points, points
from mansion.geometry.point_index import PointIndex
from mansion.geometry.ragged import group_slices, joined_ranges
from mansion.parallel import map_in_batches
from mansion.plan.walking import STAIRS_LENGTH, Spot
from mansion.progress import Progress

_AT_ONCE = 600
_PATHS_AT_ONCE = 10_000_000
"""The most paths from spots to nodes in one batch."""
_CELLS_AT_ONCE = 200_000
"""Spots times targets: enough for long numpy calls, and few enough for the processor's cache."""
_NO_PATHS = SoundPaths(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0))


def _joined(paths: Iterable[SoundPaths]) -> SoundPaths:
    return SoundPaths(*map(np.concatenate, zip(_NO_PATHS, *paths, strict=True)))


def points_and_levels(spots: Sequence[Spot]) -> tuple[Points, Ints]:
    """The spots' points and their levels, as two arrays of shape (spots,)."""
    return points(spot.at for spot in spots), np.array([spot.level for spot in spots], dtype=np.intp)


class SoundNodes(NamedTuple):
    """Every end of stairs and every bend, and the paths along the stairs."""

    at: Points
    levels: Ints
    stairs: SoundPaths


class SoundGraph:
    """The nodes near some spots, with the straight paths between them and from them to the targets."""

    def __init__(
        self,
        barriers: Mapping[int, SoundBarriers],
        nodes: SoundNodes,
        reach: float,
        spots: Sequence[Spot],
        level: int,
        to: PointIndex,
        progress: Progress,
    ) -> None:
        self._barriers, self._reach, self._level, self._targets = barriers, reach, level, to
        at, levels, stairs = nodes
        reach_left = self._reach_left(at, levels, *points_and_levels(spots))
        self._count = len(at)
        self.batch_size = to.batch_size(reach, min(_AT_ONCE, 1 + _PATHS_AT_ONCE // (1 + len(at))))
        self._used = used = np.flatnonzero(reach_left)
        self._nodes = {each: used[levels[used] == each] for each in self._barriers}
        self._node_targets = {each: PointIndex(at[nodes]) for each, nodes in self._nodes.items()}

        def batch(some: list[int]) -> list[tuple[SoundPaths, SoundPaths]]:
            node = used[some]
            links, (start, end, length) = self._straight_paths(at[node], levels[node], reach_left[node])
            order = self._sort_keys(start, length).argsort()
            tails = SoundPaths(start[order] + some[0], end[order], length[order])
            return [(links._replace(start=node[links.start]), tails)]

        batches = map_in_batches(batch, [*range(len(used))], self.batch_size, progress)
        self._links = _joined([stairs, *(links for links, _ in batches)])
        self._tails = _joined(tails for _, tails in batches)
        """The last legs, from the nodes in use to the targets, in order of node and then of length."""
        self._tail_keys = self._sort_keys(self._tails.start, self._tails.length)
        self._first_tails = self._tails.start.searchsorted(np.arange(len(used)))

    def _reach_left(self, at: Points, levels: Ints, spots: Points, spot_levels: Ints) -> Floats:
        """The most that any of the sounds can have left on reaching each node."""
        spot, node = overlapping_pairs(bounds_around(spots, self._reach), bounds_around(at))
        least = np.abs(at[node] - spots[spot]) + STAIRS_LENGTH * np.abs(levels[node] - spot_levels[spot])
        reach_left = np.zeros(len(at))
        # The slack is for the two ends of a flight, which may have been moved apart to keep them off walls.
        np.maximum.at(reach_left, node, self._reach - least + 0.1)
        return reach_left

    def _sort_keys(self, node: Ints, length: Floats) -> Floats:
        """Numbers that order paths by their node, and then by their length."""
        return node * (self._reach + 1) + length

    def _straight_paths(self, at: Points, levels: Ints, reach: Floats) -> tuple[SoundPaths, SoundPaths]:
        """The straight paths from some points to the nodes, and to the targets."""
        links, tails = [], []
        for level in set(levels.tolist()):
            here = np.flatnonzero(levels == level)
            wanted = [self._node_targets[level], self._targets] if level == self._level else [self._node_targets[level]]
            to_nodes, *to_targets = self._barriers[level].straight_paths(at[here], reach[here], *wanted)
            links.append(SoundPaths(here[to_nodes.start], self._nodes[level][to_nodes.end], to_nodes.length))
            tails += [paths._replace(start=here[paths.start]) for paths in to_targets]
        return _joined(links), _joined(tails)

    def _to_nodes(self, first: SoundPaths, count: int) -> Floats:
        """The shortest path from each of that many spots to each node in use, given their straight paths."""
        # scipy takes a sixth of a second to import, which a window that is opening should not wait for.
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        links = _joined([self._links, first._replace(start=first.start + self._count)])
        size = self._count + count
        graph = csr_array((links.length, (links.start, links.end)), shape=(size, size))
        return dijkstra(graph, indices=np.arange(self._count, size), limit=self._reach)[:, self._used]

    def _shorten(self, best: Floats, to_nodes: Floats) -> None:
        """Lower `best` (spots, targets) by the paths whose last bend is in `to_nodes` (spots, nodes)."""
        spot, node = np.nonzero(to_nodes < self._reach)
        so_far, firsts = to_nodes[spot, node], self._first_tails[node]
        counts = self._tail_keys.searchsorted(self._sort_keys(node, self._reach - so_far)) - firsts
        tail = joined_ranges(firsts, counts)
        cell = (spot * best.shape[1]).repeat(counts) + self._tails.end[tail]
        np.minimum.at(best.ravel(), cell, so_far.repeat(counts) + self._tails.length[tail])

    def lengths(
        self, spots: Sequence[Spot], as_value: Callable[[Floats], NDArray[Any]] = np.asarray
    ) -> list[FieldPatch]:
        """For some of the spots, the shortest path to each target, or a value that follows from it."""
        first, direct = self._straight_paths(*points_and_levels(spots), np.full(len(spots), self._reach))
        to_nodes, width = self._to_nodes(first, len(spots)), len(self._targets.at)
        step, patches = max(1, _CELLS_AT_ONCE // width), []
        for group, straight in enumerate(group_slices(direct.start // step, math.ceil(len(spots) / step))):
            rows = to_nodes[group * step :][:step]
            best = np.full((len(rows), width), math.inf)
            best[direct.start[straight] % step, direct.end[straight]] = direct.length[straight]
            self._shorten(best, rows)
            reached = np.flatnonzero(best < math.inf)
            spot, target = np.divmod(reached, width)
            patches += split_into_patches(spot, len(rows), target, as_value(best.ravel()[reached]))
        return patches

    def fading(self, spots: Sequence[Spot]) -> list[FieldPatch]:
        """How much of a sound is lost on the path to each target."""
        return self.lengths(spots, lambda lengths: inches_of_fading(lengths).astype(np.int16))
