"""Builds a whole mansion that is ready to play: planned, furnished, lit and staffed, within its budget."""

import math
from dataclasses import replace

from mansion.audit.bill import bill_of
from mansion.errors import MansionError
from mansion.generate.decoys import with_decoys
from mansion.generate.door_graph import DoorGraph
from mansion.generate.empty_house import empty_house
from mansion.generate.furnishing.furnish import furnish
from mansion.generate.luxuries import add_luxuries
from mansion.generate.plans.flooring import WOOD_IN_ROOMS, WOOD_THROUGHOUT, lay_floors
from mansion.generate.request import Request, suggested_budget
from mansion.generate.staffing.difficulty import Strength, strength_for, treasure_guards_price
from mansion.generate.staffing.staff import Staffing
from mansion.model.limits import MAX_MONEY
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, never_decreasing, no_progress
from mansion.words import counted, dollars

LEAST_SPENT = 0.85
"""The share of its budget that a generated mansion spends at least."""
_USUALLY_SPENT = 0.97
"""The share that it aims at, which leaves the Owner a little for changes of his own."""
_STAFF_SHARE, _MOST_STAFF_SHARE = 0.22, 0.65
"""The shares of the spare money for the people other than the treasure's guards, and for all people at most."""
_FLOORS_SHARE = 0.3
"""The most of the money for things that goes on floors before the house is furnished."""
_RICH = 1.4
"""How many times the suggested budget it takes for a house to have electric light, and more barracks."""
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


def keeps_to_the_money(mansion: Mansion) -> bool:
    """Whether a mansion spends enough of its budget, and no more than all of it."""
    return spends_enough(mansion) and (mansion.budget is None or _total(mansion) <= mansion.budget)


def _total(mansion: Mansion) -> float:
    return bill_of(Plan(mansion)).total


def _build(request: Request, budget: float, progress: Progress) -> Mansion:
    progress(0)
    wealth = budget / (suggested_budget(request.rooms, request.house_rules) or 1)
    shell = empty_house(request, is_rich=wealth >= _RICH)
    if wealth >= _RICH and budget < _least_budget(shell):
        shell = empty_house(request, is_rich=False)
    if budget < (least := _least_budget(shell)):
        raise _TooLittle(least)
    plan = Plan(shell)
    strength = strength_for(request.escape, DoorGraph(plan))
    for_things = budget - _money_for_people(plan, strength, spare=budget - least)
    shell = _with_floors(shell, min(0.5, wealth / 2), _FLOORS_SHARE * (for_things - _total(shell)))
    # Rooms that pay the Owner can leave less than nothing for things, which no budget can say.
    shell = replace(shell, budget=max(0, for_things))
    furnished = furnish(shell, seed=request.seed, progress=between(progress, 0.2, 0.8)).mansion
    house = replace(add_luxuries(furnished, for_things), budget=budget)
    return completed(Staffing(house, request.seed), strength, cancel_only(progress, 0.9))


def _with_floors(shell: Mansion, lavishness: float, money: float) -> Mansion:
    """The house with floors of that lavishness, or else with plainer ones, for at most that many more dollars."""
    floored = (lay_floors(shell, min(lavishness, each)) for each in (1, WOOD_THROUGHOUT, WOOD_IN_ROOMS))
    return next((each for each in floored if _total(each) - _total(shell) <= money), shell)


def _money_for_people(plan: Plan, strength: Strength, spare: float) -> float:
    """What to keep back for people, when the budget is that many dollars above the least."""
    # Balancing must be able to afford a good deal more than the estimate.
    by_treasure = treasure_guards_price(round(1.5 * strength.dice) + 4, plan)
    return _least_for_people(plan) + min(by_treasure + _STAFF_SHARE * spare, _MOST_STAFF_SHARE * spare)


def completed(staffing: Staffing, strength: Strength, progress: Progress) -> Mansion:
    """A furnished house with a staff of that strength, its decoys, and luxuries for nearly all of its budget."""
    budget = staffing.plan.mansion.budget or 0
    for share, must_spend in ((_USUALLY_SPENT, False), (1, True)):
        money = share * budget - bill_of(staffing.plan).total
        mansion = add_luxuries(staffing.staffed(money, strength, progress, must_spend=must_spend), share * budget)
        if mansion.guards and spends_enough(mansion):
            break
    return with_decoys(mansion, keeps_to_the_money)


def _least_for_people(plan: Plan) -> float:
    """The price of one guard and one servant."""
    return max(0, treasure_guards_price(1, plan)) + max(0, plan.rules["civilians.servant.price"])


def _least_budget(shell: Mansion) -> float:
    """The price of a bare house, two people, a piece of furniture for each room, and a candle for every other."""
    plan = Plan(shell)
    furniture, candle = (max(0, plan.rules[f"{key}.price"]) for key in ("fixtures.furniture", "lights.candle"))
    return _total(shell) + _least_for_people(plan) + len(shell.rooms) * (furniture + candle / 2)
