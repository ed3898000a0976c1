"""Scoring a route step by step, and telling it in words."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from mansion.geometry.plane import Floats
from mansion.heist.result import Heist, Step, Threat, TurnStory
from mansion.heist.search.exposure import Exposure, ThiefSteps, chance_unnoticed
from mansion.heist.search.route_events import RouteEvents
from mansion.heist.thief import Thief
from mansion.model.items import Figure
from mansion.model.rules import PHASES_PER_TURN, turn_of
from mansion.plan.descriptions import describe_place
from mansion.plan.plan import Plan
from mansion.plan.walking import Walk
from mansion.words import counted, percent


def _risk(exposure: float) -> float:
    return 1 - float(chance_unnoticed(exposure))


def score_route(exposure: Exposure, thief_steps: ThiefSteps, thief: Thief, walks: Sequence[Walk] = ()) -> Heist:
    """A route's odds, threats and story.

    `walks` holds what he walks in each phase after the first, if that is not a straight line.
    """
    plan, exposures, speed = exposure.plan, exposure.along(thief_steps), int(thief_steps.speeds.max())
    each = exposures.sum(axis=(0, 1))
    steps = tuple(
        Step(phase, *exposure.places.spot(place), moving > 0, _risk(total))
        for phase, place, moving, total in zip(*(column.tolist() for column in (*thief_steps, each)), strict=True)
    )
    straight = [*pairwise(plan.pathfinder.off_wall(*step.spot) for step in steps)] if not walks else []
    events = RouteEvents(plan, thief, steps, walks or straight, in_passing=bool(walks))
    story = []
    for turn, group in groupby(steps, lambda step: turn_of(step.phase)):
        own = [*group]
        span = slice(own[0].phase - steps[0].phase, own[-1].phase - steps[0].phase + 1)
        dangers = [threat.text for threat in _threats(plan, exposure.figures, exposures[..., span], own)[:1]]
        story.append(TurnStory(turn, own[0].phase, _risk(each[span].sum()), " ".join([events.during(own), *dangers])))
    unnoticed = float(chance_unnoticed(each.sum()))
    return Heist(
        speed=speed,
        unnoticed=unnoticed,
        steps=steps,
        theft=events.theft,
        summary=_summary(unnoticed, speed, steps),
        story=tuple(story),
        threats=tuple(_threats(plan, exposure.figures, exposures, steps)),
        climbs=tuple(events.climbs),
    )


def _summary(unnoticed: float, speed: int, steps: Sequence[Step]) -> str:
    odds = f"goes unnoticed with a chance of {percent(unnoticed)}"
    if percent(unnoticed) == percent(0):
        odds = "is all but certain to be noticed" if unnoticed else "is certain to be noticed"
    length = counted(max(1, len(steps) - 1) / PHASES_PER_TURN, "turn")
    return f"The thief {odds}. He comes in turn {turn_of(steps[0].phase)} and takes {length} at Speed {speed}."


def _threats(plan: Plan, figures: Sequence[Figure], exposures: Floats, steps: Sequence[Step]) -> list[Threat]:
    totals = exposures.sum(axis=(1, 2))
    found = []
    for index in np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)].tolist():
        figure, worst, chance = figures[index], int(exposures[index].sum(axis=0).argmax()), _risk(totals[index])
        by_sight = exposures[index, 0, worst] >= exposures[index, 1, worst]
        verb = f"{'will' if percent(chance) == percent(1) else 'may'} {'see' if by_sight else 'hear'}"
        text = f"{plan.name_of(figure)} {verb} him {describe_place(plan, steps[worst].spot)} ({percent(chance)})."
        found.append(Threat(figure.id, chance, "see" if by_sight else "hear", steps[worst], text))
    return found
