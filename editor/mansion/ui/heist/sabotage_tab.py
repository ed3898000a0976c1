"""What the thief would gain by a light snuffed, a guard knocked out, or the power off."""

from mansion.heist.weak_points import WeakPoints
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import HeistTab
from mansion.ui.jobs.tasks import weak_points_job
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, vbox
from mansion.words import percent

_INVITATION = "See how far his chance rises with each flame snuffed, each guard knocked out, or the power off."


class SabotageTab(HeistTab):
    """The tab that lists the acts of sabotage that would help the thief most."""

    def __init__(self, workspace: Workspace, controller: HeistController) -> None:
        super().__init__(workspace, controller, "Weak points", _INVITATION)
        self.setLayout(vbox(button("Find the weak points", self.search), self.summary, self.lines, margin=6))
        self.lines.picked.connect(workspace.reveal)

    def search(self) -> None:
        self.controller.submit("Finding weak points", weak_points_job, self._show)

    def _show(self, found: WeakPoints) -> None:
        self.summary.setText(found.summary)
        points = [found.arrows, *found.points] if found.arrows else found.points
        self.lines.fill([(f"{each.text}: {percent(each.unnoticed)}", each.ids) for each in points])
