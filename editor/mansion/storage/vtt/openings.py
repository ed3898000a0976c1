"""Turns a map's portals, and the gaps that were closed in its walls, into doors, windows and arches."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

import shapely

from mansion.geometry.plane import TOLERANCE, dot, pair, unit
from mansion.geometry.segments import as_lines, segments
from mansion.model.items import Opening
from mansion.model.kinds import OpeningKind
from mansion.plan.layout import Layout, Wall
from mansion.storage.vtt.format import Portal

MAX_WALL_DISTANCE = 0.2
"""How far a portal may lie from the wall that it is in."""
_NARROWEST = 0.05
_WINDOW_WIDTHS = 0.7, 0.85
"""Dungeondraft writes a window as a closed portal about 0.78 wide, and a door as one of 1 or more."""

Origin = Literal["door", "window", "open portal", "narrow portal", "arch", "gap"]
_KINDS: dict[Origin, OpeningKind] = {
    "door": "door",
    "window": "window",
    "open portal": "window",
    "narrow portal": "window",
    "arch": "arch",
    "gap": "arch",
}
"""The kind of opening that each becomes. Where two overlap, the one that is listed first is kept."""


class Candidate(NamedTuple):
    """A line on the map that should be an opening, and what it is there."""

    origin: Origin
    start: complex
    end: complex
    bends: tuple[complex, ...] = ()
    """The points at which it follows a curved wall round. Only our own maps give them."""

    @property
    def line(self) -> tuple[complex, ...]:
        return self.start, *self.bends, self.end


class PlacedOpenings(NamedTuple):
    """The openings, and how many candidates of each origin were placed, repeated another, or lay in no wall."""

    openings: tuple[Opening, ...]
    placed: Counter[Origin]
    repeated: Counter[Origin]
    stranded: Counter[Origin]


class _Span(NamedTuple):
    """Part of a wall, in inches from its start."""

    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low


def from_portal(portal: Portal, map_origin: complex, guess_windows: bool) -> Candidate:
    """Tell a door from a window. Only in our own maps does `closed` say for certain which it is."""
    start, end = (cell.at - map_origin for cell in portal.bounds)
    if not guess_windows:
        return Candidate("door" if portal.closed else "window", start, end)
    if not portal.closed:
        return Candidate("open portal", start, end)
    is_window = _WINDOW_WIDTHS[0] <= round(abs(end - start), 3) <= _WINDOW_WIDTHS[1]
    return Candidate("narrow portal" if is_window else "door", start, end)


def place_openings(layout: Layout, candidates: list[Candidate]) -> PlacedOpenings:
    """Make an opening in each wall that a candidate runs along, where there is none yet."""
    taken: dict[int, list[_Span]] = defaultdict(list)
    openings: list[Opening] = []
    placed, repeated, stranded = Counter[Origin](), Counter[Origin](), Counter[Origin]()
    for candidate in sorted(candidates, key=_precedence):
        kind, before = _KINDS[candidate.origin], len(openings)
        spans = {} if candidate.bends else _spans(layout, candidate)
        if candidate.bends and (curved := _round_curve(layout, candidate, f"{kind}{len(openings) + 1}")):
            openings.append(curved)
        for index, span in spans.items():
            if free := _free_part(span, taken[index], may_shrink_greatly=kind == "arch"):
                taken[index].append(free)
                wall = layout.walls[index]
                at, width = pair(wall.start + wall.along * (free.low + free.high) / 2), round(free.width, 4)
                openings.append(Opening(id=f"{kind}{len(openings) + 1}", kind=kind, at=at, width=width))
        tally = placed if len(openings) > before else repeated if spans else stranded
        tally[candidate.origin] += 1
    return PlacedOpenings(tuple(openings), placed, repeated, stranded)


def _round_curve(layout: Layout, candidate: Candidate, id: str) -> Opening | None:
    """The opening that follows a candidate's bends, or None if its middle is in no wall."""
    line = shapely.LineString([*map(pair, candidate.line)])
    middle = complex(*line.interpolate(0.5, normalized=True).coords[0])
    if line.length < _NARROWEST or not layout.nearest_wall(middle, TOLERANCE):
        return None
    return Opening(id=id, kind=_KINDS[candidate.origin], at=pair(middle), width=round(line.length, 4))


def _precedence(candidate: Candidate) -> tuple[float, ...]:
    origin, start, end, _ = candidate
    return [*_KINDS].index(origin), -round(abs(end - start), 3), *reversed(pair((start + end) / 2))


def _free_part(span: _Span, taken: list[_Span], may_shrink_greatly: bool) -> _Span | None:
    """What other openings leave of a span. A portal that half covers another, such as a door's frame, gets nothing."""
    for other in taken:
        overlap = min(span.high, other.high) - max(span.low, other.low)
        if overlap > min(span.width, other.width) / 2 and not may_shrink_greatly:
            return None
        if overlap > 0:
            span = max(_Span(span.low, other.low), _Span(other.high, span.high), key=lambda part: part.width)
    return span if span.width >= _NARROWEST else None


def _spans(layout: Layout, candidate: Candidate) -> dict[int, _Span]:
    """The part of each wall that a candidate lies in, or else beside, by the wall's index."""
    if abs(candidate.end - candidate.start) >= _NARROWEST:
        line = as_lines(segments([(candidate.start, candidate.end)]))[0]
        for reach in (10 * TOLERANCE, MAX_WALL_DISTANCE):
            near = sorted(layout.wall_tree.query(line, "dwithin", reach).tolist())
            if spans := {index: span for index in near if (span := _span(layout.walls[index], candidate, reach))}:
                return spans
    return {}


def _span(wall: Wall, candidate: Candidate, reach: float) -> _Span | None:
    start, end = ((at - wall.start) / wall.along for at in (candidate.start, candidate.end))
    span = _Span(max(min(start.real, end.real), 0), min(max(start.real, end.real), wall.length))
    if span.width < _NARROWEST or abs(dot(unit(candidate.end - candidate.start), wall.along)) < 0.9:
        return None
    away = (start.imag + (end - start).imag * (inches - start.real) / (end - start).real for inches in span)
    return span if max(map(abs, away)) <= reach else None
