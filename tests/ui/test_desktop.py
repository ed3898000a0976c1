"""The window as a desktop program: levels, pictures, themes, dialogs and memory."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QTabBar, QWidget

from driver import CTRL, LEFT, PLAIN, named, wait_until
from mansion.storage.files import load, save
from mansion.ui.commands.actions import ACTIONS
from named_items import guard, mansion_of, post, room
from samples import path_of, sample


def tabs(user):
    bar = user.window.page.levels.tabs
    return [bar.tabText(index) for index in range(bar.count())]


def typing(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        dialog.accept()

    return answer


def test_the_welcome_page_offers_examples_and_recent_files(users):
    first = users(path_of("worked"))
    assert first.window.windowTitle().startswith("worked.mansion")
    assert first.canvas.visible_box.holds(first.document.plan.layout(0).segments).all()
    second = users()
    second.click_row(second.window.welcome.recent, "worked.mansion")
    assert second.mansion == sample("worked")
    third = users()
    third.click_on("Example: manor")
    assert (third.mansion, third.document.origin) == (sample("manor"), None)


def test_the_title_marks_unsaved_work_until_it_is_undone(users):
    user = users(path_of("worked"))
    user.press("Ctrl+A", "Del")
    assert user.window.isWindowModified()
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()


def test_levels_are_added_renamed_duplicated_and_deleted(user):
    user.open(mansion_of(room("a", 0, 0, 4, 5)))
    user.menu("duplicate_level")
    user.will_answer(typing("Attic & <b>"))
    user.menu("rename_level")
    user.press("PgDown", "Ctrl+PgDown")
    assert (tabs(user), user.document.level) == (["Cellar", "Ground floor", "Attic && <b>"], -1)
    user.click_on(user.window.page.levels.tabs, user.window.page.levels.tabs.tabRect(2).center())
    user.menu("delete_level")
    assert (tabs(user), len(user.mansion.rooms)) == (["Cellar", "Ground floor"], 1)
    user.press("Ctrl+Z")
    assert (len(user.mansion.rooms), user.document.level) == (2, 1)


def test_the_level_beneath_shows_faintly(user):
    user.open(mansion_of(room("a", 0, 0, 4, 5)))
    user.press("Ctrl+PgUp")
    with_it = user.picture()
    user.menu("show_below")
    assert user.picture() != with_it


def test_a_picture_is_scaled_by_two_clicks_and_kept_in_the_file(user, tmp_path):
    picture = QImage(400, 300, QImage.Format.Format_RGB32)
    picture.fill("red")
    picture.save(str(tmp_path / "plan.png"))
    user.will_answer(tmp_path / "plan.png", typing("4 1/2"))
    user.menu("add_picture")
    user.click(2, 2)
    user.click(11, 2)
    save(user.mansion, tmp_path / "traced.mansion")
    assert load(tmp_path / "traced.mansion").levels[0].tracing.width == pytest.approx(12, abs=0.1)
    assert user.picture().pixelColor(user.canvas.to_pixel(5.5 + 5.5j).toPoint()).green() < 140


def test_a_file_that_is_no_picture_is_refused(user, tmp_path):
    (tmp_path / "plan.png").write_text("hello")
    user.will_answer(tmp_path / "plan.png", "OK")
    user.menu("add_picture")
    assert "not a PNG, JPEG or WebP" in user.dialogs[-1]
    assert not user.document.is_modified


def test_the_tape_gives_inches_and_turns(user):
    user.press("M")
    user.drag((0, 0), (9, 0))
    user.settle()
    assert "9″ · 1.5 turns at Speed 3" in [each.text() for each in user.canvas.scene().items() if hasattr(each, "text")]


def wheel(user, at, pixels, keys):
    place = user.canvas.to_pixel(at)
    event = QWheelEvent(
        place, place, pixels, pixels * 2, Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(user.canvas.viewport(), event)


def test_scrolling_pans_and_the_wheel_and_a_pinch_zoom_about_the_pointer(user):
    canvas, at = user.canvas, 3 + 4j
    before, zoom = canvas.to_pixel(at), canvas.zoom
    wheel(user, at, QPoint(30, -20), PLAIN)
    assert (canvas.to_pixel(at) - before, canvas.zoom) == (QPointF(30, -20), zoom)
    before = canvas.to_pixel(at)
    wheel(user, at, QPoint(0, 60), CTRL)
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        canvas.viewport(), QNativeGestureEvent(pinch, device, 2, before, before, before, 0.5, QPointF())
    )
    assert canvas.zoom == pytest.approx(zoom * 1.2 * 1.5)
    assert (canvas.to_pixel(at) - before).manhattanLength() < 2.5


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent.*deprecated")  # older versions of Qt take only whole pixels
def test_a_dropped_file_opens(user):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path_of("worked"))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(user.window.windowHandle(), event)
    wait_until(lambda: user.mansion == sample("worked"))
    assert user.document.origin.path == path_of("worked")


def test_the_theme_snap_and_layout_are_remembered(users):
    first = users(path_of("worked"))
    light = first.picture().pixelColor(2, 2).lightness()
    first.menu("theme_dark")
    first.choose("Snap", "Snap to 1″")
    first.panel("Outline")
    first.window.close()
    second = users(path_of("worked"))
    assert second.picture().pixelColor(2, 2).lightness() < 80 < 200 < light
    assert QApplication.palette().window().color().lightness() < 80
    assert second.view.state.snap.step == 1
    assert (second.window.panels["Outline"].is_exposed, second.window.panels["Palette"].is_exposed) == (True, False)


def test_the_command_palette_runs_what_is_typed(user):
    user.will_answer(lambda dialog: user.type("Command", "wardr", dialog))
    user.press("Ctrl+K")
    user.click(3, 3)
    assert [each.style for each in user.mansion.fixtures] == ["wardrobe"]


def test_the_shortcut_sheet_lists_every_shortcut_and_none_is_used_twice(user):
    listed = []
    user.will_answer(lambda dialog: (listed.extend(row.text(1) for row in dialog.table.rows), dialog.reject()))
    user.press("Ctrl+/")
    keys = [QKeySequence(each).toString() for action in ACTIONS.values() for each in action.keys.split()]
    assert len(set(keys)) == len(keys)
    assert {QKeySequence(action.keys.split()[0]).toString() for action in ACTIONS.values() if action.keys} <= {*listed}


def test_every_action_is_in_the_menu_bar(user):
    menus = user.window.menus
    offered = {action for menu in (*menus.bar.values(), *menus.submenus.values()) for action in menu.actions()}
    assert [name for name, action in menus.actions.items() if action not in offered] == []


def test_the_status_line_says_what_the_tool_wants_next(user):
    hint = user.window.status.hint
    assert user.window.presenter.first_steps.isVisible()
    user.press("Shift+R")
    assert "click each corner" in hint.text()
    for corner in [(0, 0), (4, 0), (4, 4)]:
        user.click(*corner)
    assert "To close the room" in hint.text()
    user.press("Return")
    assert not user.window.presenter.first_steps.isVisible()


def test_every_control_has_a_name_and_the_window_fits_a_small_screen(user):
    user.open(sample("manor"))
    nameless = set()
    for item in {type(each): each for each in user.mansion.items}.values():
        user.document.select([item.id])
        for name in user.window.panels:
            user.panel(name)
            for each in user.window.findChildren(QWidget):
                words = each.accessibleName() or (isinstance(each, QAbstractButton) and each.text())
                inner = each.objectName().startswith("qt_") or (
                    isinstance(each, QTabBar) and each.parent() is user.window
                )
                if (
                    each.isVisible()
                    and each.focusPolicy() & Qt.FocusPolicy.TabFocus
                    and not (words or inner or each.focusProxy())
                ):
                    nameless.add(f"{name}: {each}")
    assert nameless == set()
    assert user.window.minimumSizeHint().width() <= 1366
    assert user.window.minimumSizeHint().height() <= 700


def test_names_are_never_read_as_markup(user):
    name = "<h1>Hall</h1> &amp; [*]"
    user.open(mansion_of(room("a", 0, 0, 9, 5, name=name), guard("g", post(2, 2), name=name), name=name))
    user.click(6, 3)
    user.settle()
    showing = [each for each in user.window.findChildren(QLabel) if name in each.text()]
    assert len(showing) >= 3
    assert {each.textFormat() for each in showing} == {Qt.TextFormat.PlainText}
    assert user.window.windowHandle().title().startswith(name)
    assert named(user.window, "Name").text() == name
