"""What the playtest's thief makes of his position when he has to plot."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mansion.game.knowledge import Knowledge
from mansion.game.state import ThiefState
from mansion.geometry.plane import Floats
from mansion.heist.playtest.danger import DangerField
from mansion.heist.playtest.known_map import KnownMap
from mansion.heist.playtest.routes import Ways
from mansion.heist.playtest.sightings import Sighting
from mansion.heist.playtest.tune import T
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
    def ways(self) -> Ways:
        """The cheapest ways from where he stands, which keep to dark and quiet floors, and away from people."""
        house = self.house
        costs = 1 + self.wariness * (T.light * house.light + T.floor * house.floor) + self.caution * self.danger
        costs[house.patrolled] += T.patrol
        for each in self.sightings:
            if each.is_guard or not each.id:
                near = house.cells_near(each.spot, 3)
                closeness = 1 - np.abs(house.at[near] - each.spot.at) / 3
                costs[near] += (T.hunter if each.is_hunting else T.near) * closeness
        failure = (2 / 3) ** self.me.skills.climb
        return Ways(
            house, self.me.pose.spot, costs, (T.climb_hunted if self.hunters else T.climb) * failure / (1 - failure)
        )
