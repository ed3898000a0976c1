"""Parts of the page that are given either by an outline or, where they have holes, by a shape."""

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached_by_hash
from mansion.geometry.plane import TOLERANCE, Box, Pair, pair, point

Region = tuple[Pair, ...] | BaseGeometry
"""The corners of a simple polygon, which are quick to compare and to hash, or any shapely area."""


def region_shape(region: Region) -> BaseGeometry:
    """A region as a shapely area."""
    return region if isinstance(region, BaseGeometry) else shapely.Polygon(region)


@cached_by_hash
def from_corner(region: Region) -> tuple[complex, Region]:
    """The north-west corner of the box round a region, and the region moved so that this corner is at the origin."""
    if isinstance(region, tuple):
        corner = Box.around(map(point, region)).origin
        return corner, tuple(pair(point(at) - corner) for at in region)
    corner = Box(*region.bounds).origin
    return corner, affinity.translate(region, -corner.real, -corner.imag)


def without_joints(shape: BaseGeometry) -> BaseGeometry:
    """A shape without the corners along its sides, which would show in a file where other walls meet them."""
    return shapely.normalize(shapely.simplify(shapely.normalize(shape), TOLERANCE))


def canonical(area: BaseGeometry) -> BaseGeometry:
    """An area without joints or rounding errors, so that two that look the same are equal however they were made."""
    if area.is_empty:
        return shapely.Polygon()
    true_corners = shapely.simplify(shapely.normalize(area), TOLERANCE / 200)
    rounded = shapely.set_precision(shapely.make_valid(true_corners, method="structure"), TOLERANCE / 10)
    return shapely.set_precision(without_joints(rounded), 0)
