"""The routes that the thief is known to have, against which a change is tried before it earns a full search."""

import numpy as np

from mansion.geometry.plane import Floats
from mansion.heist.search.exposure import Exposure, ThiefSteps, chance_unnoticed
from mansion.heist.search.route_search import ScoredRoute

_MEAN_WEIGHT = 0.3
"""How much his other routes count beside his best, so that closing one of two equal ways is progress."""


def _joined(routes: list[ScoredRoute]) -> ThiefSteps:
    return ThiefSteps(*map(np.concatenate, zip(*(route.steps for route in routes), strict=True)))


def _danger(exposures: Floats) -> float:
    chances = chance_unnoticed(exposures)
    return float((1 - _MEAN_WEIGHT) * chances.max() + _MEAN_WEIGHT * chances.mean())


class KnownRoutes:
    """The routes that full searches have found, which are quick to score again in a changed mansion."""

    def __init__(self, first: ScoredRoute) -> None:
        self._routes: list[ScoredRoute] = []
        self.learn(first)

    def __len__(self) -> int:
        return len(self._routes)

    def learn(self, route: ScoredRoute) -> None:
        """Add a route, unless it is known already."""
        if not any(np.array_equal(route.steps, known.steps) for known in self._routes):
            self._routes.append(route)
            self._steps = _joined(self._routes)
            self._starts = np.cumsum([0, *(len(known.cell_route.cells) for known in self._routes[:-1])])

    def exposures(self, exposure: Exposure) -> Floats:
        """Shape (routes,): the total exposure of each route."""
        return np.add.reduceat(exposure.along(self._steps).sum(axis=(0, 1)), self._starts)

    def danger(self, exposure: Exposure) -> float:
        """From 0 to 1: mostly the chance of the best route, and a little that of them all."""
        return _danger(self.exposures(exposure))

    def dangers_without_each(self, exposure: Exposure) -> list[float]:
        """For each of the exposure's figures, the danger if it took no part."""
        by_figure = np.add.reduceat(exposure.along(self._steps).sum(axis=1), self._starts, axis=1)
        return [*map(_danger, by_figure.sum(axis=0) - by_figure)]

    def safest(self, exposure: Exposure, count: int) -> ThiefSteps:
        """The steps of his best few routes. Among equals, the latest learnt, which nothing was yet aimed at."""
        order = np.argsort(self.exposures(exposure).round(9)[::-1], kind="stable")[:count]
        return _joined([self._routes[-1 - index] for index in order])
