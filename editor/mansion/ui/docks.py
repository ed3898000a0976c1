"""The panels round the canvas, and how they are laid out."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from mansion.ui.panels.panel import Panel
from mansion.ui.state import preferences

_Area = Qt.DockWidgetArea
_LEFT, _UPPER, _LOWER = ("Palette", "Outline"), ("Inspector", "Overlay", "People", "Heist"), ("Findings", "Bill")
_WIDTHS = [215, 320]
_HEIGHTS = [400, 230]
_LAYOUT_VERSION = 1
"""A stored layout of version 0 may have panels so large that they crowd out the canvas."""
_LEAST_CANVAS_SHARE = 0.45
"""A version 0 layout is oversized if it leaves the canvas less than this share of the window's width or height."""


class Docks:
    """The dock widgets that hold the panels, and their entries in the menu."""

    def __init__(self, window: QMainWindow, panels: Mapping[str, Panel], menu: QMenu) -> None:
        self._window, self._menu = window, menu
        menu.setEnabled(False)  # the start page has no panels
        self.by_name = {name: self._dock(name, panel) for name, panel in panels.items()}
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockOptions(window.dockOptions() | QMainWindow.DockOption.GroupedDragging)
        for index, name in enumerate(self.by_name, 1):
            action = QAction(f"Go to {name}", window, shortcut=QKeySequence(f"Alt+{index}"))
            action.triggered.connect(lambda _=False, name=name: self.focus(name))
            menu.addAction(action)
        menu.addSeparator()
        for name, dock in self.by_name.items():
            dock.toggleViewAction().setText(f"Keep {name} open")
            menu.addAction(dock.toggleViewAction())
        self._arrange()
        for dock in self.by_name.values():
            dock.hide()
        self._is_restored = False
        self._layout_put_away: QByteArray | None = None

    def _dock(self, name: str, panel: Panel) -> QDockWidget:
        dock = QDockWidget(name, self._window)
        dock.setObjectName(name)
        dock.setWidget(panel)
        panel.expose(False)
        dock.visibilityChanged.connect(panel.expose)
        for moved in (dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged):
            moved.connect(lambda: QTimer.singleShot(0, dock, self._show_titles))
        return dock

    def _show_titles(self) -> None:
        """A dock under a tab needs no title bar: the tab names it, and drags it."""
        for dock in self.by_name.values():
            others = self._window.tabifiedDockWidgets(dock) if dock.parentWidget() is self._window else []
            tabbed = any(not other.isHidden() for other in others)
            if tabbed != (dock.titleBarWidget() is not None):
                dock.setTitleBarWidget(QWidget(dock) if tabbed else None)  # type: ignore[arg-type]

    def _arrange(self) -> None:
        layout = self._window.layout()
        assert layout
        layout.setEnabled(False)  # or the canvas would be resized and redrawn for each dock
        left, right = _Area.LeftDockWidgetArea, _Area.RightDockWidgetArea
        for group, area in ((_LEFT, left), (_UPPER, right), (_LOWER, right)):
            docks = [self.by_name[name] for name in group]
            for dock in docks:
                dock.setFloating(False)
                self._window.addDockWidget(area, dock)
                dock.show()
            for first, second in pairwise(docks):
                self._window.tabifyDockWidget(first, second)
            docks[0].raise_()
        layout.setEnabled(True)

    def reset(self) -> None:
        self._arrange()
        left, upper, lower = (self.by_name[group[0]] for group in (_LEFT, _UPPER, _LOWER))
        self._window.resizeDocks([left, upper], _WIDTHS, Qt.Orientation.Horizontal)
        self._window.resizeDocks([upper, lower], _HEIGHTS, Qt.Orientation.Vertical)

    def restore(self) -> None:
        """Show the panels as they were last left, or else in the default layout."""
        self._is_restored = True
        self._menu.setEnabled(True)
        stored = preferences.settings().value("layout")
        if not isinstance(stored, QByteArray):
            self.reset()
        elif not self._window.restoreState(stored, _LAYOUT_VERSION):
            if self._window.restoreState(stored, 0):
                self._shrink_if_oversized()
            else:
                self.reset()

    def _shrink_if_oversized(self) -> None:
        """Give the panels their usual sizes, and leave each where the user put it."""
        window = self._window
        layout, middle = window.layout(), window.centralWidget()
        assert layout
        assert middle
        layout.activate()
        usual_sizes: dict[Qt.DockWidgetArea, int] = {}
        if middle.width() < _LEAST_CANVAS_SHARE * window.width():
            usual_sizes |= {_Area.LeftDockWidgetArea: _WIDTHS[0], _Area.RightDockWidgetArea: _WIDTHS[1]}
        if middle.height() < _LEAST_CANVAS_SHARE * window.height():
            usual_sizes |= dict.fromkeys((_Area.TopDockWidgetArea, _Area.BottomDockWidgetArea), _HEIGHTS[1])
        for dock in self.by_name.values():
            area = window.dockWidgetArea(dock)
            if area in usual_sizes and not (dock.isFloating() or dock.isHidden()):
                beside = area in (_Area.LeftDockWidgetArea, _Area.RightDockWidgetArea)
                direction = Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
                window.resizeDocks([dock], [usual_sizes[area]], direction)

    def put_away(self, is_away: bool) -> None:
        """Hide all the panels, or bring them back as they were."""
        if is_away and not self._layout_put_away:
            self._layout_put_away = self._window.saveState(_LAYOUT_VERSION)
            for dock in self.by_name.values():
                dock.hide()
        elif not is_away and self._layout_put_away:
            self._window.restoreState(self._layout_put_away, _LAYOUT_VERSION)
            self._layout_put_away = None

    def save_layout(self) -> None:
        if self._is_restored:
            preferences.settings().setValue("layout", self._layout_put_away or self._window.saveState(_LAYOUT_VERSION))

    def show(self, name: str) -> None:
        self.by_name[name].show()
        self.by_name[name].raise_()

    def focus(self, name: str) -> None:
        if self._is_restored and (panel := self.by_name[name].widget()):
            self.show(name)
            panel.setFocus()
            panel.focusNextChild()
