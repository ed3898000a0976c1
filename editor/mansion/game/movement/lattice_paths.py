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
from mansion.plan.walking import STAIRS_LENGTH, Spot, WalkMap

_SIXTEEN_DIRECTION_SPEED = 4
"""The least Speed whose steps run in sixteen directions, so that a way is at most 3% longer than a straight one."""
_SEARCH_INCHES = (12, 36, math.inf)
"""How far each try searches from the goal. Most walks are short, and should not pay for the size of the mansion."""
_BESIDE = [RULEBOOK["base.side"] * rotation(angle) for angle in range(0, 360, 45)]


def _barriers(walk_map: WalkMap) -> Segments:
    return walk_map.barriers


class LatticePaths:
    """Quick walks between any two spots of a mansion, for figures that have left their routes."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._lattice = Lattice(plan, _SIXTEEN_DIRECTION_SPEED, upper_windows=False, walls=_barriers)
        self._towards = lru_cache(maxsize=256)(lambda goal, limit: self._graph.towards(np.array([goal]), limit)[1])

    def find_walk(self, start: Spot, end: Spot) -> MeasuredWalk | None:
        """The walk to `end` or, if that is on furniture, to the nearest side of it. None if there is none."""
        pathfinder, walk_map = self._plan.pathfinder, self._plan.walk_map(end.level)
        around = sorted((end.at + side for side in _BESIDE), key=lambda at: abs(at - start.at))
        if (free := next(filter(walk_map.can_stand, (end.at, *around)), None)) is None:
            return None
        start, end = pathfinder.off_wall(*start), pathfinder.off_wall(free, end.level)
        if start.level == end.level and is_clear(start.at, end.at, walk_map.barriers):
            return MeasuredWalk((start, end))
        first, last = self._lattice.nearest_cell(start), self._lattice.nearest_cell(end)
        if first is None or last is None:
            return None
        searches = (self._towards(last, limit) for limit in _SEARCH_INCHES if limit > abs(end.at - start.at))
        if (onward := next((each for each in searches if first == last or each[first] >= 0), None)) is None:
            return None
        cells = [first]
        while cells[-1] != last:
            cells.append(int(onward[cells[-1]]))
        return MeasuredWalk(tuple(dict.fromkeys((start, *(self._lattice.centre(cell) for cell in cells), end))))

    @cached_property
    def _graph(self) -> CellGraph:
        moves = self._lattice.moves(_SIXTEEN_DIRECTION_SPEED)
        return CellGraph(moves, moves.inches, STAIRS_LENGTH)
