"""Errors about civilians and guards, and their routes."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely

from mansion.audit.finding import Finding, Fix, error
from mansion.caching import cached
from mansion.edit.items import set_fields
from mansion.edit.routes import set_route_fields
from mansion.geometry.plane import TOLERANCE, Box, as_shape, bearing, point, to_xy
from mansion.geometry.rectangles import Rectangles
from mansion.geometry.segments import distances, segments
from mansion.model import people
from mansion.model.items import Civilian, Figure, Guard, Room, item_points
from mansion.model.routes import CircleRoute, Post
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.words import counted, listed, number


def findings(plan: Plan) -> Iterator[Finding]:
    """Errors in each figure's skills, trait and route."""
    for figure in plan.mansion.figures:
        name = plan.name_of(figure)
        if isinstance(figure, Guard):
            if fault := skills_fault(figure):
                fix = Fix("Deal them evenly", partial(set_fields, plan.mansion, [figure], skills=None))
                yield error("guard-skills", f"{name}: {fault}.", [figure], fix)
        elif not people.may_have_trait(figure.kind, figure.trait):
            speed = number(RULEBOOK["traits.obese.least_speed"])
            message = f"{name} is too slow to be obese, which needs Speed {speed}. Pick another trait."
            fix = Fix("Remove the trait", partial(set_fields, plan.mansion, [figure], trait=None))
            yield error("trait-not-allowed", message, [figure], fix)
        yield from route_findings(plan, figure)


def skills_fault(guard: Guard) -> str:
    """What to do about a guard's skills, or nothing if they are legal."""
    *_, second, highest = ranked = sorted(people.skill_values(people.skills_of(guard)))
    if (left := people.points_left(guard)) < 0:
        return f"a {guard.noun} has {people.skill_points(guard.kind)} skill points, so take back {-left}"
    if ranked[0] < RULEBOOK["skills.least"]:
        return f"raise every skill to at least {number(RULEBOOK['skills.least'])}"
    if left:
        return f"spend the {counted(left, 'skill point')} left"
    if highest - second > RULEBOOK["skills.lead"]:
        return f"the highest skill may be at most {number(RULEBOOK['skills.lead'])} above the next, so even them out"
    return ""


def route_findings(plan: Plan, figure: Figure) -> Iterator[Finding]:
    """Errors in one figure's route. The figure need not be in the mansion yet, but its partner in talk must."""
    name, route, guard = plan.name_of(figure), figure.route, isinstance(figure, Guard)
    if route.kind not in people.routes_for(figure.kind):
        choices = listed((f"a {people.route_name(kind, guard=guard)}" for kind in people.routes_for(figure.kind)), "or")
        message = f"{name} may not take a {people.route_name(route.kind, guard=guard)}. Draw {choices}."
        yield error("route-not-allowed", message, [figure])
    elif isinstance(figure, Civilian):
        if isinstance(route, Post) and route.sweep:
            fix = Fix("Stop the turning", partial(set_route_fields, plan.mansion, figure, sweep=0))
            yield error("route-not-allowed", f"{name} turns on the spot, which only guards do.", [figure], fix)
        if fault := _wrong_rooms(plan, figure):
            yield error("route-wrong-rooms", f"{name}: {fault}.", [figure])
        elif isinstance(route, CircleRoute) and not _has_something_to_look_at(
            plan, _room_round(plan, route, figure.level)
        ):
            message = f"{name} has nothing to look at. Give the room a window, a clock or the treasure."
            yield error("nothing-to-look-at", message, [figure])
        if isinstance(route, Post) and not any(are_conversing(plan, figure, other) for other in plan.mansion.civilians):
            message = f"{name} talks to nobody. Stand two guests in one room, facing each other."
            yield error("no-conversation", message, [figure])
    if obstacle := blockage(plan, figure):
        yield error("route-blocked", f"{name} {obstacle}.", [figure])


def _rooms_along(plan: Plan, figure: Civilian) -> list[Room | None]:
    rooms = _rooms_at_stops(plan)
    spots = [Spot(point(at), level) for at, level in item_points(figure)]
    return [rooms[spot] if spot in rooms else plan.room_at(*spot) for spot in spots]


@cached
def _rooms_at_stops(plan: Plan) -> dict[Spot, Room | None]:
    return plan.rooms_at(Spot(point(at), level) for each in plan.mansion.civilians for at, level in item_points(each))


