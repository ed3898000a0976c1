"""The real editor, with a user who presses keys until the process is killed: `editor_to_kill.py FILE save|forget`.

Each line printed is a stage and a digest of the mansion at that time.
"""

import faulthandler
import hashlib
import os
import sys

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from mansion.storage.format import encode
from mansion.ui import launch
from mansion.ui.window import MainWindow


def digest(contents):
    return hashlib.sha256(contents).hexdigest()


def _tell(stage, now):
    """In one write, which a kill cannot cut."""
    os.write(1, f"{stage} {now}\n".encode())


def _work(window, saves):
    def press(key, held=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(window.windowHandle(), key, held)

    def edit():
        press(Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        press(Qt.Key.Key_Right)
        now = digest(encode(window.document.committed))
        _tell("edited", now)
        if saves:
            press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
            _tell("unsaved" if window.isWindowModified() else "saved", now)
            QTimer.singleShot(0, edit)

    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    edit()


if __name__ == "__main__":
    faulthandler.dump_traceback_later(180, exit=True)  # if it sticks, the test must not wait for ever
    saves, start = sys.argv.pop() == "save", MainWindow.start
    MainWindow.start = lambda window, file: (start(window, file), _work(window, saves))
    launch.main()
