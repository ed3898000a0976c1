"""Steps that make a house easier, the most promising first. They are guesses: nothing here checks that one helps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import get_args

from mansion.edit.items import IdGenerator
from mansion.edit.openings import place_for_window
from mansion.geometry.plane import pair, point
from mansion.heist.advice.changes import Change
from mansion.heist.advice.fair.series import Step, in_turn
from mansion.heist.advice.fair.traffic import Traffic
from mansion.heist.advice.posts import describe_post, places_to_stand, post_facing
from mansion.model.items import Civilian, Figure, Guard, Opening
from mansion.model.kinds import Grade
from mansion.plan.descriptions import describe_coordinates, describe_item
from mansion.plan.walking import Spot
from mansion.words import with_article

_GRADES: tuple[Grade, ...] = get_args(Grade)
_MOST_LIGHTS = 12
_MOST_CARPETS = 8
_MOST_WINDOWS = 4
_UNGUARDED_KINDS = ("toilet", "bathroom", "stairway")


def easier_ways(traffic: Traffic) -> dict[str, list[Step]]:
    """The steps of each way to make the house easier, by the way's title."""
    return {
        "Fewer and weaker guards": [*_weakenings(traffic)],
        "Shadows and quiet floors": [*in_turn(_lights(traffic), _carpets(traffic))],
        "Open a way for him": [*in_turn(_windows(traffic), _moves(traffic))],
    }


def _harm(traffic: Traffic, figure: Figure) -> int:
    """How much a figure does to stop him, in which a fight counts twice as much as noticing him."""
    return 2 * traffic.wounded_by[figure.id] + traffic.noticed_by[figure.id]


def _worst_first(traffic: Traffic) -> list[Figure]:
    """The guards, soldiers and mages, from the one who does most to stop him."""
    mansion = traffic.plan.mansion
    fighters: list[Figure] = [*mansion.guards, *(it for it in mansion.civilians if it.trait in ("soldier", "mage"))]
    return sorted(fighters, key=lambda figure: -_harm(traffic, figure))


def _record_of(traffic: Traffic, figure: Figure) -> str:
    """The start of a sentence on what a figure does to him."""
    who = f"This {figure.trait if isinstance(figure, Civilian) else 'guard'}"
    if games := traffic.wounded_by[figure.id]:
        return f"{who} wounds him {traffic.how_often(games)}"
    if games := traffic.noticed_by[figure.id]:
        return f"{who} notices him {traffic.how_often(games)}"
    return f"{who} would meet him once the others do not"


def _weakenings(traffic: Traffic) -> Iterator[Step]:
    """Lower grades for the guards who stop him, two at a time, and then their dismissal."""
    plan, figures = traffic.plan, _worst_first(traffic)

    def steps(figure: Figure) -> Iterator[Step]:
        name, spot, purpose = plan.name_of(figure), plan.lap(figure).start.spot, f"{_record_of(traffic, figure)}."
        if isinstance(figure, Civilian):
            text, plain = f"Take the trait {figure.trait} from {name}", replace(figure, trait=None)
            yield Step(Change("civilian", text, spot, altered=(plain,), purpose=purpose), 0.4)
            return
        for grade in _GRADES[: _GRADES.index(figure.kind)][1::-1]:
            weaker = replace(figure, kind=grade, skills=None)
            text = f"Make {name} {with_article(weaker.noun)}"
            yield Step(Change("guard", text, spot, altered=(weaker,), purpose=purpose), 0.25)
        yield Step(Change("guard", f"Dismiss {name}", spot, gone=(figure.id,), purpose=purpose), 0.4)

    for first in range(0, len(figures), 2):
        yield from in_turn(*map(steps, figures[first : first + 2]))


def _lights(traffic: Traffic) -> Iterator[Step]:
    """Taking away the lights by which he is seen most."""
    plan = traffic.plan
    lights = [each for each in plan.mansion.lights if traffic.shown_by[each.id]]
    for light in sorted(lights, key=lambda each: -traffic.shown_by[each.id])[:_MOST_LIGHTS]:
        text, spot = f"Take away {describe_item(plan, light)}", Spot(point(light.at), light.level)
        purpose = f"He is seen by its light {traffic.how_often(traffic.shown_by[light.id])}."
        yield Step(Change("light", text, spot, gone=(light.id,), purpose=purpose), 0.15)


def _carpets(traffic: Traffic) -> Iterator[Step]:
    """Carpet in the rooms where he is noticed, and then in the others on his way."""
    plan = traffic.plan
    rooms = [room for room in traffic.key_rooms() if room.indoors and not room.carpet]
    for room in sorted(rooms, key=lambda room: -traffic.noticed_in[room.id])[:_MOST_CARPETS]:
        rugs = tuple(each.id for each in plan.rugs(room.level) if plan.room_of(each) == room)
        text = f"Carpet {plan.name_of(room)}{', in place of its rugs' if rugs else ''}"
        if games := traffic.noticed_in[room.id]:
            does = f"is first noticed there {traffic.how_often(games)}"
        else:
            does = f"walks there {traffic.how_often(traffic.entered[room.id])}"
        altered, purpose = (replace(room, carpet=True),), f"He {does}, and could run unheard."
        yield Step(Change("floor", text, traffic.busiest_spot(room), altered=altered, gone=rugs, purpose=purpose), 0.15)


def _windows(traffic: Traffic) -> Iterator[Step]:
    """Windows in the rooms near the treasure that have no way outdoors. A vault keeps its walls."""
    plan, ids = traffic.plan, IdGenerator(traffic.plan.mansion)

    def steps() -> Iterator[Step]:
        rooms = [room for room in plan.rooms(traffic.treasure.level) if room.kind != "vault"]
        for room in sorted(rooms, key=lambda room: traffic.inches_from_treasure(traffic.busiest_spot(room))):
            if any(gap.wall.is_outside for gap in plan.storey(room.level).gaps_of(room)):
                continue
            window = Opening(id=ids.fresh("window"), kind="window", at=(0, 0), level=room.level)
            if (at := place_for_window(plan.mansion, room, window.width)) is not None:
                spot, purpose = Spot(at, room.level), "It gives him another way in, and a way out when he is chased."
                text = f"Put a window in {plan.name_of(room)} {describe_coordinates(spot)}"
                yield Step(Change("window", text, spot, new=(replace(window, at=pair(at)),), purpose=purpose), 0.25)

    return islice(steps(), _MOST_WINDOWS)


def _moves(traffic: Traffic) -> Iterator[Step]:
    """Posts in the rooms that he has least need of, for the guards who stop him."""
    plan = traffic.plan
    aims = {room: traffic.busiest_spot(room) for room in plan.mansion.rooms if room.kind not in _UNGUARDED_KINDS}
    rooms = sorted(aims, key=lambda room: traffic.inches_from_treasure(aims[room]), reverse=True)
    far = sorted(rooms[: len(rooms) // 2], key=lambda room: traffic.entered[room.id])
    places = ((spot, aims[room]) for room in far for spot in places_to_stand(plan, room, aims[room].at)[-1:])
    guards = [each for each in _worst_first(traffic) if isinstance(each, Guard) and _harm(traffic, each)]
    for guard, (spot, aim) in zip(guards, places, strict=False):
        post = post_facing(spot, aim)
        text = f"Move {plan.name_of(guard)} to a post {describe_post(plan, spot, post)}"
        purpose = f"{_record_of(traffic, guard)}, and would stand far from the treasure."
        moved = replace(guard, level=spot.level, route=post)
        yield Step(Change("patrol", text, spot, altered=(moved,), purpose=purpose), 0.4)
