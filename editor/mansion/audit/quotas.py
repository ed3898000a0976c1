"""The rooms that a mansion must have."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mansion.audit import fixes
from mansion.audit.finding import Finding, Fix, advice, error
from mansion.model.items import Item, Room
from mansion.model.mansion import Mansion
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.words import counted, spaced


class Quota(NamedTuple):
    """How many rooms of a kind some people need, and how many are built. `code` is that of the finding."""

    kind: str
    code: str
    people: list[Item]
    noun: str
    needed: int
    built: int


def _of_kind(mansion: Mansion, kind: str) -> list[Room]:
    return [room for room in mansion.rooms if room.kind == kind]


def quotas(mansion: Mansion) -> list[Quota]:
    """The quotas of bedrooms, guest rooms and barracks."""
    guests: list[Item] = [civilian for civilian in mansion.civilians if civilian.needs_a_bed]
    unhoused = max(0, len(mansion.guards) - RULEBOOK["quotas.guards_without_barracks"])

    def quota(kind: str, code: str, people: list[Item], noun: str, beds: float) -> Quota:
        needed = math.ceil(beds / RULEBOOK[f"quotas.{noun}s_per_{kind}"])
        return Quota(kind, code, people, noun, needed, len(_of_kind(mansion, kind)))

    return [
        quota("bedroom", "bedrooms-short", guests, "guest", len(guests)),
        quota("guest_room", "guest-rooms-short", guests, "guest", len(guests)),
        quota("barracks", "barracks-short", [*mansion.guards], "guard", unhoused),
    ]


def rooms_counted(count: int, kind: str) -> str:
    """A number of rooms of a kind in words, such as "2 guest rooms"."""
    return counted(count, spaced(kind), "barracks" if kind == "barracks" else "")


def findings(plan: Plan) -> Iterator[Finding]:
    """The findings on rooms, stairs and generators that are missing, and on rooms that are too many."""
    mansion = plan.mansion
    if not _of_kind(mansion, "master_bedroom"):
        yield error("master-bedroom-missing", "There is no master bedroom. Draw one, or change a room’s kind.")
    for kind in ("master_bedroom", "trophy_room", "vault"):
        if len(rooms := _of_kind(mansion, kind)) > 1:
            message = f"There are {rooms_counted(len(rooms), kind)}, and only one is allowed. Change the others’ kind."
            yield error("room-limit", message, rooms)
    for level in plan.levels:
        if plan.rooms(level) and all(room.kind != "toilet" for room in plan.rooms(level)):
            message = f"{mansion.level_name(level)} has no toilet. Draw one there, or change a room’s kind."
            yield error("toilet-missing", message, level=level)
    for quota in quotas(mansion):
        if quota.built < quota.needed:
            verb = "needs" if len(quota.people) == 1 else "need"
            fault = f"{counted(len(quota.people), quota.noun)} {verb} {rooms_counted(quota.needed, quota.kind)}"
            yield error(quota.code, f"{fault}. Add {quota.needed - quota.built} more.", quota.people)
    yield from _stairs(plan)
    yield from _power(plan)


def _stairs(plan: Plan) -> Iterator[Finding]:
    flights = {flight.level for flight in plan.mansion.stairs}
    for level in plan.levels:
        missing = [lower for lower in range(min(0, level), max(0, level)) if lower not in flights]
        if plan.rooms(level) and missing:
            lower, upper = (plan.mansion.level_name(missing[0] + up) for up in (0, 1))
            remedy = f"Draw a stairway on {lower} and another above it on {upper}, and put stairs in them."
            message = f"No stairs reach {plan.mansion.level_name(level)}. {remedy}"
            yield error("stairs-missing", message, level=level, fix=fixes.add_stairs(plan, missing))


def _power(plan: Plan) -> Iterator[Finding]:
    mansion = plan.mansion
    electric = [light for light in mansion.lights if light.kind == "electric"]
    rooms = _of_kind(mansion, "generator_room")
    if electric and not rooms:
        message = "Electric lights need a generator room with a generator in it. Add one, or use flames."
        yield error("generator-room-missing", message, electric)
    powered = [plan.room_of(fixture) for fixture in mansion.fixtures if fixture.traits.is_generator]
    if rooms and not any(room in powered for room in rooms):
        fix = Fix("Add a generator", partial(fixes.add_fixture, mansion, "generator", rooms[0]))
        if electric:
            yield error("generator-missing", f"{plan.name_of(rooms[0])} holds no generator. Put one in it.", rooms, fix)
        else:
            message = f"{plan.name_of(rooms[0])} holds no generator. It will need one if you add electric lights."
            yield advice("generator-room-empty", message, rooms, fix)
