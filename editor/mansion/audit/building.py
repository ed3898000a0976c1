"""Errors in how the mansion is put together."""

import math
from collections.abc import Iterator
from functools import partial

from mansion.audit import fixes
from mansion.audit.bill import bill_of
from mansion.audit.finding import Finding, Fix, error
from mansion.edit.cutting import cut_overlaps
from mansion.geometry.plane import point
from mansion.geometry.segments import distances
from mansion.model.items import Opening
from mansion.plan.near_misses import WIDEST_MISS
from mansion.plan.plan import Plan
from mansion.words import dollars, listed, number


def findings(plan: Plan) -> Iterator[Finding]:
    """Errors about overlapping rooms, misplaced openings and stairs, the treasure and the budget."""
    for level in plan.levels:
        for one, other, _ in plan.layout(level).overlaps:
            message = f"{plan.name_of(one)} and {plan.name_of(other)} overlap. Move one, or cut it out of the other."
            smaller = min(other, one, key=lambda room: plan.layout(room.level).whole_shape(room).area)
            fix = Fix("Cut to fit", partial(cut_overlaps, plan.mansion, {smaller.id}))
            yield error("rooms-overlap", message, (one, other), fix)
        yield from _openings(plan, level)
    yield from _stairs(plan)
    yield from _treasure(plan)
    if (bill := bill_of(plan)).is_over:
        remedy = "Remove something, or agree on more."
        yield error("over-budget", f"The mansion costs {dollars(bill.total)}, which is {bill.balance}. {remedy}")


def _openings(plan: Plan, level: int) -> Iterator[Finding]:
    for opening, fault, other in plan.storey(level).misplaced:
        trouble = {
            "adrift": _how_far_adrift(plan, opening),
            "overhangs": "overhangs a corner or a joint. Slide it along the wall, or narrow it",
            "overlaps": f"overlaps the {other.label if other else ''}. Slide it along the wall",
        }[fault]
        fix = fixes.fit_into_wall(plan.mansion, opening)
        yield error("opening-off-wall", f"The {opening.label} {trouble}.", filter(None, (opening, other)), fix)


def _how_far_adrift(plan: Plan, opening: Opening) -> str:
    """The fault and remedy of an opening that is off its wall. A miss too small to see is given in inches."""
    away = distances(plan.layout(opening.level).segments, point(opening.at)).min(initial=math.inf)
    if away <= WIDEST_MISS:
        return f"is {number(away, 3)} inch off its wall. Move it onto the wall"
    return "is not in a wall. Drag it onto one"


def _stairs(plan: Plan) -> Iterator[Finding]:
    for flight in plan.mansion.stairs:
        ends = {level: plan.room_at(point(flight.at), level) for level in (flight.level, flight.level + 1)}
        wrong = [plan.mansion.level_name(level) for level, room in ends.items() if not room or room.kind != "stairway"]
        if wrong:
            fault = f"The {flight.label} stand in no stairway on {listed(wrong)}"
            yield error("stairs-misplaced", f"{fault}. Move them, or draw a stairway there.", [flight])


def _treasure(plan: Plan) -> Iterator[Finding]:
    mansion, rooms = plan.mansion, plan.treasure_rooms
    where = f"the {rooms[0].noun}" if rooms else "a trophy room, a vault or the master bedroom"
    if not plan.treasures:
        fix = Fix("Place the treasure", partial(fixes.add_fixture, mansion, "treasure", rooms[0])) if rooms else None
        yield error("treasure-missing", f"There is no treasure. Place it in {where}.", rooms[:1], fix)
        return
    fix = Fix(f"Move it to {where}", partial(fixes.move_treasure, mansion, rooms[0])) if rooms else None
    if len(plan.treasures) > 1:
        message = f"There are {len(plan.treasures)} treasures. Keep one, in {where}."
        yield error("treasure-misplaced", message, plan.treasures, fix and fix._replace(label="Keep one"))
    elif plan.room_of(plan.treasures[0]) not in rooms:
        yield error("treasure-misplaced", f"The treasure belongs in {where}. Move it there.", plan.treasures, fix)
