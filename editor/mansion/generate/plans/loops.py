"""Which doors would make a loop: a way round indoors, by which a thief can dodge a guard."""

from collections import Counter
from collections.abc import Collection, Iterable

from mansion.generate.plans.adjacency import CIRCULATION, Adjacency
from mansion.generate.plans.privacy import is_reception, is_service, privacy
from mansion.generate.plans.purposes import BEDROOMS, purpose_key
from mansion.model.items import Room

NEVER_ON_A_LOOP = ("toilet", "vault", "courtyard")


def chance_of_loop(one: Room, other: Room) -> float:
    """How likely two neighbours are to have a door that neither needs. The first is the one that it leads into."""
    if other.kind in CIRCULATION:
        if one.kind in CIRCULATION:
            return 1
        return 0.9 if one.kind == "courtyard" or (other.kind == "foyer" and is_reception(one)) else 0
    if one.kind == "kitchen":
        if purpose_key(other) in ("dining room", "pantry"):
            return 1
        return 0.6 if is_service(other) or other.kind == "courtyard" else 0.1 * is_reception(other)
    if one.kind == "master_bedroom":
        if purpose_key(other) in ("bathroom", "dressing room"):
            return 0.9
        return 0.4 * (is_reception(other) or other.kind == "trophy_room")
    if one.kind in BEDROOMS:
        return 0.4 * (purpose_key(other) in ("bathroom", "dressing room", "sitting room"))
    if is_reception(other):
        return 0.6 if is_reception(one) or one.kind == "trophy_room" else 0.35 * (one.kind == "courtyard")
    return 0.4 * (is_service(one) and is_service(other))


def has_space_for_loop(graph: Adjacency, changed: Iterable[Room]) -> bool:
    """Whether doors could make a way round indoors, once some of the graph's rooms have changed their kinds."""
    rooms = graph.rooms | {room.id: room for room in changed}
    able = {id for id, room in rooms.items() if room.kind not in NEVER_ON_A_LOOP}
    walls = {frozenset((id, other)) for id in able for other in graph.neighbours[id] if other in able}
    return has_cycle([*walls, *graph.flights])


def has_cycle(pairs: Iterable[Collection[str]]) -> bool:
    """Whether some of the pairs of rooms join up into a ring."""
    left = [*pairs]
    while True:
        ways = Counter(id for ends in left for id in ends)
        inner = [ends for ends in left if all(ways[id] > 1 for id in ends)]
        if len(inner) == len(left):
            return bool(left)
        left = inner


def intrusion(one: Room, other: Room) -> int:
    """How odd a door that neither needs would be between two neighbours. The first is the one that it leads into."""
    if one.kind in BEDROOMS and other.kind in BEDROOMS:
        return privacy(one)
    # A second door from the halls stands so near the first that it is hardly a way round.
    return privacy(one) + privacy(other) + 5 * (other.kind in CIRCULATION)
