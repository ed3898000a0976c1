"""How a guard grows bored, and the advice that follows."""

from collections.abc import Iterator
from typing import NamedTuple

from mansion.audit.finding import Finding, advice
from mansion.audit.patrol_distractions import distractions_on_route
from mansion.game.dice import chance_to_roll
from mansion.model.items import Guard
from mansion.model.people import skills_of
from mansion.model.routes import Post
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.words import counted, listed, percent


class BoredomCheck(NamedTuple):
    target: int
    when: str
    every: float
    """Phases from one check to the next."""
    chance: float
    """Of growing bored at one check."""


def boredom_check_of(guard: Guard, lap: Lap) -> BoredomCheck | None:
    """None for a route that guards may not take."""
    route = guard.route
    if isinstance(route, Post):
        key = f"boredom.post_{route.sweep}"
        when, every = f"every {counted(RULEBOOK[f'{key}.turns'], 'turn')}", RULEBOOK[f"{key}.turns"] * PHASES_PER_TURN
    elif route.kind == "back_and_forth":
        key, when, every = "boredom.back_and_forth", "at each end", lap.phases / 2
    elif route.kind == "circular":
        key, when, every = "boredom.circular", "after each lap", lap.phases
    else:
        return None
    target = RULEBOOK.whole(f"{key}.target")
    return BoredomCheck(target, when, every, 1 - chance_to_roll(target, skills_of(guard).boredom_tolerance))


def findings(plan: Plan) -> Iterator[Finding]:
    for guard in plan.mansion.guards:
        boredom = boredom_check_of(guard, plan.lap(guard))
        if boredom and (passed := distractions_on_route(plan, guard)):
            risks = listed(f"{each.name} in {place} ({percent(each.chance(guard))})" for each, place in passed.items())
            message = (
                f"{plan.name_of(guard)} grows bored with a chance of {percent(boredom.chance)} {boredom.when}. "
                f"Once bored, the guard may be distracted by {risks}. Move the route, or raise Boredom Tolerance."
            )
            yield advice("patrol-distraction", message, [guard])
