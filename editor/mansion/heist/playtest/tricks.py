"""What the playtest's thief can do about a danger on his way: put a light out, stop the generator, or strike."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mansion.fields.patches import Levels
from mansion.game.state import Action
from mansion.geometry.plane import Ints, dot, heading
from mansion.heist.playtest.known_map import KnownLight
from mansion.heist.playtest.sightings import Sighting
from mansion.heist.playtest.situation import Situation
from mansion.heist.playtest.tune import T
from mansion.model.people import field_of_view
from mansion.plan.walking import Spot

_ARROW_COST = 3
"""What he feels an arrow to be worth, in inches."""
_TURN_COST = 5
"""What an action costs him, since it ends his walk for the turn."""


class Aim(NamedTuple):
    """A cell that he means to go to, and what he will do there."""

    cell: int
    action: Action | None = None
    target: str | None = None


class Trick(NamedTuple):
    """Something that he could do before he goes on, and what it would save him, less what it would cost."""

    aim: Aim
    worth: float


def tricks_for(now: Situation, way: list[int]) -> Iterator[Trick]:
    """The tricks that would make a way safer."""
    house, cells = now.house, np.array(way)

    def risk(light: Levels, but: Sighting | None = None) -> float:
        """The cost of the chance of being noticed on the way, where he spends about a phase in each cell and a half."""
        parts = (
            chances[np.isin(near, cells)].sum() for who, near, chances in now.field.by_sighting(light) if who != but
        )
        return now.caution * (1 - float(np.exp(-sum(parts) * 0.7))) * 2

    if now.danger[cells].sum() * 0.7 < T.trick:
        return
    as_it_is, watched = risk(house.light), cells[now.danger[cells] > 0]
    glaring = [each for each in house.lights if each.kind != "moon" and np.isin(each.patch.indices, watched).any()]
    for flame in (each for each in glaring if each.kind != "electric"):
        saving = as_it_is - risk(house.light_without({flame.id})) - _cost_of_being_seen_to_go_out(now, flame)
        if saving > _TURN_COST:
            yield from _ways_to_put_out(now, flame, cells, saving)
    if electric := [each for each in glaring if each.kind == "electric"]:
        saving = as_it_is - risk(house.light_without({each.id for each in house.lights if each.kind == "electric"}))
        saving -= max(_cost_of_being_seen_to_go_out(now, each) for each in electric) / 2
        for id, spot in house.generators.items():
            yield from _trick_at(
                now, _within_reach(now, spot), "stop_generator", id, saving / len(house.generators), 1.5
            )
    for sighting, _, _ in now.field.by_sighting(house.light):
        if _can_be_struck(sighting) and (saving := as_it_is - risk(house.light, sighting)) > _TURN_COST:
            yield from _trick_at(now, _cells_behind(now, sighting), "blackjack", sighting.id, saving * T.blackjack, 1)


def _trick_at(
    now: Situation, cells: Ints, action: Action, target: str, saving: float, detour: float
) -> Iterator[Trick]:
    """The trick that is done from the cheapest of some cells. `detour` is the share of the way there that is extra."""
    if len(cells) and np.isfinite(cost := now.ways.costs[cell := int(cells[now.ways.costs[cells].argmin()])]):
        yield Trick(Aim(cell, action, target), saving - _TURN_COST - detour * cost)


def _cost_of_being_seen_to_go_out(now: Situation, light: KnownLight) -> float:
    """What it costs that a guard turns alert, though he does not know where the thief is."""
    for guard in (each for each in now.sightings if each.is_guard and each.facing is not None):
        if guard.spot.level == light.spot.level and guard.status != "distracted" and _faces(guard, light.spot.at):
            return now.caution * float(T.seen_out)
    return 0


def _faces(sighting: Sighting, at: complex | np.ndarray, margin: float = 0) -> np.ndarray:
    offsets = np.asarray(at - sighting.spot.at)
    edge = np.cos(np.radians(field_of_view(sighting.status) / 2 + margin))
    return np.asarray(dot(offsets, heading(sighting.facing or 0)) >= np.abs(offsets) * edge)


def _within_reach(now: Situation, spot: Spot) -> Ints:
    return now.house.sharing_room_with(spot, now.house.cells_near(spot, now.rules["play.actions.snuff.within"] - 0.02))


def _ways_to_put_out(now: Situation, flame: KnownLight, way: Ints, saving: float) -> Iterator[Trick]:
    yield from _trick_at(now, _within_reach(now, flame.spot), "snuff", flame.id, saving, 1)
    if "water_arrow" in now.me.kit:
        house, reach = now.house, now.rules["play.actions.arrow.within"] - 0.02
        cells = np.union1d(way, house.cells_near(now.me.pose.spot, 2))
        cells = cells[(house.levels[cells] == flame.spot.level) & (np.abs(house.at[cells] - flame.spot.at) <= reach)]
        cells = cells[house.is_known[cells]]
        clear = cells[house.can_see(flame.spot.level, flame.spot.at, house.at[cells])]
        yield from _trick_at(now, clear, "water_arrow", flame.id, saving - _ARROW_COST, 0.5)


def _can_be_struck(sighting: Sighting) -> bool:
    return bool(sighting.id) and not sighting.is_moving and sighting.status in ("distracted", "bored", "interested")


def _cells_behind(now: Situation, victim: Sighting) -> Ints:
    """The cells from which his base touches the victim's, outside the victim's view."""
    house = now.house
    near = house.sharing_room_with(victim.spot, house.cells_near(victim.spot, 1.45))
    offsets = house.at[near] - victim.spot.at
    touches = np.maximum(np.abs(offsets.real), np.abs(offsets.imag)) <= 0.999
    return np.compress(touches & ~_faces(victim, house.at[near], 15), near)
