"""The doors of a room that is dropped on others and cut to fit."""

import pytest

from mansion.edit.cutting import cut_to_fit
from mansion.edit.dropping import move_on_from
from mansion.edit.moving import Motion
from named_items import misplaced_opening_ids
from random_mansions import random_mansion


@pytest.mark.parametrize(("seed", "id", "shift"), [(14, "2", -3 - 1j), (2, "3", 3.5 + 1.5j)])
def test_a_door_that_slid_onto_a_wall_which_is_then_cut_away_is_not_left_adrift(seed, id, shift):
    before = random_mansion(seed)
    after = cut_to_fit(before, move_on_from(before, None, {id: Motion(shift)}).after, {id})
    assert {*misplaced_opening_ids(after)} <= {*misplaced_opening_ids(before)}
