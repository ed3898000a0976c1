"""One run of the real program, from start to quit: `editor_run.py STEP [FILE…]`.

STEP names a function below, which is given the first window. What each window then shows is printed as JSON.
"""

import faulthandler
import json
import os
import sys
import traceback
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mansion.assets import resource
from mansion.edit.snapping import Snap
from mansion.ui import launch
from mansion.ui.state import preferences
from mansion.ui.window import MainWindow

MANOR, COTTAGE = (resource("examples") / f"{name}.mansion" for name in ("manor", "cottage"))


def _windows():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow) and each.isVisible()]


def _wait_for(*names):
    while not {*names} <= {each.files.name for each in _windows()}:
        QTest.qWait(20)


def _send_from_finder(path):
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(path)))


def look(window):
    pass


def begin_a_mansion(window):
    window.files.new()


def customise(window):
    window.resize(1400, 860)
    for name in ("theme_dark", "show_grid"):
        window.menus.actions[name].trigger()
    window.view.set(snap=Snap(1))
    window.docks.by_name["People"].close()
    window.docks.show("Bill")
    QTest.qWait(50)
    window.docks.by_name["Bill"].setFloating(True)
    window.docks.show("Outline")
    QTest.qWait(50)
    docks = [window.docks.by_name[name] for name in ("Outline", "Inspector")]
    window.resizeDocks(docks, [380, 450], Qt.Orientation.Horizontal)


def maximise(window):
    window.showMaximized()


def wait_for_the_cottage(window):
    _wait_for(COTTAGE.name)


def open_from_finder(window):
    for path in (MANOR, MANOR, COTTAGE):
        _send_from_finder(path)
    _wait_for(MANOR.name, COTTAGE.name)


def _describe(window):
    docks = window.docks.by_name
    return {
        "file": window.files.name if window.document.origin else None,
        "size": window.size().toTuple(),
        "maximised": window.isMaximized(),
        "canvas": window.canvas.size().toTuple(),
        "in front": sorted(name for name, panel in window.panels.items() if panel.is_exposed),
        "closed": sorted(name for name, dock in docks.items() if dock.isHidden()),
        "floating": sorted(name for name, dock in docks.items() if dock.isFloating()),
        "theme": window.theme,
        "snap": window.view.state.snap.step,
        "hidden": sorted(window.view.state.hidden),
        "recent": [path.name for path in preferences.recent_files()],
    }


def _use_and_quit(step):
    try:
        (window,) = _windows()
        step(window)
        QTest.qWait(50)
        print(json.dumps(sorted(map(_describe, _windows()), key=lambda each: each["file"] or "")), flush=True)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    for each in _windows():
        each.close()


if __name__ == "__main__":
    faulthandler.dump_traceback_later(120, exit=True)  # if it sticks, the test must not wait for ever
    step, start = globals()[sys.argv.pop(1)], MainWindow.start

    def start_the_first_window(window, file):
        MainWindow.start = start
        start(window, file)
        QTimer.singleShot(0, lambda: _use_and_quit(step))

    MainWindow.start = start_the_first_window
    preferences.user_config_path = preferences.user_data_path = lambda *_, **__: Path.cwd()
    launch.main()
