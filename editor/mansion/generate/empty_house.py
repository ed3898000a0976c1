"""Chooses a floor plan that suits a request: with the rooms that its people need, and as hard as was asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from mansion.errors import MansionError
from mansion.generate.door_graph import DoorGraph
from mansion.generate.plans.disguising import wall_up_treasure_room
from mansion.generate.plans.house import least_rooms, plan_house
from mansion.generate.request import Request
from mansion.generate.staffing.difficulty import Strength, expected_share
from mansion.model.kinds import RoomKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan

_MODERATE = Strength(1), Strength(8)
"""The weakest and the strongest staff that a plan should call for."""
_NEAR = 0.05
_SEEDS_A_VAULT = 3
"""One seed in this many gives a house that keeps its treasure in a vault."""
_LEAST_ESCAPE_BY_A_WINDOW = 0.55
"""The share of escapes below which a few guards cannot hold a small house whose treasure lies by a window."""
_LEAST_WITH_TROPHY_ROOM = 10
"""With fewer rooms than this, a house may have no room to spare for the treasure."""
_PLANS_TRIED = 3
_MOST_ROOMS_TO_REPLAN = 80


def empty_house(request: Request, is_rich: bool) -> Mansion:
    """The empty house with the cheapest floors, and with as many of the rooms that its people need as will fit."""
    rooms, levels = request.rooms, request.level_count
    needs = [*_needs(request, is_rich)]
    while needs and least_rooms(levels, needs) + rooms // 8 > rooms:
        needs.pop()
    while True:
        try:
            house = _suitable_plan(request, needs)
        except MansionError:
            if not needs:
                raise
            needs.pop()
        else:
            moon = Random(f"{request.seed}:moon").choice((45, 120, 135, 150, 210, 225, 240, 315))
            return replace(house, moon=moon, house_rules=dict(request.house_rules))


def _suitable_plan(request: Request, needs: Sequence[RoomKind]) -> Mansion:
    """The first of a few plans in which a moderate staff gives the share of escapes, or else the nearest to that."""
    tried = []
    for house in _plans(request, needs):
        graph = DoorGraph(Plan(house))
        easiest, hardest = (expected_share(strength, graph) for strength in _MODERATE)
        if (miss := max(hardest - request.escape, request.escape - easiest)) <= _NEAR:
            return house
        tried.append((miss, house))
    return min(tried, key=lambda each: each[0])[1]


def _plans(request: Request, needs: Sequence[RoomKind]) -> Iterator[Mansion]:
    """Some plans for a request, and then the last again with the windows of the treasure's room walled up."""
    for index in range(_PLANS_TRIED if request.rooms <= _MOST_ROOMS_TO_REPLAN else 1):
        seed = _PLANS_TRIED * request.seed + index
        yield (house := plan_house(request.rooms, request.level_count, needs, seed, lavishness=0))
    yield wall_up_treasure_room(house)


def _needs(request: Request, is_rich: bool) -> Iterator[RoomKind]:
    """The rooms that the people and the lights call for, the most needed first."""
    rooms = request.rooms
    # The treasure lies in a vault only if there is no trophy room.
    is_small_bungalow = request.level_count == 1 and rooms < _LEAST_WITH_TROPHY_ROOM
    needs_a_vault = is_small_bungalow and request.escape < _LEAST_ESCAPE_BY_A_WINDOW
    in_vault = needs_a_vault or request.seed % _SEEDS_A_VAULT == _SEEDS_A_VAULT - 1
    if needs_a_vault:
        yield "vault"
    if is_rich:
        yield "generator_room"
    yield from ("kitchen", "bedroom", "guest_room")
    if not needs_a_vault:
        yield "vault" if in_vault else "trophy_room"
    if rooms >= 12:
        yield "bedroom"
    for _ in range((rooms + 10) // 20 if is_rich else (rooms + 22) // 42):
        yield "barracks"
    if rooms >= 24 and not in_vault:
        yield "vault"
