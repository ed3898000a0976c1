"""Inserting, copying and deleting levels, above and below the ground."""

import pytest

from mansion.audit.check import errors
from mansion.edit.items import add_items
from mansion.edit.levels import delete_level, duplicate_level, insert_level_above, set_level_info
from mansion.model.items import Light, Stairs, item_points
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from named_items import fixture, guard, item, line, mansion_of, post, room

LEVELS = range(-2, 3)
TOWER = mansion_of(
    *(room(f"on {level}:", 0, 0, 4, 4, "stairway", level=level) for level in LEVELS),
    *(Stairs(id=f"from {level}:", at=(2, 2), level=level) for level in LEVELS[:-1]),
    guard("climber", line((1, 1, -2), (1, 3), (3, 3, 2))),
)


def assert_is_a_tower(mansion, levels):
    """One stairway on each level, one flight between each two, and a patrol from the bottom to the top."""
    assert plan_of(mansion).levels == levels
    assert sorted(each.level for each in mansion.rooms) == [*levels]
    assert sorted(each.level for each in mansion.stairs) == [*levels[:-1]]
    assert not {"stairs-missing", "stairs-misplaced", "route-blocked"} & {
        each.code for each in errors(plan_of(mansion))
    }


@pytest.mark.parametrize(("level", "new"), [(-2, -2), (-1, -1), (0, 1), (1, 2)])
def test_stairs_run_on_through_an_inserted_level(level, new):
    result, number = insert_level_above(TOWER, level)
    levels = range(-3, 3) if level < 0 else range(-2, 4)
    assert number == new
    assert_is_a_tower(result, levels)
    assert [own for _, own in item_points(item(result, "climber"))] == [levels[0], 0, levels[-1]]


@pytest.mark.parametrize(("level", "new"), [(0, 1), (-1, -1)])
def test_a_level_at_either_end_is_empty(level, new):
    result, number = insert_level_above(Mansion(), level)
    assert (number, {*plan_of(result).levels}, result.items) == (new, {0, new}, [])


@pytest.mark.parametrize(("level", "new"), [(-2, -3), (-1, -2), (0, 1), (1, 2), (2, 3)])
def test_a_copied_level_is_joined_by_stairs(level, new):
    result, number = duplicate_level(TOWER, level)
    assert number == new
    assert_is_a_tower(result, range(-3, 3) if level < 0 else range(-2, 4))


def test_a_copy_leaves_out_the_treasure_and_the_grounds():
    outside = Light(id="lamp", kind="torch", at=(9, 9)), guard("gate", post(9, 0))
    inside = fixture("bed", 1, 1), fixture("prize", 2, 2, "treasure"), guard("sentry", post(3, 3))
    result, _ = duplicate_level(mansion_of(room("a", 0, 0, 4, 4), *outside, *inside), 0)
    assert [each.id for each in result.items if each.level == 1] == ["a1", "bed1", "sentry1"]
    assert item(result, "a1").flooring == "wood"


@pytest.mark.parametrize("level", LEVELS)
def test_the_levels_beyond_a_deleted_one_close_up(level):
    result = delete_level(TOWER, level)
    assert_is_a_tower(result, range(-1, 3) if level < 0 else range(-2, 2))
    assert f"on {level}:" not in plan_of(result).items
    assert len(item_points(item(result, "climber"))) == (2 if level % 2 == 0 else 3)


@pytest.mark.parametrize("level", [-2, -1, 0, 1])
def test_deleting_undoes_inserting(level):
    assert delete_level(*insert_level_above(TOWER, level)) == TOWER


def test_rooms_that_come_down_to_the_ground_keep_their_floor():
    assert item(delete_level(TOWER, 0), "on 1:").flooring == "wood"


def test_a_guard_outlives_the_level_that_he_only_visited():
    mansion = add_items(TOWER, guard("visitor", line((1, 1), (3, 3, 1))), guard("lodger", post(1, 1), level=1))
    result = delete_level(mansion, 1)
    assert [each.id for each in result.guards] == ["climber", "visitor"]
    assert {*item_points(item(result, "visitor"))} == {((1, 1), 0)}


def test_only_the_deleted_level_goes():
    assert plan_of(delete_level(mansion_of(room("attic", 0, 0, 4, 4, level=3)), 3)).levels == range(3)


def test_a_name_stays_with_its_level():
    named = set_level_info(set_level_info(TOWER, 1, name="Gallery"), -1, name="Wine")
    result = insert_level_above(insert_level_above(named, 0)[0], -1)[0]
    assert [result.level_name(level) for level in LEVELS] == ["Wine", "Cellar", "Ground floor", "Floor 1", "Gallery"]
