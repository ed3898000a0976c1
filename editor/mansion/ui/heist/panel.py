"""The thief's chance, over four tabs that ask about it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from mansion.ui.heist.advice_tab import AdviceTab
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.rehearsal_tab import RehearsalTab
from mansion.ui.heist.route_tab import RouteTab
from mansion.ui.heist.sabotage_tab import SabotageTab
from mansion.ui.heist.tab import HeistTab
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import hbox, label, one_line_label, scroll_area, set_warning, vbox


class HeistPanel(Panel):
    """The panel that shows the thief's chance above the Route, Sabotage, Rehearsal and Advice tabs."""

    show_requested = Signal()
    """A command has brought up one of the tabs, so the panel's dock should come to the front."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.controller = controller = HeistController(workspace)
        self.route, self.sabotage = RouteTab(workspace, controller), SabotageTab(workspace, controller)
        self.rehearsal, self.advice = RehearsalTab(workspace, controller), AdviceTab(workspace, controller)
        self.odds, self.comparison, self.error_label = label(bold=True, scale=1.2), one_line_label(), label(wrap=True)
        set_warning(self.error_label, True)
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        self.tabs.tabBar().setAccessibleName("Parts of the heist")
        tabs = {"Route": self.route, "Sabotage": self.sabotage, "Rehearsal": self.rehearsal, "Advice": self.advice}
        self._tab_index = {tab: self.tabs.addTab(scroll_area(tab), name) for name, tab in tabs.items()}
        headline = hbox(self.odds, self.comparison, margin=6)
        self.setLayout(layout := vbox(headline, self.error_label, self.tabs))
        headline.setStretchFactor(self.comparison, 1)
        self.error_label.setContentsMargins(6, 0, 6, 4)
        layout.setSpacing(0)
        headline.setSpacing(10)
        controller.changed.connect(self.refresh)
        controller.changed.emit()

    def _bring_up(self, tab: HeistTab) -> None:
        self.show_requested.emit()
        self.tabs.setCurrentIndex(self._tab_index[tab])

    def rob(self) -> None:
        """Show the Route tab, and search for the thief's safest route."""
        self._bring_up(self.route)
        self.controller.score(None)

    def sketch_route(self) -> None:
        self._bring_up(self.route)
        self.route.sketch()

    def find_weak_points(self) -> None:
        self._bring_up(self.sabotage)
        self.sabotage.search()

    def rehearse(self) -> None:
        self._bring_up(self.rehearsal)
        self.rehearsal.watch_one_run()

    def advise(self) -> None:
        self._bring_up(self.advice)
        self.advice.advise()

    def refresh(self) -> None:
        controller, scored = self.controller, self.controller.scored
        if scored:
            self.odds.setText(f"{scored.heist.odds} unnoticed" if scored.heist.steps else scored.heist.odds)
        else:
            self.odds.setText("Can it be robbed?")
        is_outdated = scored is not None and not controller.is_current
        self.odds.setEnabled(not is_outdated)
        self.comparison.setText("before the last change" if is_outdated else controller.comparison)
        self.error_label.setText(controller.error)
        self.error_label.setVisible(bool(controller.error))
