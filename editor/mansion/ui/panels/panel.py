"""The base class of the panels."""

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtWidgets import QWidget

from mansion.ui.jobs.job_queue import PAUSE_MS
from mansion.ui.state.workspace import Workspace


class Panel(QWidget):
    """A widget that calls its `refresh` on each of the signals in `follows`, but only while it can be seen.

    It follows the steps of a drag only when that pauses.
    """

    def __init__(self, workspace: Workspace, *follows: SignalInstance) -> None:
        super().__init__()
        self.workspace, self.document, self.view = workspace, workspace.document, workspace.view
        self.is_exposed = True
        self._latest_plan = self.document.plan
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._refresh_if_exposed)
        for signal in follows:
            signal.connect(self._refresh_or_wait)
        self.document.committed_changed.connect(self._stop_waiting)

    def refresh(self) -> None:
        raise NotImplementedError

    def expose(self, is_exposed: bool) -> None:
        """Note whether the panel can be seen. It refreshes a moment later, as a layout shows each dock in passing."""
        self.is_exposed = is_exposed
        QTimer.singleShot(0, self, self._refresh_if_exposed)

    def _refresh_or_wait(self) -> None:
        is_new, self._latest_plan = self.document.plan is not self._latest_plan, self.document.plan
        if is_new and self.document.is_previewing:
            self._pause.start()
        else:
            self._refresh_if_exposed()

    def _stop_waiting(self) -> None:
        """Catch up once a preview is committed, since what the panel follows may not change again."""
        if self._pause.isActive():
            self._refresh_if_exposed()

    def _refresh_if_exposed(self) -> None:
        self._pause.stop()
        if self.is_exposed:
            self.refresh()
