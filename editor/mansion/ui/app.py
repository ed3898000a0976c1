"""The running program."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from mansion.ui.dialogs.messages import report_crash
from mansion.ui.jobs import share_the_interpreter
from mansion.ui.window import Window


def run(file: Path | None) -> int:
    app = QApplication(["mansion-editor"])
    app.setApplicationName("Mansion Editor")
    app.setDesktopFileName("mansion-editor")
    share_the_interpreter(app)
    window = Window()
    sys.excepthook = partial(report_crash, window)
    window.show()
    QTimer.singleShot(0, partial(window.start, file))
    return app.exec()
