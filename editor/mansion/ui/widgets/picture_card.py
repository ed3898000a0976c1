"""A large button that shows a picture of a mansion."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton


def picture_card(name: str, picture: QSize, lines: int = 2) -> QToolButton:
    """A button with room for a picture of that size, and so many lines of text under it."""
    card = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    card.setIconSize(picture)
    card.setAccessibleName(name)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    card.setFixedSize(picture + QSize(16, (lines + 1) * card.fontMetrics().height() + 4))
    return card
