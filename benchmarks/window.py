"""Drags, long jobs and the launch, in the real window. The launch is always a wall time."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from multiprocessing import active_children
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from PySide6.QtCore import QTimer

from benchmarks.mansions import MANSION_NAMES, movable_items, pick_evenly
from benchmarks.table import Row, format_duration, slowdown_row, stall_row
from benchmarks.trial import Frame, Trial, fresh_settings, in_a_new_application
from mansion.api.export import export_files
from mansion.export.options import ExportOptions
from mansion.overlays.layers import LAYERS
from samples import path_of

_DRAGS = 8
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


def _slowest(times: Any) -> float:
    """95% are no slower."""
    return quantiles(times, n=20, method="inclusive")[-1]


def _frames_row(work: str, frames: list[Frame]) -> Row:
    painted, followed, repaints = zip(*frames, strict=True)
    row = slowdown_row(work, _slowest(painted), "repainting", median(repaints), 3)
    usual, late = format_duration(median(painted)), format_duration(median(followed))
    return row._replace(note=f"median {usual}; routes and findings in {late}")


def _dragging(name: str) -> Iterator[Row]:
    trial = Trial(name)
    trial.view.set(overlay="light")
    for what in ("light", "piece of furniture", "room"):
        items = [pick_evenly(movable_items(trial.mansion, what), number, _DRAGS) for number in range(_DRAGS)]
        drags = [frames for item in items if (frames := [*trial.frames(item)])]
        if what == "room":  # whose first move turns the light on the grounds from shapes into cells
            yield _frames_row(f"The first move of a room, {name}", [frames.pop(0) for frames in drags])
        yield _frames_row(f"Dragging a {what}, {name}", [*chain(*drags)])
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
        return stall_row(f"During {job}, {name}", trial.longest_stall(begin))

    yield stall("coverage", partial(trial.view.set, overlay="mean_risk"))
    for layer in LAYERS:
        trial.view.set(overlay=layer)
        trial.catch_up()
    yield stall("a heist", trial.window.heist.controller.search)
    gauge.stop()
    if sizes:
        work, peak = f"The window and its workers, with every overlay and a heist, {name}", max(sizes)
        yield Row(work, f"{peak:.0f} MB", target="under 800 MB", met=peak < 800)
    work = partial(
        export_files, trial.mansion, Path(os.environ["XDG_DATA_HOME"]) / "tiles.pdf", ExportOptions(sheet="tiles")
    )
    yield stall("an export", partial(trial.window.workspace.export_queue.submit, work, lambda _: None, "Exporting"))
    trial.leave()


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
    with fresh_settings() as fresh:
        for name in MANSION_NAMES:
            seconds = median(_launching(name, fresh / "bytecode") for _ in range(5))
            yield Row(
                f"From launch until the mansion is painted, {name}",
                format_duration(seconds),
                target="at most 1.5 s",
                met=seconds <= 1.5,
            )
