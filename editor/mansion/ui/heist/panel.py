"""The thief's chance, over four tabs that ask about it."""

from PySide6.QtWidgets import QTabWidget

from mansion.ui.heist.advice_tab import AdviceTab
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.rehearsal_tab import RehearsalTab
from mansion.ui.heist.route_tab import RouteTab
from mansion.ui.heist.sabotage_tab import SabotageTab
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import across, down, label, one_line_label, scrolling, warn


class HeistPanel(Panel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self.robbery = robbery = HeistController(space)
        self.route, self.sabotage = RouteTab(space, robbery), SabotageTab(space, robbery)
        self.rehearsal, self.advice = RehearsalTab(space, robbery), AdviceTab(space, robbery)
        self.odds, self.comparison, self.trouble = label(bold=True, scale=1.2), one_line_label(), label(wrap=True)
        warn(self.trouble, True)
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        self.tabs.tabBar().setAccessibleName("Parts of the heist")
        tabs = {"Route": self.route, "Sabotage": self.sabotage, "Rehearsal": self.rehearsal, "Advice": self.advice}
        for name, tab in tabs.items():
            self.tabs.addTab(scrolling(tab), name)
        self.setLayout(
            column := down(headline := across(self.odds, self.comparison, margin=6), self.trouble, self.tabs)
        )
        headline.setStretchFactor(self.comparison, 1)
        self.trouble.setContentsMargins(6, 0, 6, 4)
        column.setSpacing(0)
        headline.setSpacing(10)
        robbery.changed.connect(self.refresh)
        robbery.changed.emit()

    def refresh(self) -> None:
        robbery, found = self.robbery, self.robbery.found
        self.odds.setText(found.heist.odds + " unnoticed" * bool(found.heist.steps) if found else "Can it be robbed?")
        self.odds.setEnabled(robbery.is_current or not found)
        self.comparison.setText(robbery.comparison if robbery.is_current or not found else "before the last change")
        self.trouble.setText(robbery.trouble)
        self.trouble.setVisible(bool(robbery.trouble))
