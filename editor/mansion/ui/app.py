"""The running program."""

import os
import signal
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from mansion.assets import resource
from mansion.ui.dialogs.messages import report_crash
from mansion.ui.jobs import share_the_interpreter
from mansion.ui.window import Window


def run(file: Path | None) -> int:
    app = _application()
    share_the_interpreter(app)
    window = Window()
    sys.excepthook = report_fault
    # As a KeyboardInterrupt, Ctrl+C in the terminal would be shown as a fault. Unsaved work is left to recover.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    QTimer.singleShot(0, partial(window.start, file))
    return app.exec()


def _application() -> QApplication:
    usual = qInstallMessageHandler(_forestall_abort)
    app = QApplication(["mansion-editor"])
    qInstallMessageHandler(usual)
    app.setApplicationName("Mansion Editor")
    app.setDesktopFileName("mansion-editor")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    return app


def _forestall_abort(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    """For the reasons not to start that `window_trouble` cannot foresee. Qt aborts as soon as this returns."""
    if kind != QtMsgType.QtFatalMsg:
        print(message, file=sys.stderr)
        return
    print(
        "mansion-editor: Qt cannot open a window here. The `mansion` command needs none.", file=sys.stderr, flush=True
    )
    os._exit(2)


def report_fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """On the terminal, and over a window that is still open, which the first may not be."""
    sys.__excepthook__(kind, error, trace)
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window) and each.isVisible()]
    if windows:
        report_crash(max(windows, key=Window.isActiveWindow), kind, error, trace)
