"""The Owner's window, worked by mouse and keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from driver import LEFT, RIGHT, SHIFT, named, wait_until
from mansion.export.sheets.tile_references import tile_numbers
from mansion.game.narration import Narrator
from mansion.game.saved_game import decode_game, encode_game
from mansion.storage.files import save
from mansion.ui.play.instructions import instructions
from mansion.ui.state import recovery
from scenes import EAST, HOUSE, WEST, Scene, civilian, do, fixture, guard, light, thief, walk

TILES = tile_numbers(HOUSE.rooms)


class Owner:
    """A user in front of a game."""

    def __init__(self, user):
        self.user, self.game, self.page = user, user.window.game, user.window.play.page
        user.canvas = self.page.canvas
        QApplication.processEvents()

    def __getitem__(self, id):
        return next(each for each in (*self.state.thieves, *self.state.figures) if each.id == id)

    @property
    def state(self):
        return self.game.game.state

    def lines(self, name):
        return [text for text, _ in named(self.user.window, name).shown]

    @property
    def offers(self):
        return [action.text() for action in self.page.offers.actions()]

    def pick(self, *texts):
        """An entry of the menu that is open, or of its submenu."""
        menu = self.page.offers
        assert menu.isVisible()
        for text in texts:
            action = next(each for each in menu.actions() if each.text().startswith(text))
            assert action.isEnabled(), action.text()
            menu = next((each for each in menu.findChildren(QMenu) if each.menuAction() is action), menu)
        self.page.offers.close()
        action.trigger()
        self.user.activate()

    def overrule(self, x, y, *texts):
        self.user.click(x, y, button=RIGHT)
        self.pick(*texts)

    def finish_turn(self):
        self.user.press("Return")
        while not (self.state.is_between_turns or self.state.ending):
            self.user.press("Return")


@pytest.fixture
def owners(users, tmp_path):
    """Opens a window on the saved game of a scene."""

    def owner(scene):
        (path := tmp_path / "night.game").write_bytes(encode_game(scene.game))
        return Owner(users(path))

    return owner


def test_a_game_from_setting_up_to_the_escape_leaves_the_mansion_and_the_editor_as_they_were(users, tmp_path):
    mansion = replace(HOUSE, lights=(light(23, 5),))
    save(mansion, path := tmp_path / "house.mansion")
    user, contents = users(path), path.read_bytes()
    docks = [dock.geometry() for dock in user.window.docks.by_name.values() if dock.isVisible()]

    def set_up(dialog):
        user.type("Name", "<b>Ann & Co", dialog, enter=False)
        user.type("Speed", "9", dialog, enter=False)
        named(dialog, "Water arrow").setFocus()
        assert not named(dialog, "Place the thieves").isEnabled()
        for name, value in (("Speed", "3"), ("Water arrow", "2")):
            user.type(name, value, dialog, enter=False)
        named(dialog, "Name").setFocus()
        user.choose("Contacts roll", "3 successes", dialog)
        QTest.mouseClick(named(dialog, "Place the thieves"), LEFT)

    user.will_answer(set_up)
    user.press("Ctrl+G")
    owner = Owner(user)
    assert not any(dock.isVisible() for dock in user.window.docks.by_name.values())
    user.click(17, 3)
    assert owner.lines("On the table")[1:] == ["Lay nothing until you have pressed Start."]
    user.press("Return", "Ctrl+A", "Del", "D")
    assert owner.lines("On the table")[0].startswith("Contacts, 3 successes")
    assert owner.lines("Thieves") == ["T1 <b>Ann & Co · health 10\nStands in light 0\n2 water arrows"]

    user.drag((17, 3), (22.5, 3))
    user.press("Return")
    assert owner.lines("On the table")[0] == f"Lay tile {TILES['c']} (Hallway 3), east of {TILES['b']}."
    owner.finish_turn()
    user.click(23, 5)
    owner.pick("T1: put it out with a water arrow")
    owner.finish_turn()
    assert (owner.state.put_out, owner["t1"].kit) == ({"lamp"}, ("water_arrow",))
    user.click(24, 1)
    owner.pick("T1: take the treasure")
    user.press("Return")
    while not owner["t1"].has_treasure:
        user.press("Return")
    to_go = owner.game.world.plan.grounds.east - owner["t1"].pose.at.real
    assert owner.lines("On the table")[0].endswith(f"the edge of the grounds. The nearest is {to_go:.1f} in east.")
    owner.finish_turn()
    user.drag((owner["t1"].pose.at.real, owner["t1"].pose.at.imag), (12, 10), keys=SHIFT)
    assert owner.page.turn.prompt.text() == "The treasure is gone, and nobody noticed a thief."

    user.will_answer("Cancel", "Don’t save")
    for is_running in (True, False):
        user.window.play.menus.actions["leave"].trigger()
        assert owner.game.is_running == is_running
    user.activate()
    assert [dock.geometry() for dock in user.window.docks.by_name.values() if dock.isVisible()] == docks
    assert (user.mansion, user.document.history.undo_label, path.read_bytes()) == (mansion, None, contents)
    assert user.window.windowTitle().startswith("house.mansion")
    user.press("D")
    assert user.window.canvas.tool.key == "door"


def test_a_mansion_with_no_treasure_is_refused(user):
    user.will_answer("OK")
    user.press("Ctrl+G")
    assert ("exactly one treasure" in user.dialogs[0], user.window.game.is_running) == (True, False)


def test_a_quiet_turn_takes_a_drag_and_a_key_and_the_plot_can_be_shaped(owners):
    owner = owners(Scene(thief(2, 3), light(5, 1.5), fixture("furniture", 10, 3, size=(1, 2))))
    user = owner.user
    user.drag((2, 3), (15, 3))
    assert owner.lines("Thieves")[0].endswith("6″ at Speed 3 · light 3 · footsteps 3")
    user.press("Return")
    assert (owner.state.phase, user.actions) == (6, 2)

    user.press("Ctrl+Z", "Ctrl+Z")
    user.drag((2, 3), (2, 5))
    user.click(4, 5)
    user.drag((4, 5), (4, 4))
    user.drag((4, 4 - 30 / user.canvas.zoom), (8, 4))
    assert owner.game.night.orders["t"].speed in (2, 3)
    user.choose("Speed", "T1: at Speed 3")
    user.press("Return")
    assert (owner["t"].pose.at, owner["t"].pose.facing) == (pytest.approx(4 + 4j, abs=0.1), pytest.approx(EAST, abs=2))
    assert owner.game.game.states[1].thief("t").moved_at == 3


def test_a_click_offers_what_each_thief_can_do_there(owners):
    owner = owners(Scene(thief(1, 1), thief(12, 3, id="u"), guard(14, 3, EAST), fixture("generator", 3, 4)))
    user = owner.user
    user.click(16, 3)
    assert owner.offers[:2] == ["T2: open the door", "T1: open the door (too far for this turn)"]
    owner.page.offers.close()
    user.activate()
    user.click(3, 4)
    owner.pick("T1: stop the generator")
    user.click(14, 3)
    owner.pick("T2: blackjack G1")
    owner.finish_turn()
    assert (owner.state.put_out, owner["g"].is_down) == ({"generator"}, True)
    whole_table = instructions(owner.game.world, owner.game.narrator, None, owner.state)
    assert [each.text for each in whole_table[1:3]] == [
        "The generator at Hallway 1, square 4-5 is stopped.",
        "Put G1’s body at Hallway 1, square 15-4.",
    ]
    assert owner.lines("Guards and civilians") == ["G1 Green guard\nDown"]
    user.click(14.2, 3)
    owner.pick("T2: lift the body")
    user.click(2, -0.2)
    owner.pick("T2: face this way")
    user.press("T")
    user.click(2, -0.2)
    owner.pick("T1: climb up")
    owner.finish_turn()
    assert owner["u"].body == "g"


def test_a_surprised_thief_is_plotted_afresh_and_no_other(owners):
    scene = Scene(thief(1, 1, WEST), thief(2, 3, id="u"), light(12, 3), guard(12.5, 3, EAST), dice={"u_sight": 6})
    owner = owners(scene.play(1, u=walk((8, 3))))
    user = owner.user
    assert owner.page.turn.prompt.text().startswith("T2 may plot afresh")
    user.drag((1, 1), (3, 1))
    assert (owner.game.night.orders, owner.page.status.message.text()[:29]) == ({}, "Only a thief who is surprised")
    user.drag((3, 3), (3, 5))
    owner.finish_turn()
    assert owner["u"].pose.at == pytest.approx(3 + 5j, abs=0.1)


def test_real_dice_are_typed_or_answered(owners):
    owner = owners(Scene(thief(5, 3), light(7.5, 3), guard(10, 3)))
    user, box = owner.user, owner.page.turn.dice
    user.window.play.menus.actions["dice_everybody"].trigger()
    user.press("Return")
    assert (box.due.text(), box.later.text()) == (
        "G1 sees T1 on 5+, two dice: light 2.",
        "Then T1 sees G1 on 5+, three dice.",
    )
    user.type("Faces", "7 1")
    assert (owner.game.night.call.thrown, box.faces.hasFocus()) == ({}, True)
    user.type("Faces", "2, 5")
    user.press("N")
    assert (owner.state.phase, owner["g"].status, owner.state.identified) == (1, "alert", set())
    news = owner.lines("What happened")
    assert (news[0][-17:], news[-1][-11:]) == ("Rolled 2, 5: yes.", "Thrown: no.")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (box.due.text()[:10], box.faces.hasFocus()) == ("G1 sees T1", True)
    user.press("Ctrl+Y", "F8")
    user.activate()
    user.press("B")
    assert (user.window.play.players.is_covered, box.faces.text(), box.faces.hasFocus()) == (False, "", True)
    user.click_on("Yes")
    assert owner.state.identified == {"g"}
    user.press("Return")
    user.click_on("Roll the rest for me")
    assert owner.state.phase == 2


def test_the_owner_overrules_anything_and_undoes_it_all(owners):
    veteran = civilian(20, 1, trait="veteran")
    owner = owners(Scene(thief(2, 3), light(5, 1), guard(10, 3, EAST), veteran))
    user, before = owner.user, owner.game.game
    user.drag((10, 3), (12, 1))
    owner.overrule(12, 1, "Hold still")
    owner.overrule(12, 1, "Set the status", "Alert")
    user.will_answer(lambda dialog: (dialog.setDoubleValue(2.5), dialog.accept()))
    owner.overrule(12, 1, "Set the health")
    assert owner.lines("Guards and civilians")[0] == "G1 Green guard · health 2.5\nAlert, held by the Owner"
    owner.overrule(5, 1, "Put it out")
    owner.overrule(16, 3, "Open it")
    owner.overrule(20.5, 5, "Lay ")
    owner.overrule(8, 5, "Make a noise here", "Sound 6")
    owner.overrule(15, 5, "Fire the veteran")
    assert "must be within" in owner.page.status.message.text()
    owner.overrule(3, 5, "Fire the veteran")
    state = owner.state
    assert (state.put_out, state.doors_moved, "c" in state.laid, state.sounds[0].value) == ({"lamp"}, {"ab"}, True, 6)
    assert (owner["g"].pose.at, owner["v"].status) == (pytest.approx(12 + 1j, abs=0.1), "panicked")

    user.press("4")
    user.settle()
    overlay = owner.page.workspace.analysis.overlay
    assert (overlay.plan.items["ab"].open, overlay.heat.conditions.figures) == (
        True,
        tuple(each.snapshot for each in state.figures),
    )
    user.press(*["Ctrl+Z"] * 9)
    assert (owner.game.game, user.window.isWindowModified()) == (before, False)


def test_a_game_is_saved_reopened_and_recovered(owners, users, tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "_DELAY_MS", 20)
    owner = owners(Scene(thief(2, 3), guard(20, 1, to=(20, 5))))
    user, path, kept = owner.user, tmp_path / "night.game", owner.user.window.play.files.recovery.file
    user.press("Return", "Ctrl+S")
    assert decode_game(path.read_bytes()) == owner.game.game
    user.press("Return")
    user.drag((2, 3), (5, 3))
    assert owner.game.night.orders["t"].path
    wait_until(lambda: kept.path.exists() and kept.read() == (owner.game.game, owner.game.origin))
    kept.release()  # as a crash would

    after_crash = Owner(users(answers=["Recover"]))
    assert (after_crash.game.game, after_crash.user.window.windowTitle()[:10]) == (owner.game.game, "night.game")
    assert any(each.startswith(f"Lay tile {TILES['hall']}") for each in after_crash.lines("On the table"))
    after_crash.user.will_answer("Save")
    after_crash.user.press("Ctrl+W")
    assert (decode_game(path.read_bytes()).state.phase, [*kept.path.parent.iterdir()]) == (12, [])

    user.activate()
    (damaged := tmp_path / "cut.game").write_bytes(path.read_bytes()[:200])
    user.will_answer(damaged, "Close")
    user.press("Ctrl+O")
    assert ("cut.game" in user.dialogs[-1], owner.state.phase) == (True, 12)


def test_undo_says_how_to_put_the_table_back(owners):
    owner = owners(Scene(thief(14.5, 3)))
    user = owner.user
    user.drag((14.5, 3), (17.5, 3))
    owner.finish_turn()
    as_played = owner.lines("On the table")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert owner.lines("On the table")[:4] == [
        "Undone. To put the table back:",
        f"Take up tile {TILES['b']} (Hallway 2).",
        "Move T1 to Hallway 1, square 15-4, facing east.",
        "From before that, if not yet done:",
    ]
    user.press("Ctrl+Y", "Ctrl+Y")
    assert owner.lines("On the table") == as_played


def test_a_place_off_the_tiles_is_measured_from_one_that_is_laid():
    scene = Scene(thief(24, -2))
    state = scene.state._replace(laid=frozenset({"hall"}))
    lines = instructions(scene.world, Narrator(scene.world.plan, state.thieves), None, state)
    assert lines[-1].text == "Put T1 at 8 in east and 2 in north of Hallway 1, square 16-1, facing east."


def test_any_game_is_replayed_and_can_go_on_from_an_earlier_phase(user):
    scene = Scene(thief(20, 3), dice={}).play(t=walk((24, 1.3))).play(t=do("take"))
    user.window.play.watch(scene.game)
    owner = Owner(user)
    assert owner.page.timeline.is_playing
    user.press("P", "Home", ">", ".")
    assert (owner.game.shown, owner.game.game) == (scene.game.states[7], scene.game)
    assert owner.lines("What happened") == ["1 · T1 takes the treasure."]
    assert owner.page.turn.events_heading.text() == "What happened in turn 2"
    user.click_on("Play on from here")
    assert (owner.state, owner.game.is_replaying) == (scene.game.states[7], False)
    user.press("Ctrl+Z")
    assert owner.game.game == scene.game
