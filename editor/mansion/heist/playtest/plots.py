"""The plots that the playtest's thief weighs in a turn, and how he scores them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mansion.game.orders import Order
from mansion.game.state import Action
from mansion.geometry.plane import Floats, Ints, Points, bearing
from mansion.heist.playtest import weights
from mansion.heist.playtest.danger import danger_at, expected_eyes
from mansion.heist.playtest.goals import Goal
from mansion.heist.playtest.routes import RouteAhead
from mansion.heist.playtest.searching import RoomSearch
from mansion.heist.playtest.situation import Situation
from mansion.model.rules import PHASES_PER_TURN

_LOOK_AHEAD = 1.5
"""How many inches further along his way he looks when he stops."""
_GUARD_STRIDE = 0.9
"""The inches that he takes a pursuer to cover in a phase."""
_TOUCHING = 1.2
"""The inches at which he takes two bases to touch."""
_LAST_SEEN = 2.2
"""How far he must get from where he stands, if a pursuer who comes there is not to find him."""


class PossiblePlot(NamedTuple):
    """One way to spend the turn: how far he goes along a route and how fast, and what he then does."""

    route: RouteAhead
    inches: float
    speed: int
    gain: float
    """What it brings him, before the risk."""
    action: Action | None = None
    target: str | None = None
    is_sweep: bool = False

    @property
    def gets_on(self) -> bool:
        """Whether it brings him nearer to the treasure, or to the way out."""
        return bool(self.action) or (self.gain > 0 and self.inches >= min(2, self.route.length))

    def order(self, look_at: complex | None) -> Order:
        """The order for it. At its end he faces `look_at`, or else the way that the route goes on."""
        end, onward = self.route.sample(np.array([self.inches, self.inches + _LOOK_AHEAD]))[0]
        ahead = (onward if look_at is None else look_at) - end
        facing = round(bearing(ahead), 1) if abs(ahead) > 0.1 else None
        return Order(self.speed, self.route.path(self.inches), self.action, self.target, facing)


def possible_plots(now: Situation, goal: Goal) -> Iterator[PossiblePlot]:
    """Every plot that he thinks of for a goal, the slower and quieter ones first."""
    route = now.ways.route_to(goal.cell, now.reach + _LOOK_AHEAD)
    if goal.action == "take" and now.knowledge.treasure:
        route = route.until_within(now.knowledge.treasure, now.rules["play.actions.take.within"] - 0.01, now.house)
    yield from _advances(now, route, goal._replace(action=None) if now.me.has_acted else goal)
    yield PossiblePlot(route, 0, now.top_speed, 0)
    if goal.search:
        yield from _sweeps(now, route, goal.search)
    if now.sightings:
        yield from _retreats(now)
    if now.hunters and (way_out := now.ways.cheapest_of(now.house.edge)) is not None:
        yield _withdrawal(now, now.ways.route_to(way_out, now.reach), now.top_speed)


def _advances(now: Situation, route: RouteAhead, goal: Goal) -> Iterator[PossiblePlot]:
    """Going along a route at each Speed, for the whole turn or for part of it, with the action if there is time."""
    for speed in range(1, now.top_speed + 1):
        stride = now.rules.stride(speed)
        if goal.action and route.is_whole and route.farthest(stride * (now.phases - 1)) >= route.length:
            turn_saved, prize = stride * PHASES_PER_TURN, weights.TREASURE + now.caution if goal.action == "take" else 0
            yield PossiblePlot(
                route, route.length, speed, route.costs[-1] + turn_saved + prize, goal.action, goal.target
            )
        for phases in sorted({now.phases, now.phases * 2 // 3, now.phases // 3} - {0}):
            if inches := route.farthest(stride * phases):
                is_there = route.is_whole and inches == route.length and not goal.action
                yield PossiblePlot(route, inches, speed, route.cost_of(inches) + weights.ARRIVAL * is_there)


def _sweeps(now: Situation, route: RouteAhead, search: RoomSearch) -> Iterator[PossiblePlot]:
    """Combing a room, at his least and his greatest Speed, if he is in it or gets there in this turn."""
    if not len(inside := np.flatnonzero(np.isin(route.cells, search.cells))):
        return
    entry = int(inside[0]) + 1
    walked = float(route.distances[entry - 1])
    for speed in sorted({1, now.top_speed}):
        # Each leg ends just after a phase does, so that he still faces along it when he looks.
        ends = now.rules.stride(speed) * np.arange(1, now.phases + 1)
        legs = np.diff(ends[ends > walked + 0.05] + 0.002, prepend=walked).tolist()
        walk, share = search.sweep(now.house, route.spots[entry - 1], legs)
        if share:
            spots, cells = (*route.spots[:entry], *walk), (*route.cells[:entry], *map(now.house.cell_at, walk))
            sweep = RouteAhead(spots, cells, (0.0,) * len(spots), is_whole=True)
            # It must beat a plain walk to the nearest point that is left.
            gain = min(route.costs[-1], 6) + 2 * weights.ARRIVAL + 20 * share
            yield PossiblePlot(sweep, sweep.farthest(ends[-1]), speed, gain, is_sweep=True)


def _retreats(now: Situation) -> Iterator[PossiblePlot]:
    """Making for the safest cell within a turn's walk, in each quarter of the compass."""
    house, here = now.house, now.me.pose.spot
    near = house.cells_near(here, now.reach * 0.8)
    near = near[now.ways.costs[near] < now.reach * 2 + now.caution * 3 * now.danger[now.ways.first_cell]]
    badness = now.caution * 3 * now.danger[near] + house.light[near] + 0.3 * np.abs(house.at[near] - here.at)
    for each in (sighting for sighting in now.sightings if sighting.spot.level == here.level):
        is_with_him = house.room_numbers[near] == house.room_numbers[house.cell_at(each.spot)]
        closeness = np.maximum(0, 4 - np.abs(house.at[near] - each.spot.at))
        badness += closeness * (1 + is_with_him) * (3 if each.is_hunting else 1)
    quarters = np.angle(house.at[near] - here.at) // (np.pi / 2)
    for is_in_quarter in (quarters == each for each in np.unique(quarters)):
        route = now.ways.route_to(int(near[is_in_quarter][badness[is_in_quarter].round(6).argmin()]), now.reach)
        yield from (_withdrawal(now, route, speed) for speed in sorted({1, now.top_speed}))


