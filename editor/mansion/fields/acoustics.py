"""How far sound has to travel: round walls, through openings and by stairs.

A shortest way is straight but for bends at jambs and jutting corners, so the distances are exact on a
graph of those. A jamb has a bend on each side of its opening, because a shut one lengthens the way.
"""

import cmath
import heapq
import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from mansion.caching import Store, digest, recent
from mansion.fields.sites import Sites, Tile, Window
from mansion.geometry.plane import HAIR, TOLERANCE, Box, Floats, Ints, Points, point, points
from mansion.geometry.segments import in_box, segments, weight_met
from mansion.geometry.viewshed import Viewshed
from mansion.model.items import Stairs
from mansion.plan.plan import Plan
from mansion.plan.storey import Storey
from mansion.plan.walking import STAIRS_LENGTH, Spot


class Air:
    """What sound meets on one level."""

    def __init__(self, storey: Storey, shut_door: float, window: float) -> None:
        self.storey = storey
        gaps = [gap for gap in storey.gaps.values() if not storey.is_buried(gap)]
        self._openings = [(gap.start, gap.end) for gap in gaps]
        shut = [gap for gap in gaps if gap.opening.is_shut_door or gap.opening.kind == "window"]
        self._shut = segments((gap.start, gap.end) for gap in shut)
        self._muffling = np.array([window if gap.opening.kind == "window" else shut_door for gap in shut], float)

    def digest(self, box: Box) -> int:
        """Stands for all that sound meets inside a box."""
        solid, shut = self.storey.solid, in_box(self._shut, box)
        return digest(solid[in_box(solid, box)], self._shut[shut], self._muffling[shut])

    def straight(self, start: complex, targets: Points, reach: float) -> Floats:
        """The straight way to each target, muffling included; infinite if a wall or the reach stops it."""
        lengths = np.abs(targets - start)
        within = lengths <= reach
        if within.any():
            box = Box.about(start, reach)
            within[within] = Viewshed(start, self.storey.solid[in_box(self.storey.solid, box)]).sees(targets[within])
        if within.any():
            shut = in_box(self._shut, Box.around(np.append(targets[within], start)).grown(HAIR))
            lengths[within] += weight_met(start, targets[within], self._shut[shut], self._muffling[shut])
        return np.where(within, lengths, math.inf)

    @cached_property
    def bends(self) -> Points:
        spokes: defaultdict[complex, list[tuple[float, bool]]] = defaultdict(list)
        for pieces, is_opening in ((self.storey.solid.tolist(), False), (self._openings, True)):
            for a, b in pieces:
                spokes[a].append((cmath.phase(b - a), is_opening))
                spokes[b].append((cmath.phase(a - b), is_opening))
        return points(
            joint + cmath.rect(HAIR, angle) for joint, around in spokes.items() for angle in _bend_angles(around)
        )


def _bend_angles(spokes: list[tuple[float, bool]]) -> list[float]:
    """The directions from a joint in which sound may bend: beside each opening, and round a corner that juts."""
    spokes = sorted(spokes)
    found = []
    for (angle, opens), (next_angle, next_opens) in zip(spokes, [*spokes[1:], spokes[0]], strict=True):
        width = (next_angle - angle) % math.tau
        if width > math.pi + 1e-6 or ((opens or next_opens) and width < 2):
            found.append(angle + width / 2)
        if width >= 2:
            found += [angle + math.pi / 4] * opens + [angle + width - math.pi / 4] * next_opens
    return found


