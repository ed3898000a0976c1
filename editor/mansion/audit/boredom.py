"""Advice on guards who may grow bored and then be distracted on their routes."""

from collections.abc import Iterator

from mansion.audit.finding import Finding, advice
from mansion.audit.patrol_distractions import distractions_on_route
from mansion.game.boredom_checks import boredom_check_of
from mansion.plan.plan import Plan
from mansion.words import listed, percent


def findings(plan: Plan) -> Iterator[Finding]:
    """Advice on each guard whose route passes a distraction."""
    for guard in plan.mansion.guards:
        boredom = boredom_check_of(guard, plan.lap(guard))
        if boredom and (passed := distractions_on_route(plan, guard)):
            risks = listed(f"{each.name} in {place} ({percent(each.chance(guard))})" for each, place in passed.items())
            bored = f"{plan.name_of(guard)} grows bored with a chance of {percent(boredom.chance)} {boredom.when}"
            distracted = f"Once bored, the guard may be distracted by {risks}"
            message = f"{bored}. {distracted}. Move the route, or raise Boredom Tolerance."
            yield advice("patrol-distraction", message, [guard])
