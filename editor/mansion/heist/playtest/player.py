"""The playtest's thief. He is handed what he knows, and never the mansion or the state of the game."""

from collections import Counter
from random import Random

import numpy as np

from mansion.game.knowledge import Knowledge
from mansion.game.orders import Order
from mansion.geometry.plane import points
from mansion.heist.playtest import plots, weights
from mansion.heist.playtest.danger import DangerField
from mansion.heist.playtest.goals import Goal, Goals
from mansion.heist.playtest.known_map import KnownMap
from mansion.heist.playtest.plots import PossiblePlot
from mansion.heist.playtest.searching import TreasureSearch, TreasureSight
from mansion.heist.playtest.sightings import Sightings
from mansion.heist.playtest.situation import Situation
from mansion.heist.playtest.tricks import tricks_for, with_free_trick
from mansion.model.rules import PHASES_PER_TURN, Rules

_TRIES = 2
"""How often he tries the same trick on the same thing."""
_ALARM_PHASES = 3 * PHASES_PER_TURN
"""For how long after seeing an alarmed figure he takes the house to be roused."""
_SURE_SHARE = 0.95
"""The share of his view that he relies on, so as not to rule out what lay just outside it."""
_TURNS_FOR_LEISURE = 10
"""With fewer turns than this to spare, he grows less careful."""
_TURNS_TO_LEAVE, _TURNS_TO_FETCH, _TURNS_TO_FIND = 4, 8, 14
"""The turns that he allows for the rest of the job if he has the treasure, knows where it is, or has yet to find it."""
_TURNS_A_SUSPECT = 6
"""The turns that he allows for searching a room that his contacts named."""


class ThiefPlayer:
    """Plays one thief through one game, as a sensible friend would.

    In each turn he picks a goal, finds the cheapest way there on his map, and weighs a few dozen plots: going along
    it at each Speed, waiting, drawing back and searching. He takes the one with the most gain for its risk.
    """

    def __init__(self, rules: Rules, turns: int, seed: int) -> None:
        """He has that many `turns`. The seed gives him his temper and his hunches."""
        self._rules, self._turns, random = rules, turns, Random(f"thief {seed}")
        self._temper = random.uniform(0.7, 1.4)
        """How cautious he is in this game, where 1 is usual."""
        self._sightings = Sightings()
        sight = TreasureSight(
            rules["play.thieves.view"] * _SURE_SHARE, rules["play.table.treasure.within"] * _SURE_SHARE
        )
        self._search = TreasureSearch(sight)
        self._goals = Goals(self._search, random)
        self._field: DangerField | None = None
        self._turns_held_up = 0.0
        self._last_foes: set[str] = set()
        self._tries = Counter[object]()

    def observe(self, knowledge: Knowledge, house: KnownMap) -> None:
        """Take in a phase. Call it for every phase, before asking for an order."""
        self._sightings.observe(knowledge)
        if not knowledge.treasure:
            self._search.look(house, knowledge.thieves[0].pose)

    def order(self, knowledge: Knowledge, house: KnownMap) -> Order:
        """His plot for the coming turn or, if he is surprised, for the rest of this one."""
        now = self._situation(knowledge, house)
        if self._stands_and_fights(now):
            return Order(now.top_speed)
        main_goal = self._goals.choose(now)
        way, has_leisure = now.ways.cells_to(main_goal.cell), not (now.me.has_acted or now.hunters)
        goal = (has_leisure and self._best_trick(now, way)) or main_goal
        best = plots.best_of(now, [*plots.possible_plots(now, goal)])
        if has_leisure and not best.action:
            best = with_free_trick(now, best, way)
        self._tries[best.action, best.target] += 1
        if now.phases == PHASES_PER_TURN:
            # There is less to wait for where nobody walks or turns.
            delay = 1 if any(each.is_moving or each.is_turning for each in now.sightings) else 2
            self._turns_held_up = max(0, self._turns_held_up + (-1.5 if best.gets_on else delay))
        return best.order(_worth_a_look(now, best, goal))

    def _situation(self, knowledge: Knowledge, house: KnownMap) -> Situation:
        memory, sightings = self._sightings, self._sightings.present(knowledge, house)
        self._field = DangerField(house, sightings, memory.patrols(house), self._field)
        turns_in_hand = self._turns - knowledge.phase / PHASES_PER_TURN - _turns_needed(knowledge, house)
        leisure = min(1, max(0.1, turns_in_hand / _TURNS_FOR_LEISURE))
        caution = weights.CAUTION * self._temper * leisure * weights.PATIENCE**self._turns_held_up
        if any(each.status == "pursuit" for each in sightings):
            caution *= weights.CAUTION_IN_PURSUIT
        elif memory.last_alarm is not None and knowledge.phase - memory.last_alarm < _ALARM_PHASES:
            caution *= weights.CAUTION_IN_ALARM
        seems_empty = house.guard_count == 0 or (not memory.has_met_anybody and house.unseen_share < 0.7)
        return Situation(
            knowledge=knowledge,
            house=house,
            rules=self._rules,
            sightings=sightings,
            field=self._field,
            caution=caution,
            wariness=leisure * (0.2 if seems_empty else 1),
        )

    def _stands_and_fights(self, now: Situation) -> bool:
        """Whether to have it out with a lone foe, who would otherwise dog him while he still has work to do.

        He does if he is fit and no other guard is near, or if that foe has already caught up with him once.
        """
        foes = {figure.id for figure in now.knowledge.figures if figure.foe}
        if foes and now.phases < PHASES_PER_TURN:
            return True
        is_dogged, self._last_foes = foes == self._last_foes, foes
        is_fit = now.me.health >= weights.HEALTH_TO_FIGHT and now.me.skills.weapon > 1 and len(now.hunters) == 1
        can_go_on = not now.me.has_treasure and now.me.health > weights.HEALTH_TO_GIVE_UP
        return len(foes) == 1 and can_go_on and (is_fit or is_dogged)

    def _best_trick(self, now: Situation, way: list[int]) -> Goal | None:
        """The goal of the best trick that is worth doing before he goes that way, if there is one."""
        fresh = [each for each in tricks_for(now, way) if self._tries[each.goal.action, each.goal.target] < _TRIES]
        best = max(fresh, key=lambda trick: trick.worth, default=None)
        return best.goal if best and best.worth > 0 else None


def _turns_needed(knowledge: Knowledge, house: KnownMap) -> float:
    """His guess at the turns that the rest of the job would take if he hurried."""
    if knowledge.treasure:
        return _TURNS_TO_LEAVE if knowledge.thieves[0].has_treasure else _TURNS_TO_FETCH
    to_search = _TURNS_A_SUSPECT * len(house.suspects) if house.suspects else house.unseen_floor / weights.FLOOR_A_TURN
    return _TURNS_TO_FIND + to_search


def _worth_a_look(now: Situation, plot: PossiblePlot, goal: Goal) -> complex | None:
    """The point that he turns to at the end of a plot: what he has yet to search, or the nearest unknown marker."""
    at, cell = plot.route.sample(np.array(plot.inches))
    house, end, level = now.house, complex(at), int(now.house.levels[cell])
    if goal.search and cell in goal.search.cells:
        return None if plot.is_sweep else goal.search.nearest_hope(end)
    markers = points(spot.at for spot in now.knowledge.unknown_markers if spot.level == level)
    seen = markers[house.can_see(level, end, markers)].tolist() if len(markers) else []
    return min(seen, key=lambda at: abs(at - end), default=None)