class Acoustics:
    """The graph of bends and stairs, for sounds that carry at most `reach` inches. It is filled in as needed."""

    def __init__(self, airs: Mapping[int, Air], stairs: tuple[Stairs, ...], reach: float) -> None:
        self.airs = airs
        self.reach = reach + 2 * TOLERANCE
        self._flights = [(point(flight.at), flight.level) for flight in stairs]
        self._links: dict[int, tuple[Ints, Floats]] = {}
        self._near: Store[tuple[Ints, Floats]] = Store(2**21, lambda found: len(found[0]) + 30)

    @cached_property
    def _nodes(self) -> tuple[Points, Ints, int]:
        """Every node's position and level, and how many of the first are ends of stairs, foot then head."""
        flights = [[self.settle(at, level + up) for up in (0, 1)] for at, level in self._flights]
        ends = [end for flight in flights if not any(map(self._is_earth, flight)) for end in flight]
        at = [points(end.at for end in ends), *(air.bends for air in self.airs.values())]
        levels = [[end.level for end in ends], *([level] * len(air.bends) for level, air in self.airs.items())]
        return np.concatenate(at), np.concatenate(levels).astype(np.intp), len(ends)

    def settle(self, at: complex, level: int) -> Spot:
        return Spot(self.airs[level].storey.layout.settle(at), level)

    def _is_earth(self, spot: Spot) -> bool:
        return self.airs[spot.level].storey.is_earth(spot.at)

    def node(self, index: int) -> Spot:
        return Spot(complex(self._nodes[0][index]), int(self._nodes[1][index]))

    def levels_reached(self, spot: Spot) -> list[int]:
        """The levels that a sound from the spot might get to."""
        near = {level for at, level in self._flights if abs(at - spot.at) + STAIRS_LENGTH <= self.reach}
        found = [spot.level]
        while found[-1] in near:
            found.append(found[-1] + 1)
        while found[0] - 1 in near:
            found.insert(0, found[0] - 1)
        return found

    def digest(self, spot: Spot) -> object:
        """Stands for all that decides how a sound spreads from the spot."""
        box = Box.about(spot.at, self.reach)
        flights = [(at, level) for at, level in self._flights if box.holds(at)]
        ends = tuple(self.settle(at, level + up) for at, level in flights for up in (0, 1))
        airs = tuple(self.airs[level].digest(box) for level in self.levels_reached(spot))
        return spot, self.reach, ends, tuple(map(self._is_earth, (spot, *ends))), airs

    def _nodes_in_line(self, spot: Spot) -> tuple[Ints, Floats]:
        at, levels, _ = self._nodes
        near = np.flatnonzero((levels == spot.level) & (np.abs(at - spot.at) <= self.reach))
        lengths = self.airs[spot.level].straight(spot.at, at[near], self.reach)
        return near[lengths <= self.reach], lengths[lengths <= self.reach]

    def _links_from(self, node: int) -> tuple[Ints, Floats]:
        if node not in self._links:
            others, lengths = self._nodes_in_line(self.node(node))
            if node < self._nodes[2]:
                others, lengths = np.append(others, node ^ 1), np.append(lengths, STAIRS_LENGTH)
            self._links[node] = others, lengths
        return self._links[node]

    def spread(self, spot: Spot) -> tuple[Ints, Floats]:
        """The nodes that a sound from the spot reaches, and how far it has come to each."""
        return self._near.get(spot, lambda: self._dijkstra(spot))

    def _dijkstra(self, spot: Spot) -> tuple[Ints, Floats]:
        best = np.full(len(self._nodes[0]), self.reach)
        first, lengths = self._nodes_in_line(spot)
        best[first] = lengths
        queue = sorted(zip(lengths.tolist(), first.tolist(), strict=True))
        while queue:
            length, node = heapq.heappop(queue)
            if length <= best[node]:
                others, steps = self._links_from(node)
                shorter = steps + length < best[others] - 1e-9
                others, totals = others[shorter], steps[shorter] + length
                best[others] = totals
                for entry in zip(totals.tolist(), others.tolist(), strict=True):
                    heapq.heappush(queue, entry)
        reached = np.flatnonzero(best < self.reach)
        return reached, best[reached]

    def between(self, start: Spot, end: Spot) -> float:
        """The length of the shortest way. Beyond the reach it is only known to be too long."""
        if abs(end.at - start.at) > self.reach or self._is_earth(start):
            return math.inf
        (ours, out), (theirs, back) = self.spread(start), self.spread(end)
        _, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
        bent = float((out[here] + back[there]).min(initial=math.inf))
        if start.level != end.level:
            return bent
        return min(bent, float(self.airs[end.level].straight(start.at, points([end.at]), self.reach)[0]))


