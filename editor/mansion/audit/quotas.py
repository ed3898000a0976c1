"""The rooms that a mansion must have."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mansion.audit import fixes
from mansion.audit.finding import Finding, Fix, advice, error
from mansion.audit.quota_fixes import build_rooms, keep_one, rooms_counted
from mansion.model.items import Item, Room
from mansion.model.kinds import RoomKind
from mansion.model.mansion import Mansion
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.words import counted, titled


class Quota(NamedTuple):
    """How many rooms of a kind some people need, and how many are built. `code` is that of the finding."""

    kind: RoomKind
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

    def quota(kind: RoomKind, code: str, people: list[Item], noun: str, beds: float) -> Quota:
        needed = math.ceil(beds / RULEBOOK[f"quotas.{noun}s_per_{kind}"])
        return Quota(kind, code, people, noun, needed, len(_of_kind(mansion, kind)))

    return [
        quota("bedroom", "bedrooms-short", guests, "guest", len(guests)),
        quota("guest_room", "guest-rooms-short", guests, "guest", len(guests)),
        quota("barracks", "barracks-short", [*mansion.guards], "guard", unhoused),
    ]


class Beds(NamedTuple):
    """How many guests and how many guards a mansion's rooms allow."""

    guests: int
    guards: int


def beds(mansion: Mansion) -> Beds:
    """The most people that the quotas allow in the rooms that are built."""
    bedrooms, guest_rooms, barracks = (
        quota.built * RULEBOOK.whole(f"quotas.{quota.noun}s_per_{quota.kind}") for quota in quotas(mansion)
    )
    return Beds(min(bedrooms, guest_rooms), barracks + RULEBOOK.whole("quotas.guards_without_barracks"))


def _what_counts(quota: Quota) -> str:
    """Sentences on which kinds of people and of rooms count towards a quota."""
    if quota.kind == "barracks":
        free = RULEBOOK.whole("quotas.guards_without_barracks")
        return f"Guards of every grade count, after the first {free}. Only rooms of the kind Barracks house them."
    other = "guest rooms" if quota.kind == "bedroom" else "bedrooms"
    return (
        "Guests and noble guests count, but not servants or drunkards. "
        f"Only rooms of the kind {titled(quota.kind)} count, not {other} or the master bedroom."
    )


def findings(plan: Plan) -> Iterator[Finding]:
    """The findings on rooms, stairs and generators that are missing, and on rooms that are too many."""
    mansion = plan.mansion
    if not _of_kind(mansion, "master_bedroom"):
        message = "There is no master bedroom. Draw one, or change a room’s kind."
        yield error("master-bedroom-missing", message, fix=build_rooms(plan, "master_bedroom"))
    for kind in ("master_bedroom", "trophy_room", "vault"):
        if len(rooms := _of_kind(mansion, kind)) > 1:
            message = f"There are {rooms_counted(len(rooms), kind)}, and only one is allowed. Change the others’ kind."
            yield error("room-limit", message, rooms, keep_one(plan, rooms))
    for level in plan.levels:
        if plan.rooms(level) and all(room.kind != "toilet" for room in plan.rooms(level)):
            bathroom = any(room.kind == "bathroom" for room in plan.rooms(level))
            lacks = "has no toilet, and a bathroom does not count" if bathroom else "has no toilet"
            message = f"{mansion.level_name(level)} {lacks}. Draw one there, or change a room’s kind."
            yield error("toilet-missing", message, level=level, fix=build_rooms(plan, "toilet", level=level))
    for quota in quotas(mansion):
        if quota.built < quota.needed:
            verb = "needs" if len(quota.people) == 1 else "need"
            fault = f"{counted(len(quota.people), quota.noun)} {verb} {rooms_counted(quota.needed, quota.kind)}"
            short = quota.needed - quota.built
            message = f"{fault}. Add {short} more. {_what_counts(quota)}"
            yield error(quota.code, message, quota.people, build_rooms(plan, quota.kind, short))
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
        yield error("generator-room-missing", message, electric, build_rooms(plan, "generator_room"))
    powered = [plan.room_of(fixture) for fixture in mansion.fixtures if fixture.traits.is_generator]
    if rooms and not any(room in powered for room in rooms):
        fix = Fix("Add a generator", partial(fixes.add_fixture, mansion, "generator", rooms[0]))
        if electric:
            yield error("generator-missing", f"{plan.name_of(rooms[0])} holds no generator. Put one in it.", rooms, fix)
        else:
            message = f"{plan.name_of(rooms[0])} holds no generator. It will need one if you add electric lights."
            yield advice("generator-room-empty", message, rooms, fix)
