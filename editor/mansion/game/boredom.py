"""Guards on their routes grow bored, are distracted and resume."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from mansion.game.dice import chance_to_roll
from mansion.game.distractions import Distraction
from mansion.game.figure_in_play import FigureInPlay
from mansion.game.world import World
from mansion.model.items import Guard
from mansion.model.people import skills_of
from mansion.model.routes import Post
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.laps import Lap
from mansion.words import counted

_GUARD_DISTRACTIONS = {status: Distraction(f"{status}_guard") for status in ("bored", "interested")}
_RANGES = {status: distraction.within for status, distraction in _GUARD_DISTRACTIONS.items()}


class BoredomCheck(NamedTuple):
    """A guard's roll against boredom: the face that he needs, and when he rolls, in words and in phases."""

    target: int
    when: str
    every: float
    """Phases from one check to the next."""
    chance: float
    """The chance of growing bored at one check."""


def boredom_check_of(guard: Guard, lap: Lap) -> BoredomCheck | None:
    """The boredom check that goes with a guard's route, or None for a route that guards may not take."""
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


class Boredom:
    """The rolls for boredom, distraction and resuming duty in one game."""

    def __init__(self, world: World, guards: Sequence[FigureInPlay[Guard]], dice: Random) -> None:
        self._world, self._guards, self._dice = world, guards, dice

    def roll_for(self, guard: FigureInPlay[Guard], boredom: BoredomCheck | None, phase: int) -> None:
        """Make the rolls that are due from a guard who has just moved in that phase."""
        if guard.status == "interested" and boredom and _is_due(guard, boredom):
            if self._dice.random() < boredom.chance:
                guard.status, guard.resisted = "bored", set()
                guard.log("grows bored")
        elif guard.status == "distracted" and guard.distraction and phase % PHASES_PER_TURN == 0:
            needed, target = guard.distraction.needs("resume")
            if self._dice.random() < chance_to_roll(target, guard.skills.conscientious, needed):
                guard.status = "interested"
                guard.log("returns to duty, and is interested")
        if guard.status == "bored":
            self._roll_against_distractions(guard)

    def _roll_against_distractions(self, guard: FigureInPlay[Guard]) -> None:
        """Roll for a bored guard once against each kind of distraction as he comes near it."""
        near = {**self._world.distractions.near(guard.pose.spot), **dict(self._guards_nearby(guard))}
        for distraction, at in near.items():
            if distraction not in guard.resisted and self._dice.random() < distraction.chance(guard.figure):
                guard.status, guard.distraction, guard.pose = "distracted", distraction, guard.facing(at)
                guard.log(f"is distracted by {distraction.name}")
                return
        guard.resisted = {*near}

    def _guards_nearby(self, guard: FigureInPlay[Guard]) -> Iterator[tuple[Distraction, complex]]:
        here = guard.pose.spot
        for other in self._guards:
            within = _RANGES.get(other.status)
            if within and other is not guard and self._world.is_near(here, other.pose.spot, within):
                yield _GUARD_DISTRACTIONS[other.status], other.pose.at


def _is_due(guard: FigureInPlay[Guard], boredom: BoredomCheck) -> bool:
    """Whether his last step completed a lap, a length or a spell at his post."""
    done = guard.phases_walked + guard.figure.route.offset + 1e-6
    return boredom.every > 0 and done // boredom.every > (done - 1) // boredom.every
