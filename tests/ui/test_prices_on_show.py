"""Where a newcomer meets prices: the palette, the pointer and the house rules."""

from dataclasses import replace

import pytest

from driver import named
from mansion.model.rules import suggested_prices
from mansion.render.marks import Text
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
