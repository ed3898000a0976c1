"""What the tabs of the Heist panel share."""

from PySide6.QtWidgets import QWidget

from mansion.ui.heist.controller import HeistController
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import TextList, label


class HeistTab(QWidget):
    """The base of the Heist panel's tabs: a summary over a list, both cleared when they go out of date."""

    def __init__(self, workspace: Workspace, controller: HeistController, name: str, invitation: str) -> None:
        super().__init__()
        self.workspace, self.controller, self._invitation = workspace, controller, invitation
        self.summary, self.lines = label(invitation, wrap=True), TextList(name)
        controller.outdated.connect(self.clear)

    def clear(self) -> None:
        self.summary.setText(self._invitation)
        self.lines.fill([])
