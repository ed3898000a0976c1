"""The angular sweep, for many eyes at once: their views cut into wedges, with the nearest wall in each.

A view is first split into beams no wider than a right angle. Within a beam a direction is a slope, and the
nearness of a wall, one over its distance along the beam's axis, is a straight line in that slope.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from mansion.geometry.bounds import bounds_around, bounds_of, near_bounds, overlapping_pairs
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import TOLERANCE, Floats, Ints, Mask, Points, cross
from mansion.geometry.ragged import group_starts, numbered_ranges

_RADII = (8.5, 25, 75, np.inf)
"""Each round looks this far, and only in the directions that the round before left open."""
_FEW_PAIRS = 5000
"""So few beams times walls are swept in one round."""
_SLOPE_BITS = 36
"""Slopes are sorted as whole numbers, with this many bits after the point and the beam's number before them."""
_EDGE_ON = 1e-8
"""A wall that spans less than this slope covers no wedge, but still divides two."""


class Beams(NamedTuple):
    """Parts of views, as arrays of shape (n,): the eye's index and position, the unit axis and the reach."""

    eye: Ints
    at: Points
    axis: Points
    reach: Floats

    def rays(self, beam: Ints, slopes: Floats) -> Points:
        """Vectors that go one inch along those beams' axes."""
        return self.axis[beam] * (1 + 1j * slopes)


def beams_of(eyes: Points, facing: Points, view: Floats, reach: Floats) -> tuple[Beams, Floats]:
    """Split each eye's view, in degrees, into equal beams in clockwise order. Also gives each beam's edge slope."""
    counts = np.ceil(view / 90).astype(np.intp)
    eye, place = numbered_ranges(np.zeros_like(counts), counts)
    width = np.radians(view / counts)[eye]
    axis = facing[eye] * np.exp(1j * width * (place - (counts[eye] - 1) / 2))
    return Beams(eye, eyes[eye], axis, reach[eye]), np.tan(width / 2)


class Wedges(NamedTuple):
    """Parts of beams, in each of which one wall is nearest. The n wedges run along the last axis of each array."""

    beam: Ints
    slopes: Floats
    """Shape (2, n): the slope of the first edge, and of the edge clockwise of it."""
    nearness: Floats
    """Shape (2, n): the nearness of the nearest wall along each edge, or 0 if there is none."""
    pole: Points
    """The nearest wall, or 0. Seen along the beam's axis, a point is beyond it where dot(point, pole) > 1."""
    crossed: Mask
    """Whether walls cross in the wedge, so that the pole's is the nearest in only part of it."""

    def take(self, which: Ints) -> "Wedges":
        """The wedges at those indices."""
        columns: Iterable[Any] = self
        return Wedges(*(column.take(which, axis=-1) for column in columns))

    def merge(self, firsts: Mask) -> "Wedges":
        """The wedges, with each that `firsts` does not mark joined to the one before it."""
        first = firsts.nonzero()[0]
        last = np.append(first, len(firsts))[1:] - 1
        joined = self.take(first)
        joined.slopes[1], joined.nearness[1] = self.slopes[1, last], self.nearness[1, last]
        return joined

    def close_within(self, radius: Floats) -> Mask:
        """Whether the pole's wall spans each wedge, no farther than that along the axis."""
        closed: Mask = np.minimum(*(self.pole.real + self.pole.imag * self.slopes)) * radius >= 1
        return closed


def sweep(beams: Beams, edge: Floats, occluders: Occluders) -> Wedges:
    """Cut every beam into wedges, in order, by sweeping outward in rounds. No eye may lie on a wall."""
    near = near_bounds(bounds_around(beams.at, 2 * beams.reach), occluders.bounds)
    beam, slopes = np.arange(len(edge)), np.array([-edge, edge])
    done = []
    for radius in _RADII:
        radii = np.minimum(beams.reach, np.inf if len(beam) * len(near) <= _FEW_PAIRS else radius)
        wedges = _nearest(beam, slopes, *_walls_in(beams, beam, slopes, radii[beam], occluders, near))
        unsure = ~wedges.close_within(radii[wedges.beam]) & (radii < beams.reach)[wedges.beam]
        done.append(wedges.take(np.flatnonzero(~unsure)))
        if not unsure.any():
            break
        left = wedges.take(unsure.nonzero()[0])
        firsts = group_starts(left.beam)
        firsts[1:] |= left.slopes[0, 1:] != left.slopes[1, :-1]
        beam, slopes, *_ = left.merge(firsts)
    if len(done) == 1:
        return done[0]
    wedges = Wedges(*(np.concatenate(column, axis=-1) for column in zip(*done, strict=True)))
    return wedges.take(_keys(wedges.beam, wedges.slopes[0]).argsort(kind="stable"))


