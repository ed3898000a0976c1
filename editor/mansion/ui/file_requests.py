"""Opens the files that the command line and the desktop ask for, each in a window of its own."""

from collections import deque
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from mansion.ui.window import MainWindow, open_windows

_POLL_MS = 100


class FileRequests(QObject):
    """A queue of files to open. It waits while a dialog is up, so that no question is asked over another."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[Path] = deque()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._open_next)

    def add(self, path: Path) -> None:
        self._waiting.append(path)
        self._timer.start()

    def _open_next(self) -> None:
        if not self._waiting:
            self._timer.stop()
        elif not QApplication.activeModalWidget() and (windows := open_windows()):
            _open(self._waiting.popleft(), windows)


def _open(path: Path, windows: list[MainWindow]) -> None:
    """Use the window that has the file already, or else one on the welcome page, or else a new one."""
    if window := next((each for each in windows if each.has_open(path)), None):
        _bring_forward(window)
    elif window := next((each for each in windows if not each.has_mansion), None):
        _bring_forward(window)
        window.open_any_file(path)
    else:
        windows[0].open_new_window(path)


def _bring_forward(window: MainWindow) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
