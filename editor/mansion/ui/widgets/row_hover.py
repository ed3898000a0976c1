"""Reports which row of a list, or which widget, the pointer is over."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QHoverEvent, Qt
from PySide6.QtWidgets import QWidget

from mansion.ui.widgets.exception_guard import guarded

_ENDINGS = (QEvent.Type.HoverLeave, QEvent.Type.Hide)


class RowHover(QObject):
    """Calls `report` with the ids that `ids_at` finds under the pointer in a widget, and with none when it leaves."""

    def __init__(
        self, widget: QWidget, ids_at: Callable[[QPoint], Iterable[str]], report: Callable[[Iterable[str]], None]
    ) -> None:
        super().__init__(widget)
        self._ids_at, self._report = ids_at, report
        self._is_inside = False
        widget.setAttribute(Qt.WidgetAttribute.WA_Hover)
        widget.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QHoverEvent) or event.type() in _ENDINGS:
            self._follow(event)
        return False

    @guarded
    def _follow(self, event: QEvent) -> None:
        was_inside, self._is_inside = self._is_inside, event.type() not in _ENDINGS
        if self._is_inside and isinstance(event, QHoverEvent):
            self._report(self._ids_at(event.position().toPoint()))
        elif was_inside:
            self._report(())
