"""Furnishing rooms in the window, and dragging furniture to the walls."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from driver import CTRL, RIGHT
from mansion.audit.bill import bill_of
from mansion.model.furniture_sets import SETS
from mansion.plan.plan import plan_of
from mansion.render.theme import DANGER
from mansion.words import dollars
from named_items import fixture, mansion_of, opening, room

BARE = mansion_of(
    room("bedroom", 0, 0, 6, 6, "bedroom"),
    room("kitchen", 6, 0, 12, 6, "kitchen"),
    room("loft", 0, 0, 6, 6, "guest_room", level=1),
    opening("door", 6, 3),
    budget=1000,
)
HALL = room("hall", 0, 0, 12, 10)


@pytest.fixture
def offered(user):
    """Someone who is looking at an arrangement for every room."""
    user.open(BARE)
    user.press("Shift+F")
    user.settle()
    return user


def bar_text(user):
    bar = user.window.generate.offers.bar
    return bar.words.text().replace("\n", " ") if bar.isVisible() else None


def contents(user):
    plan = user.document.plan
    return {each.id: [f.at for f in plan.mansion.fixtures if plan.room_of(f) == each] for each in plan.mansion.rooms}


def assert_no_offer(user):
    user.settle()
    QApplication.processEvents()
    assert (bar_text(user), user.canvas.tool.key, user.document.is_previewing) == (None, "select", False)


def test_the_price_comes_first_and_accepting_is_one_undo_step(offered):
    before, after = bill_of(plan_of(BARE)), bill_of(offered.document.plan)
    assert bar_text(offered).startswith(f"{dollars(after.total - before.total)} for ")
    assert f"{dollars(after.left)} left of $1,000" in bar_text(offered)
    assert all(contents(offered).values())
    assert offered.document.committed == BARE
    shown = offered.mansion
    offered.click_on("Accept")
    assert_no_offer(offered)
    assert offered.mansion == shown
    offered.press("Ctrl+Z")
    assert offered.mansion == BARE


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z", "V"])
def test_giving_up_leaves_no_trace(offered, key):
    offered.press(key)
    assert_no_offer(offered)
    assert (offered.mansion, offered.document.history.undo_label, offered.document.is_modified) == (BARE, None, False)


def test_an_arrangement_that_arrives_after_esc_is_dropped(user):
    user.open(BARE)
    user.window.generate.furnish()
    user.window.escape()
    assert_no_offer(user)
    assert user.mansion == BARE


def test_again_rearranges_all_and_a_click_one_room(offered):
    first = contents(offered)
    offered.click_on("Again")
    offered.settle()
    second = contents(offered)
    offered.click(9, 3)
    offered.settle()
    third = contents(offered)
    assert first["bedroom"] != second["bedroom"] == third["bedroom"]
    assert second["kitchen"] != third["kitchen"]


def test_the_offer_outlasts_a_look_at_another_level(offered):
    shown = offered.mansion
    offered.press("PgUp", "Return")
    assert (offered.document.level, offered.document.committed) == (1, shown)


def test_another_edit_ends_the_offer_and_is_kept(offered):
    offered.type("Budget ($)", "900")
    assert_no_offer(offered)
    assert offered.mansion == replace(BARE, budget=900)


def test_a_fix_waits_for_the_offer_and_says_so(offered):
    shown = offered.mansion
    offered.click_on(next(row.fix for row in offered.panel("Findings").rows if row.fix.isVisible()))
    assert (offered.mansion, offered.messages[-1]) == (shown, "Accept or cancel what is being previewed first.")


def test_a_rooms_menu_furnishes_it_alone_until_every_room_is_asked_for(user):
    user.open(BARE)
    user.click(9, 4, button=RIGHT)
    popup = user.window.menus.popup
    assert (generate := user.window.menus.submenus["Generate"]).menuAction() in popup.actions()
    assert user.window.menus.actions["furnish"] in generate.actions()
    popup.close()
    user.menu("furnish")
    user.settle()
    assert [id for id, pieces in contents(user).items() if pieces] == ["kitchen"]
    user.click_on("Every bare room")
    user.settle()
    assert all(contents(user).values())


def test_rooms_that_stay_bare_are_named_with_the_reason(user):
    user.open(mansion_of(room("a", 0, 0, 1.5, 1.5, "bedroom", name="Box"), room("b", 2, 0, 8, 6, "kitchen"), budget=0))
    user.pick("Candle", "Furnish")
    user.click_on("Furnish every bare room")
    user.settle()
    assert "Box stays bare. No bed fits" in bar_text(user)
    assert "Kitchen stays bare. The budget ran out." in bar_text(user)


def test_with_no_bare_room_it_offers_to_replace_all_but_a_locked_layer(offered):
    offered.press("Return")
    before = offered.mansion
    offered.view.set(locked=frozenset({"Lights"}))
    offered.press("Shift+F")
    offered.settle()
    assert bar_text(offered).startswith("There is no bare room to furnish.")
    offered.click_on("Replace")
    offered.settle()
    assert bar_text(offered).endswith("It keeps the locked Lights layer.")
    offered.press("Return")
    assert offered.mansion.lights == before.lights
    assert {*before.fixtures} - {*offered.mansion.fixtures}
    assert all(contents(offered).values())


def test_a_named_hallway_is_a_hallway_with_that_name(user):
    for name, x in (("Library", 2), ("Hallway", 6)):
        user.pick(name)
        user.click(x, 2.5)
    assert [(each.kind, each.name) for each in user.mansion.rooms] == [("hallway", "Library"), ("hallway", "")]


def test_a_dragged_shelf_backs_onto_the_wall_unless_ctrl_is_held_or_it_was_just_turned(user):
    user.open(mansion_of(HALL, fixture("shelf", 6, 5, size=(2, 0.5), style="shelf")))
    user.drag((6, 5), (11.5, 5))
    assert (user.item("shelf").at, user.item("shelf").angle) == ((11.65, 5), 90)
    user.press("Ctrl+Z")
    user.drag((6, 5), (6, 9.4), keys=CTRL)
    assert user.item("shelf").angle == 0
    user.press("Ctrl+Z", "]")
    user.drag((6, 5), (6, 0.8))
    assert (user.item("shelf").at, user.item("shelf").angle) == ((6, 1.1), 90)


def test_a_selected_set_is_dragged_to_the_wall_as_one(user):
    pieces = [each.as_fixture(f"p{n}", 6 + 5j, 0, 0) for n, each in enumerate(SETS["bed_and_nightstands"].pieces)]
    user.open(mansion_of(HALL, *pieces))
    user.document.select(["p2", "p1", "p0"])
    user.drag((6, 5.3), (1, 5.3))
    assert [(each.at, each.angle) for each in user.mansion.fixtures] == [
        (pytest.approx(at), 270) for at in ((1.1, 5), (0.35, 6.05), (0.35, 3.95))
    ]


def test_a_table_dragged_across_a_wall_is_marked_and_then_mended(user):
    user.open(mansion_of(HALL, fixture("table", 6, 5, size=(2, 1), style="table")))
    user.hold((6, 5), (11.5, 5))
    assert [mark.stroke for mark in user.canvas.gesture.marks(0.02)] == [DANGER]
    user.let_go()
    assert apply_fixes(user, "Move it clear") == 1
    assert user.item("table").at[0] == pytest.approx(10.9, abs=0.05)


def apply_fixes(user, label):
    """Click each button in Findings that has a label, and count them. Having to scroll to one is an input too."""
    panel, count = user.panel("Findings"), 0
    while True:
        user.settle()
        QApplication.processEvents()
        buttons = [row.fix for row in panel.rows if row.fix.isVisible() and row.fix.text() == label]
        if not buttons:
            return count
        if not buttons[0].visibleRegion().contains(buttons[0].rect().center()):
            user.actions += 1
            panel.findChild(QScrollArea).ensureWidgetVisible(buttons[0])
        user.click_on(buttons[0])
        count += 1


def test_a_furnished_lit_legal_house_of_twelve_rooms_takes_at_most_forty_inputs(users):
    user = users()
    user.click_on("New empty mansion")
    picks = [
        ("Foyer", 1),
        ("Master bedroom", 1),
        ("Bedroom", 2),
        ("Guest room", 2),
        ("Kitchen", 1),
        ("Toilet", 1),
        ("Bathroom", 1),
        ("Dining room", 1),
        ("Drawing room", 1),
        ("Library", 1),
    ]
    places = ((2 + 4 * column, 2.5 + 5 * row) for row in range(3) for column in range(4))
    table = user.panel("Palette").table
    for kind, count in picks:
        row = next(row for row in table.rows if row.text(0) == kind)
        user.actions += not table.viewport().rect().contains(table.visualItemRect(row).center())  # to scroll
        user.pick(kind)
        for _ in range(count):
            user.click(*next(places))
    apply_fixes(user, "Place the treasure")
    apply_fixes(user, "Add all the doors")
    user.press("Shift+F")
    user.settle()
    user.click_on("Every bare room")
    user.settle()
    user.press("Return")
    user.settle()
    apply_fixes(user, "Make them the decoys")
    user.settle()

    plan = user.document.plan
    assert (len(plan.mansion.rooms), user.analysis.findings, user.document.is_previewing) == (12, [], False)
    assert {plan.room_of(each) for each in plan.mansion.fixtures if each.kind == "furniture"} == {*plan.mansion.rooms}
    assert {*map(plan.room_of, plan.mansion.lights)} == {*plan.mansion.rooms}
    assert user.actions <= 40
