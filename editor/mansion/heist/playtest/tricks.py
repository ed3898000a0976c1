"""What the playtest's thief can do about a danger on his way: put a light out, stop the generator, or strike."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mansion.fields.patches import Levels
from mansion.game.state import Action
from mansion.geometry.plane import Ints
from mansion.heist.playtest import weights
from mansion.heist.playtest.goals import Goal
from mansion.heist.playtest.known_map import KnownLight
from mansion.heist.playtest.plots import PossiblePlot
from mansion.heist.playtest.sightings import Sighting
from mansion.heist.playtest.situation import Situation
from mansion.plan.walking import Spot

_PHASES_A_CELL = 0.7
"""About how long he spends in each cell of a way, at a careful pace."""
_RELIGHTING_INCHES = 5
"""From how near a guard who sees a light go out has it lit again before the thief can make use of the dark."""
_SPARE_INCHES = 0.02
"""How far within the reach of an action he keeps, so that rounding cannot make it fail."""
_BASE_DIAGONAL = 1.45
"""A little more than the inches between the centres of two bases that touch at a corner."""
_BLACKJACK_MARGIN = 15
"""The degrees that he keeps clear on each side of his victim's view."""


class PossibleTrick(NamedTuple):
    """Something that he could do before he goes on, and what it would save him, less what it would cost."""

    goal: Goal
    worth: float


def _risk(now: Situation, way: Ints, light: Levels, but: Sighting | None = None) -> float:
    """The cost of the chance of being noticed on a way, there and back."""
    is_on_way = np.zeros(len(light), dtype=bool)
    is_on_way[way] = True
    parts = (chances[is_on_way[near]].sum() for who, near, chances in now.field.by_sighting(light) if who != but)
    return now.caution * (1 - float(np.exp(-sum(parts) * _PHASES_A_CELL))) * 2


def _glaring(now: Situation, way: Ints) -> list[KnownLight]:
    """The lamps that light a watched part of a way."""
    is_watched = np.zeros(len(now.danger), dtype=bool)
    is_watched[way] = now.danger[way] > 0
    return [each for each in now.house.lights if each.kind != "moon" and is_watched[each.patch.indices].any()]


def _flame_savings(now: Situation, way: Ints) -> Iterator[tuple[KnownLight, float]]:
    """Each flame that would make a way safer by going out, and by how much."""
    flames = [each for each in _glaring(now, way) if each.kind != "electric"]
    as_it_is = _risk(now, way, now.house.light) if flames else 0
    for flame in flames:
        saving = as_it_is - _risk(now, way, now.house.light_without({flame.id}))
        yield flame, saving - _cost_of_being_seen_to_go_out(now, flame)


def tricks_for(now: Situation, cells: list[int]) -> Iterator[PossibleTrick]:
    """The tricks that would make the way through those cells safer."""
    house, way = now.house, np.array(cells)
    if now.danger[way].sum() * _PHASES_A_CELL < weights.RISK_WORTH_A_TRICK:
        return
    as_it_is = _risk(now, way, house.light)
    for flame, saving in _flame_savings(now, way):
        if saving > weights.ACTION:
            yield from _ways_to_put_out(now, flame, way, saving)
    if electric := [each for each in _glaring(now, way) if each.kind == "electric"]:
        dark = house.light_without({each.id for each in house.lights if each.kind == "electric"})
        saving = as_it_is - _risk(now, way, dark) - max(_cost_of_being_seen_to_go_out(now, it) for it in electric) / 2
        for id, spot in house.generators.items():
            share = saving / len(house.generators)
            yield from _trick_at(now, _within_reach(now, spot), "stop_generator", id, share, detour=1.5)
    for sighting, _, _ in now.field.by_sighting(house.light):
        if _can_be_struck(sighting) and (saving := as_it_is - _risk(now, way, house.light, sighting)) > weights.ACTION:
            yield from _trick_at(now, _cells_behind(now, sighting), "blackjack", sighting.id, saving, detour=1)


