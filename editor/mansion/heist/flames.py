"""The lights that a water arrow can put out."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mansion.fields.conditions import Conditions
from mansion.geometry.plane import point
from mansion.heist.search.exposure import Exposure, ThiefSteps
from mansion.model.items import Light
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan

_MOST_FLAMES = 10


def burning_flames(plan: Plan, conditions: Conditions) -> list[Light]:
    """The flames that are burning, with neighbours next to each other, since those tend to matter together."""
    flames = [light for light in plan.mansion.lights if light.kind != "electric" and conditions.shines(light)]
    return sorted(flames, key=lambda light: (light.level, light.at[0] // 8, light.at[1]))


def flames_lighting(exposure: Exposure, steps: ThiefSteps) -> list[Light]:
    """The few flames near enough to light the steps at which the thief may be seen, the brightest first."""
    shown = steps.places[(exposure.along(steps)[:, 0].sum(axis=0) > 0) & (exposure.light[steps.places] > 0)]
    at, levels = exposure.places.at[shown], exposure.places.levels[shown]

    def glare(light: Light) -> float:
        reach = exposure.plan.rules[f"lights.{light.kind}.value"] + RULEBOOK["base.side"]
        return float(np.maximum(0, reach - np.abs(at[levels == light.level] - point(light.at))).sum())

    return sorted(filter(glare, burning_flames(exposure.plan, exposure.conditions)), key=glare, reverse=True)[
        :_MOST_FLAMES
    ]


def leaving_out(conditions: Conditions, ids: Iterable[str]) -> Conditions:
    """The conditions with those figures absent and those lights out as well."""
    return replace(conditions, left_out=conditions.left_out.union(ids))
