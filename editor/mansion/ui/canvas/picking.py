"""Finds the items under the pointer or in a box, from the mansion's geometry and not from the scene."""

from itertools import pairwise

import numpy as np
import shapely

from mansion.geometry.plane import Box, as_shape, point, points, to_xy
from mansion.geometry.segments import distances, segments
from mansion.model.extent import footprint
from mansion.model.items import Civilian, Fixture, Guard, Item, Room, ThiefRoute, item_points, levels_of
from mansion.model.routes import CircleRoute
from mansion.plan.plan import Plan, on_level
from mansion.render import routes, symbols
from mansion.ui.canvas.highlights import outline_of
from mansion.ui.state.view_state import ViewState


def pickable_items(plan: Plan, level: int, view_state: ViewState) -> list[Item]:
    """The items of a level that are not hidden, locked or left out."""
    here = (item for item in plan.mansion.items if level in levels_of(item))
    return [item for item in here if view_state.can_pick(item) and item.id not in view_state.conditions.left_out]


def items_at(
    plan: Plan, level: int, view_state: ViewState, at: complex, reach: float, routed_plan: Plan | None = None
) -> list[Item]:
    """The items that can be picked within `reach` inches of a point, the topmost first.

    A figure that is the same in `routed_plan` is looked for on its route there, which is the one that is on show.
    """
    mansion = plan.mansion

    def plan_for(walker: Item) -> Plan:
        return routed_plan if routed_plan and routed_plan.items.get(walker.id) == walker else plan

    figures = [figure for figure in mansion.figures if figure.id not in view_state.conditions.left_out]
    figure_states = view_state.playback.figure_states(view_state.moment) if view_state.playback else None
    rehearsed = {state.id: state.pose for state in figure_states or ()}
    poses = [rehearsed.get(figure.id) or plan_for(figure).lap(figure).pose(view_state.moment) for figure in figures]
    fixtures = plan.fixtures(level)[::-1]
    routed: list[Civilian | Guard | ThiefRoute] = [*mansion.thief_routes]
    if "routes" not in view_state.hidden:
        routed += figures
    figures_here = [(each, pose.at) for each, pose in zip(figures, poses, strict=True) if pose.level == level]
    near_openings = [each for each in plan.openings(level) if abs(point(each.at) - at) <= each.width + reach]
    small = max(symbols.RADIUS, reach)
    found: list[Item] = [
        *(note for note in on_level(mansion.notes, level) if symbols.note_box(note).holds(at)),
        *(figure for figure, position in figures_here if abs(position - at) <= small * 1.3),
        *(light for light in plan.lights(level) if abs(point(light.at) - at) <= small),
        *(each for each in fixtures if not each.is_rectangle and abs(point(each.at) - at) <= small * 1.2),
        *(each for each in near_openings if _covers(plan, each, at, reach)),
        *(each for each in fixtures if each.traits.is_obstacle and _is_under(plan, each, at)),
        *(each for each in mansion.stairs if level in levels_of(each) and _covers(plan, each, at, 0)),
        *(each for each in routed if is_on_route(plan_for(each), each, level, at, reach * 0.7)),
        *(each for each in fixtures if each.traits.covers_floor and _is_under(plan, each, at)),
        *(plan.rooms(level)[index] for index in _rooms_at(plan, level, at, reach)),
    ]
    return [*{item.id: item for item in found if view_state.can_pick(item)}.values()]


def _rooms_at(plan: Plan, level: int, at: complex, reach: float) -> list[int]:
    """The indices of the rooms within reach, the nearest first. An island's wall picks the island."""
    layout, spot = plan.layout(level), as_shape(at)
    near = layout.tree.query(spot, "dwithin", reach).tolist()
    depths = {index: len(layout.rooms_around(layout.rooms[index])) for index in near}
    return sorted(near, key=lambda index: (layout.shapes[index].distance(spot), -depths[index], -index))


def _is_under(plan: Plan, piece: Fixture, at: complex) -> bool:
    return abs(point(piece.at) - at) <= abs(point(piece.size)) / 2 and _covers(plan, piece, at, 0)


def _covers(plan: Plan, item: Item, at: complex, reach: float) -> bool:
    outline = outline_of(plan, item)
    if outline is None:
        return abs(point(item_points(item)[0][0]) - at) <= symbols.RADIUS
    return bool(shapely.Polygon(to_xy(points(outline))).distance(as_shape(at)) <= reach / 2)


def is_on_route(plan: Plan, item: Civilian | Guard | ThiefRoute, level: int, at: complex, reach: float) -> bool:
    """Whether a point on a level is within `reach` inches of a figure's or a thief's route."""
    if isinstance(item, ThiefRoute):
        runs = [[point(place) for place, own in item_points(item) if own == level]]
    elif isinstance(item.route, CircleRoute):
        return item.level == level and abs(abs(at - point(item.route.centre)) - item.route.radius) <= reach
    else:
        lap = plan.lap(item)
        runs = routes.polylines_on_level(level, (*lap.legs, *lap.breaks))
    steps = [step for run in runs if Box.around(run or [at]).grown(reach).holds(at) for step in pairwise(run)]
    return bool(steps) and bool(distances(segments(steps), at).min() <= reach)


def items_in_box(plan: Plan, level: int, view_state: ViewState, box: Box) -> list[Item]:
    """The items that a selection box catches: rooms and routes that lie wholly in it, and others whose middles do."""

    def caught(item: Item) -> bool:
        if isinstance(item, Room | Civilian | Guard | ThiefRoute):
            return bool(np.all(box.holds(footprint(item))))
        return bool(box.holds(point(item.at)))

    return [*filter(caught, pickable_items(plan, level, view_state))]
