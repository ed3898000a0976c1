"""One level's walls with the openings cut into them."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from mansion.caching import cached_per_level
from mansion.geometry.bounds import bounds_of
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import TOLERANCE, Floats, Mask, Points, Segments, dot, point, points, unit
from mansion.geometry.region_hash import RegionHash
from mansion.geometry.segments import distances, nearest_on, segments
from mansion.model.items import Opening, Room
from mansion.plan.layout import Layout, Wall
from mansion.plan.wall_runs import run_of

_Piece = tuple[Wall, complex, complex]
"""A wall, and the two ends of the part of it that an opening takes."""


class Gap(NamedTuple):
    """An opening where it lies in its wall. On a curve, `wall` is the one that holds its middle.

    From `start` to `end`, it runs the way that `wall` does.
    """

    opening: Opening
    wall: Wall
    start: complex
    end: complex
    bends: tuple[complex, ...] = ()
    """The points between its ends at which it follows a curved wall round."""

    @property
    def line(self) -> tuple[complex, ...]:
        """The points that it runs through, from its start to its end."""
        return self.start, *self.bends, self.end

    @property
    def middle(self) -> complex:
        """The point of the wall that is halfway along it."""
        if self.bends:
            return complex(nearest_on(self.wall.start, self.wall.end, point(self.opening.at)))
        return (self.start + self.end) / 2

    @property
    def hinge(self) -> complex:
        """The end of the gap at which a door is hung."""
        return self.end if self.opening.flip_hinge else self.start

    @property
    def line_from_hinge(self) -> tuple[complex, ...]:
        return self.line[::-1] if self.opening.flip_hinge else self.line

    @property
    def swing(self) -> complex:
        """The unit normal on the side that a door opens to."""
        along = unit(self.end - self.start) if self.bends else self.wall.along
        return along * (-1j if self.opening.flip_swing else 1j)


class Span(NamedTuple):
    """A straight part of a gap, which lies in one wall and runs the way that wall does."""

    gap: Gap
    wall: Wall
    start: complex
    end: complex

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    def overlaps(self, other: "Span") -> bool:
        """Whether it shares more than the tolerance with another span of its wall."""
        if self.gap.bends or other.gap.bends:
            apart, widths = abs(other.middle - self.middle), abs(self.end - self.start) + abs(other.end - other.start)
        else:
            opening = self.gap.opening
            apart, widths = abs(other.middle - point(opening.at)), opening.width + other.gap.opening.width
        return apart < widths / 2 - TOLERANCE


class MisplacedOpening(NamedTuple):
    """An opening that cuts no wall: it is on none ("adrift"), overhangs a corner or joint, or overlaps `other`."""

    opening: Opening
    fault: Literal["adrift", "overhangs", "overlaps"]
    other: Opening | None = None


def _fit_in_walls(walls: Segments, middles: Points, widths: Floats) -> tuple[Mask, Points, Points]:
    """Whether each opening fits in its wall, and its two ends there, which are the wall's if they are that near."""
    start, end = walls.T
    length = np.abs(end - start)
    along = (end - start).real / length + 1j * ((end - start).imag / length)
    inches = dot(middles - start, along) + np.array([-widths, widths]) / 2
    ends = start + along * inches
    ends = np.where(abs(ends - start) <= TOLERANCE, start, np.where(abs(ends - end) <= TOLERANCE, end, ends))
    return (inches[0] >= -TOLERANCE) & (inches[1] <= length + TOLERANCE), ends[0], ends[1]


