"""The base class of the panels."""

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtWidgets import QWidget

from mansion.ui.state.workspace import Workspace


class Panel(QWidget):
    """A widget that calls its `refresh` on each of the signals in `follows`, but only while it can be seen."""

    def __init__(self, workspace: Workspace, *follows: SignalInstance) -> None:
        super().__init__()
        self.workspace, self.document, self.view = workspace, workspace.document, workspace.view
        self.is_exposed = True
        for signal in follows:
            signal.connect(self._refresh_if_exposed)

    def refresh(self) -> None:
        raise NotImplementedError

    def expose(self, is_exposed: bool) -> None:
        """Note whether the panel can be seen. It refreshes a moment later, as a layout shows each dock in passing."""
        self.is_exposed = is_exposed
        QTimer.singleShot(0, self, self._refresh_if_exposed)

    def _refresh_if_exposed(self) -> None:
        if self.is_exposed:
            self.refresh()
