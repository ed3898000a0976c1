"""Advice on what is legal but probably not meant."""

from collections.abc import Iterator
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
import shapely

from mansion.audit import fixes
from mansion.audit.finding import Finding, Fix, advice
from mansion.audit.people import off_the_floor
from mansion.caching import cached_per_level
from mansion.edit.items import set_fields
from mansion.edit.stairs import move_flight_clear
from mansion.edit.straddling import move_clear_of_walls, straddling, straddling_stairs
from mansion.geometry.plane import from_xy, point, to_xy
from mansion.model.items import Fixture, Light, Room, Stairs, item_points
from mansion.plan.layout import OUTSIDE, Layout
from mansion.plan.plan import Plan, on_level, rectangles_of
from mansion.plan.storey import Storey
from mansion.plan.walking import Spot

_LEAST_OVERHANG = 0.05
"""The share of a room that may hang over nothing without a mention."""
_LEAST_AREA = 1e-3
"""The square inches below which a rug covers nothing."""


def findings(plan: Plan) -> Iterator[Finding]:
    """Advice on stranded items, openings to nowhere, idle rugs, pieces across walls and rooms over thin air."""
    yield from _sketches(plan)
    for level in plan.levels:
        yield from _openings(plan, level)
        yield from _rugs(plan, level)
        yield from _stranded(plan, level)
        yield from _across_walls(plan, level)
        if level > 0:
            for room in _unsupported(plan.layout(level), plan.layout(level - 1)):
                message = f"{plan.name_of(room)} hangs over thin air. Move it over the rooms below, or build under it."
                yield advice("room-unsupported", message, [room])


def _sketches(plan: Plan) -> Iterator[Finding]:
    for sketch in plan.mansion.thief_routes:
        for at, level in item_points(sketch):
            if not plan.storey(level).has_floor(point(at)):
                where = off_the_floor(plan, Spot(point(at), level), own_level=sketch.level)
                yield advice("item-stranded", f"The {sketch.label} has a point {where}.", [sketch])
                break


def _openings(plan: Plan, level: int) -> Iterator[Finding]:
    mansion, storey = plan.mansion, plan.storey(level)
    for gap in storey.gaps.values():
        opening, rooms = gap.opening, gap.wall.rooms
        subject = f"The {opening.label} of {plan.name_of(rooms[0])}"
        if storey.gives_onto_earth(gap):
            message = f"{subject} gives onto solid earth. Remove it."
            yield advice("opening-to-nowhere", message, [opening], fixes.remove(mansion, opening))
        elif opening.kind != "window" and not storey.has_floor_both_sides(gap):
            message = f"{subject} gives onto thin air. Make it a window, or remove it."
            fix = Fix("Make it a window", partial(set_fields, mansion, [opening], kind="window"))
            yield advice("opening-to-nowhere", message, [opening], fix)
        elif opening.kind == "window" and sum(room.indoors for room in rooms) == 2:
            between = " and ".join(map(plan.name_of, rooms))
            fault = f"The {opening.label} between {between} is internal, and lets in no moonlight"
            message = f"{fault}. Move it, if that is not meant."
            yield advice("window-internal", message, [opening], fixes.move_to_outside_wall(mansion, opening, rooms))


def _rugs(plan: Plan, level: int) -> Iterator[Finding]:
    for rug in _idle_rugs(plan.rugs(level), plan.layout(level), level):
        fault = f"The {rug.label} silences nothing: it lies on carpet, on other rugs or on no floor"
        yield advice("rug-idle", f"{fault}. Move it to a bare floor.", [rug], fixes.remove(plan.mansion, rug))


@cached_per_level
def _idle_rugs(rugs: tuple[Fixture, ...], layout: Layout, level: int) -> list[Fixture]:
    """The rugs that cover no bare floor."""
    shapes: Any = shapely.polygons(to_xy(rectangles_of(rugs).corners()))
    rug, room = layout.tree.query(shapes)
    above, below = shapely.STRtree(shapes).query(shapes)
    carpets = np.array([each.carpet for each in layout.rooms], dtype=bool)
    # Most rugs plainly lie on bare floor, and are spared the arithmetic.
    doubtful = np.full(len(rugs), level != 0)
    doubtful[rug[shapely.covers(layout.shapes[room], shapes[rug])]] = False
    doubtful[rug[carpets[room]]] = doubtful[above[below < above]] = doubtful[shapely.area(shapes) < _LEAST_AREA] = True
    idle = []
    for index in np.flatnonzero(doubtful).tolist():
        rooms = room[rug == index]
        silent = [*shapes[below[(above == index) & (below < index)]], *layout.shapes[rooms[carpets[rooms]]]]
        bare = shapes[index].difference(shapely.union_all(silent))
        if level:
            bare = bare.intersection(shapely.union_all(layout.shapes[rooms]))
        if bare.area < _LEAST_AREA:
            idle.append(rugs[index])
    return idle


def _stranded(plan: Plan, level: int) -> Iterator[Finding]:
    if level:
        things: tuple[Light | Fixture, ...] = (*plan.lights(level), *plan.fixtures(level))
        rooms = plan.layout(level).room_indices(from_xy([thing.at for thing in things]))
        for thing, room in zip(things, rooms, strict=True):
            has_own_finding = isinstance(thing, Fixture) and (thing.traits.covers_floor or thing.traits.is_treasure)
            if room == OUTSIDE and not has_own_finding:
                message = f"The {thing.label} is {off_the_floor(plan, Spot(point(thing.at), level))}."
                yield advice("item-stranded", message, [thing], fixes.remove(plan.mansion, thing))


def _across_walls(plan: Plan, level: int) -> Iterator[Finding]:
    for piece in _straddling(plan.storey(level), plan.fixtures(level)):
        message = f"A wall runs through the {piece.label}. Move it to one side."
        fix = Fix("Move it clear", partial(move_clear_of_walls, plan.mansion, piece))
        yield advice("item-across-wall", message, [piece], fix)
    if flights := on_level(plan.mansion.stairs, level):
        for flight in _straddling_stairs(plan.storey(level), plan.storey(level + 1), flights):
            fix = Fix("Move them clear", partial(move_flight_clear, plan.mansion, flight))
            yield advice("item-across-wall", f"A wall runs through the {flight.label}. Move them clear.", [flight], fix)


@cached_per_level
def _straddling_stairs(foot: Storey, head: Storey, flights: tuple[Stairs, ...]) -> list[Stairs]:
    """The flights that a wall runs through, on either of their levels."""
    return [*dict.fromkeys(each for storey in (foot, head) for each in straddling_stairs(storey, flights))]


@cached_per_level
def _straddling(storey: Storey, fixtures: tuple[Fixture, ...]) -> list[Fixture]:
    """The furniture and rugs that a wall runs through."""
    return straddling(storey, [each for each in fixtures if each.is_rectangle])


@cached_per_level
def _unsupported(layout: Layout, below: Layout) -> list[Room]:
    """The rooms that hang over the edge of the level below."""
    overhangs = shapely.area(shapely.difference(layout.shapes, below.footprint))
    return [*compress(layout.rooms, overhangs > _LEAST_OVERHANG * shapely.area(layout.shapes))]
