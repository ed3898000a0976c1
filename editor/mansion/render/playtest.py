"""A playtest on the plan: dots where thieves walk, and discs where they are noticed or caught."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from mansion.heist.playtest.footfall import CELL, clusters, footfall
from mansion.heist.playtest.summary import GameSummary
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Sprites, Text, sprite
from mansion.render.theme import DANGER, PAPER, faded
from mansion.words import percent

IncidentKind = Literal["noticed", "caught"]

_FOOTFALL = "#5b3fd0"
_INCIDENT_COLOURS: dict[IncidentKind, str] = {"noticed": "#d96a00", "caught": DANGER}
_DOT_SIZES = 8
_LEAST_LABELLED = 0.025
"""The least share of the games that is written on a disc. A smaller one is a plain dot."""


@dataclass(frozen=True, eq=False)
class PlaytestOverlay:
    """Some of a playtest's `runs` games, in the plan that they were played in."""

    plan: Plan
    games: tuple[GameSummary, ...]
    runs: int
    incidents: IncidentKind | None = None

    def layers(self, level: int) -> dict[str, Sprites]:
        """The sprites of the two drawing layers that show it."""
        return {"footfall": {"": sprite(_dots, self, level)}, "incidents": {"": sprite(_discs, self, level)}}


def _dots(overlay: PlaytestOverlay, level: int) -> list[Mark]:
    """A dot in each cell that is walked in, whose area goes with the share of the games in which it is."""
    centres, shares = footfall(overlay.games, level)
    sizes = np.ceil(np.sqrt(shares) * _DOT_SIZES).astype(int)
    strength = 0.45 if overlay.incidents else 0.9
    return [
        Shape(
            paths.circles(centres[sizes == size].tolist(), CELL / 2 * size / _DOT_SIZES),
            faded(_FOOTFALL, strength * (0.35 + 0.55 * size / _DOT_SIZES)),
        )
        for size in np.unique(sizes).tolist()
    ]


def _discs(overlay: PlaytestOverlay, level: int) -> list[Mark]:
    """A disc wherever thieves are first noticed, or go down, with the share of all the games in which they do."""
    if not overlay.incidents:
        return []
    incidents = (game.noticed if overlay.incidents == "noticed" else game.down for game in overlay.games)
    colour, marks = _INCIDENT_COLOURS[overlay.incidents], list[Mark]()
    spots = (each.spot for each in incidents if each and each.spot.level == level)
    for (at, _), count in reversed(clusters(overlay.plan, spots)):
        if (share := count / overlay.runs) < _LEAST_LABELLED:
            marks.append(Shape(paths.circle(at, 0.14), colour, PAPER, 0.04))
        else:
            radius = 0.3 + 0.6 * share**0.5
            disc = Shape(paths.circle(at, radius), faded(colour, 0.92), PAPER, 0.05)
            marks += [disc, Text(at, percent(share), 0.75 * radius, PAPER, "bold", 0.5)]
    return marks
