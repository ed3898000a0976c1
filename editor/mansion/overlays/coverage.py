"""How well each sample point is watched over a number of turns."""

from typing import NamedTuple

import numpy as np

from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.plane import Floats, Ints
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.risk import RiskField
from mansion.plan.plan import Plan
from mansion.plan.tracks import require_few_poses
from mansion.progress import Progress


def _phases(plan: Plan, conditions: Conditions) -> range:
    count = conditions.turns * PHASES_PER_TURN
    require_few_poses(plan.mansion, count)
    return range(count)


class Coverage(NamedTuple):
    """How well each sample point is watched. Both arrays have the shape of the points."""

    share: Floats
    """The share of the phases in which the point is in someone's view."""
    longest_gap: Ints
    """The most phases in a row in nobody's view."""


def coverage_of(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Coverage:
    """Follow every watcher through the turns of the conditions, and sum up what they have in view."""
    phases = _phases(plan, conditions)
    times, gap, longest = np.zeros((3, *samples.at.shape), dtype=np.int16)
    for watched in RiskField(plan, samples, conditions).watched(phases, progress):
        times += watched
        gap += 1
        gap *= ~watched
        np.maximum(longest, gap, out=longest)
    return Coverage(times / len(phases), longest.astype(np.intp))


def mean_risk(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Floats:
    """The chance of being noticed in a phase at each sample point, averaged over the turns of the conditions."""
    phases = _phases(plan, conditions)
    total = np.zeros(samples.at.shape)
    for risk in RiskField(plan, samples, conditions).risks(phases, progress):
        total += risk
    return total / len(phases)
