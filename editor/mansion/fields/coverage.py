"""How well each site is watched over a number of turns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.fields.noticing import Noticing
from mansion.fields.sites import Sites
from mansion.geometry.plane import Floats, Ints
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import Plan
from mansion.progress import Progress

MAX_POSES = 200_000
"""Figures times phases in one job."""


def require_bearable(plan: Plan, phases: int) -> None:
    if (figures := len(plan.mansion.figures)) * phases > MAX_POSES:
        raise MansionError(
            f"{figures:,} figures over {phases:,} phases is past the limit of {MAX_POSES:,} positions; "
            "ask for a shorter time"
        )


def _phases(plan: Plan, conditions: Conditions, progress: Progress) -> Iterator[int]:
    count = conditions.turns * PHASES_PER_TURN
    require_bearable(plan, count)
    for phase in range(count):
        progress(phase / count)
        yield phase


class Watch(NamedTuple):
    share: Floats
    """Of the phases, those in someone's view."""
    longest_gap: Ints
    """The most phases in a row in nobody's view."""


def watch(plan: Plan, sites: Sites, conditions: Conditions, progress: Progress) -> Watch:
    noticing = Noticing(plan, sites, conditions)
    times, gap, longest = np.zeros((3, *sites.at.shape), dtype=np.intp)
    for phase in _phases(plan, conditions, progress):
        watched = noticing.watched(phase)
        times += watched
        gap = np.where(watched, 0, gap + 1)
        np.maximum(longest, gap, out=longest)
    return Watch(times / (conditions.turns * PHASES_PER_TURN), longest)


def mean_risk(plan: Plan, sites: Sites, conditions: Conditions, progress: Progress) -> Floats:
    noticing = Noticing(plan, sites, conditions)
    total = np.zeros(sites.at.shape)
    for phase in _phases(plan, conditions, progress):
        total += noticing.risk(phase)
    return total / (conditions.turns * PHASES_PER_TURN)