def _room_round(plan: Plan, circle: CircleRoute, level: int) -> Room | None:
    """The room on whose floor a whole circle lies, if there is one. The circle may go round an island."""
    layout, centre = plan.layout(level), point(circle.centre)
    middle_room = layout.room_at(centre)
    for room in (middle_room, *layout.rooms_around(middle_room)) if middle_room else ():
        if layout.whole_shape(room).boundary.distance(as_shape(centre)) >= circle.radius - TOLERANCE:
            walls = segments((wall.start, wall.end) for wall in layout.walls_of(room))
            outside = distances(walls, centre) >= circle.radius - TOLERANCE
            inside = np.abs(walls - centre).max(axis=1) <= circle.radius + TOLERANCE
            is_on_floor = layout.shape(room).distance(as_shape(centre + circle.radius)) <= 2 * TOLERANCE
            if is_on_floor and (outside | inside).all():
                return room
    return None


def _wrong_rooms(plan: Plan, civilian: Civilian) -> str:
    """What is wrong with the rooms that a civilian's route joins and what to do, or nothing."""
    route, rooms = civilian.route, _rooms_along(plan, civilian)
    first, last = rooms[0], rooms[-1]
    if isinstance(route, CircleRoute):
        if not _room_round(plan, route, civilian.level):
            return "the circle must lie inside one room. Move it, or make it smaller"
    elif route.kind == "adjacent_rooms":
        if not (first and last and first.level == last.level and plan.layout(first.level).adjoin(first, last)):
            return "the line must start and end in two rooms that share a wall. Move one of its ends"
    elif route.kind == "view_trophy":
        if not (first and first.is_guest_bedroom and last and last.kind == "trophy_room"):
            return "the walk must start in a bedroom or a guest room and end in the trophy room. Move its ends"
    elif route.kind == "kitchen_staff":
        if not (first and first.kind == "kitchen"):
            return "the round must start in a kitchen. Move it there"
        if not plan.guest_bedrooms:
            return "the round needs somewhere to go. Add a bedroom or a guest room"
    return ""


def _has_something_to_look_at(plan: Plan, room: Room | None) -> bool:
    if not room:
        return False
    gaps = plan.storey(room.level).gaps_of(room)
    distracting = (each for each in plan.fixtures(room.level) if each.traits.distracts)
    return (
        not room.indoors or any(gap.opening.kind == "window" for gap in gaps) or room in map(plan.room_of, distracting)
    )


def are_conversing(plan: Plan, one: Civilian, other: Civilian) -> bool:
    """Whether two civilians stand in one room, each in the other's field of view."""
    if not (isinstance(one.route, Post) and isinstance(other.route, Post)) or one.route.at == other.route.at:
        return False
    towards = bearing(point(other.route.at) - point(one.route.at))
    turns = (one.route.facing - towards, other.route.facing - towards - 180)
    if any(abs((degrees + 180) % 360 - 180) > people.field_of_view("bored") / 2 + 1e-6 for degrees in turns):
        return False
    room = _rooms_along(plan, one)[0]
    return room is not None and room == _rooms_along(plan, other)[0]


def off_the_floor(plan: Plan, spot: Spot, own_level: int | None = None) -> str:
    """Where a spot with no floor is, and what to do. For a waypoint, `own_level` is the level of the route's owner."""
    x, y, level = number(spot.at.real), number(spot.at.imag), plan.mansion.level_name(spot.level)
    if plan.rooms(spot.level):
        return f"in the {plan.place_name(*spot).lower()} at {x}, {y} on {level}. Move it into a room"
    where = f"at {x}, {y} on {level} (level {spot.level}), which has no rooms"
    if own_level in (None, spot.level):
        return f"{where}. Move it to a level that has some"
    return f"{where}. In a file, a waypoint’s third number is its level, so write a decimal as 1.5, not 1,5"


def blockage(plan: Plan, figure: Figure) -> str:
    """Why a route cannot be walked and what to do, or nothing if it can."""
    lap, route = plan.lap(figure), figure.route
    for spot in (lap.start.spot, *(end for stretch in lap.breaks for end in stretch)):
        if not plan.storey(spot.level).has_floor(spot.at):
            return f"has a point {off_the_floor(plan, spot, own_level=figure.level)}"
        if lap.breaks and not plan.walk_map(spot.level).can_stand(spot.at):
            return f"has a point on the furniture in {plan.place_name(*spot)}. Move one or the other"
    if lap.breaks:
        start, end = (plan.place_name(*spot) for spot in lap.breaks[0])
        return f"cannot get from {start} to {end}. Add a door or stairs, or move the furniture that is in the way"
    if isinstance(route, CircleRoute) and _meets_furniture(route, plan.furniture(figure.level)[1]):
        return "circles through furniture. Move one or the other, or resize the circle"
    return ""


def _meets_furniture(circle: CircleRoute, furniture: Rectangles) -> bool:
    centre = point(circle.centre)
    if not (near := furniture[furniture.near(Box.about(centre, circle.radius))]):
        return False
    corners = near.corners()
    nearest = shapely.distance(shapely.polygons(to_xy(corners)), as_shape(centre))
    return bool(((nearest < circle.radius) & (abs(corners - centre).max(axis=1, initial=0) > circle.radius)).any())
