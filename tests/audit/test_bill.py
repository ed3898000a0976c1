"""The bill: prices, totals and the budget."""

from dataclasses import replace

import pytest

from mansion.audit.bill import bill_of, price_tag
from mansion.model.items import Stairs
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import plan_of
from named_items import civilian, fixture, guard, mansion_of, opening, post, room
from samples import sample

HERE = post(0, 0)
PRICES = {
    "rooms.vault.price": 150,
    "openings.door.price": 2.5,
    "stairs.price": 7,
    "gear.sword.price": 3,
    "gear.armour.price": 40,
    "traits.soldier.price": 500,
}


def bill(mansion):
    return bill_of(plan_of(mansion))


def test_the_worked_example():
    worked = bill(sample("worked"))
    assert (worked.total, worked.left, worked.balance) == (370, 130, "$130 left of $500")
    assert {line.what: line.amount for line in worked.lines if line.amount} == {
        "Carpet": -5,
        "Wood floor": 10,
        "Marble floor": 25,
        "Metal floor": 50,
        "Candle": 10,
        "Gas light": 30,
        "Electric light": 100,
        "Furniture": 5,
        "Rug": -5,
        "Clock": 5,
        "Generator": 100,
        "Servant": 20,
        "Green guard": 25,
    }


def test_blank_prices_are_not_set_but_free_things_are_free():
    lines = {line.what: line for line in bill(sample("worked")).lines}
    assert lines["Door"].cells == ("Door", "3", "not set", "–")
    assert lines["Door"].ids == ("front", "bed-door", "plant-door")
    assert lines["Treasure"].cells == ("Treasure", "1", "$0", "$0")
    assert [price_tag(room("a", 0, 0, 1, 1, level=level), RULEBOOK) for level in (0, 1)] == ["not set", "$10"]


@pytest.mark.parametrize(
    ("thing", "by_the_book", "by_house_rules"),
    [
        (room("a", 0, 0, 9, 9, "vault"), 0, 150),
        (room("a", 0, 0, 9, 9, level=-1, carpet=True), 5, 5),
        (opening("a", 0, 0), 0, 2.5),
        (Stairs(id="a", at=(0, 0)), 0, 7),
        (fixture("a", 0, 0, "rug"), -5, -5),
        (civilian("a", HERE, sword=True, armour=True), 10, 53),
        (civilian("a", HERE, "noble_guest", trait="soldier", sword=True), 30, 530),
        (civilian("a", HERE, "noble_guest", trait="drunkard", sword=True), 0, 0),
        (guard("a", HERE, "professional"), 50, 50),
        (guard("a", HERE, "experienced"), 75, 75),
        (guard("a", HERE, "elite"), 100, 100),
    ],
)
def test_prices(thing, by_the_book, by_house_rules):
    assert bill(mansion_of(thing)).total == by_the_book
    assert bill(mansion_of(thing, house_rules=PRICES)).total == by_house_rules


def test_a_house_price_of_nothing_is_set():
    (line,) = bill(mansion_of(opening("a", 0, 0), house_rules={"openings.door.price": 0})).lines
    assert line.cells == ("Door", "1", "$0", "$0")


@pytest.mark.parametrize(
    ("budget", "over", "balance"),
    [(None, False, "no budget set"), (370, False, "$0 left of $370"), (0, True, "$370 over the budget of $0")],
)
def test_the_balance(budget, over, balance):
    worked = bill(replace(sample("worked"), budget=budget))
    assert (worked.is_over, worked.balance) == (over, balance)