def _withdrawal(now: Situation, route: RouteAhead, speed: int) -> PossiblePlot:
    """A plot that leads away from his goal, so that he will have to come back, perhaps by another climb."""
    inches = route.farthest(now.rules.stride(speed) * now.phases)
    changes_level = route.spots[int(route.distances.searchsorted(inches))].level != route.spots[0].level
    return PossiblePlot(route, inches, speed, -weights.WITHDRAWAL * inches - weights.LOST_TURN * changes_level)


def best_of(now: Situation, plots: Sequence[PossiblePlot]) -> PossiblePlot:
    """The plot with the most gain for its risk, or the first of those that are equal."""
    phases = np.arange(1, now.phases + 1)
    speeds, ends = np.array([[plot.speed] for plot in plots]), np.array([[plot.inches] for plot in plots])
    strides = np.array([[now.rules.stride(plot.speed)] for plot in plots])
    samples = (plot.route.sample(row) for plot, row in zip(plots, np.minimum(strides * phases, ends), strict=True))
    at, cells = map(np.array, zip(*samples, strict=True))
    noticed = _chances_of_notice(now, at, cells, speeds * (strides * (phases - 1) < ends))
    costs = now.caution * noticed + weights.CONTACT * _time_in_reach(now, at, cells)
    return plots[int(([plot.gain for plot in plots] - costs).round(6).argmax())]


def _chances_of_notice(now: Situation, at: Points, cells: Ints, speeds: Ints) -> Floats:
    """Shape (plots,): the chances of being noticed, summed over the phases. The arguments are (plots, phases)."""
    house, light = now.house, now.house.light[cells]
    chances: Floats = weights.UNKNOWN_LISTENER * (speeds * house.floor[cells]) ** 2 + weights.UNKNOWN_WATCHER * light
    chances = now.wariness * (chances + weights.UNSEEN_ROOM * ~house.is_known[cells])
    for sighting in now.sightings:
        if (house.levels[cells] == sighting.spot.level).any():
            eyes = expected_eyes(house, sighting, now.phases)
            chances += danger_at(house, sighting, eyes, at, cells, speeds).chance(light)
    return np.asarray(chances.sum(axis=1))


def _time_in_reach(now: Situation, at: Points, cells: Ints) -> Floats:
    """Shape (plots,): the share of the turn in which each hunter could lay hands on him, summed over the hunters."""
    house, shares = now.house, np.zeros(len(at))
    for hunter in now.hunters:
        (eye, level), zeal = hunter.spot, 0.5 if hunter.status == "alert" else 1
        near = np.abs(at - eye) <= _TOUCHING + zeal * _GUARD_STRIDE * np.arange(1, now.phases + 1)
        near &= house.levels[cells] == level
        # A pursuer comes to where he last saw the thief, even if that is now out of his sight.
        if (hidden := near & ((zeal < 1) | (np.abs(at - now.me.pose.at) >= _LAST_SEEN))).any():
            near[hidden] = house.can_see(level, eye, at[hidden])
        shares += zeal * near.mean(axis=1)
    return shares
