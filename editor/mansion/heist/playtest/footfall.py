"""Where on the plan a playtest's thieves walk, and where things befall them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from mansion.geometry.plane import Floats, Points, points
from mansion.heist.playtest.summary import GameSummary
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

CELL = 0.5
"""The side, in inches, of the cells in which visits are counted."""
_SHARES_OF_A_STRIDE = np.array([0, 1 / 3, 2 / 3, 1])[:, None]
_CLUSTER_INCHES = 1.25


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


def clusters(plan: Plan, spots: Iterable[Spot]) -> list[tuple[Spot, int]]:
    """The spots in groups that are close together in one room: each group's middle spot and size, the largest first."""
    spots, found = [*spots], []
    rooms, by_room = plan.rooms_at(spots), defaultdict(list)
    for spot in spots:
        by_room[spot.level, room.id if (room := rooms[spot]) else ""].append(spot.at)
    for (level, _), places in by_room.items():
        left = points(places)
        while len(left):
            near = np.abs(left - left[:, None]) <= _CLUSTER_INCHES
            group = near[near.sum(axis=1).argmax()]
            middle = left[group][np.abs(left[group] - left[group].mean()).argmin()]
            found.append((Spot(complex(middle), level), int(group.sum())))
            left = left[~group]
    return sorted(found, key=lambda cluster: -cluster[1])
