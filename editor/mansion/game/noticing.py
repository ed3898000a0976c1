"""The rule by which a figure notices a thief. The overlays, the heist search and the game all ask here."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from mansion.fields.conditions import Conditions
from mansion.game.dice import SIDES
from mansion.geometry.plane import Floats
from mansion.model.items import Figure
from mansion.model.people import Status, field_of_view, notice_modifier, skills_of, status_in
from mansion.plan.plan import Plan

SURE_LEVEL = SIDES + 1
"""A level of light or sound that nobody can miss, whatever his Notice."""


class Watcher(NamedTuple):
    """A figure who may notice a thief, with the status that decides how well."""

    figure: Figure
    status: Status

    @property
    def view_degrees(self) -> float:
        """The whole width of his field of view."""
        return field_of_view(self.status)

    def chance_to_see(self, light: Any) -> Any:
        """The chance that he sees a thief who is in view with that light on him. Takes one level or an array."""
        return chances_by_level(notice_modifier(self.status), skills_of(self.figure).alertness).take(light, mode="clip")

    def chance_to_hear(self, level: Any) -> Any:
        """The chance that he hears footsteps of that `heard_level`. There is no roll at 0. Takes an array too."""
        chances = chances_by_level(notice_modifier(self.status), skills_of(self.figure).hearing)
        return chances.take(level, mode="clip") * (level > 0)


def least_face(level_and_notice: int) -> int:
    """The least face of a die that notices: a die plus Notice must reach 7 less the level of the light or the sound."""
    return max(1, SIDES + 1 - level_and_notice)


@cache
def chances_by_level(notice: int, dice: int) -> Floats:
    """The chance that any of the dice shows the `least_face`, for each level from 0 to the sure one."""
    misses = np.array([least_face(level + notice) - 1 for level in range(SURE_LEVEL + 1)]).clip(max=SIDES)
    chances: Floats = 1 - (misses / SIDES) ** dice
    return chances


def heard_level(sound: Any, fading: Any, ambient: Any) -> Any:
    """A sound as a listener hears it: less what it lost on the way, and less the ambient sound where he stands."""
    return np.maximum(0, sound - fading - ambient)


def watchers_in(plan: Plan, conditions: Conditions) -> list[Watcher]:
    """The figures who watch under the conditions, each with the status that the mood or a game gives him."""
    if conditions.figures is not None:
        figures = {each.id: each for each in plan.mansion.figures if conditions.watches(each)}
        attentive = (each for each in conditions.figures if each.id in figures and each.status != "distracted")
        return [Watcher(figures[each.id], each.status) for each in attentive]
    return [
        Watcher(each, status_in(conditions.mood, each)) for each in plan.mansion.figures if conditions.watches(each)
    ]
