"""Ambient sound, and a thief's footsteps."""

from typing import NamedTuple

import numpy as np

from mansion.caching import Store, digest
from mansion.fields.acoustics import acoustics_of, earshot_of
from mansion.fields.conditions import Conditions
from mansion.fields.light import Levels, inches_of_fading
from mansion.fields.sites import Sites, Tile
from mansion.geometry.blocks import Blocks
from mansion.geometry.plane import TOLERANCE, Box, point
from mansion.model.items import Civilian, Fixture, Room
from mansion.model.rules import Rules
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot


class Noise(NamedTuple):
    maker: Fixture | Civilian
    spot: Spot
    value: int


def steady_noises(plan: Plan, conditions: Conditions) -> list[Noise]:
    """Generators and clocks."""
    return [
        Noise(fixture, Spot(plan.layout(fixture.level).settle(point(fixture.at)), fixture.level), value)
        for fixture in plan.mansion.fixtures
        if (value := plan.rules.whole(f"fixtures.{fixture.kind}.sound"))
        if not (fixture.kind == "generator" and conditions.power_off)
    ]


def drunkards_noises(plan: Plan, phase: int) -> list[Noise]:
    value = plan.rules.whole("traits.drunkard.sound")
    drunkards = [civilian for civilian in plan.mansion.civilians if civilian.trait == "drunkard"]
    return [Noise(drunkard, plan.pose(drunkard, phase).spot, value) for drunkard in drunkards if value]


def noises(plan: Plan, conditions: Conditions) -> list[Noise]:
    return steady_noises(plan, conditions) + drunkards_noises(plan, conditions.phase)


_TILES: Store[Levels] = Store(16 * 2**20, lambda levels: levels.nbytes + 500)
"""Each noise's levels, keyed on just the walls and stairs within its reach."""


def noise_tile(plan: Plan, sites: Sites, noise: Noise) -> Tile:
    window = sites.window(Box.about(noise.spot.at, noise.value + 2 * TOLERANCE))
    targets = sites.at[window]
    acoustics = acoustics_of(plan, noise.value)
    if not targets.size or sites.level not in acoustics.levels_reached(noise.spot):
        return Tile(window, np.zeros(targets.shape, dtype=np.int16))

    def levels() -> Levels:
        lengths = earshot_of(acoustics, sites).distances(noise.spot).values
        return np.array(np.maximum(0, noise.value - inches_of_fading(lengths)), dtype=np.int16)

    return Tile(window, _TILES.get((acoustics.digest(noise.spot), sites.level, targets.shape, digest(targets)), levels))


def ambient(plan: Plan, sites: Sites, conditions: Conditions) -> Levels:
    field = np.zeros(sites.at.shape, dtype=np.int16)
    for noise in noises(plan, conditions):
        window, levels = noise_tile(plan, sites, noise)
        np.maximum(field[window], levels, out=field[window])
    return field


def loudness_at(plan: Plan, spot: Spot, heard: list[Noise]) -> int:
    """The loudest of those noises at one spot."""
    loudest = 0
    for noise in heard:
        if noise.value - inches_of_fading(abs(noise.spot.at - spot.at)) > loudest:
            length = acoustics_of(plan, noise.value).between(noise.spot, spot)
            loudest = max(loudest, int(max(0, noise.value - inches_of_fading(length))))
    return loudest


def floor_multiplier(rules: Rules, room: Room | None) -> int:
    """The grounds are dirt."""
    floor = rules.whole(f"floors.{room.flooring if room else 'dirt'}.footsteps")
    return floor * rules.whole("carpet.footsteps") if room and room.carpet else floor


def footsteps(plan: Plan, sites: Sites, conditions: Conditions) -> Levels:
    # OUTSIDE is the last index, so the grounds come last.
    floors = np.array([floor_multiplier(plan.rules, room) for room in (*sites.layout.rooms, None)], dtype=np.int16)
    field: Levels = floors[sites.rooms] * sites.has_floor * np.int16(conditions.speed)
    for rug in plan.fixtures(sites.level, "rug"):
        window = sites.window(Box.about(point(rug.at), abs(point(rug.size))))
        covered = Blocks.of([(rug.at, rug.size, rug.angle)]).under(sites.at[window])[..., 0]
        field[window][covered] *= plan.rules.whole("fixtures.rug.footsteps")
    return field
