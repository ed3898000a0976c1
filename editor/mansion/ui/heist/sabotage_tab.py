"""What the thief would gain by a light snuffed, a guard knocked out, or the power off."""

from mansion.heist.weak_points import WeakPoints
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import Tab
from mansion.ui.jobs.tasks import weak_points
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, down
from mansion.words import percent

_INVITATION = "See how far his chance rises with each flame snuffed, each guard knocked out, or the power off."


class SabotageTab(Tab):
    def __init__(self, space: Workspace, robbery: HeistController) -> None:
        super().__init__(space, robbery, "Weak points", _INVITATION)
        self.setLayout(down(button("Find the weak points", self.search), self.summary, self.lines, margin=6))
        self.lines.picked.connect(space.reveal)

    def search(self) -> None:
        self.robbery.ask("Finding weak points", weak_points, self._show)

    def _show(self, found: WeakPoints) -> None:
        self.summary.setText(found.summary)
        points = [found.arrows, *found.points] if found.arrows else found.points
        self.lines.fill([(f"{each.text}: {percent(each.unnoticed)}", each.ids) for each in points])
