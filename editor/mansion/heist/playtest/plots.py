"""The plots that the playtest's thief weighs in a turn, and how he scores them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mansion.game.orders import Order
from mansion.game.state import Action, Target
from mansion.geometry.plane import Floats, bearing
from mansion.heist.playtest.danger import danger_at, expected_eyes
from mansion.heist.playtest.routes import Route
from mansion.heist.playtest.situation import Situation
from mansion.heist.playtest.tune import T

_GUARD_STRIDE = 0.9
"""The inches that he takes a hunting guard to cover in a phase."""


class Plot(NamedTuple):
    """One way to spend the turn: how far he goes along a route and how fast, and what he then does."""

    route: Route
    inches: float
    speed: int
    gain: float
    """What it brings him, before the risk."""
    action: Action | None = None
    target: Target = None

    def order(self, look_at: complex | None) -> Order:
        """The order for it. At its end he faces `look_at`, or else the way that the route goes on."""
        path = self.route.path(self.inches)
        end, onward = self.route.sample(np.array([self.inches, self.inches + 1.5]))[0]
        ahead = (onward if look_at is None else look_at) - end
        return Order(self.speed, path, self.action, self.target, round(bearing(ahead), 1) if abs(ahead) > 0.1 else None)


def advances(now: Situation, route: Route, action: Action | None = None, target: Target = None) -> Iterator[Plot]:
    """Going along a route at each Speed, for the whole turn or for part of it, with the action if there is time."""
    for speed in range(1, now.top_speed + 1):
        stride = now.rules.stride(speed)
        if action and route.is_whole and route.farthest(stride * (now.phases - 1)) >= route.length:
            # An action that is done now saves him a turn.
            prize = T.grab + now.caution if action == "take" else 0
            yield Plot(route, route.length, speed, route.costs[-1] + stride * 6 + prize, action, target)
        for phases in {now.phases, now.phases * 2 // 3, now.phases // 3} - {0}:
            if inches := route.farthest(stride * phases):
                # What is left of a way would take a whole turn, however short it is.
                is_there = route.is_whole and inches == route.length and not action
                yield Plot(route, inches, speed, route.cost_of(inches) + T.there * is_there)


def risks(now: Situation, plots: Sequence[Plot]) -> tuple[Floats, Floats]:
    """For each plot, his chance of being noticed, and how near hunting guards come to laying hands on him."""
    house, phases = now.house, np.arange(1, now.phases + 1)
    strides = np.array([now.rules.stride(plot.speed) for plot in plots])[:, None]
    ends = np.array([plot.inches for plot in plots])[:, None]
    walked = np.minimum(strides * phases, ends)
    at, cells = map(
        np.array, zip(*(plot.route.sample(row) for plot, row in zip(plots, walked, strict=True)), strict=True)
    )
    speeds = np.array([plot.speed for plot in plots])[:, None] * (strides * (phases - 1) < ends)
    light, footsteps = house.light[cells], speeds * house.floor[cells]
    chances = now.wariness * (T.step * footsteps**2 + T.lit * light + T.unseen * ~house.is_known[cells])
    for sighting in now.sightings:
        if (house.levels[cells] == sighting.spot.level).any():
            eyes = expected_eyes(house, sighting, now.phases)
            chances = chances + danger_at(house, sighting, eyes, at, cells, speeds).chance(light)
    contact = np.zeros(len(plots))
    for hunter in now.hunters:
        eye, is_pursuer = hunter.spot.at, hunter.status != "alert"
        near = np.abs(at - eye) <= 1.2 + _GUARD_STRIDE * phases * (1 if is_pursuer else 0.5)
        near &= house.levels[cells] == hunter.spot.level
        # A pursuer comes to where he last saw the thief, even if that is now out of his sight.
        hidden = near & ~(is_pursuer & (np.abs(at - now.me.pose.at) < T.last_seen))
        if hidden.any():
            near[hidden] = house.can_see(hunter.spot.level, eye, at[hidden])
        contact += near.mean(axis=1) * (1 if is_pursuer else 0.5)
    return chances.sum(axis=1), contact


def best_of(now: Situation, plots: Sequence[Plot]) -> Plot:
    """The plot with the most gain for its risk. Among equals it is the first, so slower and quieter ones go first."""
    noticed, contact = risks(now, plots)
    scores = np.array([plot.gain for plot in plots]) - now.caution * noticed - T.contact * contact
    return plots[int(scores.round(6).argmax())]


def _withdrawal(route: Route, inches: float, speed: int) -> Plot:
    """A plot that leads away from his aim, so that he will have to come back, perhaps by another climb."""
    changes_level = route.path(inches)[-1:] and route.path(inches)[-1].level != route.spots[0].level
    return Plot(route, inches, speed, -0.6 * inches - (8 if changes_level else 0))


def retreats(now: Situation) -> Iterator[Plot]:
    """Making for the safest cell within a turn's walk, in each of a few directions."""
    house, here = now.house, now.me.pose.spot
    reach = now.rules.stride(now.top_speed) * now.phases
    near = house.cells_near(here, reach * 0.8)
    near = near[now.ways.costs[near] < reach * 2 + now.caution * 3 * now.danger[now.ways.first_cell]]
    badness = now.caution * 3 * now.danger[near] + house.light[near] + 0.3 * np.abs(house.at[near] - here.at)
    for each in now.sightings:
        if each.spot.level == here.level:
            is_with_him = house.room_numbers[near] == house.room_numbers[house.cell_at(each.spot)]
            weight = 3 if each.is_hunting else 1
            badness += weight * (1 + is_with_him) * np.maximum(0, 4 - np.abs(house.at[near] - each.spot.at))
    quarter = (np.angle(house.at[near] - here.at) // (np.pi / 2)).astype(int)
    for direction in np.unique(quarter).tolist():
        cell = near[quarter == direction][badness[quarter == direction].round(6).argmin()]
        route = now.ways.route_to(int(cell), reach)
        for speed in sorted({1, now.top_speed}):
            inches = route.farthest(now.rules.stride(speed) * now.phases)
            yield _withdrawal(route, inches, speed)


def getaways(now: Situation) -> Iterator[Plot]:
    """Running for the edge of the grounds, which gains him nothing but may shake off those who hunt him."""
    costs = now.ways.costs[now.house.edge]
    if np.isfinite(costs.min()):
        reach = now.rules.stride(now.top_speed) * now.phases
        route = now.ways.route_to(int(now.house.edge[costs.round(6).argmin()]), reach)
        yield _withdrawal(route, route.farthest(reach), now.top_speed)
