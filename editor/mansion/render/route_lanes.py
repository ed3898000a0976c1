"""Where routes are drawn: on their true lines, except that those which share a stretch run side by side."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from mansion.caching import cached
from mansion.geometry.plane import TOLERANCE, Points, cross, dot, heading, point, unit
from mansion.geometry.segments import as_lines, segments
from mansion.plan.laps import CircleLap, Lap
from mansion.plan.walking import polylines_on_level

LANE_WIDTH = 0.1
"""The inches between the middles of two routes that run side by side."""
_PLACES = (0, 1, -1, 2, -2)
"""The lanes, counted from the true line. Any more routes share these, or they would be drawn in the walls."""
_SAME_LINE = 0.7 * LANE_WIDTH
_LEAST_SHARED = 0.4
"""Routes that are together for fewer inches than this merely cross."""
_TAPER = 0.15
"""A change of lane starts this many inches before a corner, and ends as many after it."""

Runs = list[list[complex]]
_Step = tuple[complex, complex]


class Lane(NamedTuple):
    """The line that is drawn for one figure's route on one level."""

    runs: Runs
    radius: float = 0
    """The radius at which a circle is drawn, or 0 for any other route."""


@cached
def lanes_of(laps: tuple[Lap, ...], level: int) -> dict[str, Lane]:
    """The lane of each lap on a level, by its figure's id. The earlier of two keeps the true line."""
    walked = side_by_side([polylines_on_level(level, lap.legs) for lap in laps])
    found = {lap.figure.id: Lane(runs) for lap, runs in zip(laps, walked, strict=True)}
    earlier: Counter[object] = Counter()
    for lap in laps:
        if isinstance(lap, CircleLap) and lap.start.level == level:
            centre, radius = circle = point(lap.circle.centre), lap.circle.radius
            radius += _PLACES[earlier[circle] % len(_PLACES)] * LANE_WIDTH
            earlier[circle] += 1
            found[lap.figure.id] = Lane([[centre + heading(angle) * radius for angle in range(0, 361, 10)]], radius)
    return found


def side_by_side(routes: list[Runs]) -> list[Runs]:
    """The routes, with each step that runs along an earlier route moved aside. No route repeats a step."""
    stepped = [_distinct_steps(runs) for runs in routes]
    steps = [step for runs in stepped for run in runs for step in run]
    owners = [owner for owner, runs in enumerate(stepped) for run in runs for _ in run]
    along = _earlier_steps_along(segments(steps)) if steps else {}
    shifts: list[complex] = []
    for index, (start, end) in enumerate(steps):
        aside = unit(end - start) * 1j * LANE_WIDTH
        place_of = {other: round(dot(shifts[other], aside) / LANE_WIDTH**2) for other in along.get(index, ())}
        taken = Counter(place for other, place in place_of.items() if owners[other] != owners[index])
        wanted = [place for other, place in place_of.items() if owners[other] == owners[index]]
        if taken and steps[index - 1][1] == start and owners[index - 1] == owners[index]:
            wanted.append(round(dot(shifts[-1], unit(start - steps[index - 1][0]) * 1j) / LANE_WIDTH))
        shifts.append(aside * min((*wanted, *_PLACES), key=taken.__getitem__))
    remaining = iter(shifts)
    return [[_shifted(run, [next(remaining) for _ in run]) for run in runs] for runs in stepped]


def _distinct_steps(runs: Runs) -> list[list[_Step]]:
    """The runs as steps, joined end to end where they can be, and without any step that has come before."""
    found: list[list[_Step]] = []
    seen: set[_Step] = set()
    for start, end in (step for run in runs for step in pairwise(run)):
        if abs(end - start) > TOLERANCE and (start, end) not in seen:
            seen |= {(start, end), (end, start)}
            if not found or found[-1][-1][1] != start:
                found.append([])
            found[-1].append((start, end))
    return found


def _earlier_steps_along(steps: Points) -> dict[int, list[int]]:
    """For each of n steps, given with shape (n, 2), the earlier ones that it would be drawn on top of."""
    lines = as_lines(steps)
    pairs = shapely.STRtree(lines).query(lines, "dwithin", _SAME_LINE)
    later, earlier = pairs[:, pairs[0] > pairs[1]]
    run = steps[later, 1] - steps[later, 0]
    # The ends of the earlier step, with the later one laid along the real axis from 0.
    first, last = (steps[earlier].T - steps[later, 0]) * (run / np.abs(run)).conj()
    span = np.clip([first.real, last.real], 0, np.abs(run))
    is_long = np.abs(span[1] - span[0]) >= np.minimum(_LEAST_SHARED, 0.9 * np.abs(run))
    slope = np.divide((last - first).imag, (last - first).real, out=np.zeros(len(run)), where=is_long)
    is_shared = is_long & (np.abs(first.imag + slope * (span - first.real)) < _SAME_LINE).all(axis=0)
    found = defaultdict(list)
    for one, other in zip(later[is_shared].tolist(), earlier[is_shared].tolist(), strict=True):
        found[one].append(other)
    return found


def _shifted(run: list[_Step], shifts: list[complex]) -> list[complex]:
    """The corners of a run whose steps have each been moved aside."""
    corners = [run[0][0] + shifts[0]]
    for ((start, corner), before), ((_, end), after) in pairwise(zip(run, shifts, strict=True)):
        arriving, leaving = unit(corner - start), unit(end - corner)
        if before == after:
            corners.append(corner + before)
        elif abs(turn := cross(arriving, leaving)) > 0.5:
            corners.append(corner + before + arriving * cross(after - before, leaving) / turn)
        else:
            taper = min(_TAPER, abs(corner - start) / 2, abs(end - corner) / 2)
            corners += [corner + before - arriving * taper, corner + after + leaving * taper]
    return [*corners, run[-1][1] + shifts[-1]]
