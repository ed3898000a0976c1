"""Remakes the README's picture from the real window. It needs no display.

.venv/bin/python packaging/screenshot.py
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from mansion.assets import resource
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.window import MainWindow

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "screenshot.png"


def main():
    app = QApplication(["screenshot", "-platform", "offscreen"])
    window = MainWindow()
    window.showNormal()
    window.resize(1440, 860)
    window.start(resource("examples") / "manor.mansion")
    window.view.set(overlay="light", numbered=frozenset())
    for panel in ("Overlay", "Bill"):
        window.docks.show(panel)
    window.panels["Palette"].tabs.setCurrentIndex(1)
    window.workspace.analysis.point_at(2.8 + 2j)
    timer = QTimer(interval=300)
    timer.timeout.connect(lambda: any(queue.busy for queue in window.findChildren(JobQueue)) or app.exit())
    timer.start()
    app.exec()
    app.processEvents()  # the last result may not have been laid out yet
    window.grab().save(str(PICTURE))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as fresh:  # in place of the user's own settings
        os.environ.update(XDG_CONFIG_HOME=fresh, XDG_DATA_HOME=fresh)
        main()
