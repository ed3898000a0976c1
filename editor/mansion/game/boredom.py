"""Guards on their routes grow bored, are distracted and resume."""

from collections.abc import Iterator
from typing import Literal

from mansion.game.boredom_checks import BoredomCheck
from mansion.game.distractions import Distraction
from mansion.game.errands import facing
from mansion.game.phase import Phase
from mansion.game.state import FigureState
from mansion.model.rules import PHASES_PER_TURN

GUARD_DISTRACTIONS = {status: Distraction(f"{status}_guard") for status in ("bored", "interested")}
_RANGES = {status: distraction.within for status, distraction in GUARD_DISTRACTIONS.items()}


def roll_for_boredom(phase: Phase) -> None:
    """Make the rolls for boredom, distraction and resuming duty that are due from guards who have just moved."""
    for guard in phase.standing(phase.world.guards):
        if guard.errand or guard.is_held:
            continue
        if guard.status == "interested":
            if not (check := phase.world.boredom_check_due(guard.id, guard.phases_walked)):
                continue
            guard = _roll_against_boredom(phase, guard, check)
        elif guard.status == "distracted" and phase.number % PHASES_PER_TURN == 0:
            guard = _roll_to_resume(phase, guard)
        phase.put_figure(_roll_against_distractions(phase, guard) if guard.status == "bored" else guard)


def _roll_against_boredom(phase: Phase, guard: FigureState, check: BoredomCheck) -> FigureState:
    if phase.roll("boredom", guard.id, "", phase.world.profiles[guard.id].skills.boredom_tolerance, check.target):
        return guard
    phase.log("bored", guard.id)
    return guard._replace(status="bored", resisted=frozenset())


def _passes(phase: Phase, guard: FigureState, distraction: Distraction, roll: Literal["resist", "resume"]) -> bool:
    (hits, target), dice = distraction.needs(roll), phase.world.profiles[guard.id].skills.conscientious
    return phase.roll(roll, guard.id, distraction.kind, dice, target, hits=hits) >= hits


def _roll_to_resume(phase: Phase, guard: FigureState) -> FigureState:
    """A guard whom the Owner made distracted, by nothing in particular, stays so."""
    if not (guard.distraction and _passes(phase, guard, Distraction(guard.distraction), "resume")):
        return guard
    phase.log("resumes", guard.id)
    return guard._replace(status="interested")


def _roll_against_distractions(phase: Phase, guard: FigureState) -> FigureState:
    """Roll for a bored guard once against each kind of distraction as he comes near it."""
    near = {**phase.world.distractions.near(guard.pose.spot), **dict(_guards_nearby(phase, guard))}
    if phase.state.treasure != phase.world.treasure:
        near.pop(Distraction("treasure"), None)
    for distraction, at in near.items():
        if distraction.kind not in guard.resisted and not _passes(phase, guard, distraction, "resist"):
            phase.log("distracted", guard.id, detail=distraction.kind)
            return guard._replace(status="distracted", distraction=distraction.kind, pose=facing(guard.pose, at))
    kinds = frozenset(each.kind for each in near)
    return guard if kinds == guard.resisted else guard._replace(resisted=kinds)


def _guards_nearby(phase: Phase, guard: FigureState) -> Iterator[tuple[Distraction, complex]]:
    here, lines = guard.pose, phase.surroundings.lines
    for other in phase.standing(phase.world.guards):
        within = _RANGES.get(other.status, -1)
        is_near = abs(other.pose.at - here.at) <= within and other.id != guard.id
        if is_near and lines.on_clear_line(here.spot, other.pose.spot):
            yield GUARD_DISTRACTIONS[other.status], other.pose.at
