"""Generating a mansion in the window, balancing it while it is edited, and generating each part of a drawn house."""

from dataclasses import replace
from threading import Event

import pytest
import shapely
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidget

from driver import LEFT, named, wait_until
from mansion.audit.bill import bill_of
from mansion.edit.items import remove_items, set_fields
from mansion.export.options import ExportOptions
from mansion.generate.request import Request
from mansion.model.items import Guard
from mansion.model.routes import Post
from mansion.plan.plan import plan_of
from mansion.ui.commands.export_commands import write_files
from mansion.ui.generate import balancer, dialog
from mansion.ui.generate.captions import caption
from mansion.ui.generate.jobs import Balanced, Candidate
from named_items import mansion_of, opening, room

DRAWN = mansion_of(
    room("hall", 0, 0, 12, 10, "hallway"),
    room("bedroom", 12, 0, 18, 10, "bedroom"),
    opening("door", 12, 5),
    Guard(id="guard", kind="professional", route=Post(at=(3, 3), facing=0)),
)
BALANCED = set_fields(set_fields(DRAWN, DRAWN.guards, kind="elite"), DRAWN.rooms[:1], floor="marble")


def words(bar):
    return bar.words.text().replace("\n", " ") if bar.isVisible() else None


@pytest.fixture
def games_over(monkeypatch):
    """Stands in for the minutes of playtest, which end when this event is set."""
    event = Event()

    def balance(mansion, request, progress):
        while not event.wait(0.005):
            progress(0.5)
        return Balanced(BALANCED, 42, 100)

    monkeypatch.setattr(balancer, "balance_job", balance)
    return event


@pytest.fixture
def finish(user, games_over):
    """Starts to balance the drawn house, and gives the function that ends it and returns what the bar says."""
    running = user.window.generate.balancer
    running.queue.worker = None
    user.open(DRAWN)
    running.start(Request())

    def end():
        games_over.set()
        user.settle()
        return words(running.bar)

    return end


def test_a_request_that_cannot_be_met_offers_what_would_do_and_a_click_takes_a_house(users, games_over, monkeypatch):
    monkeypatch.setattr(dialog, "AT_A_TIME", 1)
    monkeypatch.setattr(dialog, "USUAL_ROOMS", 3)
    monkeypatch.setattr(dialog, "randrange", lambda _: 3)
    user, shown = users(), []
    user.window.generate.balancer.queue.worker = None

    def choose(box):
        user.choose("Levels", "2 levels", box)
        assert (box.notice.text(), box.cards) == ("A house of 2 levels needs at least 6 rooms.", [])
        QTest.mouseClick(named(box, "Use 6 rooms"), LEFT)
        user.type("Budget ($)", "1", box)
        wait_until(lambda: box.candidates)
        assert box.notice.text().startswith("$1 is too little for a house of this size.")
        QTest.mouseClick(box.remedy, LEFT)
        QTest.mouseClick(box.more, LEFT)
        wait_until(lambda: len(box.candidates) == 2)
        assert not box.cards[0].icon().isNull()
        assert box.cards[0].text() == caption(box.candidates[0], box.candidates.values())
        shown.extend(box.candidates[place] for place in range(2))
        QTest.mouseClick(box.cards[0], LEFT)

    user.will_answer(choose)
    user.click_on("Generate a mansion…")
    assert user.mansion == shown[0].mansion != shown[1].mansion
    assert (len(user.mansion.rooms), user.mansion.budget, user.errors) == (6, shown[0].request.budget, [])
    assert (user.document.is_modified, user.document.origin) == (True, None)
    user.click_on(user.window.status.cancel)
    user.settle()
    assert user.messages[-1].startswith("Balancing was cancelled.")
    assert user.mansion == shown[0].mansion


def test_a_caption_names_the_rooms_that_the_other_houses_lack_and_where_the_treasure_lies():
    def candidate(names, vault_level, budget=None):
        halls = [room(name, 0, 4 * row, 9 - row, 4 * row + 4, "hallway", name=name) for row, name in enumerate(names)]
        vault = room("vault", 9, 0, 13, 4, "vault", level=vault_level)
        mansion = mansion_of(*halls, vault, opening("window", 13, 2, "window"))
        return Candidate(Request(budget=budget), replace(mansion, name="Yewgate", budget=500), 480, b"")

    usual = ["Dining room", "Drawing room", "Study"]
    shown = [candidate([*usual, "Chapel"], -1), candidate([*usual, "Library", "Parlour"], 0, budget=1)]
    assert [caption(each, shown).splitlines() for each in shown] == [
        [
            "Yewgate · 13 × 16 inches",
            "Chapel",
            "Treasure in the cellar, north-east, no window",
        ],
        ["Yewgate · budget $500", "Library, parlour", "Treasure in the north-east, 1 window"],
    ]
    alike = candidate(usual, 0)
    assert caption(alike, [alike, *shown]).splitlines()[1] == "Ways in: 0 doors and 1 window"


def test_every_way_to_begin_a_mansion_is_in_one_submenu(user):
    menus = user.window.menus
    submenu = menus.submenus["New_mansion"]
    assert (menus.bar["File"].actions()[0], submenu.title()) == (submenu.menuAction(), "&New mansion")
    generate, empty, _, cottage, *_ = submenu.actions()
    assert (generate.text(), empty.text(), cottage.text()) == ("&Generate…", "&Empty", "The example cottage")
    cottage.trigger()
    assert user.mansion.rooms
    user.press("Ctrl+N")
    assert not user.mansion.rooms


