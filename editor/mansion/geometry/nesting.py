"""Finds the polygons that lie wholly inside others, and cuts their places out."""

from collections import defaultdict
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.geometry.bounds import Bounds, grow_bounds, overlapping_pairs
from mansion.geometry.plane import GRAZE, TOLERANCE, Ints


def nested_boxes(boxes: Bounds) -> tuple[Ints, Ints]:
    """Every pair of a box and another that it holds, as two arrays of indices."""
    outer, inner = overlapping_pairs(boxes, boxes)
    around, within = grow_bounds(boxes, GRAZE)[:, outer], boxes[:, inner]
    holds = (outer != inner) & (around[:2] <= within[:2]).all(axis=0) & (within[2:] <= around[2:]).all(axis=0)
    return outer[holds], inner[holds]


def is_more_than_sliver(shapes: Any) -> Any:
    """Whether a shape, or each of an array of them, is on average wider than the tolerance."""
    return shapely.area(shapes) > TOLERANCE * shapely.length(shapes) / 2


def cut_out_nested(shapes: Any, outer: Ints, inner: Ints) -> dict[int, tuple[list[int], BaseGeometry]]:
    """For each shape that holds others, by its index: their indices in order, and what they leave of it.

    Only the given pairs are tried. A shape does not hold its equal, and one that would be left with nothing holds none.
    """
    holds = shapely.covers(shapes[outer], shapes[inner]) & ~shapely.covers(shapes[inner], shapes[outer])
    held = defaultdict(list)
    for one, other in np.column_stack([outer, inner])[holds].tolist():
        held[one].append(other)
    rests = {one: shapes[one].difference(shapely.union_all(shapes[others])) for one, others in held.items()}
    return {one: (sorted(held[one]), rest) for one, rest in rests.items() if is_more_than_sliver(rest)}