class Earshot:
    """Distances by sound from any spot to each of some sites."""

    def __init__(self, acoustics: Acoustics, sites: Sites) -> None:
        self._acoustics = acoustics
        self._sites = sites
        self._from_nodes: Store[Tile] = Store(96 * 2**20, lambda tile: tile.values.nbytes + 300)

    def _straight(self, at: complex) -> Tile:
        reach = self._acoustics.reach
        window = self._sites.window(Box.about(at, reach))
        lengths = self._acoustics.airs[self._sites.level].straight(at, self._sites.at[window], reach)
        return Tile(window, lengths)

    def _from_node(self, node: int) -> Tile:
        return self._from_nodes.get(node, lambda: _trimmed(self._straight(self._acoustics.node(node).at)))

    def distances(self, spot: Spot) -> Tile:
        """Beyond the reach a distance is only known to be too long."""
        acoustics, sites = self._acoustics, self._sites
        window = sites.window(Box.about(spot.at, acoustics.reach))
        lengths = np.full(sites.at[window].shape, math.inf)
        if not lengths.size or acoustics.airs[spot.level].storey.is_earth(spot.at):
            return Tile(window, lengths)
        if spot.level == sites.level:
            lengths = self._straight(spot.at).values
        for node, come in zip(*(column.tolist() for column in acoustics.spread(spot)), strict=True):
            if acoustics.node(node).level == sites.level:
                ours, theirs = _common(Tile(window, lengths), self._from_node(node))
                np.minimum(ours, theirs + come, out=ours)
        return Tile(window, lengths)


def _corner(window: Window) -> tuple[int, int]:
    return window[0].start or 0, window[1].start or 0


def _trimmed(tile: Tile) -> Tile:
    """The least part of a tile that holds all its finite values."""
    rows, columns = np.nonzero(np.isfinite(tile.values))
    if not len(rows):
        return Tile(tile.window, tile.values[:0, :0].copy())
    top, left = _corner(tile.window)
    first, last, near, far = int(rows[0]), int(rows[-1]) + 1, int(columns.min()), int(columns.max()) + 1
    window = slice(top + first, top + last), slice(left + near, left + far)
    return Tile(window, tile.values[first:last, near:far].copy())


def _common(one: Tile, other: Tile) -> tuple[Floats, Floats]:
    """Views of the values of two tiles where they overlap."""
    (top, left), (other_top, other_left) = _corner(one.window), _corner(other.window)
    ours = one.values[max(0, other_top - top) :, max(0, other_left - left) :]
    theirs = other.values[max(0, top - other_top) :, max(0, left - other_left) :]
    rows, columns = min(len(ours), len(theirs)), min(ours.shape[1], theirs.shape[1])
    return ours[:rows, :columns], theirs[:rows, :columns]


@recent(24)
def _air(storey: Storey, shut_door: float, window: float) -> Air:
    return Air(storey, shut_door, window)


@recent(8)
def _acoustics(airs: Mapping[int, Air], stairs: tuple[Stairs, ...], reach: float) -> Acoustics:
    return Acoustics(airs, stairs, reach)


def acoustics_of(plan: Plan, reach: float) -> Acoustics:
    muffling = plan.rules["sound.shut_door"], plan.rules["sound.window"]
    airs = {level: _air(plan.storey(level), *muffling) for level in plan.levels}
    return _acoustics(airs, plan.mansion.stairs, reach)


@recent(6)
def earshot_of(acoustics: Acoustics, sites: Sites) -> Earshot:
    return Earshot(acoustics, sites)
