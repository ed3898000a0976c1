"""A room that is dropped on others cuts them to fit together with the islands that it carries."""

from mansion.edit.cutting import cut_to_fit
from mansion.edit.dropping import move_on_from
from mansion.edit.moving import Motion
from mansion.plan.plan import plan_of
from named_items import item, mansion_of, room


def hall_dropped_on(other):
    """A hall with a vault in it, moved 20 inches east onto another room, and cut to fit."""
    before = mansion_of(room("hall", 0, 0, 10, 10), room("vault", 3, 3, 7, 7), other)
    return cut_to_fit(before, move_on_from(before, None, {"hall": Motion(20)}).after, {"hall"})


def test_a_carried_island_cuts_a_room_that_the_hall_has_come_to_enclose():
    after = hall_dropped_on(room("closet", 22, 2, 25, 5))
    layout = plan_of(after).layout(0)
    assert not layout.overlaps
    assert [layout.shape(item(after, id)).area for id in ("vault", "closet")] == [16, 5]


def test_a_carried_island_is_kept_when_the_room_beneath_is_too_large_to_be_one():
    after = hall_dropped_on(room("corridor", 20, 1, 30, 2.5))
    assert [each.id for each in after.rooms] == ["hall", "vault"]
