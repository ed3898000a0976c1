"""The playtest's thief. He is handed what he knows, and never the mansion or the state of the game."""

from collections.abc import Iterator
from random import Random

import numpy as np

from mansion.game.knowledge import Knowledge
from mansion.game.orders import Order
from mansion.geometry.plane import Floats, Ints, points
from mansion.heist.playtest import plots
from mansion.heist.playtest.danger import DangerField
from mansion.heist.playtest.known_map import KnownMap
from mansion.heist.playtest.plots import Plot
from mansion.heist.playtest.routes import Route
from mansion.heist.playtest.searching import RoomSearch, Sight, TreasureSearch
from mansion.heist.playtest.sightings import Sightings
from mansion.heist.playtest.situation import Situation
from mansion.heist.playtest.tricks import Aim, tricks_for, with_free_trick
from mansion.heist.playtest.tune import T
from mansion.model.rules import PHASES_PER_TURN, Rules
from mansion.plan.walking import Spot


class ThiefPlayer:
    """Plays one thief through one game, as a sensible friend would."""

    def __init__(self, rules: Rules, turns: int, seed: int) -> None:
        self._rules, self._turns, self._random = rules, turns, Random(f"thief {seed}")
        self._sightings = Sightings()
        self._search = TreasureSearch(
            Sight(rules["play.thieves.view"] * 0.95, rules["play.table.treasure.within"] * 0.95)
        )
        self._field: DangerField | None = None
        self._temper = self._random.uniform(0.7, 1.4)
        """How cautious he is in this game, where 1 is usual."""
        self._hunch = complex(self._random.uniform(-1, 1), self._random.uniform(-1, 1)), self._random.uniform(-1, 1)
        """The direction and the level in which he would rather look first."""
        self._turns_held_up = 0
        self._last_aim: Aim | None = None
        self._tries: dict[tuple[str, str], int] = {}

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
        goal, search = self._aim(now)
        aim = goal
        reach = self._rules.stride(now.top_speed) * now.phases + 1.5
        if not search and not now.me.has_acted and not now.hunters:
            aim = self._with_trick(now, aim)
        if search and aim == self._last_aim and aim.cell == now.ways.first_cell:
            search.give_up_near(now.me.pose.at)
            self._last_aim = None
            return self.order(knowledge, house)
        self._last_aim = aim
        route = now.ways.route_to(aim.cell, reach)
        if aim.action == "take" and knowledge.treasure:
            route = route.until_within(knowledge.treasure, self._rules["play.actions.take.within"] - 0.01, house)
        action = None if now.me.has_acted else aim.action
        choices = [*plots.advances(now, route, action, aim.target), Plot(route, 0, now.top_speed, 0)]
        if search:
            choices += self._sweeps(now, search, route)
        if now.sightings:
            choices += plots.retreats(now)
        if now.hunters:
            choices += plots.getaways(now)
        best = plots.best_of(now, choices)
        if not (best.action or now.me.has_acted or now.hunters):
            best = with_free_trick(now, best, now.ways.cells_to(goal.cell))
        if now.phases == PHASES_PER_TURN:
            is_getting_on = best.action or (best.gain > 0 and best.inches >= min(2, best.route.length))
            self._turns_held_up = max(0, self._turns_held_up - 1) if is_getting_on else self._turns_held_up + 1
        if best.action and isinstance(best.target, str):
            self._tries[best.action, best.target] = self._tries.get((best.action, best.target), 0) + 1
        return best.order(self._worth_a_look(now, best, search))

    def _situation(self, knowledge: Knowledge, house: KnownMap) -> Situation:
        sightings = self._sightings.present(knowledge, house)
        self._field = DangerField(house, sightings, self._sightings.patrols(house), self._field)
        turns_left = self._turns - knowledge.phase / PHASES_PER_TURN
        needed = 3 if knowledge.thieves[0].has_treasure else 7 if knowledge.treasure else 10 + 14 * house.unseen_share
        leisure = float(np.clip((turns_left - needed * T.haste) / 10, 0.1, 1))
        caution = T.caution * self._temper * leisure * T.patience**self._turns_held_up
        if any(each.status == "pursuit" for each in sightings):
            caution *= T.hunted
        elif (alarm := self._sightings.last_alarm) is not None and knowledge.phase - alarm < 3 * PHASES_PER_TURN:
            caution *= T.alarmed
        is_empty = house.guard_count == 0 or (not self._sightings.has_met_anybody and house.unseen_share < 0.7)
        wariness = leisure * (0.2 if is_empty else 1)
        return Situation(
            knowledge=knowledge,
            house=house,
            rules=self._rules,
            sightings=sightings,
            field=self._field,
            caution=caution,
            wariness=wariness,
        )

    def _stands_and_fights(self, now: Situation) -> bool:
        """Whether to have it out with a lone foe, who would otherwise dog him while he still has work to do."""
        foes = [figure for figure in now.knowledge.figures if figure.foe]
        is_fit = now.me.health >= T.fight and now.me.skills.weapon > 1
        return len(foes) == 1 and len(now.hunters) == 1 and is_fit and not now.me.has_treasure

    def _aim(self, now: Situation) -> tuple[Aim, RoomSearch | None]:
        """Where he means to go: out, to the treasure, to a room that is worth searching, or into an unseen one."""
        house, me, costs = now.house, now.me, now.ways.costs
        treasure = now.knowledge.treasure
        if not me.has_treasure and not (me.health <= T.quit and now.hunters):
            if treasure and len(beside := self._reachable(now, self._cells_beside(now, treasure))):
                return Aim(int(beside[costs[beside].argmin()]), "take"), None
            for _ in range(2):
                if found := self._place_to_look(now):
                    return found
                self._search.start_again()
        if not len(edge := self._reachable(now, house.edge)):
            edge = self._reachable(now, house.thresholds)
        cell = int(edge[costs[edge].round(6).argmin()]) if len(edge) else now.ways.first_cell
        return Aim(cell, None if me.has_treasure else "leave"), None

    def _reachable(self, now: Situation, cells: Ints) -> Ints:
        return cells[np.isfinite(now.ways.costs[cells])]

    def _cells_beside(self, now: Situation, treasure: Spot) -> Ints:
        near = now.house.cells_near(treasure, self._rules["play.actions.take.within"])
        return now.house.sharing_room_with(treasure, near)

    def _place_to_look(self, now: Situation) -> tuple[Aim, RoomSearch | None] | None:
        house, costs = now.house, now.ways.costs
        options: list[tuple[float, int, RoomSearch | None]] = []
        hopes = [] if now.knowledge.treasure else self._search.hopes(house)
        for search, hope in hopes:
            if len(cells := self._reachable(now, search.hopeful_cells())):
                cell = int(cells[costs[cells].round(6).argmin()])
                options.append(
                    (costs[cell] + 25 * (1 - hope) ** 2 / max(hope, 0.02) - 5 - 60 * (hope > 0.8), cell, search)
                )
        if len(cells := self._reachable(now, house.thresholds)):
            totals = costs[cells] + self._cost_beyond(now, cells)
            options.append((totals.min(), int(cells[totals.round(6).argmin()]), None))
        if not options:
            return None
        _, cell, chosen = min(options, key=lambda option: option[0])
        return Aim(cell), chosen

    def _cost_beyond(self, now: Situation, thresholds: Ints) -> Floats:
        """His guess at what it will cost to go on from each threshold to the treasure."""
        house = now.house
        at, levels = house.at[thresholds], house.levels[thresholds]
        leads = [now.knowledge.treasure] if now.knowledge.treasure else house.suspects
        way, level = self._hunch
        guess: Floats = 0.15 * (at * way.conjugate()).real + 2 * level * levels
        guess += T.area * np.clip(np.log(30 / house.areas_beyond), -3, 1.5) - guess.min()
        if leads:
            guess = (
                0.3 * guess
                + np.min([2 * np.abs(at - each.at) + 10 * np.abs(levels - each.level) for each in leads], axis=0)
                - 10
            )
        if self._last_aim:
            guess -= 2 * (np.abs(at - house.at[self._last_aim.cell]) < 1)
        return guess

    def _with_trick(self, now: Situation, aim: Aim) -> Aim:
        """The aim of the best trick that is worth doing first, or else the aim itself. He tries a trick twice."""
        tricks = tricks_for(now, now.ways.cells_to(aim.cell))
        fresh = [each for each in tricks if self._tries.get((each.aim.action or "", each.aim.target or ""), 0) < 2]
        best = max(fresh, key=lambda trick: trick.worth, default=None)
        return best.aim if best and best.worth > 0 else aim

    def _sweeps(self, now: Situation, search: RoomSearch, route: Route) -> Iterator[Plot]:
        """Combing the room, at his least and his greatest Speed, if he is in it or gets there in this turn."""
        if not len(inside := np.flatnonzero(np.isin(route.cells, search.cells))):
            return
        entry = int(inside[0]) + 1
        walked = float(route.distances[entry - 1])
        for speed in sorted({1, now.top_speed}):
            # Each leg ends just after a phase does, so that he still faces along it when he looks.
            ends = self._rules.stride(speed) * np.arange(1, now.phases + 1) + 0.002
            strides = np.diff(ends[ends > walked + 0.05], prepend=walked).tolist()
            walk, share = search.sweep(now.house, route.spots[entry - 1], strides, self._search.sight)
            if walk and share:
                spots, cells = (*route.spots[:entry], *walk), (*route.cells[:entry], *map(now.house.cell_at, walk))
                sweep = Route(spots, cells, (0.0,) * len(spots), True)
                inches = sweep.farthest(ends[-1] - 0.002)
                yield Plot(sweep, inches, speed, min(route.costs[-1], 6) + T.there + 3 + 20 * share)

    def _worth_a_look(self, now: Situation, plot: Plot, search: RoomSearch | None) -> complex | None:
        """The point that he turns to at the end of a plot: what he has yet to search, or an unknown marker."""
        at, cell = plot.route.sample(np.array(plot.inches))
        house, end, level = now.house, complex(at), int(now.house.levels[cell])
        if search and cell in search.cells:
            return search.nearest_hope(end) if plot.route.costs[-1] or not plot.inches else None
        markers = points(spot.at for spot in now.knowledge.unknown_markers if spot.level == level)
        seen = markers[house.can_see(level, end, markers)].tolist() if len(markers) else []
        return min(seen, key=lambda at: abs(at - end), default=None)
