"""How loud a thief's footsteps are on each floor."""

import math
from itertools import compress

import numpy as np

from mansion.fields.conditions import Conditions
from mansion.fields.patches import Levels
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.bounds import bounds_of
from mansion.geometry.plane import TOLERANCE, Mask
from mansion.geometry.point_index import MARGIN
from mansion.model.items import Fixture, Room
from mansion.model.rules import Rules
from mansion.plan.plan import Plan, rectangles_of


def floor_multiplier(rules: Rules, room: Room | None) -> int:
    """What a room's floor and carpet multiply a thief's Speed by. With no room, the floor is dirt."""
    floor = rules.whole(f"floors.{room.flooring if room else 'dirt'}.footsteps")
    return floor * rules.whole("carpet.footsteps") if room and room.carpet else floor


def rug_multiplier(rules: Rules, rugs: tuple[Fixture, ...], at: complex) -> int:
    """What those of the rugs that lie under a point multiply a walker's Speed by."""
    under = compress(rugs, rectangles_of(rugs).contain(at)) if rugs else ()
    return math.prod(rules.whole(f"fixtures.{rug.kind}.footsteps") for rug in under)


def footsteps(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    """The level of a moving thief's footsteps at each sample point, which is 0 where there is no floor."""
    # OUTSIDE is the last index, so the grounds come last.
    floors = np.array([floor_multiplier(plan.rules, room) for room in (*samples.layout.rooms, None)], dtype=np.int16)
    field: Levels = floors[samples.rooms] * samples.has_floor * np.int16(conditions.speed)
    coverings = plan.rugs(samples.level)
    rugs = rectangles_of(coverings)
    rug, sample = samples.index.candidates(bounds_of(rugs.corners(), MARGIN))
    covered = rugs.contain(samples.index.at[sample], rug)
    factors = np.array([plan.rules.whole(f"fixtures.{each.kind}.footsteps") for each in coverings], dtype=np.int16)
    np.multiply.at(field.reshape(-1), sample[covered], factors[rug[covered]])
    field[is_on_moss(plan.rules, samples, conditions)] = 0
    return field


def is_on_moss(rules: Rules, samples: SamplePoints, conditions: Conditions) -> Mask:
    """Whether each sample point is on a patch of moss, which silences footsteps."""
    found, within = np.zeros(samples.at.shape, dtype=bool), rules["play.items.moss_arrow.within"] + TOLERANCE
    for patch in (each for each in conditions.moss if each.level == samples.level):
        found |= abs(samples.at - patch.at) <= within
    return found
