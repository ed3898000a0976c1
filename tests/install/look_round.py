"""Runs an installed `mansion-editor`, and prints what its window found: `look_round.py PROGRAM FILE`."""

import json
import runpy
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QTextBrowser

from mansion.render.fonts import font
from mansion.ui.window import MainWindow


def _look(window):
    def report():
        found = {
            "title": window.windowTitle(),
            "icon": not window.windowIcon().pixmap(32).isNull(),
            "tool icon": not window.menus.actions["save"].icon().pixmap(32).isNull(),
            "fonts": [font(face).family() for face in ("sans", "serif")],
            "manual": window.findChild(QTextBrowser).toPlainText(),
            "overlay": window.workspace.analysis.overlay.heat.name,
        }
        print(json.dumps(found))
        QTimer.singleShot(0, QApplication.closeAllWindows)

    window.show_manual()
    window.view.set(overlay="watched")  # a job for the worker process
    window.workspace.analysis.overlay_changed.connect(report)


if __name__ == "__main__":
    start = MainWindow.start
    MainWindow.start = lambda window, file: (start(window, file), _look(window))
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
