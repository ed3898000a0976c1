"""Where figures stand, phase after phase, worked out for many of them at once."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import islice

import numpy as np

from mansion.caching import cached
from mansion.errors import MansionError
from mansion.geometry.bounds import Bounds
from mansion.geometry.plane import Ints, Points
from mansion.geometry.region_hash import combined_keys
from mansion.model.mansion import Mansion
from mansion.plan.laps import Lap, Pose
from mansion.plan.layout import Layout

MAX_POSES = 200_000
"""The most figures times phases that one job may ask for."""
_DECIMALS = 9
"""Rounding makes a figure stand on the very same point in every lap."""


class Tracker:
    """Follows laps through the rooms of every level, and keeps each pose off the walls."""

    def __init__(self, layouts: Mapping[int, Layout]) -> None:
        self._layouts = layouts

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        """For each box, a key that stands for the rooms that touch it, on any level."""
        keys = combined_keys((layout.region_hash for layout in self._layouts.values()), boxes)
        return [(key, *self._layouts) for key in keys]

    def tracks(self, laps: Sequence[Lap], phases: Sequence[float]) -> list[list[Pose]]:
        """For each lap, the figure's pose in each of the phases."""
        if not laps:
            return []
        at, levels, facings = map(np.concatenate, zip(*(lap.track(phases) for lap in laps), strict=True))
        poses = map(Pose, self.off_walls(at, levels).tolist(), levels.tolist(), facings.tolist())
        return [[*islice(poses, len(phases))] for _ in laps]

    def off_walls(self, at: Points, levels: Ints) -> Points:
        """Where figures stand whose laps have brought them to those points: a hair inside a room, if in a doorway."""
        at = at.round(_DECIMALS)
        for level in set(levels.tolist()):
            at[levels == level] = self._layouts[level].off_walls(at[levels == level])
        return at


def require_few_poses(mansion: Mansion, phases: int) -> None:
    """Refuse a job that would follow too many figures through too many phases."""
    if (figures := len(mansion.figures)) * phases > MAX_POSES:
        raise MansionError(
            f"{figures:,} figures over {phases:,} phases is past the limit of {MAX_POSES:,} positions; "
            "ask for a shorter time"
        )


tracker_of = cached(Tracker)
