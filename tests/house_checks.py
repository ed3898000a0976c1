"""What any planned house should be like, worked out from its walls and openings alone."""

from collections import defaultdict

from mansion.audit.check import findings
from mansion.geometry.plane import point
from mansion.plan.plan import plan_of

PRIVATE = {"master_bedroom", "bedroom", "guest_room", "barracks", "toilet", "bathroom", "vault", "trophy_room"}
LEFT_TO_OTHERS = {"decoys-ill-chosen", "generator-room-empty"}
"""Advice that is met by furnishing the house and choosing its decoys."""


def faults(mansion):
    return [each.message for each in findings(plan_of(mansion)) if each.code not in LEFT_TO_OTHERS]


def ways(mansion):
    """The two rooms that each door, arch and flight joins. None is the grounds."""
    plan = plan_of(mansion)
    gaps = (gap for level in plan.levels for gap in plan.storey(level).gaps.values())
    return [
        *((gap.wall.left, gap.wall.right) for gap in gaps if gap.opening.kind != "window"),
        *(tuple(plan.room_at(point(each.at), each.level + up) for up in (0, 1)) for each in mansion.stairs),
    ]


def reached_politely(mansion):
    """The rooms that one can walk to from the foyer or else the kitchen, indoors and through no private room."""
    beyond = defaultdict(set)
    for one, other in filter(all, ways(mansion)):
        beyond[one].add(other)
        beyond[other].add(one)
    entrance = next(room for kind in ("foyer", "kitchen") for room in mansion.rooms if room.kind == kind)
    reached, frontier = set(), {entrance}
    while frontier:
        reached |= frontier
        frontier = {other for room in frontier if room.kind not in PRIVATE for other in beyond[room]} - reached
    return reached


def rooms_behind(mansion, name):
    """The rooms in whose walls the opening with that name is."""
    gaps = plan_of(mansion).storey(0).gaps.values()
    return [room for gap in gaps if gap.opening.name == name for room in gap.wall.rooms]
