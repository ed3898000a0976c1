"""Choosing decoys, and what other edits and the file make of them."""

import json

import pytest
from jsonschema import Draft202012Validator

from mansion.edit.clipboard import copy_items, paste_items
from mansion.edit.cutting import cut_overlaps
from mansion.edit.decoys import choose_decoys, set_decoy
from mansion.edit.items import add_items
from mansion.edit.levels import duplicate_level
from mansion.edit.reshaping import merge_rooms, split_room
from mansion.edit.rooms import delete_with_contents
from mansion.edit.swapping import swap_rooms
from mansion.errors import MansionError
from mansion.plan.decoys import suspected_rooms
from mansion.plan.plan import plan_of
from mansion.storage.format import decode, encode
from mansion.storage.schema import schema
from named_items import fixture, item, mansion_of, room

ROOMS = [room(id, 5 * index, 0, 5 * index + 5, 5, name=id.upper()) for index, id in enumerate("abcdefg")]
BY_LOT = mansion_of(*ROOMS, fixture("gold", 2, 2, "treasure"))
ONE, TWO = choose_decoys(BY_LOT, {"d"}), choose_decoys(BY_LOT, {"d", "f"})


def named(mansion):
    return {each.name for each in suspected_rooms(plan_of(mansion))}


def ticked(mansion):
    return sorted(each.name for each in mansion.rooms if each.decoy)


def test_the_chosen_are_named_and_the_lot_makes_up_the_number():
    assert named(TWO) == {"A", "D", "F"}
    for each in "bcdefg":
        found = named(choose_decoys(BY_LOT, {each}))
        assert len(found) == 3
        assert {"A", each.upper()} <= found <= named(BY_LOT) | {each.upper()}


def test_a_typed_file_may_tick_too_many_or_the_true_room():
    assert named(choose_decoys(BY_LOT, "acdg")) == {"A", "C", "D"}


@pytest.mark.parametrize(("mansion", "id", "reason"), [(ONE, "a", "own room"), (TWO, "b", "D and F are the decoys")])
def test_a_third_decoy_and_the_true_room_are_refused(mansion, id, reason):
    with pytest.raises(MansionError, match=reason):
        set_decoy(mansion, item(mansion, id), True)


def test_a_room_that_is_cut_and_pasted_stays_a_decoy_and_a_copy_is_none():
    piece, without = copy_items(TWO, {"d"}), delete_with_contents(TWO, {"d"})
    assert ticked(without) == ["F"]
    assert len(named(without)) == 3
    moved, _ = paste_items(without, piece, 10j, 0)
    assert ticked(moved) == ticked(paste_items(moved, piece, 20j, 0)[0]) == ["D", "F"]
    assert ticked(paste_items(ONE, piece, 10j, 0)[0]) == ticked(duplicate_level(ONE, 0)[0]) == ["D"]


@pytest.mark.parametrize(
    ("edit", "name"),
    [
        (lambda: split_room(ONE, item(ONE, "d"), 16, 16 + 5j), "D"),
        (lambda: cut_overlaps(add_items(ONE, room("bar", 16, -1, 17, 6)), {"bar"}), "D"),
        (lambda: swap_rooms(ONE, item(ONE, "d"), item(ONE, "g")), "D"),
        (lambda: merge_rooms(ONE, item(ONE, "c"), item(ONE, "d")), "C"),
    ],
)
def test_reshaping_leaves_one_decoy(edit, name):
    assert ticked(edit()) == [name]


def test_only_a_chosen_decoy_needs_version_2():
    assert [json.loads(encode(each))["version"] for each in (BY_LOT, ONE)] == [1, 2]
    assert decode(encode(TWO)) == TWO
    too_old = encode(ONE).replace(b'"version": 2', b'"version": 1')
    with pytest.raises(MansionError, match='room "d": "decoy" is not a known key in version 1'):
        decode(too_old)
    validator = Draft202012Validator(schema())
    assert [validator.is_valid(json.loads(each)) for each in (encode(ONE), too_old)] == [True, False]
