"""Uses the real window as a person does: by mouse and keyboard, speaking in inches."""

import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from mansion.audit.check import errors
from mansion.geometry.plane import Box
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, CTRL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)
_PATIENCE = 60


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE
    while QApplication.processEvents() or not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


def named(parent, name):
    """The one control on show that has this accessible name or text."""
    found = [
        each
        for each in parent.findChildren(QWidget)
        if each.isVisible()
        and name in (each.accessibleName(), each.text().replace("&", "") if isinstance(each, QAbstractButton) else "")
    ]
    assert found, f"nothing is called {name}"
    return next((each for each in found if not each.visibleRegion().isEmpty()), found[0])


class User:
    """Someone who opens a window and works it by mouse and keyboard, answering its dialogs from a list."""

    def __init__(self, file=None, answers=()):
        self.window = MainWindow()
        self.document, self.canvas, self.view = self.window.document, self.window.canvas, self.window.view
        self.analysis = self.window.workspace.analysis
        self.actions = 0
        """Clicks, drags and key presses so far."""
        self.dialogs = []
        """The text of each dialog that has been answered."""
        self.messages = []
        self._answers, self._answered, self._surprises = [*answers], [], []
        self.window.workspace.message_posted.connect(self.messages.append)
        self._watch()
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 740)
        self.window.show()
        self.window.start(file)
        self.activate()

    def activate(self):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)

    def leave(self):
        left, self._answers = self._answers, ["Don’t save"]
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert (self._surprises, left) == ([], []), "dialogs that came unasked, and answers that were never used"

    # Dialogs

    def will_answer(self, *answers):
        """For each coming dialog: a button's text, a path to type, or a function that is given the dialog."""
        self._answers += answers

    def _watch(self):
        QTimer.singleShot(5, self.window, self._watch)
        dialog = QApplication.activeModalWidget()
        if not dialog or any(dialog is each for each in self._answered) or not self._owns(dialog):
            return
        if dialog.inherits("QProgressDialog") and not (self._answers and getattr(self._answers[0], "progress", False)):
            return
        self._answered.append(dialog)
        self.dialogs.append(dialog.text() if dialog.inherits("QMessageBox") else dialog.windowTitle())
        try:
            self._answer(dialog, self._answers.pop(0))
        except Exception as error:
            self._surprises.append((self.dialogs[-1], repr(error)))
            dialog.reject()

    def _owns(self, widget):
        return widget is not None and (widget is self.window or self._owns(widget.parentWidget()))

    def _answer(self, dialog, answer):
        if isinstance(answer, Path):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
            dialog.accept()
        elif isinstance(answer, str):
            QTest.mouseClick(named(dialog, answer), LEFT)
        else:
            dialog.activateWindow()
            QApplication.processEvents()
            answer(dialog)

    # What can be seen

    @property
    def mansion(self):
        return self.document.mansion

    @property
    def errors(self):
        return [each.code for each in errors(self.document.plan)]

    def item(self, id):
        return self.document.plan.items[id]

    def open(self, mansion):
        self.document.open(mansion)
        QApplication.processEvents()
        self.canvas.fit(Box(-4, -4, 24, 18))
        self.settle()

    def settle(self):
        """Wait until the background jobs, those that wait for a pause too, and the scene have caught up."""
        queues = self.window.findChildren(JobQueue)
        wait_until(lambda: not any(each.busy for each in (*queues, self.window.presenter)))

    def picture(self):
        self.settle()
        return self.canvas.viewport().grab().toImage()

    def panel(self, name):
        self.window.docks.show(name)
        QApplication.processEvents()
        return self.window.panels[name]

    # The mouse

    def _mouse(self, send, place, *buttons):
        send(self.window.windowHandle(), *buttons, place)
        QApplication.processEvents()

    def _place(self, at):
        pixel = self.canvas.to_pixel(complex(*at)).toPoint()
        assert self.canvas.viewport().rect().contains(pixel), f"{at} is out of view"
        return self.canvas.viewport().mapTo(self.window, pixel)

    def hover(self, *at):
        self._mouse(QTest.mouseMove, self._place(at))

    def click(self, *at, keys=PLAIN, button=LEFT):
        self.hover(*at)
        self._click(self._place(at), keys, button)

    def _click(self, place, keys=PLAIN, button=LEFT):
        self.actions += 1
        self._mouse(QTest.mouseClick, place, button, keys)
        self._come_back()

    def double_click(self, *at):
        self.actions += 2
        self.hover(*at)
        self._mouse(QTest.mouseDClick, self._place(at), LEFT, PLAIN)

    def hold(self, *path, keys=PLAIN):
        """Press at the first point and move through the others."""
        self.actions += 1
        self.hover(*path[0])
        self._mouse(QTest.mousePress, self._place(path[0]), LEFT, keys)
        for start, end in pairwise(path):
            for step in (0.5, 1):
                self._last = self._place([a + (b - a) * step for a, b in zip(start, end, strict=True)])
                self._move(self._last, keys)

    def _move(self, place, keys):
        if keys == PLAIN:
            self._mouse(QTest.mouseMove, place)
        else:  # QTest cannot hold a key through a move
            where = QPointF(place), QPointF(self.window.mapToGlobal(place))
            event = QMouseEvent(QEvent.Type.MouseMove, *where, Qt.MouseButton.NoButton, LEFT, keys)
            QApplication.sendEvent(self.window.windowHandle(), event)

    def let_go(self, keys=PLAIN):
        self._mouse(QTest.mouseRelease, self._last, LEFT, keys)

    def drag(self, *path, keys=PLAIN):
        self.hold(*path, keys=keys)
        self.let_go(keys)

    def click_on(self, widget, spot=None):
        """A control, or its name."""
        widget = named(self.window, widget) if isinstance(widget, str) else widget
        spot = spot or (QPoint(8, widget.height() // 2) if widget.inherits("QCheckBox") else widget.rect().center())
        assert widget.visibleRegion().contains(spot), f"{widget} cannot be seen"
        self._click(widget.mapTo(self.window, spot))

    def click_row(self, table, row, x=None):
        """A row, or the start of its text."""
        row = next(each for each in table.rows if each.text(0).startswith(row)) if isinstance(row, str) else row
        table.scrollToItem(row)
        box = table.visualItemRect(row)
        self.click_on(table.viewport(), QPoint(x or box.center().x(), box.center().y()))

    def pick(self, name, tab=None):
        """An entry of the palette."""
        palette = self.panel("Palette")
        if tab:
            index = [*map(palette.tabs.tabText, range(palette.tabs.count()))].index(tab)
            self.click_on(palette.tabs, palette.tabs.tabRect(index).center())
        self.click_row(palette.table, next(row for row in palette.table.rows if row.text(0) == name))

    def carry(self, name, at):
        """Drag an entry of the palette onto the canvas."""
        table = self.panel("Palette").table
        row = table.visualItemRect(next(row for row in table.rows if row.text(0) == name))
        self._mouse(QTest.mousePress, table.viewport().mapTo(self.window, row.center()), LEFT, PLAIN)
        self.hover(*at)
        self._mouse(QTest.mouseRelease, self._place(at), LEFT, PLAIN)

    # The keyboard

    def press(self, *keys):
        for each in keys:
            self.actions += 1
            combination = QKeySequence(each)[0]
            window = (QApplication.activeModalWidget() or self.window).windowHandle()
            QTest.keyClick(window, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()
            self._come_back()

    def _come_back(self):
        """With no window manager, nothing gives the focus back after a dialog."""
        active = QApplication.activeWindow()
        if self.window.isVisible() and not (QApplication.activeModalWidget() or (active and active.isVisible())):
            self.activate()

    def type(self, name, text, parent=None, enter=True):
        field = named(parent or self.window, name)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        if text.isascii():
            QTest.keyClicks(field, text)
        else:
            field.insert(text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        QApplication.processEvents()

    def choose(self, name, text, parent=None):
        """An entry of a drop-down list."""
        choice = named(parent or self.window, name)
        choice.showPopup()
        index = choice.findText(text)
        assert index >= 0, f"{name} does not offer {text}"
        choice.view().setCurrentIndex(choice.model().index(index, 0))
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        QApplication.processEvents()
        self._come_back()

    def menu(self, name):
        """An entry of the menu bar, by its action's id."""
        action = self.window.menus.actions[name]
        assert action.isEnabled(), f"{name} is greyed out"
        action.trigger()
        QApplication.processEvents()
        self._come_back()
