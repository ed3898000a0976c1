"""Keeps the second half of a double-click from whatever the first half has brought under the pointer."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget


class _Press(NamedTuple):
    """The widget that a mouse button went down on, and when, in milliseconds."""

    widget: QWidget | None
    time: int


class StrayDoubleClickFilter(QObject):
    """Drops a double-click unless both of its presses were on one widget of the window.

    One click opens a recent file or runs a command from a list, and the page or dialog then goes away. Qt gives the
    second click to the widget that takes its place, where it would rename a room or press a button.
    """

    def __init__(self, window: QWidget) -> None:
        """The window must have been shown."""
        super().__init__(window)
        self._window = window
        self._first = self._second = _Press(None, 0)
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or QApplication.activePopupWidget():
            return False
        if event.type() == QEvent.Type.MouseButtonPress:  # a QWindow gets both presses, and then the double-click
            widget = self._window.childAt(event.position().toPoint())
            self._first, self._second = self._second, _Press(widget, event.timestamp())
        return event.type() == QEvent.Type.MouseButtonDblClick and not self._presses_match()

    def _presses_match(self) -> bool:
        first, second = self._first, self._second
        return first.widget is second.widget and second.time - first.time <= QApplication.doubleClickInterval()
