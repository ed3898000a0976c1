"""The shortest ways by sound from some spots to some targets.

A shortest way is straight but for bends at jambs and jutting corners, so the lengths are exact on a graph of those.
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
_WAYS_AT_ONCE = 10_000_000
"""From spots to nodes."""
_CELLS_AT_ONCE = 200_000
"""Spots times targets: enough for long numpy calls, and few enough for the processor's cache."""
_NO_WAYS = SoundPaths(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0))


def _joined(ways: Iterable[SoundPaths]) -> SoundPaths:
    return SoundPaths(*map(np.concatenate, zip(_NO_WAYS, *ways, strict=True)))


def columns_of(spots: Sequence[Spot]) -> tuple[Points, Ints]:
    return points(spot.at for spot in spots), np.array([spot.level for spot in spots], dtype=np.intp)


class SoundNodes(NamedTuple):
    """Every end of stairs and every bend."""

    at: Points
    levels: Ints
    stairs: SoundPaths


class SoundGraph:
    """The nodes near some spots, with the straight ways between them and from them to the targets."""

    def __init__(
        self,
        airs: Mapping[int, SoundBarriers],
        nodes: SoundNodes,
        reach: float,
        spots: Sequence[Spot],
        level: int,
        to: PointIndex,
        progress: Progress,
    ) -> None:
        self._airs, self._reach, self._level, self._targets = airs, reach, level, to
        at, levels, stairs = nodes
        spare = self._spare(at, levels, *columns_of(spots))
        self._count = len(at)
        self.batch_size = to.batch_size(reach, min(_AT_ONCE, 1 + _WAYS_AT_ONCE // (1 + len(at))))
        self._used = used = np.flatnonzero(spare)
        self._nodes = {each: used[levels[used] == each] for each in self._airs}
        self._node_targets = {each: PointIndex(at[nodes]) for each, nodes in self._nodes.items()}

        def batch(some: list[int]) -> list[tuple[SoundPaths, SoundPaths]]:
            node = used[some]
            links, (start, end, length) = self._straight(at[node], levels[node], spare[node])
            order = self._keys(start, length).argsort()
            tails = SoundPaths(start[order] + some[0], end[order], length[order])
            return [(links._replace(start=node[links.start]), tails)]

        batches = map_in_batches(batch, [*range(len(used))], self.batch_size, progress)
        self._links = _joined([stairs, *(links for links, _ in batches)])
        self._tails = _joined(tails for _, tails in batches)
        """From the nodes in use to the targets, in order of node and then of length."""
        self._tail_keys = self._keys(self._tails.start, self._tails.length)
        self._first_tails = self._tails.start.searchsorted(np.arange(len(used)))

    def _spare(self, at: Points, levels: Ints, spots: Points, spot_levels: Ints) -> Floats:
        """The most that any of the sounds can have left on reaching each node."""
        spot, node = overlapping_pairs(bounds_around(spots, self._reach), bounds_around(at))
        least = np.abs(at[node] - spots[spot]) + STAIRS_LENGTH * np.abs(levels[node] - spot_levels[spot])
        spare = np.zeros(len(at))
        # The slack is for the two ends of a flight, which may have been settled apart.
        np.maximum.at(spare, node, self._reach - least + 0.1)
        return spare

    def _keys(self, node: Ints, length: Floats) -> Floats:
        return node * (self._reach + 1) + length

    def _straight(self, at: Points, levels: Ints, reach: Floats) -> tuple[SoundPaths, SoundPaths]:
        """The straight ways from some points to the nodes, and to the targets."""
        links, tails = [], []
        for level in set(levels.tolist()):
            here = np.flatnonzero(levels == level)
            wanted = self._node_targets[level], *[self._targets] * (level == self._level)
            to_nodes, *to_targets = self._airs[level].straight(at[here], reach[here], *wanted)
            links.append(SoundPaths(here[to_nodes.start], self._nodes[level][to_nodes.end], to_nodes.length))
            tails += [ways._replace(start=here[ways.start]) for ways in to_targets]
        return _joined(links), _joined(tails)

    def _to_nodes(self, first: SoundPaths, count: int) -> Floats:
        """The shortest way from each of that many spots to each node in use, given their straight ways."""
        # scipy takes a sixth of a second to import, which a window that is opening should not wait for.
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        links = _joined([self._links, first._replace(start=first.start + self._count)])
        size = self._count + count
        graph = csr_array((links.length, (links.start, links.end)), shape=(size, size))
        return dijkstra(graph, indices=np.arange(self._count, size), limit=self._reach)[:, self._used]

    def _shorten(self, best: Floats, to_nodes: Floats) -> None:
        """By the ways whose last bend is at a node. Each array has a row for each spot."""
        spot, node = np.nonzero(to_nodes < self._reach)
        come, firsts = to_nodes[spot, node], self._first_tails[node]
        counts = self._tail_keys.searchsorted(self._keys(node, self._reach - come)) - firsts
        tail = joined_ranges(firsts, counts)
        cell = (spot * best.shape[1]).repeat(counts) + self._tails.end[tail]
        np.minimum.at(best.ravel(), cell, come.repeat(counts) + self._tails.length[tail])

    def lengths(
        self, spots: Sequence[Spot], as_value: Callable[[Floats], NDArray[Any]] = np.asarray
    ) -> list[FieldPatch]:
        """For some of the spots, the shortest way to each target, or a value that follows from it."""
        first, direct = self._straight(*columns_of(spots), np.full(len(spots), self._reach))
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
        """How much of a sound is lost on the way to each target."""
        return self.lengths(spots, lambda lengths: inches_of_fading(lengths).astype(np.int16))
