import os
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
import shapely

from house_checks import faults, reached_politely, rooms_behind, ways
from mansion.audit.bill import bill_of
from mansion.errors import MansionError
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.house import least_rooms, plan_house
from mansion.plan.plan import plan_of

QUOTAS = ("bedroom", "bedroom", "bedroom", "guest_room", "barracks", "generator_room", "vault", "kitchen")
REQUESTS = [
    (3, 1, ()),
    (6, 2, ()),
    (9, 1, ()),
    (10, 4, ()),
    (16, 2, ("trophy_room",)),
    (least_rooms(2, QUOTAS), 2, QUOTAS),
    (22, 1, QUOTAS),
    (27, 3, QUOTAS),
    (34, 2, ()),
    (44, 1, ()),
    (60, 4, QUOTAS),
]
every_house = pytest.mark.parametrize(("rooms", "levels", "needs"), REQUESTS)


@cache
def house(rooms, levels, needs=(), seed=1):
    return plan_house(rooms, levels, needs, seed)


@every_house
def test_a_house_is_legal_and_as_asked(rooms, levels, needs):
    mansion = house(rooms, levels, needs)
    assert faults(mansion) == []
    assert (len(mansion.rooms), len({room.level for room in mansion.rooms})) == (rooms, levels)
    assert Counter(needs) <= Counter(room.kind for room in mansion.rooms)


@every_house
def test_nobody_walks_through_a_private_room(rooms, levels, needs):
    mansion = house(rooms, levels, needs)
    assert reached_politely(mansion) == {*mansion.rooms}


@every_house
def test_the_front_door_is_the_foyers_and_the_service_door_is_by_the_kitchen(rooms, levels, needs):
    mansion = house(rooms, levels, needs)
    assert [room.kind for room in rooms_behind(mansion, "front door")] == ["foyer"]
    if rooms >= 16:
        (lobby,) = rooms_behind(mansion, "service door")
        assert "kitchen" in {room.kind for ends in ways(mansion) if lobby in ends for room in ends if room}


@every_house
def test_upper_floors_stand_wholly_on_lower_ones(rooms, levels, needs):
    plan = plan_of(house(rooms, levels, needs))
    for level in range(1, plan.levels.stop):
        below = shapely.union_all(
            [plan.layout(level - 1).shape(room) for room in plan.rooms(level - 1) if room.indoors]
        )
        assert plan.layout(level).footprint.difference(below).area < 0.01


@every_house
def test_rooms_fit_on_a_sheet(rooms, levels, needs):
    proper = [room for room in house(rooms, levels, needs).rooms if room.kind not in ("corridor", "courtyard")]
    boxes = (shapely.Polygon(room.outline).bounds for room in proper)
    sizes = [sorted((east - west, south - north)) for west, north, east, south in boxes]
    assert min(short for short, _ in sizes) >= 3
    assert sum(short <= 7.5 and long <= 10.3 for short, long in sizes) >= 0.9 * len(sizes)


def test_a_house_has_loops_and_a_vault_is_a_blind_dead_end():
    mansion = house(27, 3, QUOTAS)
    vault = next(room for room in mansion.rooms if room.kind == "vault")
    assert len([*filter(all, ways(mansion))]) >= len(mansion.rooms)
    assert [gap.opening.kind for gap in plan_of(mansion).storey(vault.level).gaps_of(vault)] == ["door"]


def test_seeds_give_different_outlines():
    outlines = {plan_of(house(16, 2, (), seed)).layout(0).footprint.normalize().wkt for seed in range(5)}
    assert len(outlines) == 5


def test_a_seed_gives_the_same_house_in_another_process():
    code = "from mansion.generate.plans.house import plan_house; print(ascii(plan_house(34, 2, seed=1)))"
    environment = {**os.environ, "PYTHONHASHSEED": "12345", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == ascii(house(34, 2, ()))


def test_floors_cost_more_as_they_grow_lavish():
    totals = [bill_of(plan_of(lay_floors(house(27, 3, QUOTAS), step / 4))).total for step in range(5)]
    assert totals == sorted({*totals})


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ((2, 1), "needs at least 3 rooms"),
        ((6, 4), "at least 10 rooms.* 6 rooms would do for 2 levels"),
        ((8, 2, QUOTAS), f"at least {least_rooms(2, QUOTAS)} rooms"),
        ((20, 0), "1 to 6 levels"),
        ((201, 2), "at most 200 rooms"),
        ((20, 2, ("vault", "vault")), "only one vault"),
        ((20, 2, ("dungeon",)), 'no kind of room called "dungeon"'),
    ],
)
def test_an_impossible_request_says_what_would_do(request_, message):
    with pytest.raises(MansionError, match=message):
        plan_house(*request_)
