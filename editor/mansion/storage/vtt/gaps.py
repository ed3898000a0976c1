"""Closes the gaps in a map's walls. The format has no arch: a way through with no door is just a missing wall."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from mansion.geometry.plane import TOLERANCE, Box, Segments, as_shape, dot, unit
from mansion.geometry.segments import distances, in_box, nearest_on, segments
from mansion.storage.vtt.lines import (
    Link,
    LooseEnd,
    faces_of,
    first_hit,
    loose_ends,
    lying_on,
    segments_of,
    split_at_junctions,
    with_links,
)

_SLIP = 0.25 - TOLERANCE
"""A gap or an overshoot that is shorter than this is a slip of the pen."""
_VISIBLE = 0.01
"""A smaller slip is only rounding, and is not counted."""
_DOORWAY = 2 + TOLERANCE
"""A gap up to this wide can be an arch however little wall is beside it."""
_ARCHWAY = 3 + TOLERANCE
"""A gap up to this wide can be an arch however little wall is beside it, if the walls on both sides are in line."""
_WIDEST_BETWEEN_ENDS = 12 + TOLERANCE
_WIDEST_TO_A_WALL = 6 + TOLERANCE
_RECESS_AREA = 4.1
"""A smaller space that is open to the outdoors is not a room."""
_CORNER_AREA = 0.9
"""A smaller space that is open to a room is part of it."""
_NEIGHBOURS = 4
"""How many of the nearest loose ends are tried as the far side of a gap that is not in line."""
_FACING = 0.2
"""An end points toward a place if the cosine of the angle to it is above this."""


class ClosedWalls(NamedTuple):
    """A map's lines with their gaps closed, and what that took."""

    lines: Segments
    """The walls and the arches, split at their junctions."""
    arches: list[Link]
    cracks: int
    overshoots: int


class _Gap(NamedTuple):
    """A line from a loose end that might close it. Those of least `doubt` are taken first."""

    doubt: float
    start: complex
    end: complex


_Ends = dict[complex, LooseEnd]


def close_gaps(drawn: Segments) -> ClosedWalls:
    """Mend the slips, then close the outer walls, and then the partitions that are inside them."""
    lines = split_at_junctions(drawn)
    cracks = _choose(lines, loose_ends(lines), _cracks)
    lines = with_links(lines, cracks)
    overshoots = _overshoots(lines)
    trimmed = {frozenset(piece) for piece in segments_of(overshoots).tolist()}
    lines = lines[np.array([frozenset(piece) not in trimmed for piece in lines.tolist()], dtype=bool)]
    outer = _outer_arches(lines)
    lines = with_links(lines, outer)
    inner = _inner_arches(lines)
    crack_count = sum(abs(b - a) >= _VISIBLE for a, b in cracks)
    overshoot_count = sum(tip.length >= _VISIBLE for tip in overshoots)
    return ClosedWalls(with_links(lines, inner), outer + inner, crack_count, overshoot_count)


def _ends_where(lines: Segments, indoors: bool) -> _Ends:
    built = shapely.union_all(faces_of(lines))
    shapely.prepare(built)
    return {at: end for at, end in loose_ends(lines).items() if built.contains(as_shape(at)) == indoors}


def _overshoots(lines: Segments) -> list[shapely.LineString]:
    """The short tips that stick out past a junction. One in line with the end of a longer wall is a jamb instead."""
    ends = loose_ends(lines)

    def is_jamb(tip: LooseEnd) -> bool:
        hit = first_hit(tip.at, tip.direction, _near(lines, tip.at))
        opposite = None if hit is None else ends.get(hit)
        return opposite is not None and opposite.wall.length >= _SLIP and _aim(opposite, tip.at) > 1 - _FACING

    return [end.wall for end in ends.values() if end.wall.length < _SLIP and not (end.is_freestanding or is_jamb(end))]


def _outer_arches(lines: Segments) -> list[Link]:
    """The links that complete a building's outline. Those that add only a recess, or end up indoors, are dropped."""
    if not (links := _choose(lines, _ends_where(lines, indoors=False), _outer_gaps)):
        return []
    faces = faces_of(with_links(lines, links))
    outermost = _along(links, [shapely.union_all(faces)])
    rooms = [face for face in faces if face.area >= _RECESS_AREA or not _along(outermost, [face])]
    return _along(links, [shapely.union_all(rooms)])


def _inner_arches(lines: Segments) -> list[Link]:
    """The links that complete the partitions, except those that would only shut off a corner."""
    links = _choose(lines, _ends_where(lines, indoors=True), _inner_gaps)
    needless = {*_along(links, [face for face in faces_of(with_links(lines, links)) if face.area < _CORNER_AREA])}
    return [link for link in links if link not in needless]


