"""Things that reach into a wall stay with their room when it loses floor."""

import pytest

from mansion.edit.rooms import add_room
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, room


@pytest.mark.parametrize("kind", ["furniture", "rug"])
def test_a_piece_that_reaches_into_a_wall_stays_with_its_room_when_its_place_is_cut_out(kind):
    before = mansion_of(room("bedroom", 0, 0, 8, 6), fixture("piece", 6.5, 0.45, kind, size=(2, 1)))
    after = add_room(before, room("closet", 5, 0, 8, 3))
    assert plan_of(after).room_of(item(after, "piece")).id == "bedroom"


def test_a_piece_that_reaches_into_a_wall_is_not_moved_by_a_cut_elsewhere():
    before = mansion_of(room("bedroom", 0, 0, 8, 6), fixture("bed", 1.5, 0.45, size=(2, 1)))
    assert item(add_room(before, room("closet", 5, 0, 8, 3)), "bed") == item(before, "bed")