class Storey:
    """One level's walls with its openings cut into them, and which of them stop sound, light and walking.

    `gaps` holds the openings that fit, by id, and `misplaced` the rest.
    """

    def __init__(self, level: int, layout: Layout, openings: tuple[Opening, ...]) -> None:
        self.level = level
        self.layout = layout
        self.gaps: dict[str, Gap] = {}
        self.misplaced: list[MisplacedOpening] = []
        self.gap_spans: list[Span] = []
        """The straight parts of all the gaps, in the order of `gaps`. One that follows a curve has several."""
        self._spans_in: defaultdict[tuple[complex, complex], list[Span]] = defaultdict(list)
        middles, widths = points(complex(*each.at) for each in openings), np.array([each.width for each in openings])
        which, walls = layout.walls_at(middles)
        columns = walls, *_fit_in_walls(layout.segments[walls], middles[which], widths[which])
        places = dict(zip(which.tolist(), zip(*(column.tolist() for column in columns), strict=True), strict=True))
        for index, opening in enumerate(openings):
            if index not in places:
                self.misplaced.append(MisplacedOpening(opening, "adrift"))
                continue
            wall, fits, start, end = places[index]
            if fits and self._cut_bare_wall(opening, layout.walls[wall], start, end):
                continue
            pieces = [(layout.walls[wall], start, end)] if fits else self._pieces_round_curve(opening)
            if pieces:
                self._cut(opening, layout.walls[wall] if fits else self._wall_under(opening), pieces)
            else:
                self.misplaced.append(MisplacedOpening(opening, "overhangs"))

    def _wall_under(self, opening: Opening) -> Wall:
        return self.layout.walls[int(distances(self.layout.segments, point(opening.at)).argmin())]

    def _pieces_round_curve(self, opening: Opening) -> list[_Piece]:
        """The parts of a curved wall that an opening takes, or none if it would overhang a corner or a joint."""
        wall = self._wall_under(opening)
        run = run_of(self.layout, wall)
        middle = run.inches_to(point(opening.at), wall)
        low, high = middle - opening.width / 2, middle + opening.width / 2
        pieces = [*run.pieces(low, high)] if len(run.walls) > 1 and run.holds(low, high) else []
        return pieces if run.runs_with(wall) else [(each, end, start) for each, start, end in pieces[::-1]]

    def _cut_bare_wall(self, opening: Opening, wall: Wall, start: complex, end: complex) -> bool:
        """Add a straight gap if its wall has no other that it could meet, and say whether it did."""
        if (wall.start, wall.end) in self._spans_in:
            return False
        gap = self.gaps[opening.id] = Gap(opening, wall, start, end)
        self.gap_spans.append(span := Span(gap, wall, start, end))
        self._spans_in[wall.start, wall.end] = [span]
        return True

    def _cut(self, opening: Opening, wall: Wall, pieces: list[_Piece]) -> None:
        """Add a gap whose middle is in `wall`, unless it would overlap one that is there."""
        walls, starts, ends = zip(*pieces, strict=True)
        start, end = self._onto_jamb(starts[0], walls[0]), self._onto_jamb(ends[-1], walls[-1])
        gap = Gap(opening, wall, start, end, starts[1:])
        spans = [
            Span(gap, each, *((a, b) if dot(b - a, each.along) >= 0 else (b, a)))
            for each, (a, b) in zip(walls, pairwise(gap.line), strict=True)
        ]
        for span in spans:
            if other := next(filter(span.overlaps, self.spans_in(span.wall)), None):
                self.misplaced.append(MisplacedOpening(opening, "overlaps", other.gap.opening))
                return
        self.gaps[opening.id] = gap
        self.gap_spans += spans
        for span in spans:
            insort(self._spans_in[span.wall.start, span.wall.end], span, key=lambda it: abs(it.middle - it.wall.start))

    def _onto_jamb(self, at: complex, wall: Wall) -> complex:
        """The end of a gap in that wall that is within the tolerance of a point, or else the point itself."""
        jambs = (jamb for span in self.spans_in(wall) for jamb in (span.start, span.end))
        return next((jamb for jamb in jambs if abs(jamb - at) <= TOLERANCE), at)

    def spans_in(self, wall: Wall) -> list[Span]:
        """The parts of a wall that gaps take, in order from its start."""
        return [*self._spans_in.get((wall.start, wall.end), ())]

    def gaps_in(self, wall: Wall) -> list[Gap]:
        """The gaps that lie wholly or partly in a wall, in order from its start."""
        return [span.gap for span in self.spans_in(wall)]

    def gaps_of(self, room: Room) -> list[Gap]:
        """The gaps in a room's walls, each once."""
        return [*{gap.opening.id: gap for wall in self.layout.walls_of(room) for gap in self.gaps_in(wall)}.values()]

    def wall_pieces(self, wall: Wall) -> list[tuple[complex, complex]]:
        """The two ends of each piece of a wall that is left between its openings."""
        pieces, start = [], wall.start
        for span in self._spans_in.get((start, wall.end), ()):
            if start != span.start:
                pieces.append((start, span.start))
            start = span.end
        if start != wall.end:
            pieces.append((start, wall.end))
        return pieces

    @cached_property
    def spans(self) -> Segments:
        """The two ends of each of `gap_spans`."""
        return segments([(span.start, span.end) for span in self.gap_spans])

    def _gaps_where(self, test: Callable[[Gap], bool]) -> Mask:
        """For each of the spans, whether its gap passes the test."""
        return np.fromiter((test(span.gap) for span in self.gap_spans), bool)

    @cached_property
    def faces_earth(self) -> Mask:
        """For each of the spans, whether it gives onto solid earth."""
        return self._gaps_where(self.gives_onto_earth) if self.level < 0 else np.zeros(len(self.gap_spans), dtype=bool)

    def _solid_with(self, shut: Mask) -> Segments:
        """The solid walls, and the gaps that the mask says are shut."""
        return np.concatenate([self.solid, self.spans[shut & ~self.faces_earth]])

    def gives_onto_earth(self, gap: Gap) -> bool:
        """Whether a gap gives onto solid earth."""
        return self.level < 0 and len(gap.wall.rooms) < 2

    def has_floor_both_sides(self, gap: Gap) -> bool:
        return self.level == 0 or len(gap.wall.rooms) == 2

    @cached_property
    def solid(self) -> Segments:
        """The segments that stop sound: the walls between the openings, and any buried gaps."""
        walls, (starts, ends) = self.layout.segments, self.spans.T
        places = self.layout.wall_index
        cut = np.array([places[span.wall.start, span.wall.end] for span in self.gap_spans], dtype=np.intp)
        whole = np.arange(len(walls))
        order = np.lexsort((np.abs((starts + ends) / 2 - walls[cut, 0]), cut))
        # A wall's stretches run from its start and from each gap's end, to each gap's start and to its end.
        firsts = np.append(walls[:, 0], ends[order])[np.append(whole, cut[order]).argsort(kind="stable")]
        lasts = np.append(starts[order], walls[:, 1])[np.append(cut[order], whole).argsort(kind="stable")]
        pieces = np.column_stack([firsts, lasts])
        return np.concatenate([pieces[pieces[:, 0] != pieces[:, 1]], self.spans[self.faces_earth]])

    @cached_property
    def opaque(self) -> Segments:
        """The segments that stop light: solid walls and shut doors."""
        return self._solid_with(self._gaps_where(lambda gap: gap.opening.is_shut_door))

    @cached_property
    def occluders(self) -> Occluders:
        return Occluders(self.opaque)

    @cached_property
    def _impassable_gaps(self) -> Mask:
        return self._gaps_where(lambda gap: gap.opening.kind == "window" or not self.has_floor_both_sides(gap))

    @cached_property
    def impassable(self) -> Segments:
        """The segments that stop a civilian or a guard: solid walls, windows, and gaps with no floor beyond."""
        return self._solid_with(self._impassable_gaps)

    @cached_property
    def region_hash(self) -> RegionHash:
        """A hash of where each gap is, and whether a figure can pass through it."""
        return RegionHash(bounds_of(self.spans), np.column_stack([self.spans, self._impassable_gaps]))

    def has_floor(self, at: complex) -> bool:
        return self.level == 0 or self.layout.room_at(at) is not None

    def is_earth(self, at: complex) -> bool:
        return self.level < 0 and self.layout.room_at(at) is None


@cached_per_level
def storey_of(level: int, layout: Layout, openings: tuple[Opening, ...]) -> Storey:
    """The shared `Storey` of a level's layout and openings."""
    return Storey(level, layout, openings)
