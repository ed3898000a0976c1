"""The dashed border of a room that a thief is told may hold the treasure."""

from shapely.geometry.base import BaseGeometry

from mansion.geometry.regions import Region, region_shape
from mansion.render import paths
from mansion.render.marks import Mark, Shape

_EDGE = "#8f6b00"


def suspect_border(shape: BaseGeometry) -> Shape:
    """The dashed line just inside a room's walls."""
    return Shape(paths.outline(shape.buffer(-0.28, join_style="mitre")), None, _EDGE, 0.05, (0.2, 0.12))


def decoy_marks(floor: Region) -> list[Mark]:
    """The marks by which the Owner's plan shows a room that he chose as a decoy."""
    return [suspect_border(region_shape(floor))]
