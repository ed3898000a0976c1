"""What is remembered from earlier mansions must never show in a later one."""

from dataclasses import replace
from random import Random

import numpy as np

from mansion.caching import Store
from mansion.fields.conditions import Conditions
from mansion.geometry import shortest_path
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


def test_remembered_results_equal_fresh_ones(monkeypatch):
    mansions = [*edits(random_mansion(3), Random(3))]
    remembered = [fields(plan_of(mansion)) for mansion in mansions]

    get = Store.get
    for step, mansion in enumerate(mansions):
        monkeypatch.setattr(Store, "get", lambda self, key, make, step=step: get(self, (step, key), make))
        # No record is equal to one seen before, so nothing derived from one can be found again.
        name = f"Fresh {step}"
        lists = {
            key: tuple(replace(item, name=name) for item in getattr(mansion, key))
            for key in ("rooms", "openings", "stairs", "lights", "fixtures", "civilians", "guards")
        }
        shortest_path._path_within.cache_clear()
        for layer, old, new in zip(LAYERS, remembered[step], fields(Plan(replace(mansion, **lists))), strict=True):
            assert np.array_equal(old, new), f"{layer} after edit {step}"
