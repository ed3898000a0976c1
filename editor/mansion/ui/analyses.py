"""The jobs that the window hands to its lanes. They load no Qt, so that a worker starts quickly."""

from typing import NamedTuple

from mansion.fields.conditions import Conditions
from mansion.fields.explain import treasure_headline
from mansion.fields.layers import Heatmap, heatmap
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress, part


class Coverage(NamedTuple):
    heat: Heatmap
    headline: str


def coverage(mansion: Mansion, layer: str, level: int, conditions: Conditions, progress: Progress) -> Coverage:
    plan = plan_of(mansion)
    heat = heatmap(plan, layer, level, conditions, part(progress, 0, 1.25))
    return Coverage(heat, treasure_headline(plan, conditions, part(progress, 4, 5)))
