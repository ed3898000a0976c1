"""How far sound has to travel: round walls, through openings and by stairs.

Each call builds a graph of just the bends and stairs that its sounds can reach, so ask about all the spots at once.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

import numpy as np

from mansion.caching import cached
from mansion.fields.patches import EMPTY_PATCH, FieldPatch
from mansion.fields.sound_barriers import SoundBarriers, SoundPaths, sound_barriers_of
from mansion.fields.sound_graph import SoundGraph, SoundNodes, points_and_levels
from mansion.geometry.bounds import Bounds, bounds_around
from mansion.geometry.plane import TOLERANCE, point, points
from mansion.geometry.point_index import PointIndex
from mansion.geometry.region_hash import RegionHash, combined_keys
from mansion.model.items import Stairs
from mansion.parallel import map_in_batches
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot
from mansion.progress import Progress, no_progress, part

_SLACK = 2 * TOLERANCE
"""Added to a reach, since a distance within the tolerance of a whole number is that number."""


class Acoustics:
    """The sound barriers of every level, joined by stairs. A `reach` is the most inches that a sound carries."""

    def __init__(self, barriers: Mapping[int, SoundBarriers], stairs: tuple[Stairs, ...]) -> None:
        self.barriers = barriers
        flights = [[self._off_wall(point(flight.at), flight.level + up) for up in (0, 1)] for flight in stairs]
        self._stair_ends = [end for flight in flights if not any(map(self._is_earth, flight)) for end in flight]
        """The foot and then the head of each flight that does not end in solid earth."""

    def _off_wall(self, at: complex, level: int) -> Spot:
        return Spot(self.barriers[level].storey.layout.off_wall(at), level)

    def _is_earth(self, spot: Spot) -> bool:
        return self.barriers[spot.level].storey.is_earth(spot.at)

    @cached_property
    def nodes(self) -> SoundNodes:
        """Every end of stairs and every bend, on all levels."""
        bends = ((each.bends, np.full(len(each.bends), level)) for level, each in self.barriers.items())
        at, levels = map(np.concatenate, zip(points_and_levels(self._stair_ends), *bends, strict=True))
        ends = np.arange(len(self._stair_ends))
        other_ends = ends.reshape(-1, 2)[:, ::-1].ravel()
        return SoundNodes(at, levels, SoundPaths(ends, other_ends, np.full(len(ends), float(STAIRS_LENGTH))))

    def _levels_reached(self, spot: Spot, reach: float) -> list[int]:
        """The levels that a sound from the spot might get to."""
        if self._is_earth(spot):
            return []
        near = {foot.level for foot in self._stair_ends[::2] if abs(foot.at - spot.at) + STAIRS_LENGTH <= reach + 0.02}
        found = [spot.level]
        while found[-1] in near:
            found.append(found[-1] + 1)
        while found[0] - 1 in near:
            found.insert(0, found[0] - 1)
        return found

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        """For each box, a key that stands for all that sound meets in it, on any level."""
        flights = np.array(self._stair_ends, dtype=np.complex128).reshape(-1, 4)
        stairs = [RegionHash(bounds_around(flights[:, 0], 4 * TOLERANCE), flights)] if self._stair_ends else []
        return combined_keys((*stairs, *self.barriers.values()), boxes)

    def graph(
        self, spots: Sequence[Spot], reach: float, level: int, to: PointIndex, progress: Progress = no_progress
    ) -> SoundGraph:
        """The graph of the sound paths from some spots to some points on a level."""
        return SoundGraph(self.barriers, self.nodes, reach + _SLACK, spots, level, to, progress)

    def fading(
        self, spots: Sequence[Spot], reach: float, level: int, to: PointIndex, progress: Progress = no_progress
    ) -> list[FieldPatch]:
        """For each spot, how much of a sound is lost on the way to each of the points that is within reach."""
        box = to.box.grown(reach + _SLACK) if len(to.at) else None
        near = [spot for spot in spots if box and box.holds(spot.at) and level in self._levels_reached(spot, reach)]
        if not near:
            return [EMPTY_PATCH] * len(spots)
        graph = self.graph(near, reach, level, to, part(progress, 0, 2))
        found = dict(zip(near, map_in_batches(graph.fading, near, graph.batch_size, part(progress, 1, 2)), strict=True))
        return [found.get(spot, EMPTY_PATCH) for spot in spots]

    def path_length(self, start: Spot, end: Spot, reach: float) -> float:
        """The inches of the shortest sound path, muffling included, or infinity if that is beyond the reach."""
        if end.level not in self._levels_reached(start, reach):
            return math.inf
        graph = self.graph([start], reach, end.level, PointIndex(points([end.at])))
        return float(graph.lengths([start])[0].values.min(initial=math.inf))


_acoustics = cached(Acoustics)


def acoustics_of(plan: Plan) -> Acoustics:
    """The acoustics of a plan, under its house rules."""
    muffling = plan.rules["sound.shut_door"], plan.rules["sound.window"]
    barriers = {level: sound_barriers_of(plan.storey(level), *muffling) for level in plan.levels}
    return _acoustics(barriers, plan.mansion.stairs)
