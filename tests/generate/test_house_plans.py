import os
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
import shapely

from house_checks import faults, reached_politely, rooms_behind, ways
from mansion.audit.bill import bill_of
from mansion.audit.decoys import Guessing
from mansion.errors import MansionError
from mansion.generate.plans.disguising import wall_up_treasure_room
from mansion.generate.plans.flooring import lay_floors
from mansion.generate.plans.house import least_rooms, plan_house
from mansion.generate.plans.massing import EVERYWHERE, Massing, Part
from mansion.geometry.plane import Box
from mansion.plan.decoys import is_bedroom, treasure_room
from mansion.plan.plan import plan_of

QUOTAS = ("bedroom", "bedroom", "bedroom", "guest_room", "barracks", "generator_room", "vault", "kitchen")
HOUSEHOLD = ("kitchen", "bedroom", "bedroom", "guest_room")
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
    entrance = "kitchen" if rooms == least_rooms(levels) else "foyer"
    assert [room.kind for room in rooms_behind(mansion, "front door")] == [entrance]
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


def windows_of(mansion, room):
    return [gap for gap in plan_of(mansion).storey(room.level).gaps_of(room) if gap.opening.kind == "window"]


def tells_of_the_plan(mansion):
    plan = plan_of(mansion)
    guessing = Guessing(plan, treasure_room(plan))
    return guessing.tells(guessing.best_decoys())


@every_house
def test_there_is_a_kitchen_and_every_bedroom_has_a_window(rooms, levels, needs):
    mansion = house(rooms, levels, needs)
    assert [room.kind for room in mansion.rooms].count("kitchen") == 1
    assert all(windows_of(mansion, room) for room in mansion.rooms if is_bedroom(room))


@pytest.mark.parametrize(("rooms", "levels", "seed"), [(51, 1, 186), (15, 2, 446)])
def test_nobody_sleeps_in_a_cellar_or_an_inner_room(rooms, levels, seed):
    mansion = house(rooms, levels, (*HOUSEHOLD, "trophy_room", "generator_room"), seed)
    assert all(windows_of(mansion, room) for room in mansion.rooms if is_bedroom(room))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rooms", "levels", "needs"), [(12, 2, HOUSEHOLD), (13, 4, ("kitchen",)), (16, 4, HOUSEHOLD)])
def test_a_house_of_twelve_rooms_or_more_has_a_way_round_indoors(rooms, levels, needs, seed):
    indoor_ways = [ends for ends in ways(house(rooms, levels, needs, seed)) if all(e and e.indoors for e in ends)]
    assert len({*map(frozenset, indoor_ways)}) >= len({room for ends in indoor_ways for room in ends})


@pytest.mark.parametrize("kind", ["trophy_room", "vault"])
@pytest.mark.parametrize(("rooms", "levels"), [(11, 1), (16, 2), (21, 3)])
def test_the_treasures_room_has_a_decoy_like_it_even_when_it_is_walled_up(rooms, levels, kind):
    mansion = house(rooms, levels, (*HOUSEHOLD, kind))
    walled_up = wall_up_treasure_room(mansion)
    true_room = treasure_room(plan_of(mansion))
    assert true_room.kind == kind
    assert windows_of(walled_up, true_room) == []
    assert tells_of_the_plan(mansion) == tells_of_the_plan(walled_up) == []


def test_a_bedroom_that_holds_the_treasure_is_not_walled_up():
    assert wall_up_treasure_room(house(6, 2)) == house(6, 2)


@pytest.mark.parametrize(("rooms", "levels"), [(6, 1), (7, 1), (6, 2), (7, 2)])
def test_small_houses_are_both_long_and_deep(rooms, levels):
    bounds = [plan_of(house(rooms, levels, (), seed)).layout(0).footprint.bounds for seed in range(10)]
    proportions = [(east - west) / (south - north) for west, north, east, south in bounds]
    assert max(proportions) > 2 * min(proportions)


@pytest.mark.parametrize(("rooms", "levels", "needs"), [each for each in REQUESTS if each[0] < 30])
def test_no_two_rooms_share_a_name(rooms, levels, needs):
    names = [room.name or room.kind for room in house(rooms, levels, needs).rooms]
    assert len({*names}) == len(names)


def test_a_corridor_stops_where_its_rooms_do():
    massing = Massing([Part(Box(-9, 0, 9, 2), "corridor", "x"), Part(Box(-9, 2, 9, 7)), Part(Box(-2, -4, 5, 0))])
    assert massing.parts_on(0, EVERYWHERE)[0].box == Box(-9, 0, 9, 2)
    assert massing.parts_on(-1, Box(-9, -4, 9, 2))[0].box == Box(-2, 0, 5, 2)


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
