"""The cheapest ways over the known map from where the playtest's thief stands."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np

from mansion.geometry.plane import Floats, Ints, Points, points
from mansion.heist.playtest.known_map import KnownMap
from mansion.plan.walking import Spot, step_length

_SHORTCUT_CELLS = 4
"""The most cells that he cuts across in one straight line. More could take him out of the shadows that he chose."""
_DEAREST = 1e9
"""A limit on the search, which keeps it from taking the steps of infinite cost."""
_SPARE_INCHES = 0.004
"""What he leaves of a turn's distance, since a point on a wall is moved a hair."""


@dataclass(frozen=True)
class RouteAhead:
    """The first turn or so of a way: the spots at which it bends, the cell of each, and the cost up to each."""

    spots: tuple[Spot, ...]
    cells: tuple[int, ...]
    costs: tuple[float, ...]
    is_whole: bool
    """Whether it goes all the way to its goal."""

    @cached_property
    def distances(self) -> Floats:
        """The inches to each spot."""
        return np.array([*accumulate((step_length(a, b) for a, b in pairwise(self.spots)), initial=0.0)])

    @property
    def length(self) -> float:
        return float(self.distances[-1])

    def farthest(self, inches: float) -> float:
        """How far he gets along it with that many inches. He does not start a flight that he cannot finish."""
        inches = min(self.length, max(0, inches - _SPARE_INCHES))
        leg = int(self.distances.searchsorted(inches)) - 1
        is_flight = leg >= 0 and self.spots[leg].level != self.spots[leg + 1].level
        return float(self.distances[leg]) if is_flight and inches < self.distances[leg + 1] else inches

    def sample(self, inches: Floats) -> tuple[Points, Ints]:
        """The point at each of some distances along it, and the nearest of its cells."""
        at = np.interp(inches, self.distances, points(spot.at for spot in self.spots))
        nearest = np.interp(inches, self.distances, np.arange(len(self.spots))).round().astype(int)
        return at, np.array(self.cells)[nearest]

    def cost_of(self, inches: float) -> float:
        """The cost of the part up to that distance."""
        return float(np.interp(inches, self.distances, self.costs))

    def until_within(self, goal: Spot, inches: float, house: KnownMap) -> "RouteAhead":
        """The route, ending as soon as it is that near a spot and in its room."""
        along = np.arange(0, self.length, 0.05)
        at, cells = self.sample(along)
        room = house.room_numbers[house.cell_at(goal)]
        # He must have been in the room half a cell earlier too, or the point may still be short of its doorway.
        is_inside = (house.room_numbers[cells] == room) & (house.room_numbers[self.sample(along - 0.3)[1]] == room)
        near = np.flatnonzero((np.abs(at - goal.at) <= inches) & is_inside)
        if not len(near) or self.farthest(along[near[0]] + 2 * _SPARE_INCHES) < along[near[0]]:
            return self
        kept = max(1, int(self.distances.searchsorted(along[near[0]])))
        end = Spot(complex(at[near[0]]), goal.level), int(cells[near[0]]), self.costs[-1]
        stops = [*zip(self.spots[:kept], self.cells, self.costs, strict=False), end]
        if stops[-2][0].level != goal.level:
            return self
        spots, cells_kept, costs = zip(*stops, strict=True)
        return RouteAhead(spots, cells_kept, costs, is_whole=True)

    def path(self, inches: float) -> tuple[Spot, ...]:
        """The points of an order that takes him that far along it."""
        passed = int(self.distances.searchsorted(inches + 1e-9))
        spots = [*self.spots[:passed]]
        if inches > self.distances[passed - 1] + 1e-6:
            spots.append(Spot(complex(self.sample(np.array(inches))[0]), spots[-1].level))
        bends = (
            spot
            for before, spot, after in zip(spots, spots[1:], spots[2:], strict=False)
            if _bends(before, spot, after)
        )
        return (*bends, spots[-1]) if len(spots) > 1 else ()


