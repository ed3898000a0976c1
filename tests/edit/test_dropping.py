"""Edits made while a dropped room still lies on another."""

from mansion.edit.dropping import move_on_from
from mansion.edit.items import set_fields
from mansion.edit.levels import insert_level_above
from mansion.edit.moving import Motion
from named_items import fixture, item, mansion_of, room


def generator_room_on_kitchen(level=0):
    before = mansion_of(
        room("kitchen", 0, 0, 4, 4, level=level),
        room("plant", 4, 0, 8, 4, level=level),
        fixture("generator", 6, 2, "generator", level=level),
    )
    return move_on_from(before, None, {"plant": Motion(-4)})


def test_a_thing_that_was_renamed_meanwhile_leaves_with_its_room():
    drop = generator_room_on_kitchen()
    renamed = set_fields(drop.after, [item(drop.after, "generator")], name="Dynamo")
    generator = item(move_on_from(renamed, drop, {"plant": Motion(4)}).after, "generator")
    assert (generator.name, generator.at) == ("Dynamo", (6, 2))


def test_a_thing_that_was_moved_meanwhile_stays_where_it_was_put():
    drop = generator_room_on_kitchen()
    moved = set_fields(drop.after, [item(drop.after, "generator")], at=(1, 1))
    assert item(drop.undone_in(moved), "generator").at == (1, 1)


def test_a_drop_ends_when_its_level_gets_another_number():
    drop = generator_room_on_kitchen(level=1)
    assert drop.stands_in(drop.after)
    assert not drop.stands_in(insert_level_above(drop.after, 0)[0])
