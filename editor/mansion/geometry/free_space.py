"""Where a convex shape can be put so that it lies within an area, without turning it."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from mansion.geometry.plane import Points, as_shape, from_xy, to_xy
from mansion.geometry.rings import Rings

_SLACK = 1e-5
"""Inches by which a shape is shrunk, so that one which fits exactly is found to fit."""


def free_shifts(corners: Points, area: BaseGeometry) -> BaseGeometry:
    """The shifts, as points, that leave the convex shape with those corners wholly inside an area.

    The shape's middle must stay inside, and outside the band that the shape sweeps as it slides along each edge.
    """
    middle = corners.mean()
    offsets = (corners - middle) * (1 - _SLACK / np.abs(corners - middle).clip(_SLACK))
    rings = [from_xy(ring.coords)[:-1] for ring in shapely.get_rings(shapely.get_parts(area))]
    edges = Rings.of(rings).sides()
    swept = (edges[..., None] - offsets).reshape(len(edges), 2 * len(offsets))
    free = area.difference(shapely.union_all(shapely.convex_hull(shapely.multipoints(to_xy(swept)))))
    return shapely.transform(free, lambda xy: xy - (middle.real, middle.imag))


def nearest_point(area: BaseGeometry, wanted: complex) -> complex | None:
    """The point of an area that is nearest to the wanted one, or None if the area is empty."""
    if area.is_empty:
        return None
    found = nearest_points(area, as_shape(wanted))[0]
    return complex(round(found.x, 4), round(found.y, 4))
