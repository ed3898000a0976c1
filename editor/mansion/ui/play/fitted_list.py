"""A list that is no taller than its lines."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from mansion.ui.widgets.basic import TextList
from mansion.ui.widgets.exception_guard import guarded

_LARGEST_SHARE = 0.45


class FittedList(TextList):
    """Wrapped lines that take only the height they need, up to a share of the panel's, and leave the rest to others."""

    def fit_height(self) -> None:
        """Take the height that the lines need at the present width."""
        self.doItemsLayout()
        needed = sum(self.visualItemRect(self.item(row)).height() for row in range(self.count()))
        panel = self.parentWidget() or self
        self.setFixedHeight(min(needed + 2 * self.frameWidth() + 2, round(panel.height() * _LARGEST_SHARE)))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self.fit_height)
