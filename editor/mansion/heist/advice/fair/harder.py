"""Steps that make a house harder, the most promising first. They are guesses: nothing here checks that one helps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from typing import get_args

from mansion.edit.items import IdGenerator
from mansion.geometry.plane import pair, point
from mansion.heist.advice.changes import Change
from mansion.heist.advice.fair.series import Step, in_turn
from mansion.heist.advice.fair.traffic import Traffic
from mansion.heist.advice.posts import bases_overlap, describe_post, places_to_stand, post_facing
from mansion.model.items import Guard, Light, Room
from mansion.model.kinds import Grade, LightKind
from mansion.model.routes import LineRoute, as_waypoints
from mansion.plan.descriptions import describe_coordinates, describe_item, describe_point
from mansion.plan.walking import Spot, walk_length
from mansion.words import with_article

_GRADES: tuple[Grade, ...] = get_args(Grade)
_ROOMS_GUARDED = 4
_ROOMS_LIT = 6
_MOST_HIRED = 8
_MOST_PROMOTED = 3
_MOST_WALLED_UP = 8
_SHORTEST_PATROL, _LONGEST_PATROL = 3.0, 14.0
"""The least and the most inches from one end of a new patrol to the other."""
_LIGHTS_APART = 1.5


def harder_ways(traffic: Traffic) -> dict[str, list[Step]]:
    """The steps of each way to make the house harder, by the way's title."""
    rooms = traffic.key_rooms()
    hires, promotions = [*_hires(traffic, rooms[:_ROOMS_GUARDED])], [*_promotions(traffic)]
    watched = rooms[:_ROOMS_LIT] if traffic.plan.mansion.figures else []
    return {
        "More guards": [*in_turn(hires, promotions)],
        "Light and loud floors": [*in_turn(_lights(traffic, watched), _floors(traffic, watched))],
        "Bar his way": [*in_turn(_windows(traffic), _moves(traffic, rooms[:_ROOMS_GUARDED]))],
    }


def _he_walks(traffic: Traffic, room: Room) -> str:
    return f"He walks in {traffic.plan.name_of(room)} {traffic.how_often(traffic.entered[room.id])}"


def _places(traffic: Traffic, rooms: list[Room]) -> Iterator[tuple[Room, Spot, Spot]]:
    """Rooms in turn, each with a place to stand that no other has, and the spot of his way to watch from it."""
    plan, taken = traffic.plan, list[Spot]()
    aims = [traffic.busiest_spot(room) for room in rooms]
    left = [places_to_stand(plan, room, aim.at)[::-1] for room, aim in zip(rooms, aims, strict=True)]
    for room, aim, places in islice(cycle(zip(rooms, aims, left, strict=True)), sum(map(len, left)) * len(rooms)):
        while places:
            spot = places.pop(0)
            is_free = not any(each.level == spot.level and bases_overlap(spot.at, each.at) for each in taken)
            if is_free and plan.pathfinder.walk(spot, aim):
                taken.append(spot)
                yield room, spot, aim
                break


def _hires(traffic: Traffic, rooms: list[Room]) -> Iterator[Step]:
    """New guards who patrol his way. Each pair is hired at the lowest grade and then raised, for smaller steps."""
    plan, ids = traffic.plan, IdGenerator(traffic.plan.mansion)
    hired = []
    for room, start, aim in islice(_places(traffic, rooms), _MOST_HIRED):
        end = _end_of_patrol(traffic, start, [each for each in rooms if each != room]) or aim
        points = as_waypoints([(pair(spot.at), spot.level) for spot in (start, end)], start.level)
        route = LineRoute(kind="back_and_forth", points=points)
        guard = Guard(id=ids.fresh("guard"), kind=_GRADES[0], level=start.level, route=route)
        where = f"in {plan.name_of(room)}" if end == aim else f"from {plan.name_of(room)} to {plan.place_name(*end)}"
        hired.append((guard, start, where, f"{_he_walks(traffic, room)}, and would have one more guard to get past."))

    def hire(index: int, grade: Grade, strength: float) -> Step:
        guard, start, where, purpose = hired[index]
        guard = replace(guard, kind=grade)
        text = f"Hire {with_article(guard.noun)} to patrol {where}"
        return Step(Change("guard", text, start, new=(guard,), purpose=purpose), strength)

    for first in range(0, len(hired), 2):
        two = range(first, min(first + 2, len(hired)))
        yield from (hire(index, _GRADES[0], 0.4) for index in two)
        yield from (hire(index, _GRADES[1], 0.25) for index in two)
    yield from (hire(index, _GRADES[-1], 0.3) for index in range(len(hired)))


def _end_of_patrol(traffic: Traffic, start: Spot, rooms: list[Room]) -> Spot | None:
    """The busiest spot of the first of those rooms that is a short walk away on the same level."""
    for end in map(traffic.busiest_spot, rooms):
        walk = traffic.plan.walk_map(start.level).walk(start.at, end.at) if end.level == start.level else None
        if walk and _SHORTEST_PATROL <= walk_length(walk) <= _LONGEST_PATROL:
            return end
    return None


