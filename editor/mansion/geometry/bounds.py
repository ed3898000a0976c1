"""Bounding boxes in bulk, for finding what is near what."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mansion.geometry.plane import Floats, Ints, Points
from mansion.geometry.ragged import members

Bounds = Floats
"""Four rows, west, north, east and south, with a column for each box."""

_PAIRS_AT_ONCE = 60_000


def bounds_of(corners: Points, margin: float | Floats = 0) -> Bounds:
    """The box round each row of corners."""
    x, y = corners.real.T, corners.imag.T
    west, north = (reduce(np.minimum, along) - margin for along in (x, y))
    east, south = (reduce(np.maximum, along) + margin for along in (x, y))
    return np.array([west, north, east, south])


def about(centres: Points, reach: float | Floats = 0) -> Bounds:
    return bounds_of(centres[:, None], reach)


def meeting(one: Any, other: Any) -> Any:
    """Whether boxes meet. Each argument is one `Box` or some bounds, and they broadcast."""
    return (one[0] <= other[2]) & (other[0] <= one[2]) & (one[1] <= other[3]) & (other[1] <= one[3])


def within_span(boxes: Bounds, others: Bounds) -> Ints:
    """Those of the others that meet the one box round all the boxes."""
    span = *boxes[:2].min(axis=1, initial=np.inf), *boxes[2:].max(axis=1, initial=-np.inf)
    found: Ints = meeting(span, others).nonzero()[0]
    return found


def overlapping(boxes: Bounds, others: Bounds) -> tuple[Ints, Ints]:
    """Every pair of a box and another that meet, in no order.

    Many boxes are split into two neighbourhoods, so the work follows the pairs found and needs no index.
    """
    count = boxes.shape[1]
    near = within_span(boxes, others)
    others = others.take(near, axis=1)
    if count * len(near) <= _PAIRS_AT_ONCE or count < 32:
        box, other = np.divmod(np.flatnonzero(meeting(boxes[..., None], others)), max(1, len(near)))
        return box, near[other]
    middles = boxes[:2] + boxes[2:]
    order = middles[np.ptp(middles, axis=1).argmax()].argpartition(count // 2)
    halves = [(half, *overlapping(boxes.take(half, axis=1), others)) for half in np.split(order, [count // 2])]
    return np.concatenate([half[box] for half, box, _ in halves]), near[np.concatenate([each for *_, each in halves])]


def beside(owners: Ints, boxes: Bounds, others: Bounds) -> tuple[Ints, Ints]:
    """Every pair of an entry and one of the others that meets its owner's box. The owners are sorted."""
    owner, other = overlapping(boxes, others)
    pair, entry = members(owners, owner)
    return entry, other[pair]


class Census:
    """Some things on a page, for telling whether any that touch a box have changed."""

    def __init__(self, bounds: Bounds, rows: Points | NDArray[np.int64]) -> None:
        """Each row holds all the numbers that describe one thing."""
        self._bounds = bounds
        self._marks = np.zeros(len(rows), dtype=np.uint64)
        for column in np.ascontiguousarray(rows).view(np.uint64).T:
            self._marks = _scrambled(self._marks + column)

    def digests(self, boxes: Bounds) -> NDArray[np.uint64]:
        """For each box, a number that stands for the things that touch it, whatever their order."""
        box, thing = overlapping(boxes, self._bounds)
        sums = np.zeros(boxes.shape[1], dtype=np.uint64)
        np.add.at(sums, box, self._marks[thing])
        return sums

    def changes(self, other: "Census") -> Bounds:
        """The boxes of the things that are in only one of the two."""
        return np.hstack(
            [one._bounds[:, ~np.isin(one._marks, two._marks)] for one, two in ((self, other), (other, self))]
        )


def _scrambled(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """One step of SplitMix64, after which every bit depends on every other."""
    bits = bits + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits
