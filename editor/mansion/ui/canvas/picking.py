"""Finds the items under the pointer or in a box, from the mansion's geometry and not from the scene."""

from itertools import pairwise

import numpy as np
import shapely

from mansion.caching import cached
from mansion.geometry.plane import Box, Segments, as_shape, point, points, to_xy
from mansion.geometry.segments import distances, segments
from mansion.model.extent import footprint
from mansion.model.items import Civilian, Fixture, Guard, Item, Room, ThiefRoute, item_points, levels_of
from mansion.model.routes import CircleRoute
from mansion.plan.plan import Plan, on_level
from mansion.plan.walking import polylines_on_level
from mansion.render import symbols
from mansion.render.level import figure_states, shown_routes
from mansion.render.routes import DrawnRoute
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

    Figures are looked for on their routes in `routed_plan`, which are the ones that are on show.
    """
    mansion, routed_plan = plan.mansion, routed_plan or plan
    fixtures = plan.fixtures(level)[::-1]
    near_openings = [each for each in plan.openings(level) if abs(point(each.at) - at) <= each.width + reach]
    small = max(symbols.RADIUS, reach)
    standing = [id for id, place in figures_on_show(routed_plan, level, view_state) if abs(place - at) <= small * 1.3]
    passing = _routes_at(routed_plan, level, view_state, at, reach * 0.7)
    found: list[Item] = [
        *(plan.items[id] for id in standing if id in plan.items),
        *(note for note in on_level(mansion.notes, level) if symbols.note_box(note).holds(at)),
        *(light for light in plan.lights(level) if abs(point(light.at) - at) <= small),
        *(each for each in fixtures if not each.is_rectangle and abs(point(each.at) - at) <= small * 1.2),
        *(each for each in near_openings if _covers(plan, each, at, reach)),
        *(each for each in fixtures if each.traits.is_obstacle and _is_under(plan, each, at)),
        *(each for each in mansion.stairs if level in levels_of(each) and _covers(plan, each, at, 0)),
        *(each for each in mansion.thief_routes if is_on_route(plan, each, level, at, reach * 0.7)),
        *(plan.items[id] for id in passing if id in plan.items),
        *(each for each in fixtures if each.traits.covers_floor and _is_under(plan, each, at)),
        *(plan.rooms(level)[index] for index in _rooms_at(plan, level, at, reach)),
    ]
    return [*{item.id: item for item in found if view_state.can_pick(item)}.values()]


def figures_on_show(plan: Plan, level: int, view_state: ViewState) -> list[tuple[str, complex]]:
    """The id of each figure that is drawn on a level, and where it stands."""
    if "People" in view_state.hidden:
        return []
    states = view_state.figures_in_game or figure_states(plan, view_state.conditions, view_state.moment)
    return [(id, pose.at) for id, pose, _ in states if pose.level == level and id not in view_state.conditions.left_out]


def _routes_at(plan: Plan, level: int, view_state: ViewState, at: complex, reach: float) -> list[str]:
    """The ids of the figures whose routes are drawn within reach, the nearest first."""
    ids, steps = _drawn_steps(shown_routes(plan, level, view_state.static_options))
    apart = distances(steps, at) if ids else np.zeros(0)
    return [ids[index] for index in sorted(np.flatnonzero(apart <= reach).tolist(), key=apart.__getitem__)]


@cached
def _drawn_steps(drawn: dict[str, DrawnRoute]) -> tuple[list[str], Segments]:
    """Every step of the routes' lines and breaks, and the id of the figure that each belongs to."""
    found = [
        (id, step)
        for id, route in drawn.items()
        for run in (*route.lane.runs, *polylines_on_level(route.level, route.lap.breaks))
        for step in pairwise(run)
    ]
    return [id for id, _ in found], segments([step for _, step in found])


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
        runs = polylines_on_level(level, (*lap.legs, *lap.breaks))
    steps = [step for run in runs if Box.around(run or [at]).grown(reach).holds(at) for step in pairwise(run)]
    return bool(steps) and bool(distances(segments(steps), at).min() <= reach)


def items_in_box(plan: Plan, level: int, view_state: ViewState, box: Box) -> list[Item]:
    """The items that a selection box catches: rooms and routes that lie wholly in it, and others whose middles do."""

    def caught(item: Item) -> bool:
        if isinstance(item, Room | Civilian | Guard | ThiefRoute):
            return bool(np.all(box.holds(footprint(item))))
        return bool(box.holds(point(item.at)))

    return [*filter(caught, pickable_items(plan, level, view_state))]
