"""Creates the Qt application and its first window, and reports uncaught exceptions."""

import os
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from mansion.assets import resource
from mansion.ui.dialogs.messages import report_crash
from mansion.ui.file_requests import FileRequests
from mansion.ui.jobs.job_queue import prepare_for_threads
from mansion.ui.window import MainWindow, open_windows


class _Application(QApplication):
    """Takes the files that macOS sends as events, when they are double-clicked or dropped on the Dock."""

    def __init__(self) -> None:
        # macOS sends the command line's words as files too, the script's own path among them. Qt drops those it knows.
        super().__init__(["mansion-editor", *sys.argv])
        self.file_requests = FileRequests(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_requests.add(Path(event.file()))
            return True
        return super().event(event)


def run(files: list[Path]) -> int:
    """Open a window on each file, or one on the welcome page, and return when the last is closed."""
    app = _application()
    prepare_for_threads(app)
    window = MainWindow()
    sys.excepthook = report_fault
    window.show()
    QTimer.singleShot(0, partial(window.start, files[0] if files else None))
    for file in files[1:]:
        app.file_requests.add(file)
    return app.exec()


def _application() -> _Application:
    usual = qInstallMessageHandler(_forestall_abort)
    app = _Application()
    qInstallMessageHandler(usual)
    app.setApplicationName("Mansion Editor")
    app.setDesktopFileName("mansion-editor")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    return app


def _forestall_abort(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    """Exit with a plain message on a fatal Qt error at the start, since Qt aborts as soon as this returns."""
    if kind != QtMsgType.QtFatalMsg:
        print(message, file=sys.stderr)
        return
    advice = "Qt cannot open a window here. The `mansion` command needs none."
    print(f"mansion-editor: {advice}", file=sys.stderr, flush=True)
    os._exit(2)


def report_fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Report an uncaught exception on the terminal, and in a message box over an open window."""
    sys.__excepthook__(kind, error, trace)
    if windows := open_windows():
        report_crash(max(windows, key=MainWindow.isActiveWindow), kind, error, trace)
