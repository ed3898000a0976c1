"""Waiting for a job behind a progress bar, with the window still alive."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from mansion.progress import Cancelled, Progress
from mansion.ui.dialogs.messages import show_error
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.widgets.basic import run_dialog

R = TypeVar("R")


def progress_dialog(parent: QWidget, words: str) -> QProgressDialog:
    """A window-modal progress dialog that runs from 0 to 100 and does not close by itself."""
    dialog = QProgressDialog(words, "Cancel", 0, 100, parent, autoClose=False, autoReset=False, minimumDuration=0)
    dialog.setWindowTitle("Mansion Editor")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    return dialog


@contextmanager
def progress_shown(parent: QWidget, words: str, *, cancellable: bool) -> Iterator[Progress]:
    """A progress bar for work that must stay on the window's thread. The window is kept alive at each report."""
    dialog = progress_dialog(parent, words)
    if cancellable:
        dialog.rejected.connect(dialog.cancel)
    else:
        dialog.setCancelButton(None)

    def progress(share: float) -> None:
        dialog.show()  # again, if it was closed: it is what keeps the user from starting something else
        dialog.setValue(round(share * 100))
        QApplication.processEvents()
        if cancellable and dialog.wasCanceled():
            raise Cancelled

    try:
        yield progress
    finally:
        dialog.hide()
        dialog.deleteLater()


def wait_for(queue: JobQueue, parent: QWidget, work: Callable[[Progress], R], doing: str, failure: str) -> R | None:
    """Run a job behind a progress dialog. The result is None if it was cancelled, or failed and the user was told."""
    dialog, results, causes = progress_dialog(parent, doing), list[R](), list[str]()

    def finish(result: R) -> None:
        results.append(result)
        dialog.accept()

    def fail(cause: str) -> None:
        causes.append(cause)
        dialog.accept()

    def show_progress() -> None:
        dialog.setValue(round(queue.progress * 100))

    dialog.canceled.connect(dialog.reject)
    queue.submit(work, finish, doing, fail)
    queue.progressed.connect(show_progress)
    run_dialog(dialog)
    queue.progressed.disconnect(show_progress)
    queue.cancel()
    if causes:
        show_error(parent, failure, causes[0])
    return results[0] if results else None
