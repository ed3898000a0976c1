"""A route's story as it is shown, with each run of turns spent waiting as one line."""

import math
from itertools import groupby
from typing import NamedTuple

from mansion.heist.result import Heist, Step, TurnStory
from mansion.model.rules import turn_of
from mansion.plan.descriptions import describe_place
from mansion.plan.plan import Plan
from mansion.words import counted


class StoryLine(NamedTuple):
    """What the thief does in a turn such as "7", or in turns such as "8–12", from that step."""

    turns: str
    step: Step
    risk: float
    text: str


def folded_story(plan: Plan, heist: Heist) -> list[StoryLine]:
    """The story of a route that has steps. Turns in a row in which he waits and keeps to one room are joined.

    A turn in which he comes, goes, climbs or takes the treasure always has a line of its own.
    """
    by_turn = {turn: [*steps] for turn, steps in groupby(heist.steps, lambda step: turn_of(step.phase))}
    deeds = heist.steps[0].phase, heist.steps[-1].phase, heist.theft, *(climb.phase for climb in heist.climbs)
    eventful = {turn_of(phase) for phase in deeds if phase is not None}

    def waiting_place(told: TurnStory) -> str | int:
        """Where he waits that turn out, or else the turn's number, which no other turn shares."""
        steps = by_turn[told.turn]
        if told.turn in eventful or all(step.moving for step in steps):
            return told.turn
        places = {describe_place(plan, step.spot) for step in (by_turn[told.turn - 1][-1], *steps)}
        return places.pop() if len(places) == 1 else told.turn

    lines = []
    for place, group in groupby(heist.story, waiting_place):
        first, *rest = run = [*group]
        turns, text, risk = str(first.turn), first.text, first.risk
        if rest:
            shifts = any(step.moving for told in run for step in by_turn[told.turn])
            turns, risk = f"{first.turn}–{rest[-1].turn}", 1 - math.prod(1 - told.risk for told in run)
            text = f"He waits {counted(len(run), 'turn')} {place}{', shifting about' if shifts else ''}."
        lines.append(StoryLine(turns, by_turn[first.turn][0], risk, text))
    return lines
