"""Where on the plan a playtest's thieves walk, and where things befall them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from mansion.geometry.plane import Floats, Points, points
from mansion.heist.playtest.summary import GameSummary, Incident
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

CELL = 0.5
"""The side, in inches, of the cells in which visits are counted."""
_SHARES_OF_A_STRIDE = np.array([0, 1 / 3, 2 / 3, 1])[:, None]
_CLUSTER_INCHES = 1.25
"""How near to one of them the incidents must be that share a diamond on the plan."""

IncidentKind = Literal["noticed", "caught"]


class Cluster(NamedTuple):
    """The games in which something befalls the thief near one point."""

    at: complex
    games: tuple[GameSummary, ...]


def footfall(games: Sequence[GameSummary], level: int) -> tuple[Points, Floats]:
    """The centre of each cell on a level that a thief crosses, and the share of the games in which one does."""
    visited = [_cells_crossed(game.path, level) for game in games]
    cells, counts = np.unique(np.concatenate([points([]), *visited]), return_counts=True)
    return (cells + 0.5 + 0.5j) * CELL, counts / max(1, len(games))


def _cells_crossed(path: Sequence[Spot], level: int) -> Points:
    at, here = points(spot.at for spot in path), np.array([spot.level == level for spot in path])
    strides = here[:-1] & here[1:]
    along = at[:-1][strides] + np.diff(at)[strides] * _SHARES_OF_A_STRIDE
    passed = np.append(along, at[here]) / CELL
    cells: Points = np.unique(np.floor(passed.real) + 1j * np.floor(passed.imag))
    return cells


def clusters(plan: Plan, games: Iterable[GameSummary], kind: IncidentKind, level: int) -> list[Cluster]:
    """The games, grouped by where on a level he is first noticed or is caught. No group spans two rooms."""
    spots = [(each.spot, game) for game in games if (each := incident_of(game, kind)) and each.spot.level == level]
    rooms = plan.rooms_at(spot for spot, _ in spots)
    by_room = defaultdict[str, list[tuple[Spot, GameSummary]]](list)
    for spot, game in spots:
        by_room[room.id if (room := rooms[spot]) else ""].append((spot, game))
    found = []
    for left in by_room.values():
        while left:
            at = points(spot.at for spot, _ in left)
            near = np.abs(at - at[:, None]) <= _CLUSTER_INCHES
            group = near[near.sum(axis=1).argmax()]
            middle = at[group][np.abs(at[group] - at[group].mean()).argmin()]
            found.append(Cluster(complex(middle), tuple(game for _, game in compress(left, group))))
            left = [*compress(left, ~group)]
    return found


def incident_of(game: GameSummary, kind: IncidentKind) -> Incident | None:
    """When and where in a game he is first noticed, or is caught, if he is."""
    return game.noticed if kind == "noticed" else game.down
