"""A quota's finding says what counts, and its fix leaves a legal house."""

from dataclasses import replace

import pytest

from mansion.audit.bill import bill_of
from mansion.audit.check import errors, findings
from mansion.edit.items import add_items, set_fields
from mansion.edit.moving import Motion, move_items
from mansion.model.rules import suggested_prices
from mansion.plan.plan import plan_of
from named_items import fixture, guard, mansion_of, opening, post, room
from samples import sample

LODGE = mansion_of(
    room("master", 0, 0, 4, 5, "master_bedroom"),
    room("wc", 4, 0, 8, 5, "toilet"),
    opening("front", 2, 5),
    opening("inner", 4, 2.5),
    fixture("prize", 1, 1, "treasure"),
)


def codes(mansion):
    """The codes of the findings, but for advice on tactics, which a new door or window rightly changes."""
    tactics = ("patrol-distraction", "decoys-ill-chosen")
    return [each.code for each in findings(plan_of(mansion)) if each.code not in tactics]


def first_error(mansion):
    return errors(plan_of(mansion))[0]


def without_kind(mansion, kind):
    return set_fields(mansion, [each for each in mansion.rooms if each.kind == kind], kind="bathroom")


def guarded(count):
    return add_items(LODGE, *(guard(f"g{index}", post(2, 2)) for index in range(count)))


@pytest.mark.parametrize("degrees", [0, 17.5])
@pytest.mark.parametrize("name", ["manor", "grand-house"])
@pytest.mark.parametrize("kind", ["master_bedroom", "toilet", "guest_room", "generator_room"])
def test_missing_rooms_are_built_onto_the_examples_with_nothing_else_to_mend(name, kind, degrees):
    whole = replace(sample(name), budget=None)
    whole = move_items(whole, [each.id for each in whole.items], Motion(degrees=degrees))
    mansion = without_kind(whole, kind)
    assert errors(plan_of(mansion))
    for _ in range(3):  # a toilet on each level
        if fixable := [each for each in errors(plan_of(mansion)) if each.fix]:
            mansion = fixable[0].fix.apply()
    if kind != "guest_room":  # a walk to the trophy may have started in the room that was changed
        assert codes(mansion) == codes(whole)
    assert set(codes(mansion)) <= {*codes(whole), *codes(without_kind(whole, kind))} - {"guest-rooms-short"}


def test_several_rooms_come_at_once_clear_of_the_front_door_and_of_things_outdoors():
    mansion = add_items(guarded(13), fixture("sundial", 2, -2, "clock"))
    finding = first_error(mansion)
    assert "Guards of every grade count, after the first 6." in finding.message
    assert finding.fix.label == "Add 2 barracks to the house"
    plan = plan_of(finding.fix.apply())
    assert errors(plan) == []
    assert "no-way-in" not in codes(plan.mansion)
    assert plan.room_at(2 + 5.5j, 0) is plan.room_at(2 - 2j, 0) is None


def test_a_fix_builds_no_more_than_the_budget_allows():
    mansion = replace(guarded(13), house_rules=suggested_prices())
    total = bill_of(plan_of(mansion)).total
    fix = first_error(replace(mansion, budget=total + 30)).fix
    assert fix.label == "Add a barracks beside Master bedroom"
    assert bill_of(plan_of(fix.apply())).left == 0
    assert first_error(replace(mansion, budget=total + 29)).fix is None


def test_a_new_master_bedroom_takes_the_treasure_and_says_so():
    fix = first_error(without_kind(LODGE, "master_bedroom")).fix
    assert "treasure" in fix.label
    assert codes(fix.apply()) == []


def test_the_room_with_the_treasure_is_the_one_that_is_kept():
    vaults = [room("one", 8, 0, 12, 5, "vault"), room("two", 12, 0, 16, 5, "vault")]
    mansion = set_fields(add_items(LODGE, *vaults), LODGE.fixtures, at=(14, 2))
    assert [each.kind for each in first_error(mansion).fix.apply().rooms[2:]] == ["hallway", "vault"]


def test_the_findings_name_the_kinds_that_count():
    manor = sample("manor")
    message = first_error(without_kind(manor, "bedroom")).message
    assert "not servants or drunkards" in message
    assert "kind Bedroom count, not guest rooms or the master bedroom" in message
    assert "a bathroom does not count" in first_error(without_kind(LODGE, "toilet")).message
