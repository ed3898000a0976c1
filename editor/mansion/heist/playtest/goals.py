"""Where the playtest's thief means to go: out, to the treasure, to search a room, or into an unseen one."""

from random import Random
from typing import NamedTuple

import numpy as np

from mansion.game.state import Action
from mansion.geometry.plane import Floats, Ints, dot
from mansion.heist.playtest import weights
from mansion.heist.playtest.searching import RoomSearch, TreasureSearch
from mansion.heist.playtest.situation import Situation

_USUAL_AREA = 30
"""The square inches of an unseen part of the building that he neither favours nor shuns."""
_HUNCH_AN_INCH, _HUNCH_A_LEVEL = 0.15, 2
"""The most that his hunch adds to the cost of a threshold for each inch across the plan, and for each level."""
_COST_AN_INCH, _COST_A_LEVEL = 2, 10
"""His guess at the cost of the unseen way to a place that he has heard of, for each inch and each level."""


class Goal(NamedTuple):
    """A cell that he means to go to, and what he will do there: an action, or a search."""

    cell: int
    action: Action | None = None
    target: str | None = None
    search: RoomSearch | None = None


class Goals:
    """Chooses his goal in each turn of one game. He has a hunch of his own about where to look first."""

    def __init__(self, search: TreasureSearch, random: Random) -> None:
        self._search = search
        self._hunch_across = _HUNCH_AN_INCH * complex(random.uniform(-1, 1), random.uniform(-1, 1))
        self._hunch_upward = random.uniform(-_HUNCH_A_LEVEL, _HUNCH_A_LEVEL)
        self.last: Goal | None = None

    def choose(self, now: Situation) -> Goal:
        """His goal now."""
        goal = self._best_goal(now)
        while goal.search and goal == self.last and goal.cell == now.ways.first_cell:
            goal.search.give_up_on(goal.cell)
            goal = self._best_goal(now)
        self.last = goal
        return goal

    def _best_goal(self, now: Situation) -> Goal:
        house, me, treasure = now.house, now.me, now.knowledge.treasure
        if not me.has_treasure and not (now.hunters and me.health <= weights.HEALTH_TO_GIVE_UP):
            if treasure:
                near = house.cells_near(treasure, now.rules["play.actions.take.within"])
                if (cell := now.ways.cheapest_of(house.sharing_room_with(treasure, near))) is not None:
                    return Goal(cell, "take")
            if goal := self._place_to_look(now):
                return goal
            self._search.start_again()
            if goal := self._place_to_look(now):
                return goal
        ways_out = (now.ways.cheapest_of(cells) for cells in (house.edge, house.thresholds))
        cell = next((each for each in ways_out if each is not None), now.ways.first_cell)
        return Goal(cell, None if me.has_treasure else "leave")

    def _place_to_look(self, now: Situation) -> Goal | None:
        """The room to search or the threshold to cross that costs him least, counting what may come after it."""
        house, ways = now.house, now.ways
        options: list[tuple[float, Goal]] = []
        for search, hope in [] if now.knowledge.treasure else self._search.hopes(house):
            if (cell := ways.cheapest_of(search.hopeful_cells())) is not None:
                resolve = weights.RESOLVE if self.last and self.last.search is search else 0
                options.append((ways.costs[cell] + _cost_of_searching(hope) - resolve, Goal(cell, search=search)))
        beyond = self._cost_beyond(now, house.thresholds)
        if (cell := ways.cheapest_of(house.thresholds, beyond)) is not None:
            options.append((ways.costs[cell] + beyond[house.thresholds.searchsorted(cell)], Goal(cell)))
        return min(options, key=lambda option: option[0])[1] if options else None

    def _cost_beyond(self, now: Situation, thresholds: Ints) -> Floats:
        """His guess at what it will cost to go on from each threshold to the treasure."""
        house = now.house
        at, levels = house.at[thresholds], house.levels[thresholds]
        hunch = dot(at, self._hunch_across) + levels * self._hunch_upward
        # A large unseen part is likelier to hold the treasure than one the size of a toilet.
        guess: Floats = hunch - hunch.min(initial=np.inf) + 5 * np.log(_USUAL_AREA / house.areas_beyond).clip(-3, 1.5)
        if leads := [now.knowledge.treasure] if now.knowledge.treasure else house.suspects:
            to_leads = [
                _COST_AN_INCH * np.abs(at - lead.at) + _COST_A_LEVEL * np.abs(levels - lead.level) for lead in leads
            ]
            # A lead outweighs his hunch, and makes going on more tempting than searching a room.
            guess = 0.3 * guess + np.min(to_leads, axis=0) - 10
        if self.last:
            is_last = (np.abs(at - house.at[self.last.cell]) < 1) & (levels == house.levels[self.last.cell])
            guess -= weights.RESOLVE * is_last
        return guess


def _cost_of_searching(hope: float) -> float:
    """What he expects to waste on a room that holds the treasure with that chance. Nothing beats a near certainty."""
    return -65 if hope > 0.8 else 25 * (1 - hope) ** 2 / max(hope, 0.02) - 5
