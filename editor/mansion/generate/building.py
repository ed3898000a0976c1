"""Builds a whole mansion that is ready to play: planned, furnished, lit and staffed, within its budget."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from mansion.audit.bill import bill_of
from mansion.audit.decoys import Guessing
from mansion.edit.decoys import choose_decoys
from mansion.errors import MansionError
from mansion.generate.door_graph import DoorGraph
from mansion.generate.furnishing.furnish import furnish
from mansion.generate.luxuries import add_luxuries
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.house import least_rooms, plan_house
from mansion.generate.request import Request, suggested_budget
from mansion.generate.staffing.difficulty import Strength, expected_share, strength_for, watch_price
from mansion.generate.staffing.staff import Staffing
from mansion.model.kinds import RoomKind
from mansion.model.limits import MAX_MONEY
from mansion.model.mansion import Mansion
from mansion.plan.decoys import treasure_room
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, never_decreasing, no_progress
from mansion.words import counted, dollars

LEAST_SPENT = 0.85
"""The share of its budget that a generated mansion spends at least."""
_STAFF_SHARE = 0.3
"""The share of the money that is kept for people, of what the bare house leaves."""
_SPARE_DICE = 4
"""How many Weapon dice more than one and a half times the estimate there is money for, to allow for balancing."""
_RICH = 1.4
"""How many times the suggested budget it takes for a house to have electric light, and more barracks."""
_MODERATE = Strength(1), Strength(15)
_PLANS_TRIED = 4
_MOST_ROOMS_TO_REPLAN = 80
_SUMS_TRIED = 12


class _TooLittle(Exception):
    """The budget is below `enough`, the least that the house needs."""

    def __init__(self, enough: float) -> None:
        self.enough = enough


def build_mansion(request: Request, progress: Progress = no_progress) -> Mansion:
    """The mansion for a request, which breaks no rule and spends 85 to 100% of its budget. A seed repeats its house.

    Its difficulty is by an estimate, and no game is played. If the request cannot be met, the `MansionError` names a
    number of rooms or a budget that would do. A request with no budget takes that budget unasked.
    """
    progress = never_decreasing(progress)
    mansion = nearest_possible(request, progress)
    if request.budget is None or mansion.budget == request.budget:
        return mansion
    asked, possible = request.money, mansion.budget or 0
    house = f"{counted(request.rooms, 'room')} on {counted(request.level_count, 'level')}"
    if asked < possible:
        raise MansionError(f"{dollars(asked)} is too little for {house}; {dollars(possible)} would be enough")
    raise MansionError(
        f"{dollars(asked)} cannot be spent well on {house}; {dollars(possible)} would be enough, or ask for more rooms"
    )


def nearest_possible(request: Request, progress: Progress) -> Mansion:
    """The mansion with the request's budget or, if none can be built for that, with one near it that has been tried."""
    budget = request.money
    for _ in range(_SUMS_TRIED):
        try:
            mansion = _build(request, budget, progress)
        except _TooLittle as short:
            if (budget := math.ceil(short.enough)) > MAX_MONEY:
                break
            continue
        if spends_enough(mansion):
            return mansion
        budget = max(0, math.floor(_total(mansion)))
    raise MansionError("no budget suits these house rules: look at their highest and lowest prices")


def spends_enough(mansion: Mansion) -> bool:
    """Whether a mansion spends the least share of its budget, if it has one."""
    return not mansion.budget or _total(mansion) >= LEAST_SPENT * mansion.budget


def _total(mansion: Mansion) -> float:
    return bill_of(Plan(mansion)).total


