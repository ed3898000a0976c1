"""Parts of the page that are given either by an outline or, where they have holes, by a shape."""

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.geometry.plane import TOLERANCE, Pair

Region = tuple[Pair, ...] | BaseGeometry
"""The corners of a simple polygon, which are quick to compare and to hash, or any shapely area."""


def region_shape(region: Region) -> BaseGeometry:
    """A region as a shapely area."""
    return region if isinstance(region, BaseGeometry) else shapely.Polygon(region)


def without_joints(shape: BaseGeometry) -> BaseGeometry:
    """A shape without the corners along its sides, which would show in a file where other walls meet them."""
    return shapely.normalize(shapely.simplify(shapely.normalize(shape), TOLERANCE))
