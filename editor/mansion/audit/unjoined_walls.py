"""Advice on walls that nearly meet, and the true cause of the findings that follow from them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mansion.audit.finding import Finding, Fix, advice
from mansion.edit.joining import join_walls
from mansion.model.mansion import Mansion
from mansion.plan.near_misses import NearMiss, near_misses
from mansion.plan.plan import Plan
from mansion.words import capitalized, number

_MOST_TRACED = 20
"""With more near misses than this, joining them all just to see what they cause would be slow."""


def describe(plan: Plan, miss: NearMiss) -> str:
    """A clause such as "the walls of Foyer and Kitchen are 0.01 inch apart"."""
    one, other = map(plan.name_of, miss.rooms)
    return f"the walls of {one} and {other} are {number(miss.inches, 3)} inch apart"


def misses_in(plan: Plan) -> list[NearMiss]:
    """The near misses on every level."""
    return [miss for level in plan.levels for miss in near_misses(plan.layout(level))]


def findings(plan: Plan) -> Iterator[Finding]:
    """Advice on each pair of walls that nearly meet."""
    for miss in misses_in(plan):
        message = f"{capitalized(describe(plan, miss))}, so the rooms do not share a wall. Join them."
        yield advice("walls-apart", message, miss.rooms, _join(plan, [miss]))


def with_true_causes(plan: Plan, check: Callable[[Plan], list[Finding]]) -> list[Finding]:
    """What `check` finds, where each finding that joining the walls would mend says so, and offers that fix."""
    found, misses = check(plan), misses_in(plan)
    if not (found and 0 < len(misses) <= _MOST_TRACED):
        return found
    fix = _join(plan, misses)
    remaining = {(each.code, each.ids) for each in check(Plan(fix.apply()))}
    widest = number(max(miss.inches for miss in misses), 3)
    cause = describe(plan, misses[0]) if len(misses) == 1 else f"some walls are up to {widest} inch apart"

    def explained(finding: Finding) -> Finding:
        fault, _, _remedy = finding.message.rpartition(". ")
        own = next((miss for miss in misses if {room.id for room in miss.rooms} == {*finding.ids}), None)
        reason = f"their walls are {number(own.inches, 3)} inch apart" if own else cause
        return replace(finding, message=f"{fault}, because {reason}. Join them.", fix=fix)

    return [each if (each.code, each.ids) in remaining else explained(each) for each in found]


def _join(plan: Plan, misses: list[NearMiss]) -> Fix:
    return Fix("Join the walls", partial(_joined, plan.mansion, {miss.longer.room.level for miss in misses}))


def _joined(mansion: Mansion, levels: set[int]) -> Mansion:
    for level in levels:
        mansion = join_walls(mansion, level)
    return mansion
