"""The real window, off screen at 1366 × 740, driven by mouse events. These are always wall times."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from multiprocessing import active_children, get_context
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.mansions import MANSION_NAMES, movable_items, pick_evenly
from benchmarks.table import Row, format_duration, slowdown_row
from driver import User
from mansion.api.export import export_files
from mansion.export.options import ExportOptions
from mansion.geometry.plane import point
from mansion.model.items import Item, Room
from mansion.overlays.layers import LAYERS
from mansion.ui.jobs.job_queue import JobQueue, prepare_for_threads
from samples import path_of

_DRAGS = 8
_WAY = (0.5 + 0.5j, 1 + 0.5j, 1.5 + 0.5j, 1.5 + 1j, 1 + 1.5j)
_LAUNCH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from mansion.ui import app
from mansion.ui.window import MainWindow

def start(window, file, usual=MainWindow.start):
    usual(window, file)
    QTimer.singleShot(0, lambda: (window.repaint(), os._exit(0)))

MainWindow.start = start
app.run([Path(sys.argv[1])])
"""


class Trial(User):
    """A user of one of the sample mansions, who times the window."""

    def __init__(self, name: str) -> None:
        super().__init__(path_of(name))
        self.queues = self.window.findChildren(JobQueue)
        self.catch_up()

    def catch_up(self) -> None:
        """Until every job is done and painted, asleep between events as the program is."""
        while any(each.busy for each in (*self.queues, self.window.presenter)):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()

    def wait_for_picture(self) -> None:
        """Until the mansion and its overlay are painted as they stand. Routes and findings may still be to come."""
        while self.window.presenter.busy or self.analysis.overlay.plan is not self.document.plan:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(2):  # the scene's changes reach the view in one turn, and are painted in the next
            QApplication.processEvents()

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

    def repainting(self) -> float:
        start = perf_counter()
        self.canvas.viewport().repaint()
        return perf_counter() - start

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

    def frames(self, item: Item) -> Iterator[tuple[float, float, float]]:
        """Drag an item, and yield three times in seconds for each move.

        The first is the frame: from the mouse event until the item, any walls and the light are all painted as they
        stand. The second runs on until the routes and findings, which wait for a pause, have followed too. The third
        is a plain repaint of the whole canvas.
        """
        start = self.grip(item)
        self.hold((start.real, start.imag))
        self.catch_up()
        for step in _WAY:
            began = perf_counter()
            self.hover((start + step).real, (start + step).imag)
            self.wait_for_picture()
            moved = perf_counter()
            self.catch_up()
            if self.item(item.id) != item:  # the press may have caught a neighbour
                yield moved - began, perf_counter() - began, self.repainting()
        self.press("Esc")
        self._last = self._place((start.real, start.imag))
        self.let_go()

    def longest_stall(self, begin: Callable[[], Any]) -> float:
        ticks = [perf_counter()]
        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: ticks.append(perf_counter()))
        timer.start()
        begin()
        self.catch_up()
        timer.stop()
        return max(after - before for before, after in pairwise([*ticks, perf_counter()]))


def _slowest(times: Any) -> float:
    """95% are no slower."""
    return quantiles(times, n=20, method="inclusive")[-1]


def _dragging(name: str) -> Iterator[Row]:
    trial = Trial(name)
    trial.view.set(overlay="light")
    for what in ("light", "piece of furniture", "room"):
        items = [pick_evenly(movable_items(trial.mansion, what), number, _DRAGS) for number in range(_DRAGS)]
        frames, whole, still = zip(*(frame for item in items for frame in trial.frames(item)), strict=True)
        work = f"Frame, dragging a {what}, until it and the light are painted, {name}: 95%"
        row = slowdown_row(work, _slowest(frames), "repainting", median(still), 3)
        usual, late = format_duration(median(frames)), format_duration(median(whole))
        yield row._replace(ours=f"{row.ours} (median {usual}; with the pause, routes and findings {late})")
    trial.view.set(overlay=None, hidden=frozenset())
    played = []
    for frame in range(60):
        began = perf_counter()
        trial.view.go_to(frame / 20)
        QApplication.processEvents()
        played.append((perf_counter() - began, trial.repainting()))
    playing, still = zip(*played, strict=True)
    yield slowdown_row(f"Frame, playing with cones, {name}: 95%", _slowest(playing), "repainting", median(still), None)
    trial.leave()


def _megabytes() -> float:
    """Of this process and its workers, with the libraries that they share counted once."""
    total = 0
    for process in (os.getpid(), *(child.pid for child in active_children())):
        status = dict(line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines())
        total += int(status.get("VmRSS" if process == os.getpid() else "RssAnon", "0").split()[0])
    return total / 1024


def _long_jobs(name: str) -> Iterator[Row]:
    trial = Trial(name)

    sizes: list[float] = []
    gauge = QTimer(interval=20)
    gauge.timeout.connect(lambda: sizes.append(_megabytes()))
    if sys.platform == "linux":
        gauge.start()

    def stall(job: str, begin: Callable[[], Any]) -> Row:
        seconds = trial.longest_stall(begin)
        return Row(f"Longest stall during {job}, {name}", format_duration(seconds), target="100 ms", met=seconds <= 0.1)

    yield stall("coverage", partial(trial.view.set, overlay="mean_risk"))
    for layer in LAYERS:
        trial.view.set(overlay=layer)
        trial.catch_up()
    yield stall("a heist", trial.window.heist.controller.search)
    gauge.stop()
    if sizes:
        work, peak = f"Peak memory of the window and its workers, every overlay and a heist, {name}", max(sizes)
        yield Row(work, f"{peak:.0f} MB", target="under 800 MB", met=peak < 800)
    work = partial(
        export_files, trial.mansion, Path(os.environ["XDG_DATA_HOME"]) / "tiles.pdf", ExportOptions(sheet="tiles")
    )
    yield stall("an export", partial(trial.window.workspace.export_queue.submit, work, lambda _: None, "Exporting"))
    trial.leave()


def _in_an_application(measure: Callable[[str], Iterator[Row]], name: str) -> list[Row]:
    prepare_for_threads(QApplication([]))
    return [*measure(name)]


@contextmanager
def _fresh_settings() -> Iterator[Path]:
    """Send the windows of new processes off screen, with their settings in an empty folder, which is yielded."""
    with tempfile.TemporaryDirectory() as fresh:
        os.environ.update(
            QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="*=false", XDG_CONFIG_HOME=fresh, XDG_DATA_HOME=fresh
        )
        yield Path(fresh)


def in_a_new_application(measure: Callable[[str], Iterator[Row]], name: str) -> list[Row]:
    """The rows that a function measures on the mansion of that name, in a process of its own."""
    with _fresh_settings(), ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_in_an_application, measure, name).result()


def _launching(name: str, bytecode: Path) -> float:
    """With Python's bytecode kept, as it is for a user after the first start."""
    usual = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    began = perf_counter()
    subprocess.run(
        [sys.executable, "-c", _LAUNCH, path_of(name)], env=usual | {"PYTHONPYCACHEPREFIX": str(bytecode)}, check=True
    )
    return perf_counter() - began


def rows() -> Iterator[Row]:
    for measure, name in (*((_dragging, name) for name in MANSION_NAMES), (_long_jobs, "palace")):
        yield from in_a_new_application(measure, name)
    with _fresh_settings() as fresh:
        for name in MANSION_NAMES:
            seconds = median(_launching(name, fresh / "bytecode") for _ in range(5))
            yield Row(
                f"From launch until the {name} is painted",
                format_duration(seconds),
                target="about 1.5 s",
                met=seconds < 1.7,
            )
