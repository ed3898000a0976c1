"""Set operations on shapely areas, or on arrays of them, whose results are only ever areas.

Shapely's own leave lines and points where two areas touch, and a later operation may refuse those. With a `grid`,
corners are rounded to that many inches, which takes twice as long but cannot go wrong where edges nearly coincide.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

Areas = NDArray[np.object_]
"""An array of shape (n,) of polygons and multipolygons, any of which may be empty."""

NOTHING = shapely.Polygon()
_POLYGONAL = (shapely.Polygon, shapely.MultiPolygon)


def _polygons_only(shapes: Any) -> Any:
    """A new result of shapely's, or an array of them, without any lines or points."""
    if isinstance(shapes, np.ndarray):
        shapes[:] = [*map(_polygons_only, shapes)]
    elif isinstance(shapes, shapely.GeometryCollection) and not shapes.is_empty:
        return collected([part for part in shapes.geoms if isinstance(part, _POLYGONAL)])
    elif not isinstance(shapes, _POLYGONAL):
        return NOTHING
    return shapes


def intersection(one: Any, other: Any) -> Any:
    """The area that is in both."""
    return _polygons_only(shapely.intersection(one, other))


def difference(one: Any, other: Any, grid: float | None = None) -> Any:
    """The area that is in the first and not in the second."""
    return _polygons_only(shapely.difference(one, other, grid_size=grid))


def union(one: Any, other: Any, grid: float | None = None) -> Any:
    """The area that is in either."""
    return _polygons_only(shapely.union(one, other, grid_size=grid))


def union_all(areas: NDArray[np.object_], grid: float | None = None) -> Any:
    """The union of an array along its first axis."""
    return areas[0] if len(areas) == 1 else _polygons_only(shapely.union_all(areas, grid_size=grid, axis=0))


def collected(apart: Sequence[shapely.Geometry]) -> Any:
    """The union of areas that do not meet, which needs no work."""
    if len(apart) == 1:
        return apart[0]
    parts = shapely.get_parts(np.array(apart, dtype=object))
    parts = parts[~shapely.is_empty(parts)]
    return shapely.multipolygons(parts) if len(parts) else NOTHING


def touching_groups(areas: Sequence[shapely.Geometry]) -> list[list[int]]:
    """The indices of the areas, in groups that meet no area of another group. Both are in rising order."""
    group = np.arange(len(areas))
    if len(areas) > 1:
        for one, other in shapely.STRtree(areas).query(np.array(areas), "intersects").T.tolist():
            first, last = sorted(group[[one, other]])
            group[group == last] = first
    return [np.flatnonzero(group == each).tolist() for each in np.unique(group)]
