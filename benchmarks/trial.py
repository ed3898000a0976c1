"""The real window, off screen at 1366 × 740 in a process of its own, and a user who times it."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from benchmarks import timing
from benchmarks.table import Row
from driver import User
from mansion.geometry.plane import point
from mansion.model.items import Item, Room
from mansion.ui.jobs.job_queue import JobQueue, prepare_for_threads
from samples import path_of

_WAY = (0.5 + 0.5j, 1 + 0.5j, 1.5 + 0.5j, 1.5 + 1j, 1 + 1.5j, 0.5 + 1.5j)


class Frame(NamedTuple):
    """The seconds that one move of a drag took."""

    painted: float
    """From the mouse event until the item, any walls and the light are all painted as they stand."""
    followed: float
    """Until the routes and findings, which wait for a pause, have followed too."""
    repaint: float
    """A repaint of every item, just afterwards."""


def _wait_for_events() -> None:
    """Run one turn of the event loop, asleep until there is something to do."""
    QAbstractEventDispatcher.instance().awake.emit()  # which GLib's loop would signal only at the end of this turn
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def _paint() -> None:
    for _ in range(2):  # the scene's changes reach the view in one turn, and are painted in the next
        QApplication.processEvents()


class Trial(User):
    """A user of one of the sample mansions, who times the window."""

    def __init__(self, name: str) -> None:
        super().__init__(path_of(name))
        self.queues = self.window.findChildren(JobQueue)
        self.catch_up()

    def catch_up(self) -> None:
        """Until every job is done and painted, asleep between events as the program is."""
        while any(each.busy for each in (*self.queues, self.window.presenter)):
            _wait_for_events()
        _paint()

    def rest(self, seconds: float) -> None:
        """Do nothing for a while, as the window runs on."""
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            _wait_for_events()

    def wait_for_picture(self) -> None:
        """Until the mansion and its overlay are painted as they stand. Routes and findings may still be to come."""
        while self.window.presenter.busy or self.analysis.overlay.plan is not self.document.plan:
            _wait_for_events()
        _paint()

    def drag_on_to(self, *at: float) -> None:
        self._last = self._place(at)
        self.hover(*at)

    def undo_all(self) -> None:
        """Go back to the mansion as it was opened, with the select tool and nothing selected."""
        self.canvas.set_tool(None)
        while self.document.history.undo_label:
            self.document.undo()
        self.document.select(())
        self.canvas.setFocus()
        self.canvas.fit_all()
        self.catch_up()

    def bare_wall(self, room: Room) -> complex:
        """A point of one of the room's walls at which a press takes the wall."""
        for wall in self.document.plan.layout(0).walls_of(room):
            for at in (wall.start + (wall.end - wall.start) * share for share in (0.2, 0.8)):
                self.hover(at.real, at.imag)
                if "move this wall" in self.canvas.tool.hint:
                    return at
        raise SystemExit(f"{room.id} has no bare wall")

    def repainting(self, *, from_kept: bool = False) -> float:
        """The seconds to paint the whole canvas: every item, or only what moves over the kept picture of the rest."""
        if not from_kept:
            self.canvas.resetCachedContent()
        start = timing.clock()
        self.canvas.viewport().repaint()
        return timing.clock() - start

    def grip(self, item: Item) -> complex:
        """Selects the item, so that a drag takes it and not what lies over it."""
        self.document.select([item.id])
        self.canvas.fit_all()
        if not isinstance(item, Room):
            return point(item.at)
        middle = self.document.plan.walk_map(0).free_spot(item)
        for at in (middle + complex(x, y) / 2 for x in (0, 1, -1, 2, -2) for y in (0, 1, -1, 2, -2, 3, -3)):
            self.hover(at.real, at.imag)
            if self.canvas.tool.items_under(self.canvas.pointer)[0] == item and not self.canvas.tool.point_edit(
                self.canvas.pointer
            ):
                return at
        return middle

    def frames(self, item: Item) -> Iterator[Frame]:
        """Drag an item, and yield the times of each move that changes it."""
        start = self.grip(item)
        self.hold((start.real, start.imag))
        self.catch_up()
        for step in _WAY:
            before, began = self.item(item.id), timing.clock()
            self.hover((start + step).real, (start + step).imag)
            self.wait_for_picture()
            moved = timing.clock()
            self.catch_up()
            if self.item(item.id) != before:  # the press may have caught a neighbour, or a wall may hold the item
                yield Frame(moved - began, timing.clock() - began, self.repainting())
        self.press("Esc")
        self._last = self._place((start.real, start.imag))
        self.let_go()

    def longest_stall(self, begin: Callable[[], Any]) -> float:
        """The longest that another input would have waited, from this one until all has followed and is painted."""
        chances = _InputChances(self.window.windowHandle())
        begin()
        self.catch_up()
        return chances.finish()


class _InputChances(QObject):
    """Notes each moment at which the window could take an input.

    Qt takes input at the end of a turn of its event loop, after painting and timers. So what an input does and the turn
    that follows are one stall, although a timer could tick between them.
    """

    def __init__(self, window: QWindow) -> None:
        super().__init__()
        self._window, self._moments, self._follows_input = window, [timing.clock()], False
        self._timer = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.start()  # so that no turn sleeps for long
        window.installEventFilter(self)
        QAbstractEventDispatcher.instance().awake.connect(self._note_turn)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.isInputEvent() and not self._follows_input:
            self._moments.append(timing.clock())
            self._follows_input = True
        return False

    def _note_turn(self) -> None:
        if not self._follows_input:
            self._moments.append(timing.clock())
        self._follows_input = False

    def finish(self) -> float:
        """Stop watching, and return the longest time between two such moments."""
        QAbstractEventDispatcher.instance().awake.disconnect(self._note_turn)
        self._window.removeEventFilter(self)
        self._timer.stop()
        return max(after - before for before, after in pairwise([*self._moments, timing.clock()]))


def _in_an_application(measure: Callable[[str], Iterator[Row]], name: str, clock: Callable[[], float]) -> list[Row]:
    timing.clock = clock
    prepare_for_threads(QApplication([]))
    return [*measure(name)]


@contextmanager
def fresh_settings() -> Iterator[Path]:
    """Send the windows of new processes off screen, with their settings in an empty folder, which is yielded."""
    with tempfile.TemporaryDirectory() as fresh:
        os.environ.update(
            QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="*=false", XDG_CONFIG_HOME=fresh, XDG_DATA_HOME=fresh
        )
        yield Path(fresh)


def in_a_new_application(measure: Callable[[str], Iterator[Row]], name: str) -> list[Row]:
    """The rows that a function measures on the mansion of that name, in a process of its own."""
    with fresh_settings(), ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_in_an_application, measure, name, timing.clock).result()
