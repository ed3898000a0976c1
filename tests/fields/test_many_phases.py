"""Poses that are worked out together, in batches and on threads, against the reference and against single ones."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import shapely

from mansion.caching import clear_caches
from mansion.fields import sight, sound_graph
from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import grounds_grid
from mansion.fields.sight import view_outlines
from mansion.geometry.plane import to_xy
from mansion.overlays import risk
from mansion.overlays.layers import heatmap
from mansion.overlays.risk import RiskField
from mansion.plan.plan import plan_of
from mansion.progress import Cancelled
from random_mansions import random_mansion
from reference.level import Level, cell_centres, shapely_points
from reference.noticing import heard, in_view, seen
from reference.sound import Soundscape
from samples import sample


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(sight, "_VIEWS_AT_ONCE", 5)
    monkeypatch.setattr(sight, "LINES_AT_ONCE", 500)
    monkeypatch.setattr(sound_graph, "_AT_ONCE", 5)
    monkeypatch.setattr(sound_graph, "_CELLS_AT_ONCE", 5000)
    monkeypatch.setattr(risk, "_POSES_AT_ONCE", 30)


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("seed", [11, 13])
def test_the_risks_of_many_phases_are_the_references(seed):
    mansion, phases = random_mansion(seed), range(3, 15)
    plan = plan_of(mansion)
    level, sounds, at = Level(mansion, 0), Soundscape(mansion, plan.levels), cell_centres(plan.grounds, 2)
    risks = [*RiskField(plan, grounds_grid(plan, 0, 2), Conditions(mood="alarm", speed=2)).risks(phases)]
    for phase in phases[1::5]:
        poses = {figure.id: plan.lap(figure).pose(phase) for figure in mansion.figures}
        unseen = 1 - seen(level, at, poses, mood="alarm")
        unheard = 1 - heard(sounds, at, 0, poses, mood="alarm", speed=2)
        assert risks[phases.index(phase)] == pytest.approx(1 - unseen * unheard)


@pytest.mark.usefixtures("small_batches")
def test_progress_only_rises_and_a_cancelled_job_spoils_nothing():
    plan, conditions, shares = plan_of(random_mansion(15)), Conditions(turns=2), []
    clear_caches()
    wanted = heatmap(plan, "mean_risk", 0, conditions, shares.append).values
    assert shares == sorted(shares)
    assert 0.9 < shares[-1] <= 1

    def cancel(share):
        if share > 0:
            raise Cancelled

    clear_caches()
    with pytest.raises(Cancelled):
        heatmap(plan, "mean_risk", 0, conditions, cancel)
    assert np.array_equal(heatmap(plan, "mean_risk", 0, conditions).values, wanted)


@pytest.mark.parametrize("name", ["house", "manor"])
def test_each_cone_holds_the_cells_that_are_in_view(name):
    plan = plan_of(sample(name))
    level, at = Level(plan.mansion, 0), cell_centres(plan.grounds, 1).ravel()
    poses = [pose for figure in plan.mansion.figures if (pose := plan.pose(figure, 7)).level == 0]
    looks = [(pose, (45, 90, 180)[place % 3]) for place, pose in enumerate(poses)]
    for (pose, view), outline in zip(looks, view_outlines(plan.walk_map(0), looks, plan.grounds), strict=True):
        shape = shapely.Polygon(to_xy(outline))
        clear = shapely.distance(shape.exterior, shapely_points(at)) > 0.01
        wanted = in_view(level, at[clear], pose.at, pose.facing, view)
        assert np.array_equal(shapely.contains(shape, shapely_points(at[clear])), wanted)


def test_threads_that_share_the_caches_get_what_one_thread_does():
    mansion = random_mansion(16)
    moves = [replace(mansion, fixtures=mansion.fixtures[drop:], openings=mansion.openings[drop:]) for drop in range(4)]
    jobs = [(each, layer) for each in moves for layer in ("light", "ambient", "risk")]

    def values(job):
        return heatmap(plan_of(job[0]), job[1], 0, Conditions()).values

    wanted = [*map(values, jobs)]
    clear_caches()
    with ThreadPoolExecutor(4) as pool:
        assert all(map(np.array_equal, pool.map(values, jobs), wanted))
