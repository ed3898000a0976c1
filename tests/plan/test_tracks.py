"""Poses that are worked out in bulk."""

import pytest

from mansion.plan.plan import plan_of
from random_mansions import random_mansion


@pytest.mark.parametrize("seed", range(6))
def test_many_poses_at_once_are_the_poses_one_by_one(seed):
    plan, phases = plan_of(random_mansion(seed)), [*range(60), 2.5, 999_999]
    figures = plan.mansion.figures
    assert plan.tracker.tracks([*map(plan.lap, figures)], phases) == [
        [plan.pose(figure, phase) for phase in phases] for figure in figures
    ]
