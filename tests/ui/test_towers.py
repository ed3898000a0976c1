"""Drawing and sizing towers, and the openings in their walls, with the mouse."""

import pytest

from mansion.edit.towers import tower_box
from mansion.geometry.plane import pair
from mansion.plan.plan import plan_of
from named_items import mansion_of, misplaced_opening_ids, opening, room
from samples import sample


@pytest.mark.parametrize(("shape", "sides"), [("Round tower", 32), ("Octagonal tower", 8)])
def test_a_tower_is_dragged_out_of_a_corner_and_sized_by_one_handle(user, shape, sides):
    user.open(house := mansion_of(room("hall", 0, 0, 8, 8)))
    user.press("R")
    user.choose("Shape", shape)
    user.drag((8, 8), (10, 8))
    tower = user.mansion.rooms[1]
    assert (len(tower.outline), tower_box(tower)) == (sides, pytest.approx((6, 6, 10, 10)))
    user.press("Esc")
    user.drag((10, 8), (11, 8))
    assert tower_box(user.mansion.rooms[1]) == pytest.approx((5, 5, 11, 11), abs=1e-5)
    assert not plan_of(user.mansion).layout(0).overlaps
    assert not misplaced_opening_ids(user.mansion)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.mansion == house


def test_a_door_is_placed_dragged_and_widened_round_a_curve(user):
    user.open(sample("round-tower"))
    user.press("D")
    user.click(3, 0)
    user.press("Esc")
    user.drag((3, 0), (0, 3))
    (gap,) = plan_of(user.mansion).storey(0).gaps.values()
    assert gap.opening.at == pytest.approx((0, 2.986))
    user.drag(pair(gap.end), (1.45, 2.65))
    (wider,) = plan_of(user.mansion).storey(0).gaps.values()
    assert wider.opening.width == 2
    assert min(abs(end - gap.start) for end in (wider.start, wider.end)) < 1e-5


def test_a_click_picks_the_island_whatever_the_order(user):
    rooms = room("hall", 0, 0, 12, 12), room("vault", 4, 4, 8, 8)
    for order in (1, -1):
        user.open(mansion_of(*rooms[::order], opening("door", 6, 4)))
        user.click(6, 6)
        assert [each.id for each in user.window.document.selected] == ["vault"]


def test_dragging_a_round_wall_sizes_the_whole_room(user):
    user.open(sample("round-tower"))
    user.drag((2.11, 2.11), (2.83, 2.83))
    assert tower_box(user.mansion.rooms[0]) == pytest.approx((-4, -4, 4, 4), abs=1e-5)


def test_a_bay_window_is_previewed_and_is_one_undo_step(user):
    user.open(house := mansion_of(room("hall", 0, 0, 8, 8)))
    user.pick("Bay window")
    user.hold((2, 0), (4, -0.2))
    assert len(user.mansion.openings) == 3
    user.let_go()
    assert (4.75, -0.75) in user.mansion.rooms[0].outline
    user.press("Ctrl+Z")
    assert user.mansion == house
