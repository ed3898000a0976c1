"""The cheapest way in, to the treasure and out again, given what each cell costs in each phase.

Time only runs forward, so no queue is needed: the table of best costs for a phase, without the treasure and with
it, follows from the phase before by one shifted slice for each kind of step. Nothing here knows of walls or guards.
"""

import math
from typing import NamedTuple

import numpy as np

from mansion.game.movement.lattice import Moves
from mansion.geometry.plane import Floats, Ints
from mansion.progress import Progress

PHASE_COST = 1e-8
INCH_COST = 1e-11
"""Costs that only part equally safe routes: first the fewest phases, and then the fewest inches."""
ROUNDING = 1e-13
"""Two totals within this share of each other are equal."""


class CellRoute(NamedTuple):
    """A route as one cell a phase."""

    cost: float
    start: int
    cells: Ints
    moving: Ints
    """1 in a phase in which he moves, which he does on a flight although his cell stays the same."""

    @property
    def phases(self) -> Ints:
        return self.start + np.arange(len(self.cells))


def cheapest_route(moves: Moves, seen: Floats, heard: Floats, progress: Progress) -> CellRoute | None:
    """The cheapest route to the treasure and out again, or None if there is none.

    `seen` and `heard` are costs of shape (phases, cells), and `heard` is paid only when he moves.
    """
    search = _Search(moves, seen, heard)
    search.fill(progress)
    return search.trace()


class _Search:
    """The table of least costs, and the route that is read back from it."""

    def __init__(self, moves: Moves, seen: Floats, heard: Floats) -> None:
        self._moves, self._seen, self._heard = moves, seen, heard
        self._steps = moves.inches * INCH_COST
        self._best = np.empty((len(seen), 2, seen.shape[1]))
        """Shape (phases, 2, cells): the least cost so far. The middle index, `loot`, is 1 with the treasure."""
        self._flight_costs = self._costs_on_flights()

    def _costs_on_flights(self) -> Floats:
        """Shape (phases of arrival, flights): the cost of the phases on the way, spent at its start."""
        starts = self._moves.flights[:, 0]
        each = self._seen[:, starts] + self._heard[:, starts] + PHASE_COST
        costs = np.zeros_like(each)
        for back in range(1, self._moves.flight_phases):
            costs[back:] += each[:-back]
        return costs

    def fill(self, progress: Progress) -> None:
        """Fill in the table, phase by phase."""
        moves, best = self._moves, self._best
        count, margin = best.shape[2], int(np.abs(moves.shifts).max())
        padded = np.full((2, count + 2 * margin), math.inf)
        before = padded[:, margin:-margin]
        (first, first_cost), *others = (
            (padded[:, margin - shift : margin - shift + count], cost)
            for shift, cost in zip(moves.shifts.tolist(), self._steps, strict=True)
        )
        offer = np.empty((2, count))
        starts, ends = moves.flights.T
        for phase, now in enumerate(best):
            progress(phase / len(best))
            np.add(first, first_cost, out=now)
            for origins, cost in others:
                np.minimum(now, np.add(origins, cost, out=offer), out=now)
            if len(starts) and phase >= moves.flight_phases:
                np.minimum.at(now.T, ends, (best[phase - moves.flight_phases][:, starts] + self._flight_costs[phase]).T)
            now[0, moves.edge] = 0
            now += self._heard[phase]
            np.minimum(now, before, out=now)
            now += self._seen[phase] + PHASE_COST
            now[1, moves.goal] = now[:, moves.goal].min(axis=0)
            before[:] = now

    def trace(self) -> CellRoute | None:
        """Walks back from the earliest of the best exits, working out each choice again in place of storing it."""
        moves, best = self._moves, self._best
        exits = best[:, 1, moves.edge]
        if not math.isfinite(cost := float(exits.min())):
            return None
        phase, exit_index = np.argwhere(exits <= cost * (1 + ROUNDING))[0].tolist()
        cell, loot = int(moves.edge[exit_index]), 1
        backwards: list[tuple[int, int]] = []
        while True:
            if loot and cell in moves.goal and best[phase, 0, cell] <= best[phase, 1, cell]:
                loot = 0
            origin, phases = self._came_from(phase, loot, cell)
            backwards += [(cell, origin != cell), *[(origin, 1)] * (phases - 1)]
            if not phases:
                cells, moving = np.array(backwards[::-1]).T
                return CellRoute(cost, phase, cells, moving)
            phase, cell = phase - phases, origin

    def _came_from(self, phase: int, loot: int, cell: int) -> tuple[int, int]:
        """The cell before this one, and how many phases ago he left it: 0 if he has just entered."""
        moves, best, noise = self._moves, self._best[:, loot], self._heard[phase, cell]
        options = [(noise, -1, 0)] if not loot and cell in moves.edge else []
        if phase:
            options.append((best[phase - 1, cell], cell, 1))
            for shift, cost in zip(moves.shifts.tolist(), self._steps[:, cell].tolist(), strict=True):
                if math.isfinite(cost):
                    options.append((best[phase - 1, cell - shift] + cost + noise, cell - shift, 1))
        if phase >= (phases := moves.flight_phases):
            for flight in np.flatnonzero(moves.flights[:, 1] == cell):
                start = int(moves.flights[flight, 0])
                options.append((best[phase - phases, start] + self._flight_costs[phase, flight] + noise, start, phases))
        return min(options, key=lambda option: option[0])[1:]
