"""The players' window, worked from the Owner's."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from driver import LEFT, PLAIN, named, wait_until
from mansion.game import overruling
from mansion.game.orders import Order
from mansion.game.placing import new_night
from mansion.game.start import NewThief
from mansion.game.world import World
from mansion.plan.laps import Pose
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from mansion.ui.players import screens
from mansion.ui.players.bar import PlayersBar
from mansion.ui.players.ruler import bar_pixels
from mansion.ui.state.preferences import settings
from named_items import fixture, mansion_of, opening, room

HOUSE = mansion_of(
    room("hall", 0, 0, 6, 5),
    room("attic", 0, 0, 6, 5, level=1),
    room("cellar", 0, 0, 6, 5, level=-1),
    opening("front", 0, 2.5, "arch"),
    fixture("gem", 5, 4, "treasure", level=-1),
)


class Table:
    """An Owner who has begun a game and opened the players' window."""

    def __init__(self, user):
        self.user, self.game = user, user.window.game
        self.begin()
        self.players = user.window.play.players
        self.window, self.canvas = self.players.window, user.window.play.page.canvas
        self.bar = user.window.findChild(PlayersBar)
        user.press("F8")
        user.activate()

    def begin(self, *, is_placing=False):
        world = World(plan_of(HOUSE))
        night = new_night(world, [NewThief("t1", Pose(-2 + 2.5j, 0, 90))], seed=0, contacts=0)
        self.game.begin(world, night._replace(is_placing=is_placing))

    def picture(self):
        wait_until(lambda: not self.players.busy)
        return self.window.grab().toImage()

    def press_there(self, key):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)
        QTest.keyClick(self.window.windowHandle(), key)
        self.user.activate()

    def drag_frame(self, inches):
        tab, handle = named(self.user.window, "Players’ frame"), self.user.window.windowHandle()
        start, before = tab.mapTo(self.user.window, tab.rect().center()), self.window.frame
        end = start + QPoint(round(inches.real * self.canvas.zoom), round(inches.imag * self.canvas.zoom))
        QTest.mousePress(handle, LEFT, PLAIN, start)
        QTest.mouseMove(handle, end)
        assert self.window.frame == before != tab.outline.rect().getCoords()
        QTest.mouseRelease(handle, LEFT, PLAIN, end)
        assert tab.outline.rect().getCoords() == pytest.approx(self.window.frame)
        return self.window.frame.origin - before.origin


@pytest.fixture
def table(users):
    return Table(users())


def test_it_is_covered_until_the_owner_says_and_shows_no_preview(table):
    cover = table.picture()
    assert (table.window.isVisible(), table.window.view, table.window.children()) == (True, None, [])
    table.user.press("B")
    shown = table.picture()
    assert shown != cover
    table.game.plot("t1", Order(path=(Spot(1 + 2.5j, 0),)))
    table.user.press("Ctrl++")
    assert table.picture() == shown

    table.press_there(Qt.Key.Key_B)
    table.user.press("Return")
    assert table.picture() == cover
    table.user.click_on("Uncover (B)")
    later = table.picture()
    assert later not in (cover, shown)
    table.game.replay(0)
    assert table.picture() == later

    table.begin(is_placing=True)
    assert table.picture() == cover
    table.user.press("B")
    assert (table.game.shown.laid, table.window.view.house.rooms) == ({"hall"}, ())
    table.game.close()
    assert not table.window.isVisible()


def test_only_the_owner_moves_it_and_only_he_is_told_who_is_out_of_view(table):
    table.user.press("B")
    assert (table.players.levels, table.bar.warning.text()) == ([0, 1], "")
    assert table.drag_frame(2.4 + 0.6j) == pytest.approx(2.4 + 0.6j, abs=0.05)
    for _ in range(4):
        table.user.click_on("Zoom the players’ view in")
    assert table.bar.warning.text() == "T1 is out of frame."
    table.user.click_on("Show T1")
    frame = table.window.frame
    assert (frame.west, table.bar.warning.text()) == (pytest.approx(-2 - frame.height / 2), "")

    table.game.overrule(overruling.move, "t1", Spot(4 + 2j, -1))
    table.picture()
    assert (table.window.frame, table.window.view.house.level) == (frame, 0)
    assert table.bar.warning.text() == "T1 is on another level."
    table.user.click_on("Show T1")
    assert (table.window.frame, table.window.view.house.level, table.bar.warning.text()) == (frame, -1, "")
    table.user.choose("Players’ level", "Floor 1")
    assert table.window.view.house.level == 1


def test_true_scale_is_measured_once_for_a_screen_and_pans_by_whole_inches(table):
    user, screen = table.user, QGuiApplication.primaryScreen()
    user.choose("Players’ screen", f"Fill {screens.screen_title(screen)}")
    user.activate()
    assert table.window.isFullScreen()

    def measure(dialog):
        assert table.window.ruler
        for wrong in ("a foot", "0", "0.01"):
            user.type("Length of the bar", wrong, dialog, enter=False)
            assert not named(dialog, "Use true scale").isEnabled()
        user.type("Length of the bar", str(bar_pixels(table.window.pixels) / 40 * 2.54), dialog, enter=False)
        named(dialog, "Unit").setFocus()
        QTest.keyClick(named(dialog, "Unit"), Qt.Key.Key_Down)
        QTest.mouseClick(named(dialog, "Use true scale"), LEFT)

    user.will_answer(measure)
    user.click_on("True scale")
    frame = table.window.frame
    assert (table.window.ruler, frame.west % 1, frame.north % 1) == (None, 0, 0)
    assert frame.width == pytest.approx(table.window.width() / 40)
    assert table.drag_frame(2.4 + 0.6j) == 2 + 1j
    assert not named(user.window, "Zoom the players’ view in").isEnabled()

    user.click_on("True scale")
    assert not table.players.is_true_scale
    user.click_on("True scale")
    assert screens.true_scale_of(screen) == table.window.framing.pixels_per_inch == pytest.approx(40)
    table.press_there(Qt.Key.Key_Escape)
    assert not table.window.isFullScreen()

    (key,) = (each for each in settings().allKeys() if each.endswith("pixels_per_inch"))
    for damaged in ("wide", "nan", "-3"):
        settings().setValue(key, damaged)
        assert screens.true_scale_of(screen) is None


def test_it_does_not_take_over_the_owners_screen_when_its_own_is_unplugged(table):
    screen = QGuiApplication.primaryScreen()
    table.players.fill_screen(screen)
    table.players.toggle_cover()
    QGuiApplication.instance().screenRemoved.emit(screen)
    assert (table.window.isVisible(), table.window.isFullScreen(), table.window.view) == (True, False, None)
    table.window.close()
    table.players.toggle_open()
    assert (screens.usual_screen(), table.window.isFullScreen()) == (screen, False)
