"""Closes the gaps in a map's walls. The format has no arch: a way through with no door is just a missing wall."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Box, Segments, as_shape, cross, dot, from_xy, unit
from mansion.geometry.segments import as_lines, distances, in_box, nearest_on, segments
from mansion.model.crowding import meet_too_often

CRACK = 0.25
"""A gap narrower than this is a slip of the pen, and is closed with wall."""
GRID = 1e-5
"""Points are rounded to this, so that lines which nearly meet do."""
MAX_CROSSINGS = 100_000
MAX_LOOSE_ENDS = 5_000

_WIDEST_ARCH = 12.0
"""Between two ends of one straight wall."""
_TO_A_WALL = 6.0
"""From an end, straight on to some other wall."""
_ASKEW = 2.0
"""Between two ends that do not face each other."""

Link = tuple[complex, complex]


class _Closure(NamedTuple):
    cost: float
    start: complex
    end: complex


def noded(lines: Segments) -> Segments:
    """The lines cut wherever they meet, each stretch once."""
    shapes = as_lines(lines[np.abs(lines[:, 0] - lines[:, 1]) > GRID])
    if meet_too_often(shapes, "intersects", MAX_CROSSINGS):
        raise MansionError(f"the walls cross each other more often than the limit of {MAX_CROSSINGS:,}")
    runs = shapely.get_parts(shapely.union_all(shapes, grid_size=GRID))
    xy, run = shapely.get_coordinates(runs, return_index=True)
    at = from_xy(xy)
    stretches: Segments = np.stack([at[:-1], at[1:]], axis=-1)[run[:-1] == run[1:]]
    return stretches


def overshot(links: list[Link]) -> Segments:
    """Each link a little longer, so that rounding cannot leave it short of the wall that it runs to."""
    return segments(end for a, b in links for end in ((a, b), (b, b + unit(b - a) * 10 * GRID)))


def _loose_ends(lines: Segments) -> dict[complex, complex]:
    """Each end that joins nothing, and the way that it points."""
    neighbours = defaultdict(list)
    for a, b in lines.tolist():
        neighbours[a].append(b)
        neighbours[b].append(a)
    ends = {
        at: unit(at - near[0]) for at, near in neighbours.items() if len(near) == 1 and abs(at - near[0]) > TOLERANCE
    }
    if len(ends) > MAX_LOOSE_ENDS:
        raise MansionError(f"the walls have {len(ends):,} loose ends, and the limit is {MAX_LOOSE_ENDS:,}")
    return ends


def first_hit(start: complex, way: complex, lines: Segments) -> complex | None:
    """Where a ray first meets a line, or passes an end of one within the tolerance."""
    local = (lines - start) / way
    a, b = local[local[:, 0].imag * local[:, 1].imag < 0].T
    reaches = np.append(cross(a, b) / (b.imag - a.imag), np.inf)
    nearest = reaches[reaches > TOLERANCE].min()
    corners = np.flatnonzero((np.abs(local.imag) <= TOLERANCE) & (local.real > TOLERANCE))
    if len(corners) and local.real.flat[corner := corners[local.real.flat[corners].argmin()]] <= nearest + TOLERANCE:
        return complex(lines.flat[corner])
    return complex(start + way * nearest) if np.isfinite(nearest) else None


def closing_links(lines: Segments) -> list[Link]:
    """The likeliest way to close each loose end, surest first. No two of them cross."""
    ends = _loose_ends(lines)
    places = np.array([*ends], dtype=np.complex128)
    closures: list[_Closure] = []
    for at, way in ends.items():
        near = lines[in_box(lines, Box.about(at, _WIDEST_ARCH))]
        closures += _closures(at, way, near, ends)
        nearest = places[np.argsort(np.abs(places - at))[1:4]].tolist()
        closures += [
            _Closure(3 * abs(other - at), at, other)
            for other in nearest
            if abs(other - at) <= _ASKEW and dot(other - at, way) > -TOLERANCE and _is_open(at, other, near)
        ]
    links: list[Link] = []
    made = np.empty((len(ends), 2), dtype=np.complex128)
    for _, start, end in sorted(closures, key=lambda closure: closure.cost):
        if start in ends and _is_open(start, end, made[: len(links)]):
            made[len(links)] = start, end
            links.append((start, end))
            del ends[start]
            ends.pop(end, None)
    return links


def _closures(at: complex, way: complex, near: Segments, ends: dict[complex, complex]) -> Iterator[_Closure]:
    others = near[(near != at).all(axis=1)]
    if len(others):
        a, b = others[distances(others, at).argmin()]
        foot = complex(nearest_on(a, b, at))
        if 0 < abs(foot - at) < CRACK and dot(foot - at, way) > -TOLERANCE:
            yield _Closure(abs(foot - at), at, foot)
    if (hit := first_hit(at, way, others)) is not None:
        if hit in ends and abs(hit - at) <= _WIDEST_ARCH:
            yield _Closure(abs(hit - at) / 100, at, hit)
        elif abs(hit - at) <= _TO_A_WALL:
            yield _Closure(abs(hit - at), at, hit)


def _is_open(start: complex, end: complex, lines: Segments) -> bool:
    hit = first_hit(start, unit(end - start), lines[in_box(lines, Box.around((start, end)).grown(TOLERANCE))])
    return hit is None or abs(hit - start) >= abs(end - start) - TOLERANCE


def partition_links(lines: Segments, faces: list[shapely.Polygon]) -> list[Link]:
    """Runs each wall that ends in the middle of a room on to the far side, since only a room's edge can be a wall."""
    tree = shapely.STRtree(faces)
    inside = {at: way for at, way in _loose_ends(lines).items() if len(tree.query(as_shape(at), "within"))}
    return [(at, hit) for at, way in inside.items() if (hit := first_hit(at, way, lines)) is not None]
