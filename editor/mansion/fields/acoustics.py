"""How far sound has to travel: round walls, through openings and by stairs.

Each call builds a graph of just the bends and stairs that its sounds can reach, so ask about all the spots at once.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from mansion.caching import recent
from mansion.fields.patches import EMPTY_PATCH, FieldPatch
from mansion.fields.sound_barriers import SoundBarriers, SoundPaths, sound_barriers_of
from mansion.fields.sound_graph import SoundGraph, SoundNodes, columns_of
from mansion.geometry.bounds import Bounds, RegionHash, bounds_around
from mansion.geometry.plane import TOLERANCE, point, points
from mansion.geometry.point_index import PointIndex
from mansion.model.items import Stairs
from mansion.parallel import map_in_batches
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot
from mansion.progress import Progress, no_progress, part


class Acoustics:
    """The air of every level, joined by stairs, for sounds that carry at most `reach` inches."""

    def __init__(self, airs: Mapping[int, SoundBarriers], stairs: tuple[Stairs, ...], reach: float) -> None:
        self.airs = airs
        self.reach = reach + 2 * TOLERANCE
        flights = [[self._settle(point(flight.at), flight.level + up) for up in (0, 1)] for flight in stairs]
        self._ends = [end for flight in flights if not any(map(self._is_earth, flight)) for end in flight]

    def _settle(self, at: complex, level: int) -> Spot:
        return Spot(self.airs[level].storey.layout.off_wall(at), level)

    def _is_earth(self, spot: Spot) -> bool:
        return self.airs[spot.level].storey.is_earth(spot.at)

    @cached_property
    def _nodes(self) -> SoundNodes:
        bends = ((air.bends, np.full(len(air.bends), level)) for level, air in self.airs.items())
        at, levels = map(np.concatenate, zip(columns_of(self._ends), *bends, strict=True))
        ends = np.arange(len(self._ends))
        return SoundNodes(at, levels, SoundPaths(ends, ends ^ 1, np.full(len(ends), float(STAIRS_LENGTH))))

    def _levels_reached(self, spot: Spot) -> list[int]:
        """The levels that a sound from the spot might get to."""
        if self._is_earth(spot):
            return []
        near = {foot.level for foot in self._ends[::2] if abs(foot.at - spot.at) + STAIRS_LENGTH <= self.reach + 0.01}
        found = [spot.level]
        while found[-1] in near:
            found.append(found[-1] + 1)
        while found[0] - 1 in near:
            found.insert(0, found[0] - 1)
        return found

    def region_keys(self, boxes: Bounds) -> list[int]:
        """For each box, a number that stands for all that sound meets in it, on any level."""
        flights = np.array(self._ends, dtype=np.complex128).reshape(-1, 4)
        stairs = [RegionHash(bounds_around(flights[:, 0], 4 * TOLERANCE), flights)] if self._ends else []
        censuses = *stairs, *(air.region_hash for air in self.airs.values())
        found: list[int] = np.sum([census.region_keys(boxes) for census in censuses], axis=0).tolist()
        return found

    def earshot(
        self, spots: Sequence[Spot], level: int, to: PointIndex, progress: Progress = no_progress
    ) -> SoundGraph:
        return SoundGraph(self.airs, self._nodes, self.reach, spots, level, to, progress)

    def fading(
        self, spots: Sequence[Spot], level: int, to: PointIndex, progress: Progress = no_progress
    ) -> list[FieldPatch]:
        """How much of a sound is lost between each spot and each target on a level that is within reach."""
        box = to.box.grown(self.reach) if len(to.at) else None
        near = [spot for spot in spots if box and box.holds(spot.at) and level in self._levels_reached(spot)]
        if not near:
            return [EMPTY_PATCH] * len(spots)
        earshot = self.earshot(near, level, to, part(progress, 0, 2))
        patches = map_in_batches(earshot.fading, near, earshot.batch_size, part(progress, 1, 2))
        found = dict(zip(near, patches, strict=True))
        return [found.get(spot, EMPTY_PATCH) for spot in spots]

    def between(self, start: Spot, end: Spot) -> float:
        """The length of the shortest way, or infinity if that is beyond the reach."""
        if end.level not in self._levels_reached(start):
            return math.inf
        earshot = self.earshot([start], end.level, PointIndex(points([end.at])))
        return float(earshot.lengths([start])[0].values.min(initial=math.inf))


@recent(8)
def _acoustics(airs: Mapping[int, SoundBarriers], stairs: tuple[Stairs, ...], reach: float) -> Acoustics:
    return Acoustics(airs, stairs, reach)


def acoustics_of(plan: Plan, reach: float) -> Acoustics:
    muffling = plan.rules["sound.shut_door"], plan.rules["sound.window"]
    airs = {level: sound_barriers_of(plan.storey(level), *muffling) for level in plan.levels}
    return _acoustics(airs, plan.mansion.stairs, reach)
