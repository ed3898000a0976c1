"""The bill, the findings and the overlays follow the mansion."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea

import mansion
from driver import named, wait_until
from mansion.model.items import Light
from mansion.overlays.layers import LAYERS
from named_items import fixture, guard, mansion_of, opening, post, room
from samples import sample


def lamp(x, y, kind="gas"):
    return Light(id=f"{x},{y}", kind=kind, at=(x, y))


def test_a_line_of_the_bill_selects_its_items_and_going_over_budget_only_warns(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5), lamp(1, 1), lamp(3, 1), fixture("f", 5, 3), budget=70))
    bill = user.panel("Bill")
    user.click_row(bill.table, "Gas light")
    assert user.document.selection == ("1,1", "3,1")
    assert [row.text(2) for row in bill.table.rows if row.text(0) == "Hallway"] == ["not set"]
    user.press("L")
    user.click(6, 1)
    assert (bill.total.text(), bill.balance.text()) == ("Total $85", "$15 over the budget of $70")


def test_house_rules_change_the_bill_and_refuse_a_number_out_of_range(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5, "vault")))

    def fill_in(dialog):
        user.type("Vault: price ($)", "1,500", dialog, enter=False)
        named(dialog, "Foyer: price ($)").setFocus()
        dialog.tabs.setCurrentIndex(2)
        user.type("Torch: light", "4.5", dialog)
        assert "whole number from 0 to 24" in dialog.error_label.text()
        user.type("Torch: light", "5", dialog)

    user.will_answer(fill_in)
    user.press("Ctrl+R")
    assert user.mansion.house_rules == {"rooms.vault.price": 1500, "lights.torch.value": 5}
    assert user.window.status.total.text().startswith("$1,500")


def test_a_finding_shows_its_place_and_is_fixed_in_one_click(user):
    user.open(mansion_of(room("a", 0, 0, 4, 5), room("up", 40, 40, 44, 45, "master_bedroom", level=1)))
    findings = user.panel("Findings")

    def row(code):
        user.settle()
        found = next(each for each in findings.rows if each.finding.code == code)
        findings.findChild(QScrollArea).ensureWidgetVisible(found)
        return found

    user.click_on(row("treasure-missing").words)
    assert user.document.level == 1
    assert user.canvas.visible_box.holds(42 + 42j)
    user.click_on(row("treasure-missing").fix)
    assert not {"treasure-missing", "treasure-misplaced"} & set(user.errors)
    user.settle()
    assert user.canvas.hasFocus()


def test_the_light_follows_a_drag_before_the_drop(user):
    user.open(mansion_of(room("a", 0, 0, 16, 5), lamp(2, 2, "candle")))
    user.press("1")
    user.hold((2, 2), (12, 2))
    user.settle()
    assert user.mansion.lights[0].at == (12, 2)
    assert np.array_equal(user.analysis.overlay.heat.values, mansion.heatmap(user.mansion, "light")["values"])
    user.let_go()


def test_the_readout_explains_its_number(user):
    user.open(mansion_of(room("a", 0, 0, 9, 5), lamp(1, 2), fixture("t", 3, 2, style="table")))
    user.press("1")
    user.settle()
    user.hover(4.1, 2)
    user.settle()
    assert user.window.page.readout.text().endswith("Light 1: gas light at 3.1 in, halved by the table")


@pytest.mark.parametrize(
    "outline", [((4, 4), (10, 4), (10, 9), (4, 9)), ((7, 2.3), (11.4, 6), (7.5, 10.2), (3.1, 6.6))]
)
def test_a_sealed_room_ringed_with_lights_is_dark_in_the_picture(user, outline):
    sealed, shape = replace(room("a", 0, 0, 1, 1), outline=outline), shapely.Polygon(outline)
    ring = shapely.get_coordinates(shape.buffer(0.3, join_style="mitre").exterior.segmentize(1.5))[:-1]
    inside = shapely.get_coordinates(shape.buffer(-0.16).exterior.segmentize(0.05))
    pictures = []
    for lights in ([], [lamp(round(x, 2), round(y, 2), "electric") for x, y in ring]):
        user.open(mansion_of(sealed, *lights))
        user.view.set(overlay="light", hidden=frozenset({"Lights", "grid"}))
        picture = user.picture()
        pictures.append([picture.pixel(user.canvas.to_pixel(complex(*at)).toPoint()) for at in [*inside, ring[0]]])
    dark, ringed = pictures
    assert ringed[:-1] == dark[:-1]
    assert ringed[-1] != dark[-1]


def test_the_switches_and_the_moon_dial_change_the_light(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5), opening("w", 4, 5, "window"), lamp(1, 1)))
    panel = user.panel("Overlay")
    user.choose("Overlay", "Light")
    user.click_on("Flames snuffed")
    user.settle()
    assert panel.headline.text() == "0% of the floor lit."
    user.click_on(panel.dial, QPoint(30, 56))
    user.settle()
    assert user.mansion.moon == 180
    assert [panel.table.rows[0].text(column) for column in (0, 1, 3)] == ["Hallway", "10%", "4"]


def test_every_overlay_equals_the_api_and_changes_the_picture(user):
    user.open(sample("worked"))
    panel, seen = user.panel("Overlay"), [user.picture()]
    user.type("Over turns", "4")
    for name, layer in LAYERS.items():
        user.choose("Overlay", layer.title)
        assert user.picture() not in seen
        seen.append(user.picture())
        assert np.array_equal(user.analysis.overlay.heat.values, mansion.heatmap(user.mansion, name, turns=4)["values"])
        assert ("treasure" in panel.headline.text()) == layer.over_time


def test_the_mood_changes_the_chances(user):
    user.open(mansion_of(room("a", 0, 0, 9, 5), guard("g", post(1, 2, 90), name="Sentry")))
    user.choose("Overlay", "Chance of being seen")
    user.choose("Mood", "Alarm")
    user.settle()
    user.hover(6, 2)
    user.settle()
    assert user.window.page.readout.text().endswith("Sentry sees 31%: two dice, light 0")


def test_a_long_job_shows_progress_and_can_be_cancelled(user):
    user.open(sample("palace"))
    user.view.set_conditions(turns=200)
    user.choose("Overlay", "Mean risk a phase")
    wait_until(lambda: user.analysis.coverage_queue.progress > 0)
    user.click_on(user.window.status.cancel)
    user.settle()
    assert (user.analysis.overlay, user.view.state.overlay, user.window.status.job.isVisible()) == (None, None, False)


def test_selecting_recomputes_nothing(user):
    user.open(sample("manor"))
    user.press("1")
    user.settle()
    overlay, findings = user.analysis.overlay, user.analysis.findings
    user.click(3, 3)
    user.press("Ctrl+A")
    user.settle()
    assert user.analysis.overlay is overlay
    assert user.analysis.findings is findings
