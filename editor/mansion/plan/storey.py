"""One level's walls with the openings cut into them."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from mansion.caching import recent
from mansion.geometry.bounds import Census, bounds_of
from mansion.geometry.plane import TOLERANCE, Segments, dot, point, points
from mansion.geometry.screens import Screens
from mansion.geometry.segments import segments
from mansion.model.items import Opening
from mansion.plan.layout import Layout, Wall


@dataclass(frozen=True, slots=True)
class Gap:
    """An opening where it lies in its wall."""

    opening: Opening
    wall: Wall
    start: complex
    end: complex

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def hinge(self) -> complex:
        return self.end if self.opening.flip_hinge else self.start

    @property
    def swing(self) -> complex:
        """The unit normal on the side that a door opens to."""
        return self.wall.along * (-1j if self.opening.flip_swing else 1j)


class Stray(NamedTuple):
    """An opening that cuts no wall, and why."""

    opening: Opening
    fault: Literal["adrift", "overhangs", "overlaps"]
    other: Opening | None = None


def _welded(at: complex, joints: list[complex]) -> complex:
    for joint in joints:
        if abs(joint - at) <= TOLERANCE:
            return joint
    return at


class Storey:
    def __init__(self, level: int, layout: Layout, openings: tuple[Opening, ...]) -> None:
        self.level = level
        self.layout = layout
        self.gaps: dict[str, Gap] = {}
        self.strays: list[Stray] = []
        self._gaps_in: defaultdict[int, list[Gap]] = defaultdict(list)
        which, wall = layout.walls_at(points(complex(*opening.at) for opening in openings))
        walls = dict(zip(which.tolist(), wall.tolist(), strict=True))
        for place, opening in enumerate(openings):
            if place in walls:
                self._cut(opening, layout.walls[walls[place]])
            else:
                self.strays.append(Stray(opening, "adrift"))

    def _cut(self, opening: Opening, wall: Wall) -> None:
        at, length = point(opening.at), wall.length
        along = (wall.end - wall.start) / length
        middle, half = dot(at - wall.start, along), opening.width / 2
        if middle - half < -TOLERANCE or middle + half > length + TOLERANCE:
            self.strays.append(Stray(opening, "overhangs"))
            return
        gaps, joints = self._gaps_in[id(wall)], [wall.start, wall.end]
        for other in gaps:
            if abs(other.middle - at) < half + other.opening.width / 2 - TOLERANCE:
                self.strays.append(Stray(opening, "overlaps", other.opening))
                return
            joints += [other.start, other.end]
        start, end = wall.start + along * (middle - half), wall.start + along * (middle + half)
        self.gaps[opening.id] = gap = Gap(opening, wall, _welded(start, joints), _welded(end, joints))
        insort(gaps, gap, key=lambda gap: abs(gap.middle - wall.start))

    def gaps_in(self, wall: Wall) -> list[Gap]:
        """In order from the wall's start."""
        return [*self._gaps_in.get(id(wall), ())]

    def stretches(self, wall: Wall) -> list[tuple[complex, complex]]:
        """What is left of a wall between its openings."""
        found, start = [], wall.start
        for gap in self._gaps_in.get(id(wall), ()):
            found.append((start, gap.start))
            start = gap.end
        return [(a, b) for a, b in (*found, (start, wall.end)) if a != b]

    @cached_property
    def _masonry(self) -> Segments:
        return segments(stretch for wall in self.layout.walls for stretch in self.stretches(wall))

    def _closed(self, shut: Callable[[Gap], bool]) -> Segments:
        gaps = segments((gap.start, gap.end) for gap in self.gaps.values() if shut(gap) or self.is_buried(gap))
        return np.concatenate([self._masonry, gaps])

    def is_buried(self, gap: Gap) -> bool:
        """Whether it gives onto solid earth."""
        return self.level < 0 and len(gap.wall.rooms) < 2

    def has_floor_both_sides(self, gap: Gap) -> bool:
        return self.level == 0 or len(gap.wall.rooms) == 2

    @cached_property
    def solid(self) -> Segments:
        """What stops sound."""
        return self._closed(lambda gap: False)

    @cached_property
    def opaque(self) -> Segments:
        """What stops light."""
        return self._closed(lambda gap: gap.opening.is_shut_door)

    @cached_property
    def screens(self) -> Screens:
        return Screens(self.opaque)

    @cached_property
    def impassable(self) -> Segments:
        """What stops a civilian or a guard."""
        return self._closed(lambda gap: gap.opening.kind == "window" or not self.has_floor_both_sides(gap))

    @cached_property
    def census(self) -> Census:
        """Of what is impassable."""
        return Census(bounds_of(self.impassable), self.impassable)

    def has_floor(self, at: complex) -> bool:
        return self.level == 0 or self.layout.room_at(at) is not None

    def is_earth(self, at: complex) -> bool:
        return self.level < 0 and self.layout.room_at(at) is None


@recent(48)
def storey_of(level: int, layout: Layout, openings: tuple[Opening, ...]) -> Storey:
    return Storey(level, layout, openings)
