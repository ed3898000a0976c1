"""Where a newcomer meets prices: the palette, the pointer and the house rules."""

from dataclasses import replace

import pytest

from driver import named
from mansion.audit.bill import bill_of
from mansion.model.rules import suggested_prices
from mansion.plan.plan import plan_of
from mansion.render.marks import Text
from mansion.words import dollars
from samples import sample


def test_the_palette_offers_prices_until_there_are_house_rules(user):
    user.open(sample("cottage"))
    palette = user.panel("Palette")
    assert "not set" in [row.text(1) for row in palette.table.rows]
    user.click_on(palette.suggest)
    assert user.mansion.house_rules == suggested_prices()
    assert "not set" not in [row.text(1) for row in palette.table.rows]
    assert not palette.suggest.isVisible()
    user.press("Ctrl+Z")
    assert palette.suggest.isVisible()


@pytest.mark.parametrize("name", ["Study", "Hallway", "Guest room"])
def test_the_pointer_names_the_room_that_was_picked(user, name):
    user.open(sample("cottage"))
    user.pick(name)
    user.hover(1, 1)
    marks = user.canvas.tool.marks(user.canvas.pointer, 0.03)
    assert [mark.text for mark in marks if isinstance(mark, Text)] == [f"{name} · price not set"]


def test_emptying_every_box_removes_the_house_rules(user):
    user.open(replace(sample("cottage"), house_rules={"rooms.foyer.price": 7}))
    user.will_answer(lambda dialog: [named(dialog, each).click() for each in ("Empty every box", "OK")])
    user.menu("house_rules")
    assert not user.mansion.house_rules


def test_a_bay_window_costs_three_windows_and_has_its_own_symbol(user):
    user.open(replace(sample("cottage"), house_rules={"openings.window.price": 5}))
    rows = {row.text(0): row for row in user.panel("Palette").table.rows}
    window, bay = rows["Window"], rows["Bay window"]
    assert (window.text(1), bay.text(1)) == ("$5", "$15")
    assert window.icon(0).pixmap(21).toImage() != bay.icon(0).pixmap(21).toImage()


def test_prices_that_break_the_budget_come_with_an_offer_to_raise_it(user):
    user.open(manor := sample("manor"))
    suggest, before = user.panel("Palette").suggest, bill_of(user.document.plan)
    priced = replace(manor, house_rules=suggested_prices())
    budget = bill_of(plan_of(priced)).total + before.left
    user.will_answer("Cancel", "Keep the budget", f"Raise the budget to {dollars(budget)}")
    user.click_on(suggest)
    assert (user.mansion, "over the budget" in user.dialogs[-1]) == (manor, True)
    for expected in (priced, replace(priced, budget=budget)):
        user.click_on(suggest)
        assert user.mansion == expected
        user.press("Ctrl+Z")
        assert user.mansion == manor
