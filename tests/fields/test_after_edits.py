"""What is cached from earlier mansions must never show in a later one."""

from dataclasses import replace
from random import Random

import numpy as np

from anonymous_items import fixture, plan_with, room
from mansion.caching import clear_caches
from mansion.fields.conditions import Conditions
from mansion.overlays.layers import heatmap
from mansion.plan.plan import Plan, plan_of
from random_mansions import random_mansion

LAYERS = ("light", "ambient", "footsteps", "seen", "heard")


def edits(mansion, random):
    """A series of mansions, each one small change from the last."""

    def changed(name, change, kind=None):
        items = getattr(mansion, name)
        chosen = random.choice([item for item in items if item.level == 0 and kind in (None, getattr(item, "kind", 0))])
        return replace(mansion, **{name: tuple(change(item) if item is chosen else item for item in items)})

    def moved(item):
        return replace(item, at=(item.at[0] + 1, item.at[1] - 0.5))

    yield mansion
    yield (mansion := changed("lights", moved))
    yield (mansion := changed("fixtures", moved, "furniture"))
    yield (mansion := changed("openings", lambda door: replace(door, open=not door.open), "door"))
    yield (mansion := changed("openings", lambda window: replace(window, kind="arch"), "window"))
    yield (mansion := changed("stairs", moved))
    yield (mansion := changed("rooms", lambda room: replace(room, kind="courtyard", floor="metal")))
    yield (mansion := replace(mansion, moon=135))
    yield (mansion := replace(mansion, house_rules={"sound.window": 0.5, "lights.gas.value": 9, "moon.value": 6}))
    yield replace(mansion, rooms=mansion.rooms[:0:-1])


def fields(plan):
    return [heatmap(plan, layer, 0, Conditions(phase=5, speed=2)).values for layer in LAYERS]


def test_cached_results_equal_fresh_ones():
    mansions = [*edits(random_mansion(3), Random(3))]
    cached = [fields(plan_of(mansion)) for mansion in mansions]
    for step, mansion in enumerate(mansions):
        clear_caches()
        for layer, old, new in zip(LAYERS, cached[step], fields(Plan(mansion)), strict=True):
            assert np.array_equal(old, new), f"{layer} after edit {step}"


def test_filling_a_cellars_last_hole_with_a_room_lets_its_clock_be_heard():
    """The walls stay exactly as they were; only the earth goes."""
    ring = [
        room(0, 0, 6, 2, level=-1),
        room(0, 4, 6, 6, level=-1),
        room(0, 2, 2, 4, level=-1),
        room(4, 2, 6, 4, level=-1),
    ]
    clock = fixture("clock", 3, 3, level=-1)
    for rooms, loudest in ((ring, 0), ([*ring, room(2, 2, 4, 4, level=-1)], 2)):
        assert heatmap(plan_with(*rooms, clock), "ambient", -1, Conditions()).values.max() == loudest
