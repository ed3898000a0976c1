"""The exhaustive search of one mansion under one set of conditions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.game.movement.lattice import Lattice, count_cells
from mansion.heist.search.cheapest_route import ROUNDING, CellRoute, cheapest_route
from mansion.heist.search.exposure import Exposure, ThiefSteps, chance_unnoticed
from mansion.heist.thief import Thief
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, part
from mansion.words import counted

MAX_STATES = 20_000_000
"""The most cells times phases in a search. Each takes 32 bytes."""
_NEAR_INCHES = 1.5
_NEAR_PENALTY = 0.01
"""The exposure that an alternative pays for each phase within `_NEAR_INCHES` of an earlier route."""


class ScoredRoute(NamedTuple):
    """A route at one Speed, with its total exposure."""

    speed: int
    cell_route: CellRoute
    exposure: float

    @property
    def unnoticed(self) -> float:
        return float(chance_unnoticed(self.exposure))

    @property
    def steps(self) -> ThiefSteps:
        return ThiefSteps(self.cell_route.phases, self.cell_route.cells, self.cell_route.moving * self.speed)


def require_search_fits(plan: Plan, thief: Thief) -> None:
    """Refuses a search that would not fit in memory, before any of it is made."""
    cells = count_cells(plan)
    if cells * len(thief.phases) > MAX_STATES:
        turns = (MAX_STATES // cells - 1) // PHASES_PER_TURN
        remedy = f"ask for at most {counted(turns, 'turn')}, or make" if turns > 0 else "make"
        raise MansionError(
            f"the search is too large for memory: {cells:,} cells over {len(thief.phases):,} phases is past the limit "
            f"of {MAX_STATES:,} places in time; {remedy} the mansion smaller"
        )


class RouteSearch:
    """The search for a thief's routes in one mansion under one set of conditions.

    Making one follows every figure through the game, which is slow only the first time among the same walls.
    """

    def __init__(self, plan: Plan, thief: Thief, conditions: Conditions, progress: Progress) -> None:
        self.plan, self.thief, self.conditions = plan, thief, conditions
        self.lattice = Lattice(plan, thief.speed, upper_windows=thief.upper_windows)
        self.exposure = Exposure(plan, self.lattice.places, conditions, thief.phases, thief.speed, progress)

    def best_routes(self, speeds: Sequence[int], progress: Progress) -> Iterator[ScoredRoute]:
        """The best route for each of those Speeds at which there is a way."""
        seen = self.exposure.seen(between(progress, 0, 0.15))
        for index, speed in enumerate(speeds):
            own = part(between(progress, 0.15, 1), index, len(speeds))
            moves = self.lattice.moves(speed)
            if cell_route := cheapest_route(moves, seen, self.exposure.heard(speed, part(own, 0, 2)), part(own, 1, 2)):
                yield self._scored(cell_route, speed)

    def alternatives(self, route: ScoredRoute, count: int, progress: Progress) -> Iterator[ScoredRoute]:
        """Routes that are as safe as that one, or nearly, and each keep away from it and from each other."""
        places, speed, cell_route = self.lattice.places, route.speed, route.cell_route
        seen = self.exposure.seen(part(progress, 0, count + 2))
        heard = self.exposure.heard(speed, part(progress, 1, count + 2))
        moves = self.lattice.moves(speed)
        for index in range(count):
            trodden = np.zeros(places.count, dtype=bool)
            for at, level in map(places.spot, np.unique(cell_route.cells)):
                trodden |= (places.levels == level) & (np.abs(places.at - at) <= _NEAR_INCHES)
            seen[:, trodden] += _NEAR_PENALTY
            cell_route = cheapest_route(moves, seen, heard, part(progress, index + 2, count + 2)) or cell_route
            yield self._scored(cell_route, speed)

    def _scored(self, cell_route: CellRoute, speed: int) -> ScoredRoute:
        route = ScoredRoute(speed, cell_route, 0.0)
        return route._replace(exposure=float(self.exposure.along(route.steps).sum(axis=(0, 1)).sum()))

    def best(self, progress: Progress) -> ScoredRoute:
        """The safest route at any Speed, the slowest among equals. Ask `why_no_way` first: there must be one."""
        return safest_of([*self.best_routes(self.thief.speeds, progress)])


def safest_of(routes: Sequence[ScoredRoute]) -> ScoredRoute:
    """The safest of one or more routes, and the first among equals."""
    least = min(route.cell_route.cost for route in routes)
    return next(route for route in routes if route.cell_route.cost <= least * (1 + ROUNDING))
