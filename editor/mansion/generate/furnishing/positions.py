"""The positions in a room's shape that a rectangle might take: along a wall, across a corner or on the open floor."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely

from mansion.generate.furnishing.survey import RoomSurvey
from mansion.geometry.plane import Floats, Mask, Pair, Points, dot, from_xy, points, to_xy, unit
from mansion.model.furniture_styles import WALL_GAP

_STEP = 0.25
_MOST_ALONG_WALLS = 300
_MOST_ACROSS_FLOOR = 21
_GENTLE_BEND = math.radians(46)
"""A bend of up to this much is part of a curved wall, and not a corner."""
_WIDEST_GAP_BEHIND = 0.3
"""Inches that a curved wall may fall away from the back of a piece."""


class Positions(NamedTuple):
    """Many places for one rectangle, as arrays of the same length."""

    centres: Points
    turns: Points
    """The unit vector along its back. Multiplied by `1j`, it is the way that it faces."""
    symmetry: Floats
    """How well it lines up with the room, from 0 to 1. Best is the middle of a long wall, or the room's length."""

    def where(self, chosen: Mask) -> "Positions":
        """The positions that a mask picks."""
        return Positions(self.centres[chosen], self.turns[chosen], self.symmetry[chosen])

    def outlines(self, corners: Points) -> Any:
        """An array with a polygon for each position, from corners about the rectangle's centre."""
        return shapely.polygons(to_xy(self.centres[:, None] + self.turns[:, None] * corners))


def _positions(rows: list[tuple[complex, complex, float]]) -> Positions:
    centres, turns, symmetry = np.array(rows, dtype=np.complex128).reshape(-1, 3).T
    return Positions(centres, turns, symmetry.real)