def test_balancing_does_not_outdate_printed_sheets_unasked(user, finish, tmp_path):
    user.window.workspace.export_queue.worker = None
    assert write_files(user.window.workspace, user.window, tmp_path / "tiles.pdf", ExportOptions(sheet="tiles"))
    assert finish().endswith("If you apply it, print or export the house again.")
    assert user.mansion == DRAWN
    user.click_on("Apply")
    assert user.mansion == BALANCED


def test_an_untouched_house_is_balanced_in_one_undo_step(user, finish):
    assert (
        finish() == "Balanced: the thief got away in 42 of 100 games, for an aim of 40%. It changed 1 guard and 1 room."
    )
    assert user.mansion == BALANCED
    user.press("Ctrl+Z")
    assert user.mansion == DRAWN


def test_edits_made_meanwhile_are_kept(user, finish):
    def rename(mansion):
        return replace(set_fields(mansion, mansion.rooms[:1], name="Great hall"), name="Mine")

    user.document.apply("Rename", rename)
    assert finish().endswith("That was without your edits, which Apply keeps.")
    assert user.mansion == rename(DRAWN)
    user.click_on("Apply")
    assert (user.mansion, user.messages[-1]) == (rename(BALANCED), "Balancing changed 1 guard and 1 room.")
    user.press("Ctrl+Z")
    assert user.mansion == rename(DRAWN)


@pytest.mark.parametrize(
    "edit",
    [
        lambda mansion: remove_items(mansion, ["guard"]),
        lambda mansion: set_fields(mansion, mansion.guards, name="Ada"),
        lambda mansion: replace(mansion, budget=bill_of(plan_of(mansion)).total),
    ],
)
def test_balancing_that_clashes_with_an_edit_changes_nothing(user, finish, edit):
    user.document.apply("Edit", edit)
    finish()
    user.click_on("Apply")
    assert user.mansion == edit(DRAWN)
    assert named(user.canvas, "Advise me")


def test_balancing_spares_a_step_that_can_be_redone(user, finish):
    user.document.apply("Rename", lambda mansion: replace(mansion, name="Mine"))
    user.press("Ctrl+Z")
    finish()
    assert (user.mansion, user.document.history.redo_label) == (DRAWN, "Rename")


def test_balancing_never_reaches_the_next_mansion(user, finish):
    user.menu("new")
    assert (finish(), user.mansion.rooms) == (None, ())


def offer(user, action):
    user.menu(action)
    user.settle()
    return words(user.window.generate.offers.bar)


def test_a_selected_room_is_divided_within_its_outline_as_one_undo_step(user):
    user.open(DRAWN)
    user.document.select(["hall"])
    assert " rooms in place of 1" in offer(user, "generate_rooms")
    user.click_on("Accept")
    outline = shapely.union_all([shapely.Polygon(each.outline) for each in user.mansion.rooms])
    assert outline.equals(shapely.box(0, 0, 18, 10))
    assert (len(user.mansion.rooms) > 2, user.item("bedroom")) == (True, DRAWN.rooms[1])
    user.press("Ctrl+Z")
    assert user.mansion == DRAWN


def test_a_refusal_gives_no_hint_on_keeping_what_is_not_being_replaced(user):
    user.open(mansion_of(room("closet", 0, 0, 3, 3, "toilet")))
    said = offer(user, "generate_rooms")
    assert (said.startswith("There is too little floor"), "To keep" in said) == (True, False)


def test_doors_are_rolled_in_locked_rooms_and_a_selected_one_stays(user):
    user.open(DRAWN)
    user.view.set(locked=frozenset({"Rooms"}))
    user.document.select([DRAWN.openings[0].id])
    assert offer(user, "generate_doors").endswith("It keeps 1 selected thing.")
    assert (user.mansion.rooms, user.mansion.openings[0]) == (DRAWN.rooms, DRAWN.openings[0])
    assert {each.kind for each in user.mansion.openings[1:]} == {"door", "window"}


def test_openings_that_replace_nothing_are_said_to_be_added(user):
    user.open(DRAWN)
    user.view.set(locked=frozenset({"Openings"}))
    assert " windows added." in offer(user, "generate_doors")


def test_again_gives_other_doors(user):
    user.open(DRAWN)
    places = set()
    for _ in range(4):
        offer(user, "generate_doors")
        places.add(frozenset(each.at for each in user.mansion.openings))
    assert len(places) > 1


def test_a_house_is_guarded_for_a_sum_and_a_lock_set_meanwhile_holds(user):
    user.open(DRAWN)
    assert "in place of 1" in offer(user, "generate_staff")
    user.type("Guard this house for $", "1")
    user.settle()
    assert words(user.window.generate.offers.bar).startswith("The cheapest guard costs")
    user.view.set(locked=frozenset({"People"}))
    user.type("Guard this house for $", "300")
    user.settle()
    assert words(user.window.generate.offers.bar).endswith("It keeps the locked People layer.")
    user.click_on("Accept")
    assert (user.mansion.guards[0], user.view.state.locked) == (DRAWN.guards[0], {"People"})
    assert 0 < bill_of(user.document.plan).total - bill_of(plan_of(DRAWN)).total <= 300


@pytest.mark.parametrize("change", ["sum", "difficulty", "lock"])
def test_enter_accepts_after_a_setting_is_changed(user, change):
    user.open(DRAWN)
    offer(user, "generate_staff")
    if change == "sum":
        user.type("Guard this house for $", "200")
    elif change == "difficulty":
        named(user.window, "Difficulty").setFocus()
        user.choose("Difficulty", "Hard")
    else:
        user.panel("Outline").findChild(QTreeWidget).setFocus()
        user.view.set(locked=frozenset({"People"}))
    user.settle()
    assert user.document.committed == DRAWN
    user.press("Return")
    assert user.document.history.undo_label == "Generate staff"
