"""The routes that the thief is known to have, against which a change is tried before it earns a full search."""

import numpy as np

from mansion.geometry.plane import Floats
from mansion.heist.search.exposure import Exposure, ThiefSteps, chance_unnoticed
from mansion.heist.search.route_search import ScoredRoute

_BREADTH = 0.3
"""How much his other routes count beside his best, so that closing one of two equal ways is progress."""


def _joined(routes: list[ScoredRoute]) -> ThiefSteps:
    return ThiefSteps(*map(np.concatenate, zip(*(route.steps for route in routes), strict=True)))


def _danger(exposures: Floats) -> float:
    chances = chance_unnoticed(exposures)
    return float((1 - _BREADTH) * chances.max() + _BREADTH * chances.mean())


class KnownRoutes:
    def __init__(self, first: ScoredRoute) -> None:
        self._attempts: list[ScoredRoute] = []
        self.learn(first)

    def __len__(self) -> int:
        return len(self._attempts)

    def learn(self, route: ScoredRoute) -> None:
        if not any(np.array_equal(route.steps, known.steps) for known in self._attempts):
            self._attempts.append(route)
            self._steps = _joined(self._attempts)
            self._starts = np.cumsum([0, *(len(known.cell_route.cells) for known in self._attempts[:-1])])

    def exposures(self, watch: Exposure) -> Floats:
        return np.add.reduceat(watch.along(self._steps).sum(axis=(0, 1)), self._starts)

    def danger(self, watch: Exposure) -> float:
        """From 0 to 1: mostly the chance of the best route, and a little that of them all."""
        return _danger(self.exposures(watch))

    def dangers_without_each(self, watch: Exposure) -> list[float]:
        """For each of the watch's figures, the danger if it took no part."""
        by_figure = np.add.reduceat(watch.along(self._steps).sum(axis=1), self._starts, axis=1)
        return [*map(_danger, by_figure.sum(axis=0) - by_figure)]

    def safest(self, watch: Exposure, count: int) -> ThiefSteps:
        """The steps of his best few routes. Among equals, the latest learnt, which nothing was yet aimed at."""
        order = np.argsort(self.exposures(watch).round(9)[::-1], kind="stable")[:count]
        return _joined([self._attempts[-1 - index] for index in order])
