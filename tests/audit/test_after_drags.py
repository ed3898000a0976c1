"""Laps and findings that are kept through a drag must be those that a fresh start gives."""

import operator
from random import Random

import pytest

from mansion.audit.bill import bill_of
from mansion.audit.check import findings
from mansion.caching import clear_caches
from mansion.edit.moving import Motion, move_items
from mansion.plan.plan import plan_of
from random_mansions import random_mansion
from samples import sample


def derived(mansion):
    plan = plan_of(mansion)
    return [plan.lap(figure) for figure in mansion.figures], findings(plan), bill_of(plan), plan.grounds


@pytest.mark.parametrize("name", ["house", "grand-house", 1, 2, 4])
def test_what_is_kept_equals_what_is_worked_out_afresh(name):
    steps, random = [sample(name) if isinstance(name, str) else random_mansion(name)], Random(name)
    for group in ("fixtures", "openings", "fixtures", "guards", "rooms", "fixtures"):
        item, shift = random.choice(getattr(steps[-1], group)), random.choice((0.5, -0.5, 0.5j, -0.5 - 0.5j))
        steps.append(move_items(steps[-1], [item.id], Motion(shift)))
    for mansion, kept in zip(steps, [*map(derived, steps)], strict=True):
        clear_caches()
        assert kept == derived(mansion)


def test_a_lap_follows_furniture_that_is_put_in_its_way_but_is_kept_if_that_is_far_off():
    house = sample("house")
    before = {figure.id: plan_of(house).lap(figure) for figure in house.figures}
    guard, piece = house.guards[0], next(each for each in house.fixtures if each.kind == "furniture")
    on_the_way = before[guard.id].pose(2).at
    plan = plan_of(move_items(house, [piece.id], Motion(on_the_way - complex(*piece.at))))
    assert plan.lap(guard) != before[guard.id]
    assert any(plan.lap(figure) is before[figure.id] for figure in house.figures)


def test_a_lap_that_comes_out_the_same_is_the_same_object():
    clear_caches()
    house = sample("house")
    before = [plan_of(house).lap(figure) for figure in house.figures]
    for door in house.openings[:8]:
        plan = plan_of(move_items(house, [door.id], Motion(0.1 + 0.1j)))
        after = [plan.lap(figure) for figure in house.figures]
        assert [old is new for old, new in zip(before, after, strict=True)] == [*map(operator.eq, before, after)]
        before = after