def _promotions(traffic: Traffic) -> Iterator[Step]:
    """Better grades for the guards who fight him most."""
    fighters = [each for each in traffic.plan.mansion.guards if traffic.wounded_by[each.id]]
    fighters.sort(key=lambda guard: -traffic.wounded_by[guard.id])
    for rank, grade in enumerate(_GRADES):
        for guard in fighters[:_MOST_PROMOTED]:
            if rank > _GRADES.index(guard.kind):
                better, name = replace(guard, kind=grade, skills=None), traffic.plan.name_of(guard)
                text, spot = f"Make {name} {with_article(better.noun)}", traffic.plan.lap(guard).start.spot
                wounds = f"This guard wounds him {traffic.how_often(traffic.wounded_by[guard.id])}"
                purpose = f"{wounds}, and would notice him sooner and fight better."
                yield Step(Change("guard", text, spot, altered=(better,), purpose=purpose), 0.15)


def _lights(traffic: Traffic, rooms: list[Room]) -> Iterator[Step]:
    """A flame on his way through each room, or the lighting of one that is out, and then brighter flames."""
    plan, ids = traffic.plan, IdGenerator(traffic.plan.mansion)
    brighter = []
    for room in rooms:
        spot, purpose = traffic.busiest_spot(room), f"{_he_walks(traffic, room)}, and more light would show him."
        lights = [each for each in plan.lights(room.level) if plan.room_of(each) == room]
        for light in (each for each in lights if not each.lit):
            text, at = f"Light {describe_item(plan, light)}", Spot(point(light.at), light.level)
            yield Step(Change("light", text, at, altered=(replace(light, lit=True),), purpose=purpose), 0.15)
        if all(abs(point(each.at) - spot.at) >= _LIGHTS_APART for each in lights):
            id, kinds = ids.fresh("light"), tuple[LightKind, ...](("torch", "gas"))
            lamps = [Light(id=id, kind=kind, at=pair(spot.at), level=spot.level) for kind in kinds]
            texts = [f"Put {with_article(lamp.noun)} {describe_point(plan, spot)}" for lamp in lamps]
            yield Step(Change("light", texts[0], spot, new=(lamps[0],), purpose=purpose), 0.15)
            brighter.append(Step(Change("light", texts[1], spot, new=(lamps[1],), purpose=purpose), 0.1))
    yield from brighter


def _floors(traffic: Traffic, rooms: list[Room]) -> Iterator[Step]:
    """Bare marble in each room that he walks in, and then metal."""
    plan = traffic.plan
    for floor in ("marble", "metal"):
        for room in (each for each in rooms if each.indoors):
            rugs = tuple(each.id for each in plan.rugs(room.level) if plan.room_of(each) == room)
            if plan.rules[f"floors.{floor}.footsteps"] > plan.rules[f"floors.{room.flooring}.footsteps"]:
                bare = ", without the carpet" if room.carpet else ", without rugs" if rugs else ""
                text, louder = f"Lay a {floor} floor in {plan.name_of(room)}{bare}", replace(room, floor=floor)
            elif floor == "marble" and (room.carpet or rugs):
                text, louder = f"Take up the {'carpet' if room.carpet else 'rugs'} in {plan.name_of(room)}", room
            else:
                continue
            purpose = f"{_he_walks(traffic, room)}, and would have to creep or be heard."
            altered, spot = (replace(louder, carpet=False),), traffic.busiest_spot(room)
            change = Change("floor", text, spot, altered=altered, gone=rugs, purpose=purpose)
            yield Step(change, 0.15 if floor == "marble" else 0.05)


def _windows(traffic: Traffic) -> Iterator[Step]:
    """Walling up the windows that he uses most, each with the others of its room, which he would use in its place."""
    plan = traffic.plan

    def windows_of(room: Room) -> list[str]:
        gaps = plan.storey(room.level).gaps_of(room)
        ids = [gap.opening.id for gap in gaps if gap.opening.kind == "window" and gap.wall.is_outside]
        return sorted(ids, key=lambda id: -traffic.passed[id])

    uses = {room: sum(traffic.passed[id] for id in windows_of(room)) for room in traffic.key_rooms() if room.indoors}
    rooms = sorted(filter(uses.__getitem__, uses), key=uses.__getitem__, reverse=True)
    windows = [(room, id) for room in rooms for id in windows_of(room)]
    for room, id in windows[:_MOST_WALLED_UP]:
        window = plan.storey(room.level).gaps[id].opening
        if games := traffic.passed[id]:
            purpose = f"He goes in or out by it {traffic.how_often(games)}, and would have a longer way to run."
        else:
            purpose = "He would use it in place of the room’s other windows."
        spot = Spot(point(window.at), window.level)
        text = f"Wall up the {window.label} of {plan.name_of(room)} {describe_coordinates(spot)}"
        yield Step(Change("window", text, spot, gone=(id,), purpose=purpose), 0.2)


def _moves(traffic: Traffic, rooms: list[Room]) -> Iterator[Step]:
    """Posts on his way for the half of the guards who meet him least."""
    plan = traffic.plan
    guards = sorted(plan.mansion.guards, key=lambda each: traffic.wounded_by[each.id] + traffic.noticed_by[each.id])
    for guard, (room, spot, aim) in zip(guards[: (len(guards) + 1) // 2], _places(traffic, rooms), strict=False):
        post = post_facing(spot, aim)
        text = f"Move {plan.name_of(guard)} to a post {describe_post(plan, spot, post)}"
        notices = f"this guard notices him {traffic.how_often(traffic.noticed_by[guard.id])}"
        moved, purpose = replace(guard, level=spot.level, route=post), f"{_he_walks(traffic, room)}, while {notices}."
        yield Step(Change("patrol", text, spot, altered=(moved,), purpose=purpose), 0.3)
