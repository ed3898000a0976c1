"""The Heist panel's Advice tab."""

from threading import Event

import pytest

from driver import wait_until
from mansion.edit.items import add_items
from mansion.heist.advice.changes import apply_changes
from mansion.model.items import Light
from named_items import guard, post
from scripted_playtests import HOUSE, chance_by_guards, script_games


def click_row(user, rows, rectangle):
    user.click_on(rows.viewport(), rectangle.intersected(rows.viewport().rect()).center())


@pytest.fixture
def advice(user):
    user.open(HOUSE)
    tabs = user.panel("Heist").tabs
    tabs.setCurrentIndex(tabs.count() - 1)
    return user.window.heist.advice


def test_a_way_is_previewed_applied_as_one_step_and_offered_again_after_undo(user, advice, monkeypatch):
    played = script_games(monkeypatch, chance_by_guards)
    user.window.heist.playtests.set_thief(grade="green")
    user.type("Share of escapes", "70")
    user.type("Sum to spend", "$100")
    user.click_on("Advise me")
    user.settle()
    way = advice.way
    assert (way.after.share, played[0][0].thief.grade) == (pytest.approx(0.7, abs=0.1), "green")
    assert 0 < way.spent <= 100
    click_row(user, advice.ways, advice.ways.visualItemRect(advice.ways.rows[0]))
    assert (user.mansion, user.document.committed) == (apply_changes(HOUSE, way.changes), HOUSE)
    assert way.changes[0].purpose in advice.lines.item(1).text()
    advice.lines.picked.emit(way.changes[0])
    assert user.document.selection == way.changes[0].ids
    user.press("Esc")
    assert user.mansion == HOUSE
    advice.apply.click()
    assert (user.document.committed, advice.way) == (apply_changes(HOUSE, way.changes), None)
    assert user.window.status.message.text() == f"Applied “{way.title}”."
    user.press("Ctrl+Z")
    assert (user.mansion, advice.way) == (HOUSE, way)


def test_locked_layers_are_left_alone(user, advice, monkeypatch):
    script_games(monkeypatch, chance_by_guards)
    user.open(add_items(HOUSE, *(guard(f"g{x}", post(x, 9), "elite") for x in range(1, 7))))
    user.view.set(locked=frozenset({"People"}))
    user.menu("advise")
    user.settle()
    assert (advice.way, advice.summary.text().endswith("No way was found to reach 40%.")) == (None, True)


@pytest.mark.parametrize("by_edit", [False, True])
def test_cancel_or_an_edit_stops_it(user, advice, monkeypatch, by_edit):
    stopped = Event()
    played = script_games(monkeypatch, lambda mansion: stopped.wait(10) and 1)
    user.click_on("Advise me")
    wait_until(lambda: played)
    assert advice.bar.isVisible()
    if by_edit:
        user.document.apply("Add", lambda mansion: add_items(mansion, Light(id="lamp", kind="torch", at=(2, 7))))
    else:
        advice.run.click()
    stopped.set()
    user.settle()
    assert (len(played), advice.way, advice.run.text(), advice.bar.isVisible()) == (1, None, "Advise me", False)
    assert ("was stopped" in advice.summary.text()) == by_edit


def test_a_mansion_with_no_treasure_is_refused(user):
    user.menu("advise")
    user.settle()
    assert "treasure" in user.window.heist.advice.summary.text()


def test_the_share_and_the_sum_are_remembered_and_a_bad_sum_is_not(users, user, advice):
    user.type("Share of escapes", "25")
    user.type("Sum to spend", "80")
    user.type("Sum to spend", "-5")
    later = users().window.heist.advice.aim
    assert (later.escape, later.spend) == (0.25, 80)
