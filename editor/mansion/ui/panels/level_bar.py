"""The strip above the canvas: a tab for each level, and the options of the tool in hand."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QToolButton, QWidget

from mansion.ui.canvas.canvas import Canvas
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import hbox, no_mnemonic, widget_of
from mansion.ui.widgets.icons import set_icon

_LONGEST_NAME = 24


class LevelBar(Panel):
    """The bar of level tabs, which also shows the current tool's options."""

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._canvas = canvas
        self.tabs = QTabBar(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideNone)
        self.tabs.setAccessibleName("Levels")
        self.tabs.currentChanged.connect(lambda index: self.document.show_level(self.document.plan.levels[index]))
        self.options = QWidget()
        self._names: list[str] = []
        self._row = hbox(self.tabs, None, self.options)
        self._row.setContentsMargins(0, 2, 4, 0)
        self.setLayout(self._row)
        self.setFixedHeight(self.fontMetrics().height() + 18)  # the canvas holds still as the options change
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        canvas.tool_changed.connect(self._show_options)
        self.document.opened.connect(self._show_options)

    def offer_changes(self, menu: QMenu, rename: Callable[[], object]) -> None:
        """Let the levels be changed from the bar, by a menu and by a double click on a tab."""
        self.tabs.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tabs.tabBarDoubleClicked.connect(lambda: rename())
        self.tabs.customContextMenuRequested.connect(lambda at: self._show_menu(menu, at))
        more = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        set_icon(more, "layers-plus")
        more.setAccessibleName("Add or change levels")
        more.setToolTip("Add or change levels")
        more.setMenu(menu)
        self._row.insertWidget(1, more)

    def refresh(self) -> None:
        plan = self.document.plan
        with QSignalBlocker(self.tabs):
            if (names := [*map(plan.mansion.level_name, plan.levels)]) != self._names:
                self._names = names
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for name in names:
                    self.tabs.addTab(no_mnemonic(f"{name[:_LONGEST_NAME]}…" if len(name) > _LONGEST_NAME else name))
            self.tabs.setCurrentIndex(plan.levels.index(self.document.level))

    def _show_menu(self, menu: QMenu, at: QPoint) -> None:
        if (index := self.tabs.tabAt(at)) >= 0:
            self.tabs.setCurrentIndex(index)
        menu.popup(self.tabs.mapToGlobal(at))

    def _show_options(self) -> None:
        old, self.options = self.options, widget_of(hbox(*self._canvas.tool.options()))
        self._row.replaceWidget(old, self.options)
        old.hide()
        old.deleteLater()
