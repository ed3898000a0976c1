"""Bounding boxes in bulk, for finding what is near what."""

from collections.abc import Iterable
from functools import reduce
from itertools import chain
from operator import iand
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mansion.geometry.plane import Box, Floats, Ints, Points
from mansion.geometry.ragged import matching_pairs

Bounds = Floats
"""Many boxes as an array of shape (4, n), whose rows are west, north, east and south."""

_FEW_PAIRS = 40_000
_FEW_BOXES = 50
"""Bit tables pay only with more pairs than the first, and more boxes on both sides than the second."""
_PAIRS_AT_ONCE = 4_000_000


def bounds_of(corners: Points, margin: float | Floats = 0) -> Bounds:
    """The box round each row of `corners`, which has shape (n, k), grown by the margin."""
    x, y = corners.real.T, corners.imag.T
    west, north = (reduce(np.minimum, along) - margin for along in (x, y))
    east, south = (reduce(np.maximum, along) + margin for along in (x, y))
    return np.array([west, north, east, south])


def as_bounds(boxes: Iterable[Box]) -> Bounds:
    """Boxes as one array of shape (4, n)."""
    return np.fromiter(chain.from_iterable(boxes), float).reshape(-1, 4).T


def bounds_around(centres: Points, reach: float | Floats = 0) -> Bounds:
    """The square round each of the centres, of shape (n,), that extends `reach` to every side."""
    return bounds_of(centres[:, None], reach)


def grow_bounds(boxes: Bounds, margin: float) -> Bounds:
    """The boxes with every side moved outward by the margin."""
    return np.vstack([boxes[:2] - margin, boxes[2:] + margin])


def union_bounds(*boxes: Bounds) -> Bounds:
    """For arrays of equally many boxes, the box round the first of each, the second of each, and so on."""
    return np.vstack([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])


def intersect_bounds(*boxes: Bounds) -> Bounds:
    """For arrays of equally many boxes, the box inside the first of each, the second of each, and so on."""
    return np.vstack([np.max(boxes, axis=0)[:2], np.min(boxes, axis=0)[2:]])


def boxes_meet(one: Any, other: Any) -> Any:
    """Whether boxes meet. Each argument is one `Box` or some bounds, and they broadcast."""
    return (one[0] <= other[2]) & (other[0] <= one[2]) & (one[1] <= other[3]) & (other[1] <= one[3])


def near_bounds(boxes: Bounds, others: Bounds) -> Ints:
    """The indices of the `others` that meet the one box round all the `boxes`."""
    span = *boxes[:2].min(axis=1, initial=np.inf), *boxes[2:].max(axis=1, initial=-np.inf)
    found: Ints = boxes_meet(span, others).nonzero()[0]
    return found


def overlapping_pairs(boxes: Bounds, others: Bounds) -> tuple[Ints, Ints]:
    """Every pair of one of `boxes` and one of `others` that meet, as two arrays of indices.

    The pairs of any one box are in order. Very many boxes are split into two neighbourhoods, so the work follows the
    pairs found and needs no index.
    """
    count = boxes.shape[1]
    near = near_bounds(boxes, others)
    others = others.take(near, axis=1)
    if count * len(near) <= _PAIRS_AT_ONCE or count < 32:
        box, other = _pairs(boxes, others) if count >= len(near) else _pairs(others, boxes)[::-1]
        return box, near[other]
    middles = boxes[:2] + boxes[2:]
    order = middles[np.ptp(middles, axis=1).argmax()].argpartition(count // 2)
    halves = [(half, *overlapping_pairs(boxes.take(half, axis=1), others)) for half in np.split(order, [count // 2])]
    return np.concatenate([half[box] for half, box, _ in halves]), near[np.concatenate([each for *_, each in halves])]


def _pairs(many: Bounds, few: Bounds) -> tuple[Ints, Ints]:
    """Test every pair of boxes: directly if there are few pairs, and else with bit tables."""
    if few.shape[1] * many.shape[1] <= _FEW_PAIRS or few.shape[1] <= _FEW_BOXES:
        other, box = np.divmod(np.flatnonzero(boxes_meet(few[..., None], many)), max(1, many.shape[1]))
        return box, other
    met = _meeting_bits(many, few)
    filled = np.flatnonzero(met != 0)
    bits = np.flatnonzero(np.unpackbits(met.ravel()[filled], bitorder="little").view(bool))
    box, other = np.divmod(filled[bits >> 3] * 8 + (bits & 7), met.shape[1] * 8)
    return box, other


def _meeting_bits(many: Bounds, few: Bounds) -> NDArray[np.uint8]:
    """For each of the many, a row with a bit for each of the few that it meets.

    Sorted by one side, those that pass that side's test are the first so many. So a table can hold every such
    set, and a box needs only look up four of them.
    """
    sides, limits = np.vstack([few[:2], -few[2:]]), np.vstack([many[2:], -many[:2]])
    order, count = sides.argsort(), few.shape[1]
    tables = np.zeros((4, count + 1, count // 64 + 1), dtype="<u8")
    tables[np.arange(4)[:, None], np.arange(1, count + 1), order // 64] = 1 << (order % 64).astype(np.uint64)
    np.bitwise_or.accumulate(tables, axis=1, out=tables)
    passing = (
        table.take(side.searchsorted(limit, "right"), axis=0)
        for table, side, limit in zip(tables, np.sort(sides), limits, strict=True)
    )
    met: NDArray[np.uint8] = reduce(iand, passing).view(np.uint8)
    return met


def pairs_by_owner(owners: Ints, boxes: Bounds, others: Bounds) -> tuple[Ints, Ints]:
    """Every pair of an entry and one of `others` that meets its owner's box, as two arrays of indices.

    `owners` is sorted, and gives each entry's index into `boxes`.
    """
    owner, other = overlapping_pairs(boxes, others)
    pair, entry = matching_pairs(owners, owner)
    return entry, other[pair]
