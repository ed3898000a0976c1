"""What is found, and not found, in mansions with islands."""

from dataclasses import replace

import pytest

from mansion.audit.check import findings
from mansion.edit.items import add_items
from mansion.model.routes import CircleRoute
from mansion.plan.plan import plan_of
from named_items import civilian, fixture, mansion_of, opening, room
from samples import sample


def errors(mansion):
    return [each.code for each in findings(plan_of(mansion)) if each.severity == "error"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_vault_in_a_hall_is_legal_in_either_order(order):
    mansion = sample("vault-in-hall")
    assert errors(replace(mansion, rooms=mansion.rooms[::order])) == []


@pytest.mark.parametrize(("radius", "wanted"), [(1.5, []), (2.5, ["route-wrong-rooms"]), (4, ["nothing-to-look-at"])])
def test_a_circle_may_lie_in_an_island_or_go_round_it_but_not_cross_it(radius, wanted):
    guest = civilian("guest", CircleRoute(centre=(6, 6), radius=radius), "servant")
    assert [code for code in errors(add_items(sample("vault-in-hall"), guest)) if code != "route-blocked"] == wanted


def test_an_island_from_wall_to_wall_cuts_off_the_floor_behind_it():
    rooms = room("hall", 0, 0, 12, 4), room("den", 4, 0, 8, 4)
    mansion = mansion_of(*rooms, opening("in", 0, 2), opening("on", 4, 2), fixture("prize", 10, 2, "treasure"))
    found = {each.code: each for each in findings(plan_of(mansion))}
    assert found["no-way-in"].message.startswith("Part of")
    mended = {each.code for each in findings(plan_of(found["treasure-unreachable"].fix.apply()))}
    assert not {"no-way-in", "treasure-unreachable"} & mended
