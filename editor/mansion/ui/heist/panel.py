"""How often the thief gets away, over the three tabs that ask about it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from mansion.ui.heist.advice_tab import AdviceTab
from mansion.ui.heist.best_case_tab import BestCaseTab
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.playtest_tab import PlaytestTab
from mansion.ui.heist.playtests import PlaytestController
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import hbox, label, one_line_label, scroll_area, set_warning, vbox
from mansion.words import counted, percent


class HeistPanel(Panel):
    """The panel that shows the playtest's share of escapes above the Playtest, Best case and Advice tabs."""

    show_requested = Signal()
    """A command has brought up one of the tabs, so the panel's dock should come to the front."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.controller = controller = HeistController(workspace)
        self.playtests = PlaytestController(workspace)
        self.playtest, self.best_case = PlaytestTab(workspace, self.playtests), BestCaseTab(workspace, controller)
        self.advice = AdviceTab(workspace, self.playtests)
        self.headline, self.interval, self.error_label = label(bold=True, scale=1.2), one_line_label(), label(wrap=True)
        set_warning(self.error_label, True)
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        self.tabs.tabBar().setAccessibleName("Parts of the heist")
        tabs = {"Playtest": self.playtest, "Best case": self.best_case, "Advice": self.advice}
        self._tab_index = {tab: self.tabs.addTab(scroll_area(tab), name) for name, tab in tabs.items()}
        top = hbox(self.headline, self.interval, margin=6)
        self.setLayout(layout := vbox(top, self.error_label, self.tabs))
        top.setStretchFactor(self.interval, 1)
        self.error_label.setContentsMargins(6, 0, 6, 4)
        layout.setSpacing(0)
        top.setSpacing(8)
        self.tabs.currentChanged.connect(self._note_what_is_on_show)
        for signal in (controller.changed, self.playtests.changed):
            signal.connect(self.refresh)
        controller.changed.emit()

    def expose(self, is_exposed: bool) -> None:
        super().expose(is_exposed)
        self._note_what_is_on_show()

    @property
    def _is_playtest_in_front(self) -> bool:
        return self.tabs.currentIndex() == self._tab_index[self.playtest]

    def _note_what_is_on_show(self) -> None:
        self.playtest.set_on_show(self.is_exposed and self._is_playtest_in_front)

    def _bring_up(self, tab: QWidget) -> None:
        self.show_requested.emit()
        self.tabs.setCurrentIndex(self._tab_index[tab])

    def rob(self) -> None:
        """Show the Playtest tab, and play whatever games are still to be played."""
        self._bring_up(self.playtest)
        if not (self.playtests.is_playing or self.playtests.is_complete):
            self.playtests.play()

    def find_best_case(self) -> None:
        self._bring_up(self.best_case)
        self.best_case.find_route()

    def sketch_route(self) -> None:
        self._bring_up(self.best_case)
        self.best_case.sketch()

    def find_weak_points(self) -> None:
        self._bring_up(self.best_case)
        self.best_case.find_weak_points()

    def advise(self) -> None:
        self._bring_up(self.advice)
        self.advice.advise()

    def refresh(self) -> None:
        playtests = self.playtests
        if playtests.shown:
            tally = playtests.shown.tally
            self.headline.setText(f"{percent(tally.escaped.share)} get away: {tally.verdict}")
            self.interval.setText(tally.escaped.span)
            self.interval.setToolTip(f"The 95% interval, from {counted(tally.runs, 'game')}.")
        else:
            self.headline.setText("The thief sets out…" if playtests.is_playing else "Can it be robbed?")
            self.interval.setText("")
        for each in (self.headline, self.interval):
            each.setEnabled(playtests.is_current or not playtests.shown)
        errors = {
            self._tab_index[self.playtest]: playtests.error,
            self._tab_index[self.best_case]: self.controller.error,
        }
        self.error_label.setText(error := errors.get(self.tabs.currentIndex(), ""))
        self.error_label.setVisible(bool(error))
