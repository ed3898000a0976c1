"""The Heist panel."""

import pytest

import mansion
from driver import SHIFT, wait_until
from mansion.words import percent
from named_items import fixture, guard, mansion_of, opening, post, room
from samples import sample


def tab(user, name):
    tabs = user.panel("Heist").tabs
    index = [*map(tabs.tabText, range(tabs.count()))].index(name)
    user.click_on(tabs.tabBar(), tabs.tabBar().tabRect(index).center())
    return tabs.widget(index).widget()


def click_line(user, lines, index):
    lines.scrollToItem(lines.item(index))
    user.click_on(
        lines.viewport(), lines.visualItemRect(lines.item(index)).intersected(lines.viewport().rect()).center()
    )


@pytest.fixture
def vault(user):
    """A dark vault, with a guard who stares at the treasure."""
    things = opening("d", 8, 2), fixture("gold", 6, 2, "treasure"), guard("g", post(1, 2, 90), name="Sentry")
    user.open(mansion_of(room("a", 0, 0, 8, 4, "vault"), *things))
    tab(user, "Best case")
    user.type("Thief’s Turns", "10")
    return user


def test_the_route_is_drawn_told_and_played(user):
    user.open(sample("worked"))
    plain = user.picture()
    user.menu("best_case")
    drawn, panel, expected = user.picture(), user.window.heist, mansion.find_heist(user.mansion)
    assert panel.best_case.odds.text() == f"{percent(expected['unnoticed'])} unnoticed"
    assert drawn != plain
    click_line(user, panel.best_case.lines, panel.best_case.lines.count() - 1)
    assert user.view.state.conditions.phase == expected["story"][-1]["phase"]
    assert panel.controller.is_current
    user.click_on("Take the route off the plan")
    assert user.view.state.playback is None


def test_it_follows_edits_and_the_switches_and_shows_before_and_after(vault):
    panel = vault.window.heist
    vault.click_on("Follow edits")
    wait_until(lambda: panel.best_case.odds.text() == "100% unnoticed")
    vault.canvas.setFocus()
    vault.pick("Gas", "Furnish")
    vault.click(6, 2.5)
    wait_until(lambda: panel.controller.is_current)
    assert panel.best_case.comparison.text() == "+$30: 100% to 0%"
    vault.panel("Overlay")
    vault.click_on("Flames snuffed")
    wait_until(lambda: panel.controller.is_current)
    assert panel.best_case.odds.text() == "100% unnoticed"


@pytest.mark.parametrize("command", ["rob", "best_case"])
def test_a_mansion_without_a_treasure_is_refused_in_the_panel(user, command):
    user.open(mansion_of(room("a", 0, 0, 4, 4)))
    user.menu(command)
    user.settle()
    assert "treasure" in user.window.heist.error_label.text()


def test_a_sketched_route_is_scored_and_shift_makes_him_wait(vault):
    vault.click_on("Sketch a thief’s route")
    vault.click(12, 2)
    vault.click(6, 2)
    vault.click(6, 2, keys=SHIFT)
    vault.double_click(12, 2)
    vault.settle()
    (sketch,) = vault.mansion.thief_routes
    assert [each[:2] for each in sketch.points] == [(12, 2), (6, 2), (6, 2), (12, 2)]
    assert (
        vault.window.heist.best_case.summary.text()
        == mansion.find_heist(vault.mansion, route=sketch.id, turns=10)["summary"]
    )


def test_a_weak_point_shows_its_light_and_the_route_that_it_opens(vault):
    vault.pick("Gas", "Furnish")
    vault.click(6, 2.5)
    sabotage = tab(vault, "Best case")
    vault.click_on("Weak points")
    vault.settle()
    assert any(text.startswith("Knock out G1 Sentry") for text, _ in sabotage.lines.shown)
    vault.document.select(())
    click_line(vault, sabotage.lines, 0)
    assert vault.document.selection == (vault.mansion.lights[0].id,)
    assert vault.view.state.playback.heist.unnoticed == 1
    vault.press("Ctrl+Z")
    assert (vault.view.state.playback, sabotage.lines.shown) == (None, [])
