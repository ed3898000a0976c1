"""How far sound has to travel: round walls, through openings and by stairs.

A shortest way is straight but for bends at jambs and jutting corners, so the distances are exact on a
graph of those. It is built anew for each call, from just the bends and stairs that the sounds can reach,
so ask about all the spots at once.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from mansion.caching import recent
from mansion.fields.air import Air, Ways, air_of
from mansion.fields.tiles import NOWHERE, Tile, inches_of_fading
from mansion.geometry.bounds import Bounds, Census, about, overlapping
from mansion.geometry.plane import TOLERANCE, Box, Floats, Ints, Points, point, points
from mansion.geometry.ragged import slices, spans
from mansion.geometry.targets import Targets
from mansion.model.items import Stairs
from mansion.parallel import batched
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot
from mansion.progress import Progress, part, unwatched

_AT_ONCE = 200
_NO_WAYS = Ways(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0))


def _joined(ways: Iterable[Ways]) -> Ways:
    return Ways(*map(np.concatenate, zip(_NO_WAYS, *ways, strict=True)))


def _columns(spots: Sequence[Spot]) -> tuple[Points, Ints]:
    return points(spot.at for spot in spots), np.array([spot.level for spot in spots], dtype=np.intp)


class Acoustics:
    """The air of every level, joined by stairs, for sounds that carry at most `reach` inches."""

    def __init__(self, airs: Mapping[int, Air], stairs: tuple[Stairs, ...], reach: float) -> None:
        self.airs = airs
        self.reach = reach + 2 * TOLERANCE
        flights = [[self._settle(point(flight.at), flight.level + up) for up in (0, 1)] for flight in stairs]
        self._ends = [end for flight in flights if not any(map(self._is_earth, flight)) for end in flight]

    def _settle(self, at: complex, level: int) -> Spot:
        return Spot(self.airs[level].storey.layout.settle(at), level)

    def _is_earth(self, spot: Spot) -> bool:
        return self.airs[spot.level].storey.is_earth(spot.at)

    @cached_property
    def nodes(self) -> tuple[Points, Ints, Ways]:
        """Every end of stairs and every bend, with their levels, and the ways up and down the stairs."""
        bends = ((air.bends, np.full(len(air.bends), level)) for level, air in self.airs.items())
        at, levels = map(np.concatenate, zip(_columns(self._ends), *bends, strict=True))
        ends = np.arange(len(self._ends))
        return at, levels, Ways(ends, ends ^ 1, np.full(len(ends), float(STAIRS_LENGTH)))

    def levels_reached(self, spot: Spot) -> list[int]:
        """The levels that a sound from the spot might get to."""
        if self._is_earth(spot):
            return []
        near = {foot.level for foot in self._ends[::2] if abs(foot.at - spot.at) + STAIRS_LENGTH <= self.reach + 0.01}
        found = [spot.level]
        while found[-1] in near:
            found.append(found[-1] + 1)
        while found[0] - 1 in near:
            found.insert(0, found[0] - 1)
        return found

    def digests(self, boxes: Bounds) -> list[int]:
        """For each box, a number that stands for all that sound meets in it, on any level."""
        flights = np.array(self._ends, dtype=np.complex128).reshape(-1, 4)
        stairs = [Census(about(flights[:, 0], 4 * TOLERANCE), flights)] if self._ends else []
        censuses = *stairs, *(air.census for air in self.airs.values())
        found: list[int] = np.sum([census.digests(boxes) for census in censuses], axis=0).tolist()
        return found

    def fading(self, spots: Sequence[Spot], level: int, to: Targets, progress: Progress = unwatched) -> list[Tile]:
        """How much of a sound is lost between each spot and each target on a level that is within reach."""
        box = Box.around(to.at).grown(self.reach) if len(to.at) else None
        near = [spot for spot in spots if box and box.holds(spot.at) and level in self.levels_reached(spot)]
        if not near:
            return [NOWHERE] * len(spots)
        graph = _Graph(self, near, level, to, part(progress, 0, 2))

        def batch(some: list[Spot]) -> list[Tile]:
            return [Tile(ends, inches_of_fading(way).astype(np.int16)) for ends, way in graph.lengths(some)]

        found = dict(zip(near, batched(batch, near, _AT_ONCE, part(progress, 1, 2)), strict=True))
        return [found.get(spot, NOWHERE) for spot in spots]

    def between(self, start: Spot, end: Spot) -> float:
        """The length of the shortest way, or infinity if that is beyond the reach."""
        if end.level not in self.levels_reached(start):
            return math.inf
        graph = _Graph(self, [start], end.level, Targets(points([end.at])), unwatched)
        return float(next(graph.lengths([start])).values.min(initial=math.inf))


class _Graph:
    """The nodes near some spots, with the straight ways between them and from them to the targets."""

    def __init__(
        self, acoustics: Acoustics, spots: Sequence[Spot], level: int, to: Targets, progress: Progress
    ) -> None:
        self._airs, self._reach, self._level, self._targets = acoustics.airs, acoustics.reach, level, to
        at, levels, stairs = acoustics.nodes
        spare = self._spare(at, levels, *_columns(spots))
        self._count = len(at)
        self._used = used = np.flatnonzero(spare)
        self._nodes = {each: used[levels[used] == each] for each in self._airs}
        self._node_targets = {each: Targets(at[nodes]) for each, nodes in self._nodes.items()}

        def batch(some: list[int]) -> list[tuple[Ways, Ways]]:
            nodes = used[some]
            links, (start, end, length) = self._straight(at[nodes], levels[nodes], spare[nodes])
            order = self._keys(start, length).argsort()
            tails = Ways(start[order] + some[0], end[order], length[order])
            return [(links._replace(start=nodes[links.start]), tails)]

        batches = batched(batch, [*range(len(used))], _AT_ONCE, progress)
        self._links = _joined([stairs, *(links for links, _ in batches)])
        self._tails = _joined(tails for _, tails in batches)
        """From the nodes in use to the targets, in order of node and then of length."""
        self._tail_keys = self._keys(self._tails.start, self._tails.length)
        self._first_tails = self._tails.start.searchsorted(np.arange(len(used)))

    def _spare(self, at: Points, levels: Ints, spots: Points, spot_levels: Ints) -> Floats:
        """The most that any of the sounds can have left on reaching each node."""
        spot, node = overlapping(about(spots, self._reach), about(at))
        least = np.abs(at[node] - spots[spot]) + STAIRS_LENGTH * np.abs(levels[node] - spot_levels[spot])
        spare = np.zeros(len(at))
        # The slack is for the two ends of a flight, which may have been settled apart.
        np.maximum.at(spare, node, self._reach - least + 0.1)
        return spare

    def _keys(self, node: Ints, length: Floats) -> Floats:
        return node * (self._reach + 1) + length

    def _straight(self, at: Points, levels: Ints, reach: Floats) -> tuple[Ways, Ways]:
        """The straight ways from some points to the nodes, and to the targets."""
        links, tails = [], []
        for level in set(levels.tolist()):
            here = np.flatnonzero(levels == level)
            wanted = self._node_targets[level], *[self._targets] * (level == self._level)
            to_nodes, *to_targets = self._airs[level].straight(at[here], reach[here], *wanted)
            links.append(Ways(here[to_nodes.start], self._nodes[level][to_nodes.end], to_nodes.length))
            tails += [ways._replace(start=here[ways.start]) for ways in to_targets]
        return _joined(links), _joined(tails)

    def _to_nodes(self, first: Ways, count: int) -> Floats:
        """The shortest way from each of that many spots to each node in use, given their straight ways."""
        # scipy takes a sixth of a second to import, which a window that is opening should not wait for.
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        links = _joined([self._links, first._replace(start=first.start + self._count)])
        size = self._count + count
        graph = csr_array((links.length, (links.start, links.end)), shape=(size, size))
        return dijkstra(graph, indices=np.arange(self._count, size), limit=self._reach)[:, self._used]

    def lengths(self, spots: Sequence[Spot]) -> Iterator[Tile]:
        """For some of the spots, the shortest way to each target: straight, or with its last bend at a node."""
        first, direct = self._straight(*_columns(spots), np.full(len(spots), self._reach))
        for come, straight in zip(self._to_nodes(first, len(spots)), slices(direct.start, len(spots)), strict=True):
            node = np.flatnonzero(come < self._reach)
            come, firsts = come[node], self._first_tails[node]
            counts = self._tail_keys.searchsorted(self._keys(node, self._reach - come)) - firsts
            tail = spans(firsts, counts)
            best = np.full(len(self._targets.at), math.inf)
            best[direct.end[straight]] = direct.length[straight]
            np.minimum.at(best, self._tails.end[tail], come.repeat(counts) + self._tails.length[tail])
            reached = np.flatnonzero(best < math.inf)
            yield Tile(reached, best[reached])


@recent(8)
def _acoustics(airs: Mapping[int, Air], stairs: tuple[Stairs, ...], reach: float) -> Acoustics:
    return Acoustics(airs, stairs, reach)


def acoustics_of(plan: Plan, reach: float) -> Acoustics:
    muffling = plan.rules["sound.shut_door"], plan.rules["sound.window"]
    airs = {level: air_of(plan.storey(level), *muffling) for level in plan.levels}
    return _acoustics(airs, plan.mansion.stairs, reach)
