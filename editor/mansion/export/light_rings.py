"""Rings round the lights, an inch apart, so that a light level can be read off the table."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.fields.conditions import Conditions
from mansion.fields.light import Lamp, sources
from mansion.geometry.plane import Box, as_shape, from_xy, to_xy, unit
from mansion.geometry.segments import in_box, sides
from mansion.geometry.viewshed import Viewshed
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import PAPER

_AMBER = "#a8640a"
_SHORTEST_NUMBERED = 0.6


def light_rings(plan: Plan, level: int, area: BaseGeometry) -> list[Mark]:
    """Each ring bears the level just inside it. Walls and shut doors stop it, and so does a brighter light."""
    lamps = [
        (lamp, _lit_by(lamp, plan, level).intersection(area))
        for _, lamp in sources(plan, level, Conditions())
        if isinstance(lamp, Lamp) and lamp.value and lamp.box.meets(Box(*area.bounds))
    ]
    lines: list[Mark] = []
    numbers: list[Mark] = []
    for light in range(1, max((lamp.value for lamp, _ in lamps), default=0) + 1):
        for lamp, arc in _arcs(lamps, light):
            lines.append(Shape(paths.outline(arc), stroke=_AMBER, width=0.012, dashes=(0.05, 0.04)))
            if arc.length > _SHORTEST_NUMBERED:
                on = complex(from_xy(arc.interpolate(0.4, normalized=True).coords)[0])
                at = on + unit(lamp.at - on) * 0.085
                numbers += [
                    Shape(paths.circle(at, 0.085), PAPER, _AMBER, 0.008),
                    Text(at, str(light), 0.12, _AMBER, "bold", 0.5),
                ]
    return lines + numbers


def _lit_by(lamp: Lamp, plan: Plan, level: int) -> BaseGeometry:
    walls, frame = plan.storey(level).opaque, lamp.box.grown(1)
    seen = Viewshed(lamp.at, np.concatenate([walls[in_box(walls, frame)], sides(frame.corners)])).outline()
    return shapely.make_valid(shapely.Polygon(to_xy(seen)), method="structure", keep_collapsed=False)


def _arcs(lamps: list[tuple[Lamp, BaseGeometry]], light: int) -> Iterator[tuple[Lamp, shapely.LineString]]:
    """The curved edges of the floor that has this light or more."""
    discs = [
        (lamp, lit, as_shape(lamp.at).buffer(lamp.value + 1 - light, quad_segs=48))
        for lamp, lit in lamps
        if lamp.value >= light and lit.area
    ]
    as_bright = shapely.union_all([disc.buffer(-0.005).intersection(lit) for _, lit, disc in discs])
    for lamp, lit, disc in discs:
        arcs = shapely.get_parts(shapely.line_merge(disc.exterior.intersection(lit).difference(as_bright)))
        yield from ((lamp, arc) for arc in arcs)
