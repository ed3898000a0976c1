"""Rooms made from the shapes that edits leave."""

from mansion.edit.inserting_space import Strip, insert_space
from mansion.plan.plan import plan_of
from random_mansions import random_mansion


def test_taking_space_out_of_a_slanted_notched_room_leaves_no_crack_in_its_outline():
    before = random_mansion(1019)
    after = insert_space(before, Strip(3.608304j - 2.904181, 1j, -1), [-1])
    assert not plan_of(after).layout(-1).overlaps
