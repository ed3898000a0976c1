"""Rings round the lights, an inch apart, so that a light level can be read off the table."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.fields.conditions import Conditions
from mansion.fields.light import Lamp, light_sources
from mansion.geometry.plane import Box, Points, as_shape, from_xy, points, to_xy, unit
from mansion.geometry.segments import in_box, sides
from mansion.geometry.viewshed import Viewshed
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import PAPER

_AMBER = "#a8640a"
_SHORTEST_NUMBERED = 0.6
_LIGHT_SHARE = RULEBOOK["furniture.light_share"]
_INSET = 0.005
"""The inches by which shapes are shrunk so that their edges do not coincide."""
_TAG_REACH = 0.6
"""The inches from the middle of an opening within which its tag could hide a number."""


class _LitArea(NamedTuple):
    """The floor to which one lamp gives some level or more, through no more than so many pieces of furniture."""

    lamp: Lamp
    lit: BaseGeometry
    radius: float

    def disc(self, grown: float = 0) -> shapely.Polygon:
        return as_shape(self.lamp.at).buffer(self.radius + grown, quad_segs=48)


def light_rings(plan: Plan, level: int, area: BaseGeometry) -> list[Mark]:
    """The rings of light within an area, each numbered with the light level just inside it.

    Walls and shut doors stop a ring, and so does a brighter light.

    In the shade of furniture a ring steps back towards its lamp, along a thin line.
    """
    lamps = [
        (lamp, _by_shade(lamp, plan, level, _lit_by(lamp, plan, level).intersection(area)))
        for _, lamp in light_sources(plan, level, Conditions())
        if isinstance(lamp, Lamp) and lamp.box.meets(Box(*area.bounds))
    ]
    openings = points(gap.middle for gap in plan.storey(level).gaps.values())
    lines: list[Mark] = []
    numbers: list[Mark] = []
    brighter: BaseGeometry = shapely.Polygon()
    for light in range(max((lamp.value for lamp, _ in lamps), default=0), 0, -1):
        lit_areas = [lit_area for lamp, floors in lamps for lit_area in _lit_areas(lamp, floors, light)]
        as_bright = shapely.union_all([lit_area.disc(-_INSET).intersection(lit_area.lit) for lit_area in lit_areas])
        lines += _edges(lit_areas, as_bright, area)
        for lit_area in lit_areas:
            rim = lit_area.disc().exterior.intersection(lit_area.lit).difference(as_bright)
            for arc in shapely.get_parts(shapely.line_merge(rim)):
                lines.append(Shape(paths.outline(arc), stroke=_AMBER, width=0.012, dashes=(0.05, 0.04)))
                if arc.length > _SHORTEST_NUMBERED:
                    numbers += _ring_number(light, arc, lit_area.lamp, brighter, openings)
        brighter = as_bright
    return lines + numbers


def _lit_by(lamp: Lamp, plan: Plan, level: int) -> BaseGeometry:
    walls, frame = plan.storey(level).opaque, lamp.box.grown(1)
    seen = Viewshed(lamp.at, np.concatenate([walls[in_box(walls, frame)], sides(frame.corners)])).outline()
    return shapely.make_valid(shapely.Polygon(to_xy(seen)), method="structure", keep_collapsed=False)


def _by_shade(lamp: Lamp, plan: Plan, level: int, lit: BaseGeometry) -> list[BaseGeometry]:
    """The floor that the lamp lights through no furniture, through one piece at most, through two, and so on."""
    furniture = plan.furniture(level)[1]
    floors, most = [lit], int(math.log(lamp.value, 1 / _LIGHT_SHARE) + 1e-9)  # more pieces than that leave no light
    for corners in furniture[furniture.near(lamp.box) & ~furniture.contain(lamp.at)].corners():
        if (shadow := _shadow(lamp, corners)).intersects(lit):
            pairs = pairwise([shapely.Polygon(), *floors, lit][: most + 2])
            floors = [floor.difference(shadow).union(clearer) for clearer, floor in pairs]
    return floors


def _shadow(lamp: Lamp, corners: Points) -> BaseGeometry:
    """A piece of furniture and the floor behind it, as far as the lamp reaches. `corners` has shape (4,)."""
    stretch = 1 + lamp.value / shapely.Polygon(to_xy(corners)).distance(as_shape(lamp.at))
    return shapely.MultiPoint(to_xy(np.append(corners, lamp.at + (corners - lamp.at) * stretch))).convex_hull


def _lit_areas(lamp: Lamp, floors: list[BaseGeometry], light: int) -> Iterator[_LitArea]:
    for pieces, lit in enumerate(floors):
        radius = lamp.value + 1 - math.ceil(light / _LIGHT_SHARE**pieces)
        if lit.area and lit.distance(as_shape(lamp.at)) < radius:
            yield _LitArea(lamp, lit, radius)


def _edges(lit_areas: list[_LitArea], as_bright: BaseGeometry, area: BaseGeometry) -> list[Mark]:
    """The straight lines that join the arcs of a ring."""
    outline = shapely.union_all(shapely.get_rings(shapely.get_parts(as_bright)))
    edges = outline.intersection(area.buffer(-_INSET, join_style="mitre"))
    for lit_area in lit_areas:
        edges = edges.difference(lit_area.disc().difference(lit_area.disc(-2 * _INSET)))
    return [Shape(paths.outline(shapely.line_merge(edges)), stroke=_AMBER, width=0.006)] if edges.length else []


def _ring_number(
    light: int, arc: shapely.LineString, lamp: Lamp, brighter: BaseGeometry, openings: Points
) -> list[Mark]:
    """A ring's number, just inside its arc. There is none if that spot is more brightly lit."""
    spots = [complex(from_xy(arc.interpolate(share, normalized=True).coords)[0]) for share in (0.4, 0.7, 0.15, 0.9)]
    on = min(spots, key=lambda spot: bool((np.abs(openings - spot) < _TAG_REACH).any()))
    at = on + unit(lamp.at - on) * 0.085
    if brighter.intersects(as_shape(at)):
        return []
    return [Shape(paths.circle(at, 0.085), PAPER, _AMBER, 0.008), Text(at, str(light), 0.12, _AMBER, "bold", 0.5)]