def _along(links: list[Link], shapes: Sequence[shapely.Geometry]) -> list[Link]:
    """The links that lie on the edge of any of the shapes."""
    edges = segments_of(shapely.boundary(shapes))
    return [*compress(links, lying_on(segments(links), edges))]


def _choose(lines: Segments, ends: _Ends, gaps_at: Callable[[LooseEnd, _Ends, Segments], Iterator[_Gap]]) -> list[Link]:
    """The likeliest of the gaps at each loose end, surest first. No two of them cross."""
    places = np.array([*ends], dtype=np.complex128)
    gaps: list[_Gap] = []
    for at, end in ends.items():
        away = np.abs(places - at)
        in_line = np.abs(((places - at) / end.direction).imag) <= 2 * TOLERANCE
        nearest = np.argsort(away.round(3), kind="stable")[: _NEIGHBOURS + 1]
        tried = {*places[nearest].tolist(), *places[in_line].tolist()}
        gaps += gaps_at(end, {place: ends[place] for place in tried - {at}}, _near(lines, at))
    links = np.empty((len(ends), 2), dtype=np.complex128)
    count, closed = 0, set()
    for _, start, stop in sorted(gaps, key=lambda gap: (round(gap.doubt, 3), gap.end.real, gap.end.imag)):
        if start not in closed and _is_clear(start, stop, links[:count]):
            links[count] = start, stop
            count += 1
            closed |= {start, stop}
    return [(start, stop) for start, stop in links[:count].tolist()]


def _cracks(end: LooseEnd, _: _Ends, lines: Segments) -> Iterator[_Gap]:
    """The gap to the nearest line, if that is very near and not behind the end."""
    others = lines[(lines != end.at).all(axis=1)]
    if len(others):
        a, b = others[distances(others, end.at).argmin()]
        foot = complex(nearest_on(a, b, end.at))
        if 0 < abs(foot - end.at) < _SLIP and dot(foot - end.at, end.direction) > -TOLERANCE:
            yield _Gap(abs(foot - end.at), end.at, foot)


def _outer_gaps(end: LooseEnd, others: _Ends, lines: Segments) -> Iterator[_Gap]:
    """Gaps straight ahead, and mouths between two ends that have at least twice as much wall as gap."""
    yield from _gaps_ahead(end, others, lines, allowed=0)
    for other in others.values():
        width, pointing = abs(other.at - end.at), min(_aim(end, other.at), _aim(other, end.at))
        same_wall = other.wall is end.wall
        walled = end.wall.length + (0 if same_wall else other.wall.length)
        # Two separate walls that run side by side are as likely a road as a room.
        side_by_side = end.is_freestanding and other.is_freestanding and not same_wall and pointing < _FACING
        fits = width <= min(walled / 2 + TOLERANCE, _WIDEST_BETWEEN_ENDS) or (width <= _DOORWAY and pointing > _FACING)
        if fits and not side_by_side and _is_clear(end.at, other.at, lines):
            yield _Gap(width * (2 - pointing), end.at, other.at)


def _inner_gaps(end: LooseEnd, others: _Ends, lines: Segments) -> Iterator[_Gap]:
    """Gaps straight ahead, and doorways between two ends that point toward each other."""
    yield from _gaps_ahead(end, others, lines, allowed=_DOORWAY)
    for other in others.values():
        width, pointing = abs(other.at - end.at), min(_aim(end, other.at), _aim(other, end.at))
        if width <= _DOORWAY and pointing > _FACING and _is_clear(end.at, other.at, lines):
            yield _Gap(width * (2 - pointing), end.at, other.at)


def _gaps_ahead(end: LooseEnd, others: _Ends, lines: Segments, allowed: float) -> Iterator[_Gap]:
    """The gap in line with a wall, if it is no wider than `allowed` or than the wall that leads up to it."""
    if (hit := first_hit(end.at, end.direction, lines[(lines != end.at).all(axis=1)])) is None:
        return
    width, walled = abs(hit - end.at), end.wall.length + TOLERANCE
    if hit in others:
        if width <= min(max(walled + others[hit].wall.length, _ARCHWAY), _WIDEST_BETWEEN_ENDS):
            yield _Gap(width / 100, end.at, hit)
    elif width <= min(max(walled, allowed), _WIDEST_TO_A_WALL):
        yield _Gap(2 * width, end.at, hit)


def _aim(end: LooseEnd, at: complex) -> float:
    """How squarely an end points at a place: 1 is straight at it, and -1 straight away."""
    return float(dot(unit(at - end.at), end.direction))


def _near(lines: Segments, at: complex) -> Segments:
    return lines[in_box(lines, Box.about(at, _WIDEST_BETWEEN_ENDS))]


def _is_clear(start: complex, end: complex, lines: Segments) -> bool:
    hit = first_hit(start, unit(end - start), lines[in_box(lines, Box.around((start, end)).grown(TOLERANCE))])
    return hit is None or abs(hit - start) >= abs(end - start) - TOLERANCE
