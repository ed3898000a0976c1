"""Where figures are in each phase. A guest walks 4 inches a turn, and a servant or a green guard 5."""

import math
from itertools import pairwise

import pytest

from anonymous_items import civilian, fixture, guard, line, opening, plan_with, post, room, stairs
from mansion.model.people import stride_of
from mansion.model.routes import CircleRoute, KitchenRound
from mansion.plan.plan import plan_of
from random_mansions import random_mansion


def poses(figure, phases, *items):
    lap = plan_with(figure, *items).lap(figure)
    return [
        (complex(round(at.real, 4), round(at.imag, 4)), on, round(facing, 4))
        for at, on, facing in map(lap.pose, phases)
    ]


@pytest.mark.parametrize(
    ("sweep", "facings"), [(0, [300] * 5), (90, [300, 300, 30, 120, 300]), (180, [300, 300, 120, 300, 300])]
)
def test_a_guard_at_a_post_turns_clockwise_at_the_end_of_each_turn(sweep, facings):
    assert poses(guard(post(1, 2, 300, sweep=sweep)), [0, 5, 6, 12, 24]) == [(1 + 2j, 0, facing) for facing in facings]


def test_an_offset_is_phases_already_walked():
    assert poses(guard(post(0, 0, 0, sweep=90, offset=5)), [0, 1]) == [(0, 0, 0), (0, 0, 90)]
    assert poses(guard(line("back_and_forth", (0, 0), (10, 0), offset=18)), [0]) == [(5, 0, 270)]


@pytest.mark.parametrize("kind", ["adjacent_rooms", "view_trophy", "back_and_forth"])
def test_a_line_is_walked_there_and_back_facing_the_way_ahead(kind):
    found = poses(civilian(line(kind, (0, 0), (2, 0), (2, 2))), [0, 1.5, 3, 6, 9, 12, 12_003])
    assert found == [(0, 0, 90), (1, 0, 90), (2, 0, 180), (2 + 2j, 0, 0), (2, 0, 270), (0, 0, 90), (2, 0, 180)]


def test_a_circuit_returns_to_its_first_point():
    found = poses(guard(line("circular", (0, 0), (5, 0), (5, 5), (0, 5))), [0, 6, 12, 18, 21, 24])
    assert found == [(0, 0, 90), (5, 0, 180), (5 + 5j, 0, 270), (5j, 0, 0), (2.5j, 0, 0), (0, 0, 90)]


def test_a_circle_starts_at_its_northernmost_point_and_runs_clockwise():
    quarter = (math.tau * 2 / 4) / (4 / 6)
    found = poses(civilian(CircleRoute(centre=(3, 3), radius=2)), [0, quarter, 2 * quarter, 4 * quarter])
    assert found == [(3 + 1j, 0, 90), (5 + 3j, 0, 180), (3 + 5j, 0, 270), (3 + 1j, 0, 90)]


def test_an_obese_servant_is_slower():
    assert poses(civilian(line("adjacent_rooms", (0, 0), (9, 0)), "servant", trait="obese"), [6]) == [(4, 0, 90)]


def test_on_stairs_a_figure_is_at_the_end_it_entered_by():
    items = room(0, 0, 4, 4), room(0, 0, 4, 4, level=1), stairs(3, 1)
    found = poses(civilian(line("view_trophy", (1, 1), (3, 2, 1))), [3, 7, 7.5, 9, 11, 14, 15], *items)
    assert [(at, level) for at, level, _ in found] == [
        *[(3 + 1j, 0), (3 + 1j, 0), (3 + 1j, 1), (3 + 2j, 1)],
        *[(3 + 1j, 1), (3 + 1j, 1), (3 + 1j, 0)],
    ]


KITCHEN = (
    room(4, 0, 8, 4, "kitchen"),
    room(8, 0, 12, 4, "guest_room"),
    room(4, 4, 8, 8, "master_bedroom"),
    room(0, 0, 4, 4, "bedroom"),
    *(opening("door", *at) for at in ((4, 2), (8, 2), (6, 4))),
)


