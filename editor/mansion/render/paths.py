"""Qt paths from points and shapes."""

import cmath
import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from mansion.geometry.plane import Box, from_xy, point
from mansion.geometry.regions import Region
from mansion.render.marks import as_point, as_rect


def polylines(lines: Iterable[Iterable[complex]], *, closed: bool = False) -> QPainterPath:
    """One path with a line through each run of points."""
    path = QPainterPath()
    for line in lines:
        for index, at in enumerate(line):
            add_point = path.lineTo if index else path.moveTo
            add_point(at.real, at.imag)
        if closed:
            path.closeSubpath()
    return path


def line(*points: complex) -> QPainterPath:
    """An open path through the points."""
    return polylines([points])


def polygon(points: Iterable[complex]) -> QPainterPath:
    """A closed path through the points."""
    return polylines([points], closed=True)


def circles(centres: Iterable[complex], radius: float) -> QPainterPath:
    """One path of equal circles, whose overlaps are filled."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for centre in centres:
        path.addEllipse(as_point(centre), radius, radius)
    return path


def circle(centre: complex, radius: float) -> QPainterPath:
    """The path of one circle."""
    return circles([centre], radius)


def ellipse(box: Box) -> QPainterPath:
    """The path of the ellipse that fills a box."""
    path = QPainterPath()
    path.addEllipse(as_rect(box))
    return path


def rectangle(box: Box, rounding: float = 0) -> QPainterPath:
    """The path of a box, with corners of radius `rounding`."""
    path = QPainterPath()
    rounding = min(rounding, box.width / 2, box.height / 2)
    path.addRoundedRect(as_rect(box), rounding, rounding)
    return path


def arc(centre: complex, start: complex, degrees: float) -> QPainterPath:
    """The path of an arc that runs from `start`, clockwise about the centre."""
    radius, angle = cmath.polar(start - centre)
    path = QPainterPath(as_point(start))
    path.arcTo(as_rect(Box.about(centre, radius)), -math.degrees(angle), -degrees)
    return path


def outline(shape: Any) -> QPainterPath:
    """One path of every polygon and line of a shapely geometry, holes included."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    path = polylines(_lines(shapely.get_rings(parts)), closed=True)
    path.addPath(polylines(_lines(parts[shapely.get_dimensions(parts) == 1])))
    return path


def region_outline(region: Region) -> QPainterPath:
    """The closed path round a region, holes included."""
    return polygon(map(point, (*region, region[0]))) if isinstance(region, tuple) else outline(region)


def _lines(lines: Any) -> Iterator[list[complex]]:
    corners = iter(from_xy(shapely.get_coordinates(lines)).tolist())
    return ([*islice(corners, count)] for count in shapely.get_num_coordinates(lines).tolist())


def arrowhead(tip: complex, direction: complex, size: float) -> list[complex]:
    """The three points of an open arrowhead. `direction` is a unit vector."""
    return [tip - direction * size * (1 + 0.6j), tip, tip - direction * size * (1 - 0.6j)]
