"""What the tabs of the Heist panel share."""

from PySide6.QtWidgets import QWidget

from mansion.geometry.plane import Box
from mansion.heist.result import Heist
from mansion.plan.walking import Spot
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

    def play_from_start(self, heist: Heist) -> None:
        self.go_to(heist.steps[0].phase, heist.steps[0].spot)
        self.workspace.reveal_requested.emit(Box.around(step.at for step in heist.steps))
        self.workspace.play_requested.emit()

    def go_to(self, phase: int, spot: Spot) -> None:
        self.workspace.phase_requested.emit(phase)
        self.workspace.document.show_level(spot.level)
        self.workspace.reveal_requested.emit(Box.about(spot.at, 1))
