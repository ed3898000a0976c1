"""Makes another room like the treasure's in all that a thief's map shows, so that it can be a decoy."""

from random import Random

from mansion.edit.items import remove_items
from mansion.generate.plans.adjacency import CIRCULATION, Adjacency
from mansion.generate.plans.purposes import PURPOSES, purpose_key
from mansion.geometry.plane import point
from mansion.model.items import Opening, Room
from mansion.model.mansion import Mansion
from mansion.plan.decoys import is_bedroom, treasure_room
from mansion.plan.plan import Plan

_UNBELIEVABLE = (*CIRCULATION, "toilet", "courtyard", "generator_room", "kitchen")
"""The kinds of room that a thief rules out, or that have a door to the grounds."""
_DARK_ROOMS = ("storeroom", "armoury", "pantry", "anteroom", "dressing room", "workshop", "generator_room")
_CHANCE_OF_DARK_TROPHY_ROOM = 0.6


def look_alike(graph: Adjacency) -> Room | None:
    """The room that could most easily be mistaken for the treasure's, if any could."""
    if not (true_room := treasure_room(graph.plan)):
        return None
    passed = {before for _, before in graph.ways_from(graph.entrance).values()}

    def unlikeness(room: Room) -> tuple[bool, bool, bool, bool, bool, float]:
        return (
            is_bedroom(room) != is_bedroom(true_room),
            abs(room.level) < abs(true_room.level),
            room.id in passed,
            not _can_be_dark(room),
            not _is_plain(room),
            abs(graph.area(room.id) - graph.area(true_room.id)),
        )

    able = (room for room in graph.rooms.values() if room != true_room and room.kind not in _UNBELIEVABLE)
    return min(able, key=unlikeness, default=None)


def windowless_rooms(graph: Adjacency, twin: Room | None, random: Random) -> set[str]:
    """The ids of the rooms that get no window: a vault, some trophy rooms, and plain rooms as their decoys."""
    has_dark_twin = twin is not None and _can_be_dark(twin) and _is_plain(twin)
    is_trophy_room_dark = random.random() < _CHANCE_OF_DARK_TROPHY_ROOM and has_dark_twin
    plain = [room for room in graph.rooms.values() if _is_plain(room)]
    for_treasure = {room.id for room in graph.rooms.values() if room.kind == "vault"}
    for_treasure |= {room.id for room in plain if room.kind == "trophy_room" and is_trophy_room_dark}
    if not for_treasure:
        return set()
    decoys = {room.id for room in plain if purpose_key(room) in _DARK_ROOMS}
    toilets = {room.id for room in plain if room.kind == "toilet" and not (twin and _can_be_dark(twin))}
    return for_treasure | decoys | toilets


def surplus_windows(plan: Plan, twin: Room | None) -> set[str]:
    """The ids of the windows that a room has beyond the number in the treasure's room. One that needs it keeps one."""
    if not (twin and (true_room := treasure_room(plan))):
        return set()
    kept = max(len(_windows(plan, true_room)), not _can_be_dark(twin))
    # Those of the front stay longest, since a gap there shows most.
    windows = sorted(_windows(plan, twin), key=lambda window: -point(window.at).imag)
    return {window.id for window in windows[kept:]}


def wall_up_treasure_room(mansion: Mansion) -> Mansion:
    """The house without the windows of the treasure's room, or of the room most like it. Bedrooms keep theirs."""
    plan = Plan(mansion)
    true_room, twin = treasure_room(plan), look_alike(Adjacency(plan))
    if not true_room or is_bedroom(true_room):
        return mansion
    toilets = (room for room in mansion.rooms if room.kind == "toilet")
    rooms = [true_room, *([twin] if twin and _can_be_dark(twin) else toilets)]
    return remove_items(mansion, {window.id for room in rooms for window in _windows(plan, room)})


def _windows(plan: Plan, room: Room) -> list[Opening]:
    gaps = plan.storey(room.level).gaps_of(room)
    return [gap.opening for gap in gaps if gap.opening.kind == "window" and gap.wall.is_outside]


def _can_be_dark(room: Room) -> bool:
    purpose = PURPOSES.get(purpose_key(room))
    return purpose is not None and not purpose.needs_daylight


def _is_plain(room: Room) -> bool:
    """Whether a room has no bay or tower, which a blank wall would spoil."""
    return len(room.outline) == 4