class RoomShape:
    """The floor within the faces of a room's walls. The rings of any holes are walls too."""

    def __init__(self, survey: RoomSurvey) -> None:
        self.inside: Any = shapely.buffer(survey.floor, -WALL_GAP, join_style="mitre").simplify(1e-4)
        shapely.prepare(self.inside)
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self.inside)))
        self._rings: list[list[complex]] = [from_xy(ring.coords)[:-1].tolist() for ring in rings if not ring.is_empty]
        """Each runs so that the floor lies a quarter turn clockwise of it on the page."""
        self._gaps = [*survey.doors, *survey.windows]
        self._step = max(_STEP, self.inside.length / _MOST_ALONG_WALLS)
        self._along_walls: dict[float, Positions] = {}

    def _sides(self) -> Iterator[tuple[complex, complex]]:
        for ring in self._rings:
            yield from zip(ring, [*ring[1:], ring[0]], strict=True)

    @cached_property
    def _corners(self) -> list[tuple[complex, complex, float]]:
        """Each corner that furniture can stand in: its point, the way out of it, and its angle in radians."""
        found = []
        for ring in self._rings:
            for index, at in enumerate(ring):
                arriving, leaving = unit(at - ring[index - 1]), unit(ring[(index + 1) % len(ring)] - at)
                if (bend := float(np.angle(leaving / arriving))) > _GENTLE_BEND:
                    found.append((at, unit(leaving - arriving), math.pi - bend))
        return found

    @cached_property
    def corners(self) -> Points:
        """The corners that furniture can stand in. A round room has none."""
        return points(at for at, _, _ in self._corners)

    @cached_property
    def axis(self) -> complex:
        """The unit vector along the room's length, which is parallel to its longest wall or square to it."""
        along = unit(max((end - start for start, end in self._sides()), key=abs, default=1))
        local = points(at for ring in self._rings for at in ring) / along
        return along * 1j if len(local) and np.ptp(local.imag) > np.ptp(local.real) + 0.01 else along

    @cached_property
    def middle(self) -> complex:
        """The centroid or, where that is much nearer to a wall, the point farthest from all walls."""
        radius, centroid = shapely.maximum_inscribed_circle(self.inside, 0.05), self.inside.centroid
        if self.inside.contains(centroid) and self.inside.boundary.distance(centroid) > 0.85 * radius.length:
            return complex(centroid.x, centroid.y)
        return complex(*radius.coords[0])

    def along_walls(self, size: Pair) -> Positions:
        """Positions with the rectangle's back flush to a wall."""
        width, depth = size
        if width not in self._along_walls:
            self._along_walls[width] = _positions([*self._on_straight_walls(width), *self._on_curved_walls(width)])
        backs = self._along_walls[width]
        return backs._replace(centres=backs.centres + backs.turns * 0.5j * depth)

    def _on_straight_walls(self, width: float) -> Iterator[tuple[complex, complex, float]]:
        for start, end in self._sides():
            if (length := abs(end - start)) < width:
                continue
            along = unit(end - start)
            spans = sorted(
                sorted(dot(at - start, along) for at in (gap.start, gap.end))
                for gap in self._gaps
                if abs(((gap.middle - start) / along).imag) < 2 * WALL_GAP
                and 0 < dot(gap.middle - start, along) < length
            )
            ends = [0, *(inches for span in spans for inches in span), length]
            first, last = width / 2, length - width / 2
            stops = dict.fromkeys([*np.arange(first, last, self._step).tolist(), last], 0.0)
            stops |= {(ends[index] + ends[index + 1]) / 2: 0.7 for index in range(len(ends) - 1)}
            stops[length / 2] = 1 if length > width + 1 else 0.3
            yield from ((start + along * at, along, mark) for at, mark in stops.items() if first <= at <= last)

    def _on_curved_walls(self, width: float) -> Iterator[tuple[complex, complex, float]]:
        """Backs that span several short sides, centred on one of them and as near to the wall as they can be."""
        for ring in self._rings:
            unused = 0.0
            for index, end in enumerate(ring):
                start = ring[index - 1]
                unused += (length := abs(end - start))
                if length >= width or unused < self._step:
                    continue
                unused, middle, along = 0, (start + end) / 2, unit(end - start)
                rises = [
                    _rise(ring, first, way, middle, along, width / 2) for first, way in ((index, 1), (index - 1, -1))
                ]
                heights = [0, *rises[0], *rises[1]]
                if max(heights) - min(heights) <= _WIDEST_GAP_BEHIND:
                    yield middle + along * 1j * max(heights), along, 0.5

    def across_corners(self, size: Pair) -> Positions:
        """Positions with the rectangle's back across a corner, so that it faces into the room."""
        width, depth = size
        return _positions(
            [
                (at + outward * (depth / 2 + width / 2 / math.tan(angle / 2) + 0.02), outward * -1j, 1)
                for at, outward, angle in self._corners
                if angle > math.radians(65)
            ]
        )

    @cached_property
    def on_open_floor(self) -> Positions:
        """A grid of positions through the room's middle, each along the room's length and then across it."""
        local = (points(at for ring in self._rings for at in ring) - self.middle) / self.axis

        def steps(values: Floats) -> Floats:
            step = max(_STEP, float(np.ptp(values)) / _MOST_ACROSS_FLOOR)
            return np.arange(math.ceil(values.min() / step), values.max() / step, dtype=np.float64) * step

        grid = self.middle + (steps(local.real)[:, None] + 1j * steps(local.imag)).ravel() * self.axis
        grid = grid[shapely.contains_xy(self.inside, grid.real, grid.imag)]
        turns = np.repeat([self.axis, self.axis * 1j], len(grid))
        return Positions(np.tile(grid, 2), turns, np.repeat([1.0, 0.0], len(grid)))


def _rise(ring: list[complex], first: int, way: int, origin: complex, along: complex, reach: float) -> list[float]:
    """How far into the room a wall lies at each of its bends, followed one way from a side for `reach` inches.

    The list ends with infinity if the wall turns a corner first.
    """
    heights: list[float] = []
    last = 0j
    for count in range(len(ring)):
        local = (ring[(first + way * count) % len(ring)] - origin) / along
        here = complex(local.real * way, local.imag)
        run = here - last
        if abs(run.imag) > run.real * math.tan(_GENTLE_BEND):
            break
        if here.real >= reach:
            return [*heights, last.imag + run.imag * (reach - last.real) / run.real]
        heights.append(here.imag)
        last = here
    return [math.inf]
