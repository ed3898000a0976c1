"""Every cell of every layer, on seeded random mansions."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import samples_at
from mansion.overlays.layers import LAYERS, heatmap
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from random_mansions import WINGED, random_mansion
from reference import light, noticing, sound
from reference.level import Level, cell_centres

SEEDS = [*range(9), *WINGED[:3]]


def conditions_for(seed):
    pick = Random(seed).choice
    return Conditions(
        mood=pick(("calm", "bored", "alarm")),
        snuffed=pick((False, False, False, True)),
        power_off=pick((False, False, True)),
        phase=pick(range(40)),
        speed=pick((1, 2, 3, 3, 4)),
    )


def poses_in(plan, phase):
    return {figure.id: plan.lap(figure).pose(phase) for figure in plan.mansion.figures}


@cache
def soundscape(seed):
    return sound.Soundscape(random_mansion(seed), plan_of(random_mansion(seed)).levels)


def expected(layer, seed, number, at, conditions):
    level, poses = soundscape(seed).levels[number], poses_in(plan_of(random_mansion(seed)), conditions.phase)
    mood, speed, power_off = conditions.mood, conditions.speed, conditions.power_off
    switches = {"snuffed": conditions.snuffed, "power_off": power_off}
    return {
        "light": lambda: light.light(level, at, **switches),
        "figure_light": lambda: light.figure_light(level, at, **switches),
        "ambient": lambda: soundscape(seed).ambient(at, number, poses, power_off=power_off),
        "footsteps": lambda: sound.footsteps(level, at, speed),
        "seen": lambda: noticing.seen(level, at, poses, mood=mood, **switches),
        "heard": lambda: noticing.heard(
            soundscape(seed), at, number, poses, mood=mood, speed=speed, power_off=power_off
        ),
    }[layer]()


def differences(at, found, wanted):
    wrong = abs(found - wanted) > 1e-9
    return [*zip(at[wrong].tolist(), found[wrong].tolist(), wanted[wrong].tolist(), strict=True)]


ONE_PHASE = ("light", "figure_light", "ambient", "footsteps", "seen", "heard")


@pytest.mark.parametrize("layer", ONE_PHASE)
@pytest.mark.parametrize("seed", SEEDS)
def test_every_cell_agrees_with_the_reference(seed, layer):
    plan, conditions = plan_of(random_mansion(seed)), conditions_for(seed)
    for number in plan.levels:
        found = heatmap(plan, layer, number, conditions)
        at = cell_centres(found.box, LAYERS[layer].cells_per_inch)
        assert differences(at, found.values, expected(layer, seed, number, at, conditions)) == [], f"level {number}"


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_moonlight_alone_agrees_with_the_reference_from_every_side(seed):
    for moon in range(0, 360, 45):
        mansion = replace(random_mansion(seed), lights=(), moon=moon)
        found = heatmap(plan_of(mansion), "light", 0, Conditions())
        at = cell_centres(found.box, 4)
        assert differences(at, found.values, light.light(Level(mansion, 0), at)) == [], f"moon at {moon}"


@pytest.mark.parametrize("seed", [1, 3, 4, 6])
def test_probes_on_the_lattice_agree_with_the_reference(seed):
    """Unlike cells, these fall on upright walls, on corners and jambs, and on the lights and figures themselves."""
    plan, conditions = plan_of(random_mansion(seed)), conditions_for(seed)
    at = cell_centres((-0.75, -0.75, 9.25, 8.25), 2).reshape(1, -1)
    samples = samples_at(plan, 0, at[0].tolist())
    for layer in ONE_PHASE:
        found = LAYERS[layer].compute(plan, samples, conditions, no_progress)
        assert differences(at, found, expected(layer, seed, 0, at, conditions)) == [], layer


@pytest.mark.parametrize("seed", [2, 4])
def test_a_cell_holds_what_a_probe_at_its_centre_gives(seed):
    plan, conditions = plan_of(random_mansion(seed)), replace(conditions_for(seed), turns=1)
    number = plan.levels[-1]
    for name, layer in LAYERS.items():
        found = heatmap(plan, name, number, conditions)
        at = cell_centres(found.box, layer.cells_per_inch).reshape(1, -1)
        chosen = np.flatnonzero(found.box.grown(-3.5).holds(at))
        probed = layer.compute(plan, samples_at(plan, number, at[0, chosen].tolist()), conditions, no_progress)
        assert differences(at[0, chosen], found.values.ravel()[chosen], probed[0]) == [], name


@pytest.mark.parametrize("seed", SEEDS[1:3])
def test_coverage_is_the_reference_added_up_over_the_phases(seed):
    plan, conditions = plan_of(random_mansion(seed)), replace(conditions_for(seed), turns=2)
    level, at = Level(plan.mansion, 0), cell_centres(plan.grounds, 2)
    phases = np.array([noticing.watched(level, at, poses_in(plan, n), mood=conditions.mood) for n in range(12)])
    stories = ["".join(" x"[not seen] for seen in cell) for cell in phases.reshape(12, -1).T.tolist()]
    gaps = np.reshape([max(map(len, story.split()), default=0) for story in stories], at.shape)
    for name, wanted in {"watched": phases.mean(axis=0), "longest_gap": gaps, "blind_spots": gaps == 12}.items():
        assert differences(at, heatmap(plan, name, 0, conditions).values, wanted) == [], name
