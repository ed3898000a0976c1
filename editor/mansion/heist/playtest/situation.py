"""What the playtest's thief makes of his position when he has to plot."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mansion.game.dice import chance_to_roll
from mansion.game.knowledge import Knowledge
from mansion.game.state import ThiefState
from mansion.geometry.plane import Floats
from mansion.heist.playtest import weights
from mansion.heist.playtest.danger import DangerField
from mansion.heist.playtest.known_map import KnownMap
from mansion.heist.playtest.routes import CheapestWays
from mansion.heist.playtest.sightings import Sighting
from mansion.model.rules import PHASES_PER_TURN, Rules


@dataclass(frozen=True, kw_only=True)
class Situation:
    """All that he goes by for one plot. Every cost is in inches of dark, quiet and empty floor."""

    knowledge: Knowledge
    house: KnownMap
    rules: Rules
    sightings: list[Sighting]
    field: DangerField
    caution: float
    """The cost of being noticed."""
    wariness: float
    """How much he fears people whom he has not yet found, from 0 to 1."""

    @property
    def me(self) -> ThiefState:
        return self.knowledge.thieves[0]

    @property
    def phases(self) -> int:
        """The phases that he has to plot for."""
        return PHASES_PER_TURN - self.knowledge.phase % PHASES_PER_TURN

    @property
    def top_speed(self) -> int:
        return self.me.plot.speed if self.me.plot else self.me.skills.speed

    @property
    def reach(self) -> float:
        """The most inches that he can walk in the phases that he plots for."""
        return self.rules.stride(self.top_speed) * self.phases

    @cached_property
    def hunters(self) -> list[Sighting]:
        """Those on his level who are after him: the guards who hunt, and anybody who has engaged him."""
        foes = {figure.id for figure in self.knowledge.figures if figure.foe}
        here = (each for each in self.sightings if each.spot.level == self.me.pose.level)
        return [each for each in here if each.is_hunting or each.id in foes]

    @cached_property
    def danger(self) -> Floats:
        """Shape (cells,): the chance of being noticed in a phase."""
        return self.field.total(self.house.light)

    @cached_property
    def ways(self) -> CheapestWays:
        """The cheapest ways from where he stands, which keep to dark and quiet floors, and away from people."""
        house = self.house
        costs = (
            1 + self.wariness * (weights.LIGHT * house.light + weights.FLOOR * house.floor) + self.caution * self.danger
        )
        costs[house.patrolled] += weights.PATROL
        for each in (sighting for sighting in self.sightings if sighting.is_guard or not sighting.id):
            near = house.cells_near(each.spot, weights.NEAR_INCHES)
            closeness = 1 - np.abs(house.at[near] - each.spot.at) / weights.NEAR_INCHES
            costs[near] += closeness * (weights.NEAR_HUNTER if each.is_hunting else weights.NEAR_GUARD)
        success = chance_to_roll(self.rules.whole("play.actions.climb.target"), self.me.skills.climb)
        turns_lost = (1 - success) / success * (2 if self.hunters else 1)
        return CheapestWays(house, self.me.pose.spot, costs, weights.LOST_TURN * turns_lost)
