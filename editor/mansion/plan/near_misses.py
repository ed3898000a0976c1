"""Walls of neighbouring rooms that run so close together that they were surely meant to be one."""

from typing import NamedTuple

import numpy as np

from mansion.caching import cached_per_level
from mansion.geometry.bounds import bounds_of, overlapping_pairs
from mansion.geometry.plane import TOLERANCE, from_xy
from mansion.geometry.rings import Rings
from mansion.model.items import Room
from mansion.plan.layout import OUTSIDE, Layout

WIDEST_MISS = 0.1
"""Inches. Walls that are farther apart than this are taken to be apart on purpose."""
_LEAST_OVERLAP = 0.25
"""Inches for which two walls must run side by side."""


class Side(NamedTuple):
    """One side of a room's outline, running clockwise."""

    room: Room
    start: complex
    end: complex


class NearMiss(NamedTuple):
    """Two rooms' sides that face each other across a sliver, or that cross by as little."""

    longer: Side
    shorter: Side
    inches: float
    """The greatest distance between the two sides."""

    @property
    def rooms(self) -> tuple[Room, Room]:
        return self.longer.room, self.shorter.room


@cached_per_level
def near_misses(layout: Layout) -> list[NearMiss]:
    """Every near miss on a level. Of two sides that are equally long, the earlier room's counts as the longer."""
    rings = Rings.of([from_xy(room.outline) for room in layout.rooms]).clockwise()
    starts, ends = rings.sides().T
    bounds, lengths = bounds_of(rings.sides(), WIDEST_MISS), np.abs(ends - starts).round(6)
    long, short = overlapping_pairs(bounds, bounds)
    in_order = (lengths[long] > lengths[short]) | ((lengths[long] == lengths[short]) & (long < short))
    kept = in_order & (rings.ring[long] != rings.ring[short])
    long, short = long[kept], short[kept]

    # Seen along the longer side, a side that faces it runs backwards.
    along = (ends[long] - starts[long]) / lengths[long]
    first, last = (ends[short] - starts[long]) / along, (starts[short] - starts[long]) / along
    shared = np.array([first.real, last.real]).clip(0, lengths[long])
    slope = (last - first).imag / np.maximum((last - first).real, TOLERANCE)
    offsets = first.imag + (shared - first.real) * slope
    inches = np.abs(offsets).max(axis=0)
    missed = (shared[1] - shared[0] >= _LEAST_OVERLAP) & (inches > TOLERANCE) & (inches <= WIDEST_MISS + TOLERANCE)

    # A very thin third room between the two is no mistake.
    between = starts[long] + along * (shared + 0.5j * offsets).mean(axis=0)
    holder = layout.room_indices(between[missed], within=0)
    missed[missed] = (holder == OUTSIDE) | (holder == rings.ring[long[missed]]) | (holder == rings.ring[short[missed]])

    def side(index: int) -> Side:
        return Side(layout.rooms[rings.ring[index]], complex(starts[index]), complex(ends[index]))

    found = sorted(zip(long[missed].tolist(), short[missed].tolist(), inches[missed].tolist(), strict=True))
    return [NearMiss(side(one), side(other), apart) for one, other, apart in found]
