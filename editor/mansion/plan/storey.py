"""One level's walls with the openings cut into them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from mansion.caching import cached_per_level
from mansion.geometry.bounds import bounds_of
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import TOLERANCE, Floats, Mask, Points, Segments, dot, point, points
from mansion.geometry.region_hash import RegionHash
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
        """The end of the gap at which a door is hung."""
        return self.end if self.opening.flip_hinge else self.start

    @property
    def swing(self) -> complex:
        """The unit normal on the side that a door opens to."""
        return self.wall.along * (-1j if self.opening.flip_swing else 1j)


class MisplacedOpening(NamedTuple):
    """An opening that cuts no wall: it is on none ("adrift"), overhangs its wall's end, or overlaps `other`."""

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
        self._gaps_in: defaultdict[int, list[Gap]] = defaultdict(list)
        self._cut_walls: list[int] = []
        """The index of each gap's wall."""
        middles, widths = points(complex(*each.at) for each in openings), np.array([each.width for each in openings])
        which, walls = layout.walls_at(middles)
        columns = walls, *_fit_in_walls(layout.segments[walls], middles[which], widths[which])
        places = dict(zip(which.tolist(), zip(*(column.tolist() for column in columns), strict=True), strict=True))
        for index, opening in enumerate(openings):
            if index not in places:
                self.misplaced.append(MisplacedOpening(opening, "adrift"))
                continue
            wall, fits, start, end = places[index]
            if fits:
                self._cut(opening, wall, start, end)
            else:
                self.misplaced.append(MisplacedOpening(opening, "overhangs"))

    def _cut(self, opening: Opening, index: int, start: complex, end: complex) -> None:
        """Add a gap to the wall at that index, unless it would overlap one that is there."""
        wall = self.layout.walls[index]
        gaps = self._gaps_in[id(wall)]
        for other in gaps:
            if abs(other.middle - point(opening.at)) < (opening.width + other.opening.width) / 2 - TOLERANCE:
                self.misplaced.append(MisplacedOpening(opening, "overlaps", other.opening))
                return
            start = other.end if abs(other.end - start) <= TOLERANCE else start
            end = other.start if abs(other.start - end) <= TOLERANCE else end
        self.gaps[opening.id] = gap = Gap(opening, wall, start, end)
        self._cut_walls.append(index)
        gaps.append(gap)
        if len(gaps) > 1:
            gaps.sort(key=lambda gap: abs(gap.middle - wall.start))

    def gaps_in(self, wall: Wall) -> list[Gap]:
        """The gaps in a wall, in order from its start."""
        return [*self._gaps_in.get(id(wall), ())]

    def wall_pieces(self, wall: Wall) -> list[tuple[complex, complex]]:
        """The two ends of each piece of a wall that is left between its openings."""
        ends = [wall.start, *(end for gap in self.gaps_in(wall) for end in (gap.start, gap.end)), wall.end]
        return [(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True) if a != b]

    @cached_property
    def spans(self) -> Segments:
        """The two ends of each gap, in the order of `gaps`."""
        return segments([(gap.start, gap.end) for gap in self.gaps.values()])

    def _gaps_where(self, test: Callable[[Gap], bool]) -> Mask:
        return np.fromiter(map(test, self.gaps.values()), bool)

    @cached_property
    def buried(self) -> Mask:
        """For each gap, whether it gives onto solid earth."""
        return self._gaps_where(self.is_buried) if self.level < 0 else np.zeros(len(self.gaps), dtype=bool)

    def _solid_with(self, shut: Mask) -> Segments:
        """The solid walls, and the gaps that the mask says are shut."""
        return np.concatenate([self.solid, self.spans[shut & ~self.buried]])

    def is_buried(self, gap: Gap) -> bool:
        """Whether a gap gives onto solid earth."""
        return self.level < 0 and len(gap.wall.rooms) < 2

    def has_floor_both_sides(self, gap: Gap) -> bool:
        return self.level == 0 or len(gap.wall.rooms) == 2

    @cached_property
    def solid(self) -> Segments:
        """The segments that stop sound: the walls between the openings, and any buried gaps."""
        walls, (starts, ends) = self.layout.segments, self.spans.T
        cut, whole = np.array(self._cut_walls, dtype=np.intp), np.arange(len(walls))
        order = np.lexsort((np.abs((starts + ends) / 2 - walls[cut, 0]), cut))
        # A wall's stretches run from its start and from each gap's end, to each gap's start and to its end.
        firsts = np.append(walls[:, 0], ends[order])[np.append(whole, cut[order]).argsort(kind="stable")]
        lasts = np.append(starts[order], walls[:, 1])[np.append(cut[order], whole).argsort(kind="stable")]
        pieces = np.column_stack([firsts, lasts])
        return np.concatenate([pieces[pieces[:, 0] != pieces[:, 1]], self.spans[self.buried]])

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