def _bends(before: Spot, spot: Spot, after: Spot) -> bool:
    detour = abs(spot.at - before.at) + abs(after.at - spot.at) - abs(after.at - before.at)
    return detour > 1e-12 or not before.level == spot.level == after.level


class _Stop(NamedTuple):
    """A spot on a route, and the cell that stands for it."""

    spot: Spot
    cell: int


class CheapestWays:
    """The cheapest way from the thief to each cell that he knows how to reach."""

    def __init__(self, house: KnownMap, start: Spot, cost_an_inch: Floats, cost_a_climb: float) -> None:
        """`cost_an_inch` has shape (cells,). Costs are in inches of dark, quiet and empty floor."""
        from scipy.sparse import csr_array  # slow to import, and of no use until there is a playtest
        from scipy.sparse.csgraph import dijkstra

        self._house, self._start, (firsts, ends, inches, climbs) = house, start, house.steps
        weights: Floats = inches * cost_an_inch[ends] + climbs * cost_a_climb
        graph: Any = csr_array((weights, ends, firsts), shape=(len(house.at), len(house.at)))
        self.first_cell = house.cell_at(start)
        self.costs: Floats
        """Shape (cells,): the cost of the way to each cell, or infinity if he knows none."""
        self.costs, self._came_from, _ = dijkstra(
            graph, indices=[self.first_cell], return_predecessors=True, limit=_DEAREST, min_only=True
        )

    def cheapest_of(self, cells: Ints, extra: Floats | float = 0) -> int | None:
        """The cell that costs least to reach, with any extra cost for each, or None if he can reach none."""
        totals = (self.costs[cells] + extra).round(6)
        return int(cells[totals.argmin()]) if np.isfinite(totals).any() else None

    def cells_to(self, goal: int) -> list[int]:
        """The cells of the way to one that can be reached, from his own."""
        cells = [goal]
        while cells[-1] != self.first_cell:
            cells.append(int(self._came_from[cells[-1]]))
        return cells[::-1]

    def route_to(self, goal: int, inches: float) -> RouteAhead:
        """The way to a cell, for at least that many inches, with the lattice's zigzags straightened."""
        house, ahead = self._house, self.cells_to(goal)
        stops = [_Stop(self._start, ahead[0])]
        walked, is_on_lattice = 0.0, False
        while ahead and walked <= inches:
            if is_on_lattice and (flight := house.flights.get((stops[-1].cell, ahead[0]))):
                foot, head = _Stop(flight[0], stops[-1].cell), _Stop(flight[1], ahead.pop(0))
                if len(stops) > 1 and self._can_walk(stops[-2].spot, foot.spot):
                    stops.pop()
                onward = [foot, head, _Stop(house.spot(head.cell), head.cell)] if ahead else [foot, head]
            else:
                onward = self._straight_on(stops[-1].spot, ahead)
                del ahead[: len(onward)]
            for stop in onward:
                if (length := step_length(stops[-1].spot, stop.spot)) > 1e-6:
                    stops.append(stop)
                    walked += length
            is_on_lattice = True
        spots, cells = zip(*stops, strict=True)
        return RouteAhead(spots, cells, tuple(self.costs[[*cells]].tolist()), is_whole=not ahead)

    def _can_walk(self, start: Spot, end: Spot) -> bool:
        return start.level == end.level and self._house.can_walk(start.level, start.at, end.at)

    def _straight_on(self, here: Spot, ahead: list[int]) -> list[_Stop]:
        """A stop for each of the next few cells, evenly along the line to the farthest that he can walk straight to."""
        house = self._house
        usable = takewhile(
            lambda cell: house.is_known[cell] and house.levels[cell] == here.level, ahead[:_SHORTCUT_CELLS]
        )
        counts = range(len([*usable]), 1, -1)
        count = next((each for each in counts if self._can_walk(here, house.spot(ahead[each - 1]))), 1)
        run = house.spot(ahead[count - 1]).at - here.at
        return [
            _Stop(here._replace(at=here.at + run * place / count), cell) for place, cell in enumerate(ahead[:count], 1)
        ]