def with_free_trick(now: Situation, plot: PossiblePlot, cells: list[int]) -> PossiblePlot:
    """The plot with a flame put out at its end, if it leaves a phase to spare and one on his way is worth it."""
    if plot.inches > now.rules.stride(plot.speed) * (now.phases - 1) - 0.005:
        return plot
    house, (end, cell) = now.house, plot.route.sample(np.array(plot.inches))
    if not house.is_known[cell]:
        return plot
    for flame, saving in sorted(_flame_savings(now, np.array(cells)), key=lambda pair: -pair[1]):
        away = abs(flame.spot.at - end) + _SPARE_INCHES
        is_near = away <= now.rules["play.actions.snuff.within"]
        can_shoot = "water_arrow" in now.me.kit and away <= now.rules["play.actions.arrow.within"]
        is_worth_it = saving > 0 if is_near else can_shoot and saving > weights.ARROW
        is_here = flame.spot.level == house.levels[cell]
        if is_worth_it and is_here and house.can_see(flame.spot.level, flame.spot.at, end.reshape(1))[0]:
            return plot._replace(action="snuff" if is_near else "water_arrow", target=flame.id)
    return plot


def _trick_at(
    now: Situation, cells: Ints, action: Action, target: str, saving: float, detour: float
) -> Iterator[PossibleTrick]:
    """The trick that is done from the cheapest of some cells. `detour` is the share of the way there that is extra."""
    if (cell := now.ways.cheapest_of(cells)) is not None:
        yield PossibleTrick(Goal(cell, action, target), saving - weights.ACTION - detour * now.ways.costs[cell])


def _cost_of_being_seen_to_go_out(now: Situation, light: KnownLight) -> float:
    """What it costs that a guard turns alert, though he does not know where the thief is. One close by relights it."""
    cost = 0.0
    for each in now.sightings:
        may_be_guard = (each.is_guard or not each.id) and each.status != "distracted"
        if may_be_guard and each.spot.level == light.spot.level and (each.facing is None or each.faces(light.spot.at)):
            if not now.house.can_see(light.spot.level, each.spot.at, np.array([light.spot.at]))[0]:
                continue
            is_close = abs(each.spot.at - light.spot.at) < _RELIGHTING_INCHES
            cost = max(cost, now.caution * (2 if is_close else weights.LIGHT_SEEN_TO_GO_OUT))
    return cost


def _within_reach(now: Situation, spot: Spot) -> Ints:
    reach = now.rules["play.actions.snuff.within"] - _SPARE_INCHES
    return now.house.sharing_room_with(spot, now.house.cells_near(spot, reach))


def _ways_to_put_out(now: Situation, flame: KnownLight, way: Ints, saving: float) -> Iterator[PossibleTrick]:
    yield from _trick_at(now, _within_reach(now, flame.spot), "snuff", flame.id, saving, detour=1)
    if "water_arrow" in now.me.kit:
        house, reach = now.house, now.rules["play.actions.arrow.within"] - _SPARE_INCHES
        cells = np.union1d(way, house.cells_near(now.me.pose.spot, 2))
        cells = cells[(house.levels[cells] == flame.spot.level) & (np.abs(house.at[cells] - flame.spot.at) <= reach)]
        cells = cells[house.is_known[cells]]
        clear = cells[house.can_see(flame.spot.level, flame.spot.at, house.at[cells])]
        yield from _trick_at(now, clear, "water_arrow", flame.id, saving - weights.ARROW, detour=0.5)


def _can_be_struck(sighting: Sighting) -> bool:
    return bool(sighting.id) and not sighting.is_moving and sighting.status in ("distracted", "bored", "interested")


def _cells_behind(now: Situation, victim: Sighting) -> Ints:
    """The cells from which his base touches the victim's, outside the victim's view."""
    house = now.house
    near = house.sharing_room_with(victim.spot, house.cells_near(victim.spot, _BASE_DIAGONAL))
    offsets = house.at[near] - victim.spot.at
    touches = np.maximum(np.abs(offsets.real), np.abs(offsets.imag)) <= 0.999
    return np.compress(touches & ~victim.faces(house.at[near], _BLACKJACK_MARGIN), near)