def _build(request: Request, budget: float, progress: Progress) -> Mansion:
    progress(0)
    wealth = budget / (suggested_budget(request.rooms, request.house_rules) or 1)
    shell = _shell(request, wealth)
    if budget < _least_budget(shell) and budget < (least := _least_budget(shell := _shell(request, 0))):
        raise _TooLittle(least)
    plan, spare = Plan(shell), budget - _least_budget(shell)
    strength = strength_for(request.escape, DoorGraph(plan))
    wanted = watch_price(round(1.5 * max(0, strength.dice)) + _SPARE_DICE, plan) + _STAFF_SHARE * 0.6 * spare
    for_people = _least_for_people(plan) + min(max(wanted - _least_for_people(plan), _STAFF_SHARE * spare), 0.8 * spare)
    for_things = budget - for_people
    finer = lay_floors(shell, min(0.5, wealth / 2))
    shell = finer if _total(finer) - _total(shell) <= 0.2 * (for_things - _total(shell)) else shell
    # Rooms that pay the Owner can leave less than nothing for things, which no budget can say.
    furnishing = furnish(
        replace(shell, budget=max(0, for_things)), None, request.seed, None, between(progress, 0.2, 0.8)
    )
    house = replace(add_luxuries(furnishing.mansion, for_things), budget=budget)
    return completed(Staffing(house, request.seed), strength, cancel_only(progress, 0.9))


def completed(staffing: Staffing, strength: Strength, progress: Progress) -> Mansion:
    """A furnished house with a staff of that strength, for which it has all that is left of its budget."""
    left = bill_of(staffing.plan).left
    money = math.inf if left is None else left
    mansion = _finished(staffing.staffed(money, strength, progress))
    return (
        mansion if spends_enough(mansion) else _finished(staffing.staffed(money, strength, progress, must_spend=True))
    )


def _finished(staffed: Mansion) -> Mansion:
    """A staffed mansion with the rest of its budget spent, and with the decoys that suit its guards."""
    return with_best_decoys(staffed if staffed.budget is None else add_luxuries(staffed, staffed.budget))


def with_best_decoys(mansion: Mansion) -> Mansion:
    """The mansion with the decoys beside which the treasure's room stands out least."""
    plan = Plan(mansion)
    true_room = treasure_room(plan)
    return choose_decoys(mansion, {room.id for room in Guessing(plan, true_room).best_decoys()} if true_room else ())


def _least_for_people(plan: Plan) -> float:
    """The price of one guard and one servant."""
    return max(0, watch_price(1, plan)) + max(0, plan.rules["civilians.servant.price"])


def _least_budget(shell: Mansion) -> float:
    """The price of a bare house, two people, a piece of furniture for each room, and a candle for every other."""
    plan = Plan(shell)
    furniture, candle = (max(0, plan.rules[f"{key}.price"]) for key in ("fixtures.furniture", "lights.candle"))
    return _total(shell) + _least_for_people(plan) + len(shell.rooms) * (furniture + candle / 2)


def _shell(request: Request, wealth: float) -> Mansion:
    """The empty house with the cheapest floors, and with as many of the rooms that its people need as will fit."""
    rooms, levels = request.rooms, request.level_count
    needs = [*_needs(rooms, wealth)]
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
    for index in range(_PLANS_TRIED if request.rooms <= _MOST_ROOMS_TO_REPLAN else 1):
        house = plan_house(request.rooms, request.level_count, needs, _PLANS_TRIED * request.seed + index, lavishness=0)
        graph = DoorGraph(Plan(house))
        hardest, easiest = (expected_share(strength, graph) for strength in _MODERATE[::-1])
        if (miss := max(hardest - request.escape, request.escape - easiest)) <= 0.05:
            return house
        tried.append((miss, index, house))
    return min(tried)[2]


def _needs(rooms: int, wealth: float) -> Iterator[RoomKind]:
    """The rooms that the people and the lights call for, the most needed first."""
    is_rich = wealth >= _RICH
    if is_rich:
        yield "generator_room"
    yield from ("kitchen", "bedroom", "guest_room", "trophy_room")
    if rooms >= 12:
        yield "bedroom"
    for _ in range((rooms + 10) // 20 if is_rich else (rooms + 22) // 42):
        yield "barracks"
    if rooms >= 24:
        yield "vault"
