"""The way that a figure walks when it has left its route.

Hundreds of games send figures from anywhere to anywhere. The exact walk of a patrol is too slow to find for each, so
they go straight if they can, and otherwise by the cells of the lattice.
"""

import math
from functools import cached_property, lru_cache

import numpy as np

from mansion.game.movement.cell_graph import CellGraph
from mansion.game.movement.lattice import Lattice
from mansion.geometry.plane import Segments, rotation
from mansion.geometry.segments import is_clear
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import MeasuredWalk
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot, Walk, WalkMap

_SIXTEEN_DIRECTION_SPEED = 4
"""The least Speed whose steps run in sixteen directions, so that a way is at most 3% longer than a straight one."""
_SEARCH_INCHES = (12, 36, math.inf)
"""How far each try searches from the goal. Most walks are short, and should not pay for the size of the mansion."""
_SIDES = [rotation(angle) for angle in range(0, 360, 45)]
_INCHES_BESIDE = [RULEBOOK["base.side"] * bases for bases in (1, 1.5, 2, 3, 5)]
"""How far from a spot on furniture each try looks for bare floor. From the first, bases touch."""


def _barriers(walk_map: WalkMap) -> Segments:
    return walk_map.barriers


class LatticePaths:
    """Quick walks between any two spots of a mansion, for figures that have left their routes."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._lattice = Lattice(plan, _SIXTEEN_DIRECTION_SPEED, upper_windows=False, walls=_barriers)
        self._towards = lru_cache(maxsize=256)(lambda goal, limit: self._graph.towards(np.array([goal]), limit)[1])

    def find_walk(self, start: Spot, end: Spot) -> MeasuredWalk | None:
        """The walk to `end` or, if that is on furniture or beyond the grounds, to its side. None if there is none."""
        west, north, east, south = self._plan.grounds
        end = Spot(complex(min(max(end.at.real, west), east), min(max(end.at.imag, north), south)), end.level)
        if not (goal := self._free_spot(end, start.at)):
            return None
        if walk := self._walk(self._plan.pathfinder.off_wall(*start), goal):
            return MeasuredWalk(walk)
        # He may stand on furniture, and must first step down.
        floor = self._free_spot(start, goal.at)
        walk = self._walk(floor, goal) if floor and floor != start else None
        return MeasuredWalk((start, *walk)) if walk else None

    def _free_spot(self, spot: Spot, towards: complex) -> Spot | None:
        """The spot itself if a figure can stand there, or else one beside it on the same side of the walls."""
        walk_map, off_wall = self._plan.walk_map(spot.level), self._plan.pathfinder.off_wall
        if walk_map.can_stand(spot.at):
            return off_wall(*spot)
        for inches in _INCHES_BESIDE:
            for at in sorted((spot.at + inches * side for side in _SIDES), key=lambda at: abs(at - towards)):
                if walk_map.can_stand(at) and is_clear(spot.at, at, walk_map.storey.impassable):
                    return off_wall(at, spot.level)
        return None

    def _walk(self, start: Spot, end: Spot) -> Walk | None:
        walk_map = self._plan.walk_map(end.level)
        if start.level == end.level and is_clear(start.at, end.at, walk_map.barriers):
            return start, end
        first, last = self._lattice.nearest_cell(start), self._lattice.nearest_cell(end)
        if first is None or last is None:
            return None
        searches = (self._towards(last, limit) for limit in _SEARCH_INCHES if limit > abs(end.at - start.at))
        if (onward := next((each for each in searches if first == last or each[first] >= 0), None)) is None:
            return None
        cells = [first]
        while cells[-1] != last:
            cells.append(int(onward[cells[-1]]))
        return tuple(dict.fromkeys((start, *(self._lattice.centre(cell) for cell in cells), end)))

    @cached_property
    def _graph(self) -> CellGraph:
        moves = self._lattice.moves(_SIXTEEN_DIRECTION_SPEED)
        return CellGraph(moves, moves.inches, STAIRS_LENGTH)
