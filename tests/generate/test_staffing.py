"""Staffing a house that was drawn by hand."""

from dataclasses import replace

import pytest

from mansion.audit.bill import price_of
from mansion.audit.check import errors
from mansion.audit.people import skills_fault
from mansion.errors import MansionError
from mansion.generate.staffing.difficulty import BEST_WEAPON, skills_with_weapon
from mansion.generate.staffing.staff import staff_house
from mansion.model.items import Guard
from mansion.model.mansion import Mansion
from mansion.model.routes import Post
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.storage.files import load
from named_items import mansion_of, room
from samples import path_of
from scripted_playtests import HOUSE


def wages(figures):
    return sum(price_of(each, RULEBOOK) for each in figures)


def weapons(mansion):
    return sum(guard.skills.weapon for guard in mansion.guards)


def test_the_manor_gets_new_people_for_the_sum_and_keeps_all_else():
    manor = load(path_of("manor"))
    talker, partner, *_ = (each for each in manor.civilians if each.route.kind == "stationary")
    kept = [talker, partner, manor.guards[0]]
    staffed = staff_house(manor, 300, locked={talker.id, manor.guards[0].id})
    assert [each for each in staffed.figures if each in manor.figures] == kept
    assert 255 <= wages(each for each in staffed.figures if each not in kept) <= 300
    assert replace(staffed, guards=manor.guards, civilians=manor.civilians) == manor
    assert errors(Plan(staffed)) == []


def test_the_quotas_limit_any_sum():
    staffed = staff_house(HOUSE, 100_000, escape=0)
    assert len(staffed.guards) == 6
    assert not any(each.needs_a_bed for each in staffed.civilians)
    assert errors(Plan(staffed)) == []


def test_the_budget_is_kept():
    assert 0 < wages(staff_house(replace(HOUSE, budget=80), 300).figures) <= 80


def test_the_same_money_buys_a_harder_or_an_easier_house():
    hard, easy = (staff_house(HOUSE, 300, escape) for escape in (0.1, 0.9))
    assert weapons(hard) > 2 * weapons(easy)


def test_a_seed_repeats_and_another_does_not():
    assert staff_house(HOUSE, 200, seed=1) == staff_house(HOUSE, 200, seed=1) != staff_house(HOUSE, 200, seed=2)


@pytest.mark.parametrize("level", [0, 1, -1])
def test_rooms_with_no_door_and_no_treasure_can_be_guarded(level):
    house = mansion_of(room("a", 0, 0, 5, 5, level=level), room("b", 5, 0, 5.4, 0.4, level=level))
    staffed = staff_house(house, 200)
    assert staffed.guards
    assert {each.code for each in errors(Plan(staffed))} == {each.code for each in errors(Plan(house))}


@pytest.mark.parametrize(
    ("house", "spend", "cause"),
    [
        (HOUSE, 20, r"the cheapest guard costs \$25$"),
        (replace(HOUSE, budget=10), 300, r"the budget leaves \$10"),
        (HOUSE, -1, "must be from"),
        (Mansion(), 300, "no room to guard"),
    ],
)
def test_a_refusal_names_its_cause(house, spend, cause):
    with pytest.raises(MansionError, match=cause):
        staff_house(house, spend)


def test_every_deal_of_skills_is_legal():
    for grade, best in BEST_WEAPON.items():
        for weapon in range(1, best + 1):
            guard = Guard(id="g", kind=grade, skills=skills_with_weapon(grade, weapon), route=Post(at=(0, 0), facing=0))
            assert (skills_fault(guard), guard.skills.weapon) == ("", weapon)