def test_kitchen_staff_take_the_guest_bedrooms_in_file_order():
    found = poses(civilian(KitchenRound(at=(6, 2))), [0, 6, 12, 18, 24], *KITCHEN)
    assert found == [(6 + 2j, 0, 90), (10 + 2j, 0, 270), (6 + 2j, 0, 270), (2 + 2j, 0, 90), (6 + 2j, 0, 90)]


def test_kitchen_staff_turn_at_the_free_spot_nearest_the_middle():
    maid = civilian(KitchenRound(at=(6, 2)), "servant")
    lap = plan_with(maid, *KITCHEN, fixture("furniture", 10.5, 2, size=(2, 2))).lap(maid)
    assert lap.legs[0][-1].at == pytest.approx(9.25 + 2j, abs=1e-4)


def test_kitchen_staff_do_not_turn_in_a_pocket_that_furniture_shuts_off():
    maid = civilian(KitchenRound(at=(6, 2)), "servant")
    lap = plan_with(maid, *KITCHEN, fixture("furniture", 9.6, 2, size=(1, 4))).lap(maid)
    assert lap.breaks == ()
    assert lap.legs[0][-1].at == pytest.approx(8.85 + 2j, abs=1e-4)


def test_kitchen_staff_follow_when_bedrooms_on_two_levels_change_places_in_the_file():
    maid, attic = civilian(KitchenRound(at=(6, 2)), "servant"), room(4, 0, 8, 4, "bedroom", level=1)
    others = maid, stairs(5, 1), *KITCHEN
    plans = plan_with(attic, *others), plan_with(*others, attic)
    assert [[leg[-1].level for leg in plan.lap(maid).legs] for plan in plans] == [[1, 0, 0], [0, 0, 1]]


def test_a_figure_with_nowhere_to_go_stands():
    assert poses(civilian(KitchenRound(at=(1, 1))), [0, 9]) == [(1 + 1j, 0, 0)] * 2
    assert poses(guard(line("circular", (1, 1), (1, 1))), [0, 9]) == [(1 + 1j, 0, 0)] * 2


def test_a_broken_route_stands_at_its_start_and_says_where_it_breaks():
    walker = guard(line("back_and_forth", (1, 1), (3, 1), (6, 1)))
    lap = plan_with(walker, room(0, 0, 4, 4)).lap(walker)
    assert [[spot.at for spot in stretch] for stretch in (*lap.legs, *lap.breaks)] == [
        [1 + 1j, 3 + 1j],
        [3 + 1j, 6 + 1j],
    ]
    assert lap.pose(9) == (1 + 1j, 0, 90)


def test_a_route_follows_when_a_door_moves():
    walker, rooms = guard(line("back_and_forth", (2, 3), (6, 3))), (room(0, 0, 4, 6), room(4, 0, 8, 6))
    north, south = (plan_with(walker, *rooms, opening("door", 4, y)).pose(walker, 3) for y in (1, 5))
    assert north.at.imag < 2 < 4 < south.at.imag


def test_a_figure_in_a_doorway_is_in_the_first_room():
    walker, rooms = civilian(line("adjacent_rooms", (2, 2), (6, 2))), (room(4, 0, 8, 4), room(0, 0, 4, 4))
    assert 4 < plan_with(walker, *rooms, opening("door", 4, 2)).pose(walker, 3).at.real < 4.001


@pytest.mark.parametrize("seed", range(8))
def test_nobody_jumps_and_every_lap_repeats(seed):
    plan = plan_of(random_mansion(seed))
    for figure in plan.mansion.figures:
        lap = plan.lap(figure)
        for before, after in pairwise(map(lap.pose, range(60))):
            assert abs(after.at - before.at) <= stride_of(figure) + 1e-4
            assert abs(after.level - before.level) <= 1
        assert lap.pose(1 + lap.phases) == pytest.approx(lap.pose(1))
