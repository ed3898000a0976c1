"""The jobs that run in a worker process. They load no Qt, so that the worker starts quickly."""

from pathlib import Path
from typing import NamedTuple

from mansion.api.heist import route_of
from mansion.fields.conditions import Conditions
from mansion.heist.result import Heist
from mansion.heist.thief import Thief
from mansion.heist.weak_points import WeakPoints, weak_points_of
from mansion.model.mansion import Mansion
from mansion.overlays.explain import treasure_headline
from mansion.overlays.layers import Heatmap, heatmap
from mansion.plan.plan import plan_of
from mansion.progress import Progress, between
from mansion.storage.vtt import Imported, import_map


class CoverageResult(NamedTuple):
    """An overlay that covers several turns, and a sentence on how well the treasure is watched."""

    heat: Heatmap
    headline: str


def coverage_job(
    mansion: Mansion, layer: str, level: int, conditions: Conditions, progress: Progress
) -> CoverageResult:
    """Work out an overlay that covers several turns, for one level."""
    plan = plan_of(mansion)
    heat = heatmap(plan, layer, level, conditions, between(progress, 0, 0.8))
    return CoverageResult(heat, treasure_headline(plan, conditions, between(progress, 0.8, 1)))


def import_job(path: Path, progress: Progress) -> Imported:
    """Read a Universal VTT map."""
    return import_map(path)


class HeistInputs(NamedTuple):
    """All that a heist depends on."""

    mansion: Mansion
    thief: Thief
    conditions: Conditions
    sketch: str | None


def route_job(inputs: HeistInputs, progress: Progress) -> Heist:
    """Score the sketched route, or find the thief's safest one."""
    return route_of(plan_of(inputs.mansion), inputs.sketch, inputs.thief, inputs.conditions, progress)


def weak_points_job(inputs: HeistInputs, progress: Progress) -> WeakPoints:
    """Find how much each act of sabotage raises the thief's chance."""
    return weak_points_of(plan_of(inputs.mansion), inputs.thief, inputs.conditions, progress)