def _walls_in(
    beams: Beams, beam: Ints, slopes: Floats, radius: Floats, occluders: Occluders, near: Ints
) -> tuple[Ints, Floats, Points]:
    """Each pair of a sector of a beam and a wall in it: the sector, the slopes that the wall spans, and its pole."""
    at = beams.at[beam]
    corners = np.array([at, *(at + radius * beams.rays(beam, slopes))]).T
    sector, wall = overlapping_pairs(bounds_of(corners, TOLERANCE), occluders.bounds.take(near, axis=1))
    counted = occluders.can_block(at[sector], near[wall]).nonzero()[0]
    sector, wall = sector[counted], near[wall[counted]]
    one, other = (occluders.segments.take(wall, axis=0).T - at[sector]) * beams.axis[beam].conj()[sector]
    area = cross(one, other)
    start, end = np.where(area < 0, other, one), np.where(area < 0, one, other)
    # An end that is not in front of the eye lies off that side of the beam.
    low = np.divide(start.imag, start.real, out=np.full(len(area), -np.inf), where=start.real > 0)
    high = np.divide(end.imag, end.real, out=np.full(len(area), np.inf), where=end.real > 0)
    low, high = np.maximum(low, slopes[0][sector]), np.minimum(high, slopes[1][sector])
    kept = np.flatnonzero((low < high + _EDGE_ON) & (np.maximum(start.real, end.real) > 0))
    poles = -1j * (end[kept] - start[kept]) / np.maximum(np.abs(area[kept]), 1e-30)
    return sector[kept], np.array([np.minimum(low, high)[kept], high[kept]]), poles


def _keys(owner: Ints, slopes: Floats) -> Ints:
    """Whole numbers that sort by owner, and then by slope."""
    keys: Ints = (owner << (_SLOPE_BITS + 2)) + np.rint((slopes + 2) * 2**_SLOPE_BITS).astype(np.intp)
    return keys


def _nearest(beam: Ints, slopes: Floats, sector: Ints, spans: Floats, poles: Points) -> Wedges:
    """Cut sectors at the ends of their walls, and join again the wedges that one wall is nearest in."""
    spans = np.maximum(spans, slopes[0][sector])
    ends = np.append(_keys(sector, spans), _keys(np.arange(len(beam)), slopes))
    cuts, place = np.unique(ends, return_inverse=True)
    first, last = place[: spans.size].reshape(2, -1)
    owner = cuts >> (_SLOPE_BITS + 2)
    slope = (cuts - (owner << (_SLOPE_BITS + 2))) / 2**_SLOPE_BITS - 2

    edge_on = spans[1] - spans[0] < _EDGE_ON
    wall, wedge = numbered_ranges(first, np.where(edge_on, 0, last - first))
    pole = poles[wall]
    before, after = pole.real + pole.imag * slope[wedge], pole.real + pole.imag * slope[wedge + 1]
    both = before + after
    most = np.zeros((3, len(cuts)))
    for row, values in zip(most, (before, after, both), strict=True):
        np.maximum.at(row, wedge, values)
    winners = np.flatnonzero(both == most[2][wedge])
    nearest = np.full(len(cuts), -1)
    nearest[wedge[winners]] = wall[winners]
    crossed = most[2] < (most[0] + most[1]) * (1 - 1e-9)

    firsts = group_starts(nearest) | group_starts(owner) | crossed | group_starts(crossed)
    firsts[first[edge_on]] = True
    # The last cut of a sector starts no wedge.
    inner = np.flatnonzero(owner[:-1] == owner[1:])
    edges = np.array([slope[inner], slope[inner + 1]])
    wedges = Wedges(beam[owner[inner]], edges, most[:2, inner], np.append(poles, 0)[nearest[inner]], crossed[inner])
    return wedges.merge(firsts[inner])
