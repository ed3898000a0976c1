"""When a guard rolls against boredom, and what he needs."""

from typing import NamedTuple

from mansion.game.dice import chance_to_roll
from mansion.model.items import Guard
from mansion.model.people import skills_of
from mansion.model.routes import Post
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.laps import Lap
from mansion.words import counted


class BoredomCheck(NamedTuple):
    """A guard's roll against boredom: the face that he needs, and when he rolls, in words and in phases."""

    target: int
    when: str
    every: float
    """Phases from one check to the next."""
    chance: float
    """The chance of growing bored at one check."""

    def is_due(self, phases: int) -> bool:
        """Whether the step that made that many phases of his route completed a lap, a length or a spell at his post."""
        done = phases + 1e-6
        return self.every > 0 and done // self.every > (done - 1) // self.every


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
