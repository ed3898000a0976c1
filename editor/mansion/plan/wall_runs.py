"""Walls that continue each other round a gentle curve, which an opening may follow."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from mansion.caching import cached_per_level
from mansion.geometry.plane import TOLERANCE, dot
from mansion.geometry.segments import distances, segments
from mansion.plan.layout import Layout, Wall

GENTLEST_CORNER = 31
"""A wall that turns by fewer degrees than this is curving. A twelve-sided room is round, and an octagon is not."""


def is_gentle_bend(arriving: Any, leaving: Any) -> Any:
    """Whether the turn from one direction to the next is a bend in a curve, and not a corner. Takes arrays too."""
    return np.abs(np.angle(leaving / arriving, deg=True)) < GENTLEST_CORNER


class WallRun:
    """The walls from one corner or joint to the next: one straight wall, or the many short ones of a curve.

    A place on the run is given in inches from its start. On a run that closes on itself, they go round and round.
    """

    def __init__(self, walls: list[Wall], corners: list[complex]) -> None:
        """`corners` are the start, the bends and the end, in order. A wall may run either way between its two."""
        self.walls, self.corners = walls, corners
        self.is_closed = corners[0] == corners[-1]
        self._marks = [0.0, *accumulate(wall.length for wall in walls)]
        """The inches from the start to each of the corners."""
        self._places = {(wall.start, wall.end): place for place, wall in enumerate(walls)}
        self.length = self._marks[-1]

    def runs_with(self, wall: Wall) -> bool:
        """Whether one of its walls points the way that the run goes."""
        return wall.start == self.corners[self._places[wall.start, wall.end]]

    def nearest_wall(self, at: complex) -> Wall:
        """The one of its walls that is nearest to a point."""
        return self.walls[int(distances(segments(pairwise(self.corners)), at).argmin())]

    def inches_to(self, at: complex, wall: Wall) -> float:
        """The place that a point is abreast of, measured along the line of one of the run's walls."""
        place = self._places[wall.start, wall.end]
        along = wall.along if self.runs_with(wall) else -wall.along
        return self._marks[place] + float(dot(at - self.corners[place], along))

    def point_at(self, inches: float) -> complex:
        """The point at a place on the run."""
        inches = inches % self.length if self.is_closed else inches
        place = min(max(bisect_right(self._marks, inches) - 1, 0), len(self.walls) - 1)
        wall = self.walls[place]
        return self.corners[place] + (wall.along if self.runs_with(wall) else -wall.along) * (
            inches - self._marks[place]
        )

    def holds(self, low: float, high: float) -> bool:
        """Whether the stretch between two places neither overhangs an end of the run nor laps itself."""
        if self.is_closed:
            return high - low < self.length - 2 * TOLERANCE
        return low >= -TOLERANCE and high <= self.length + TOLERANCE

    def pieces(self, low: float, high: float) -> Iterator[tuple[Wall, complex, complex]]:
        """Each wall that the stretch between two places takes in, and the two ends of its part, in the run's order."""
        laps = range(math.floor(low / self.length), math.floor(high / self.length) + 1) if self.is_closed else [0]
        for lap in laps:
            first, last = low - lap * self.length, high - lap * self.length
            for place, (start, end) in enumerate(pairwise(self._marks)):
                if first < end - TOLERANCE and last > start + TOLERANCE:
                    yield (
                        self.walls[place],
                        self.corners[place] if first <= start + TOLERANCE else self.point_at(first),
                        self.corners[place + 1] if last >= end - TOLERANCE else self.point_at(last),
                    )


def run_of(layout: Layout, wall: Wall) -> WallRun:
    """The run that one of a layout's walls is part of."""
    return _curved_runs(layout).get((wall.start, wall.end)) or WallRun([wall], [wall.start, wall.end])


def _gentle_bends(layout: Layout) -> dict[int, int]:
    """For each wall's end at which just one other goes gently on, that other's end. Wall n has ends 2n and 2n + 1."""
    ends, far_ends = layout.segments.ravel(), layout.segments[:, ::-1].ravel()
    _, joint, counts = np.unique(ends, return_inverse=True, return_counts=True)
    paired = np.flatnonzero(counts[joint] == 2)
    one, other = paired[joint[paired].argsort(kind="stable")].reshape(-1, 2).T
    gentle = is_gentle_bend(ends[one] - far_ends[one], far_ends[other] - ends[other])
    bends = dict(zip(one[gentle].tolist(), other[gentle].tolist(), strict=True))
    return bends | {second: first for first, second in bends.items()}


@cached_per_level
def _curved_runs(layout: Layout) -> dict[tuple[complex, complex], WallRun]:
    """Each run of more than one wall, under the two ends of each of its walls."""
    bends, ends = _gentle_bends(layout), layout.segments.ravel().tolist()
    runs: dict[tuple[complex, complex], WallRun] = {}
    # Open runs are followed from one of their ends first, so whatever is left is closed.
    for first in [*(end ^ 1 for end in bends if end ^ 1 not in bends), *bends]:
        wall = layout.walls[first // 2]
        if (wall.start, wall.end) in runs:
            continue
        entries = [first]
        while (onward := bends.get(entries[-1] ^ 1, first)) != first:
            entries.append(onward)
        run = WallRun([layout.walls[end // 2] for end in entries], [ends[end] for end in (*entries, entries[-1] ^ 1)])
        runs |= {(each.start, each.end): run for each in run.walls}
    return runs
