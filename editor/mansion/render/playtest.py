"""A playtest on the plan: dots where thieves walk, and diamonds where they are noticed or caught."""

import math
from dataclasses import dataclass, field

import numpy as np

from mansion.heist.playtest.footfall import CELL, Cluster, IncidentKind, clusters, footfall
from mansion.heist.playtest.summary import GameSummary
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Sprites, Text, sprite
from mansion.render.theme import DANGER, PAPER, faded
from mansion.words import percent

_VIOLET = "#5b3fd0"
_DOT_SIZES = 8
_LEAST_LABELLED = 0.025
"""The least share of the games that is written on a diamond."""


@dataclass(frozen=True, eq=False)
class PlaytestOverlay:
    """Some of a playtest's `runs` games, in the plan that they were played in."""

    plan: Plan
    games: tuple[GameSummary, ...]
    runs: int
    incidents: IncidentKind | None = None
    _clusters: dict[int, list[Cluster]] = field(default_factory=dict, init=False)

    def clusters_on(self, level: int) -> list[Cluster]:
        """Where on a level its `incidents` happen, with the rarest first."""
        if level not in self._clusters:
            found = clusters(self.plan, self.games, self.incidents, level) if self.incidents else []
            self._clusters[level] = sorted(found, key=lambda cluster: len(cluster.games))
        return self._clusters[level]

    def reach_of(self, cluster: Cluster) -> float:
        """The inches from the middle of a cluster's diamond to its corners."""
        share = len(cluster.games) / self.runs
        return 0.38 + 0.5 * math.sqrt(share) if share >= _LEAST_LABELLED else 0.17

    def cluster_at(self, at: complex, level: int) -> Cluster | None:
        """The cluster whose diamond is uppermost at a point, if any."""
        offsets = ((each, at - each.at) for each in reversed(self.clusters_on(level)))
        return next((each for each, off in offsets if abs(off.real) + abs(off.imag) <= self.reach_of(each)), None)

    def layers(self, level: int) -> dict[str, Sprites]:
        """The sprites of the two drawing layers that show it."""
        return {"footfall": {"": sprite(_dots, self, level)}, "incidents": {"": sprite(_diamonds, self, level)}}


def _dots(overlay: PlaytestOverlay, level: int) -> list[Mark]:
    """A dot in each cell that is walked in, whose area goes with the share of the games in which it is."""
    centres, shares = footfall(overlay.games, level)
    sizes = np.ceil(np.sqrt(shares) * _DOT_SIZES).astype(int)
    strength = 0.45 if overlay.incidents else 0.9
    return [
        Shape(
            paths.circles(centres[sizes == size].tolist(), CELL / 2 * size / _DOT_SIZES),
            faded(_VIOLET, strength * (0.35 + 0.55 * size / _DOT_SIZES)),
        )
        for size in np.unique(sizes).tolist()
    ]


def _diamonds(overlay: PlaytestOverlay, level: int) -> list[Mark]:
    """A diamond for each cluster, with its share of all the games. Nothing else on a plan has that shape."""
    colour, marks = DANGER if overlay.incidents == "caught" else _VIOLET, list[Mark]()
    for cluster in overlay.clusters_on(level):
        at, reach, share = cluster.at, overlay.reach_of(cluster), len(cluster.games) / overlay.runs
        marks.append(Shape(paths.polygon(at + reach * 1j**corner for corner in range(4)), colour, PAPER, 0.04))
        if share >= _LEAST_LABELLED:
            marks.append(Text(at, percent(share), (0.42 if share == 1 else 0.52) * reach, PAPER, "bold", 0.5))
    return marks
