"""What one point can see, as a mask of cells, beside CGAL and VisiLibity.

The eyes are the palace's lights. Each side is given the walls within 8 inches, and the 64 by 64 cells there.
The peers take a polygon with holes, so the walls are thickened by a trifle, before their clocks start.
"""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
import shapely

from benchmarks.mansions import load_mansion, pick_evenly, plan_with_walls
from benchmarks.table import Row, speedup_row
from benchmarks.timing import require_same, time_in_turn
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import Box, Mask, Points, Segments, as_shape, point, points
from mansion.geometry.point_index import GridIndex
from mansion.geometry.segments import as_lines, in_box
from mansion.geometry.viewshed import Viewsheds
from reference.level import cell_centres

_EYES = 101
_REACH = 8
_CELLS_PER_INCH = 4
_THICKNESS = 1e-6

Ring = list[list[float]]


class Surroundings(NamedTuple):
    """An eye, and the walls and cells within its reach."""

    eye: complex
    walls: Segments
    box: Box
    cells: Points
    rings: list[Ring]
    """The floor round the eye: its outline, anticlockwise if y runs up, and then its holes."""


def _surroundings_of_lights() -> Iterator[Surroundings]:
    plan = plan_with_walls(load_mansion("palace"))
    storey = plan.storey(0)
    for number in range(_EYES):
        eye = storey.layout.off_wall(point(pick_evenly(plan.mansion.lights, number, _EYES).at))
        box = Box.about(complex(round(eye.real), round(eye.imag)), _REACH)
        walls = storey.opaque[in_box(storey.opaque, box)]
        thick = shapely.buffer(as_lines(walls), _THICKNESS, cap_style="square")
        floors = shapely.get_parts(shapely.box(*box).difference(shapely.union_all(thick)))
        floor = shapely.orient_polygons(floors[shapely.contains(floors, as_shape(eye))][0].simplify(1e-12))
        rings = [shapely.get_coordinates(ring)[:-1].tolist() for ring in shapely.get_rings(floor)]
        yield Surroundings(eye, walls, box, cell_centres(box, _CELLS_PER_INCH), rings)


def _ours(place: Surroundings) -> Mask:
    seen = np.zeros(place.cells.shape, dtype=bool)
    view = Viewsheds(points([place.eye]), Occluders(place.walls), 2 * _REACH)
    seen.flat[view.lines(GridIndex(place.cells, place.box.origin, _CELLS_PER_INCH)).target] = True
    return seen


def _rasterised(outline: list[tuple[float, float]], place: Surroundings) -> Mask:
    shape = shapely.Polygon(outline)
    shapely.prepare(shape)
    return shapely.contains_xy(shape, place.cells.real, place.cells.imag)


def _cgal(cgal: Any, place: Surroundings) -> Mask:
    outer, *holes = ([cgal.Point(x, y) for x, y in ring] for ring in place.rings)
    calculator = cgal.VisibilityPolygonCalculator(cgal.PolygonWithHoles(outer, holes))
    seen = calculator.compute_visibility_polygon(cgal.Point(place.eye.real, place.eye.imag))
    return _rasterised([(float(at.x()), float(at.y())) for at in seen.boundary()], place)


def _visilibity(visilibity: Any, place: Surroundings) -> Mask:
    rings = [visilibity.Polygon([visilibity.Point(x, y) for x, y in ring]) for ring in place.rings]
    floor = visilibity.Environment(rings)
    seen = visilibity.Visibility_Polygon(visilibity.Point(place.eye.real, place.eye.imag), floor, 1e-10)
    return _rasterised([(at.x(), at.y()) for at in map(seen.__getitem__, range(seen.n()))], place)


_PEERS = (("CGAL", "pyvispoly", _cgal), ("VisiLibity", "visilibity", _visilibity))


def rows() -> Iterator[Row]:
    """Yield a row for each peer library, or say that it is not installed."""
    places = [*_surroundings_of_lights()]

    def job(see: Callable[[Surroundings], Mask]) -> Callable[[int], Callable[[], Mask]]:
        return lambda number: partial(see, places[number])

    for name, package, see in _PEERS:
        work = f"What one point can see, against {name}"
        if not find_spec(package):
            yield Row(work, beside=f"{name}: skipped, because `{package}` is not installed")
            continue
        ours, theirs = time_in_turn(_EYES, job(_ours), job(partial(see, import_module(package))))
        require_same(name, ours.results, theirs.results)
        yield speedup_row(work, ours.seconds, name, theirs.seconds, 1)
