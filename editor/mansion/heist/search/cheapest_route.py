"""The cheapest way in, to the treasure and out again, given what each cell costs in each phase.

Time only runs forward, so no queue is needed: the table of best costs for a phase, without the treasure and with
it, follows from the phase before by one shifted slice for each kind of step. Nothing here knows of walls or guards.
"""

import math
from typing import NamedTuple

import numpy as np

from mansion.geometry.plane import Floats, Ints
from mansion.progress import Progress

PHASE_COST = 1e-8
INCH_COST = 1e-11
"""Costs that only part equally safe routes: first the fewest phases, and then the fewest inches."""
ROUNDING = 1e-13
"""Two totals within this share of each other are equal."""


class Moves(NamedTuple):
    """How a thief of one Speed gets from cell to cell. Cells are numbered from 0."""

    shifts: Ints
    """What each kind of step adds to the number of a cell."""
    inches: Floats
    """For each kind of step, its length into each cell: infinite where it cannot be taken."""
    flights: Ints
    """A row of start and end for each way along a flight."""
    flight_phases: int
    edge: Ints
    goal: Ints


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
    """Both costs have a row for each phase and a column for each cell. `heard` is paid only when he moves."""
    search = _Search(moves, seen, heard)
    search.fill(progress)
    return search.trace()


class _Search:
    def __init__(self, moves: Moves, seen: Floats, heard: Floats) -> None:
        self._moves, self._seen, self._heard = moves, seen, heard
        self._steps = moves.inches * INCH_COST
        self._best = np.empty((len(seen), 2, seen.shape[1]))
        """By phase, by whether he has the treasure, and by cell."""
        self._tolls = self._flight_tolls()

    def _flight_tolls(self) -> Floats:
        """For each phase of arrival and each flight, what the phases on the way cost. He spends them at its start."""
        starts = self._moves.flights[:, 0]
        each = self._seen[:, starts] + self._heard[:, starts] + PHASE_COST
        tolls = np.zeros_like(each)
        for back in range(1, self._moves.flight_phases):
            tolls[back:] += each[:-back]
        return tolls

    def fill(self, progress: Progress) -> None:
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
                np.minimum.at(now.T, ends, (best[phase - moves.flight_phases][:, starts] + self._tolls[phase]).T)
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
        phase, door = np.argwhere(exits <= cost * (1 + ROUNDING))[0].tolist()
        cell, laden = int(moves.edge[door]), 1
        trail: list[tuple[int, int]] = []
        while True:
            if laden and cell in moves.goal and best[phase, 0, cell] <= best[phase, 1, cell]:
                laden = 0
            origin, phases = self._came_from(phase, laden, cell)
            trail += [(cell, origin != cell), *[(origin, 1)] * (phases - 1)]
            if not phases:
                cells, moving = np.array(trail[::-1]).T
                return CellRoute(cost, phase, cells, moving)
            phase, cell = phase - phases, origin

    def _came_from(self, phase: int, laden: int, cell: int) -> tuple[int, int]:
        """The cell before this one, and how many phases ago he left it: 0 if he has just entered."""
        moves, best, noise = self._moves, self._best[:, laden], self._heard[phase, cell]
        ways = [(noise, -1, 0)] if not laden and cell in moves.edge else []
        if phase:
            ways.append((best[phase - 1, cell], cell, 1))
            for shift, cost in zip(moves.shifts.tolist(), self._steps[:, cell].tolist(), strict=True):
                if math.isfinite(cost):
                    ways.append((best[phase - 1, cell - shift] + cost + noise, cell - shift, 1))
        if phase >= (phases := moves.flight_phases):
            for flight in np.flatnonzero(moves.flights[:, 1] == cell):
                start = int(moves.flights[flight, 0])
                ways.append((best[phase - phases, start] + self._tolls[phase, flight] + noise, start, phases))
        return min(ways, key=lambda way: way[0])[1:]
