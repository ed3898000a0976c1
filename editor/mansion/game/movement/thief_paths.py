"""The way that a thief walks between the points of his path: through windows, over furniture and up walls."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from mansion.game.movement.access import flights, thief_barriers, wall_climbs
from mansion.game.state import Climb
from mansion.geometry.plane import TOLERANCE, Segments, as_shape
from mansion.geometry.prepared_segments import PreparedSegments, line_between
from mansion.geometry.rectangles import Rectangles
from mansion.plan.laps import MeasuredWalk
from mansion.plan.plan import Plan
from mansion.plan.walking import Pathfinder, Spot, Walk, WalkMap

_NO_FURNITURE = Rectangles.of([])


class _ThiefWalkMap(WalkMap):
    """Where a thief can walk on one level: through windows too."""

    @cached_property
    def barriers(self) -> Segments:
        return np.concatenate([thief_barriers(self), self.furniture.sides()])


def thief_pathfinder(plan: Plan, *, upper_windows: bool, round_furniture: bool = False) -> Pathfinder:
    """The `Pathfinder` of a thief, who goes straight over furniture unless he is to go round it."""
    walk_maps = {
        level: _ThiefWalkMap(plan.storey(level), plan.furniture(level)[1] if round_furniture else _NO_FURNITURE)
        for level in plan.levels
    }
    pathfinder = Pathfinder(walk_maps, ())
    pathfinder.flights = flights(plan, upper_windows)
    return pathfinder


class ThiefPaths:
    """The walks of thieves in one mansion, and the climbs on them. Use it from one thread only."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pathfinder = cache(lambda around: thief_pathfinder(plan, upper_windows=True, round_furniture=around))
        self._walls = cache(lambda level: PreparedSegments(thief_barriers(plan.walk_map(level))))
        self._furniture = cache(lambda level: plan.furniture(level)[1].tree())

    def walk(self, start: Spot, end: Spot) -> Walk | None:
        """The shortest walk between two points of a path, or None if there is none."""
        if start.level == end.level and self._walls(start.level).is_clear(start.at, end.at):
            return start, end
        if (start, end) in self._windows or (start, end) in self._stairs:
            return start, end
        return self._pathfinder(False).walk(start, end)

    def walk_round_furniture(self, start: Spot, end: Spot) -> Walk | None:
        """The shortest walk that needs no climb onto furniture or, failing that, the shortest of all."""
        return self._pathfinder(True).walk(start, end) or self.walk(start, end)

    def walk_on_level(self, start: Spot, end: Spot) -> Walk | None:
        """The shortest walk that takes no flight, round furniture if it can, or None if there is none."""
        walk_maps = (self._pathfinder(around).walk_maps[start.level] for around in (True, False))
        walks = (walk_map.walk(start.at, end.at) for walk_map in walk_maps if start.level == end.level)
        return next(filter(None, walks), None)

    @cached_property
    def _stairs(self) -> set[tuple[Spot, Spot]]:
        return {ends for foot, head in self._plan.pathfinder.flights for ends in ((foot, head), (head, foot))}

    @cached_property
    def _windows(self) -> dict[tuple[Spot, Spot], str]:
        """The id of the upper window between the two ends of each climb, up or down."""
        climbs = wall_climbs(self._plan).items()
        return {ends: id for id, (foot, head) in climbs for ends in ((foot, head), (head, foot))}

    def climbs(self, walk: Walk) -> Iterator[Climb]:
        """Each upper window on a walk, and each piece of furniture that it steps onto, in order."""
        for (start, end), inches in zip(pairwise(walk), MeasuredWalk(walk).distances, strict=False):
            if (start, end) in self._windows:
                yield Climb(inches, self._windows[start, end])
            elif start.level == end.level:
                yield from sorted(Climb(inches + away, id) for away, id in self._furniture_met(start, end))

    def _furniture_met(self, start: Spot, end: Spot) -> Iterator[tuple[float, str]]:
        """The inches to each piece that a straight line steps onto, and its id."""
        line, tree = line_between(start.at, end.at), self._furniture(start.level)
        for index in tree.query(line, "intersects").tolist():
            if (away := as_shape(start.at).distance(tree.geometries[index].intersection(line))) > TOLERANCE:
                yield away, self._plan.furniture(start.level)[0][index].id
