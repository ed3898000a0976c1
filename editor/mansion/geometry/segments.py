"""Exact tests between line segments. Touching counts as meeting."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
import shapely

from mansion.geometry.plane import GRAZE, HAIR, Box, Floats, Mask, Points, Segments, cross, dot, to_xy, unit

_PAIRS_AT_ONCE = 200_000


def segments(ends: Iterable[tuple[complex, complex]]) -> Segments:
    """Pairs of ends as an array of shape (n, 2)."""
    return np.fromiter(chain.from_iterable(ends), np.complex128).reshape(-1, 2)


def sides(rings: Points) -> Segments:
    """The sides of one ring of corners, or of a stack of rings."""
    return np.stack([rings, np.roll(rings, -1, axis=-1)], axis=-1).reshape(-1, 2)


def as_lines(walls: Segments) -> Any:
    """Segments as an array of shapely lines."""
    return shapely.linestrings(to_xy(walls))


def nearest_on(a: Any, b: Any, at: Any) -> Any:
    """The point of the segment a-b that is nearest to `at`. Arguments broadcast."""
    run = b - a
    return a + run * np.clip(dot(at - a, run) / np.maximum(dot(run, run), GRAZE**2), 0, 1)


def distances(walls: Segments, at: Any) -> Floats:
    """The distance to each segment from one point, or from a point of its own."""
    found: Floats = np.abs(nearest_on(walls[:, 0], walls[:, 1], at) - at)
    return found


def offset_line(line: Sequence[complex], inches: float) -> list[complex]:
    """The points of a line that runs beside another, `inches` to its right, and is mitred at the bends."""
    normals = [1j * unit(b - a) for a, b in pairwise(line)]
    sides_met = zip(line, [normals[0], *normals], [*normals, normals[-1]], strict=True)
    return [at + inches * (before + after) / (1 + dot(before, after)) for at, before, after in sides_met]


def in_box(walls: Segments, box: Box) -> Mask:
    """Which segments have a bounding box that meets `box`."""
    a, b = walls[:, 0], walls[:, 1]
    across = (np.minimum(a.real, b.real) <= box.east) & (np.maximum(a.real, b.real) >= box.west)
    return across & (np.minimum(a.imag, b.imag) <= box.south) & (np.maximum(a.imag, b.imag) >= box.north)


def segments_meet(start: Any, end: Any, a: Any, b: Any) -> Mask:
    """Whether the line start-end touches or crosses the segment a-b. Arguments broadcast."""
    line, wall = end - start, b - a
    to_a, to_b = a - start, b - start
    length = np.abs(line)
    slack = GRAZE * length
    met: Mask = _straddle(cross(line, to_a), cross(line, to_b), slack)
    met &= _straddle(cross(to_a, wall), cross(a - end, wall), GRAZE * np.abs(wall))
    # Two segments on one line straddle each other wherever they lie along it.
    along_a, along_b = dot(line, to_a), dot(line, to_b)
    met &= (np.maximum(along_a, along_b) >= -slack) & (np.minimum(along_a, along_b) <= length**2 + slack) & (length > 0)
    return met


def _straddle(one: Any, other: Any, slack: Any) -> Any:
    return (np.minimum(one, other) <= slack) & (np.maximum(one, other) >= -slack)


def clear_lines(start: complex | Points, ends: Points, walls: Segments) -> Mask:
    """Which lines from `start` to `ends`, of shape (n,), meet no wall. Every pair is tested."""
    found = np.ones(len(ends), dtype=bool)
    starts, step = np.broadcast_to(start, ends.shape), max(1, _PAIRS_AT_ONCE // max(1, len(walls)))
    for first in range(0, len(ends), step):
        part = slice(first, first + step)
        found[part] = ~segments_meet(starts[part, None], ends[part, None], walls[:, 0], walls[:, 1]).any(axis=1)
    return found


def is_clear(start: complex, end: complex, walls: Segments) -> bool:
    """Whether the line between two points meets no wall."""
    near = walls[in_box(walls, Box.around((start, end)).grown(HAIR))]
    return not (len(near) and segments_meet(start, end, *near.T).any())
