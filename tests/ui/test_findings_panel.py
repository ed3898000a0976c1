"""Folding, unfolding and dismissing in the Findings panel."""

from PySide6.QtWidgets import QScrollArea

from mansion.edit.items import add_items, remove_items
from named_items import fixture, mansion_of, room

RUGS = [fixture(f"rug{x}", x, 2, "rug") for x in (1, 3, 5)]


def rug_rows(user):
    user.settle()
    return [row for row in user.panel("Findings").rows if row.isVisible() and row.finding.code == "rug-idle"]


def click(user, widget):
    user.settle()
    user.panel("Findings").findChild(QScrollArea).ensureWidgetVisible(widget)
    user.click_on(widget)


def test_each_of_a_folded_line_can_be_fixed_dismissed_and_brought_back(user):
    user.open(mansion_of(room("a", 0, 0, 8, 4, carpet=True, name="Den"), *RUGS))
    (folded,) = rug_rows(user)
    assert (folded.words.text(), folded.fix.isVisible()) == ("3 rugs silence nothing: Den (3).", False)
    click(user, folded.sign)
    assert user.document.selection == ("rug1", "rug3", "rug5")
    click(user, folded.words)
    click(user, rug_rows(user)[2].fix)
    assert [each.id for each in user.mansion.fixtures] == ["rug1", "rug5"]
    click(user, rug_rows(user)[0].dismiss)
    assert rug_rows(user) == []
    click(user, user.panel("Findings").dismissed)
    click(user, rug_rows(user)[0].dismiss)
    assert (user.mansion.dismissed_advice, len(rug_rows(user))) == ((), 3)


def test_a_new_item_does_not_inherit_the_dismissal_of_a_deleted_one(user):
    user.open(mansion_of(room("a", 0, 0, 8, 4, carpet=True), RUGS[0]))
    click(user, rug_rows(user)[0].dismiss)
    assert rug_rows(user) == []
    user.document.apply("Delete", lambda mansion: remove_items(mansion, ["rug1"]))
    user.document.apply("Add", lambda mansion: add_items(mansion, RUGS[0]))
    assert len(rug_rows(user)) == 1
