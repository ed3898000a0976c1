"""Light and dark themes."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from mansion.render.marks import Marks, paint
from mansion.render.theme import ACCENT, Theme
from mansion.ui.widgets.icons import recolour_icons

THEME_CHOICES = ("system", "light", "dark")
WARNING = "#e0434f"
"""The colour of warnings, which is legible in both themes."""

_Role = QPalette.ColorRole
_COLOURS = {
    # light, dark
    (_Role.Window,): ("#f4f2ee", "#232428"),
    # Check boxes are outlined in a shade of the window, so a dark base must be the lighter of the two.
    (_Role.Base, _Role.ToolTipBase): ("#ffffff", "#383a40"),
    (_Role.AlternateBase,): ("#f7f5f1", "#33353a"),
    (_Role.Button,): ("#f4f2ee", "#36383d"),
    (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText): ("#26252b", "#e6e4e0"),
    (_Role.PlaceholderText,): ("#6f6b72", "#a09e9b"),
    (_Role.Highlight, _Role.Accent): (ACCENT, "#2f7fd0"),
    (_Role.Link,): (ACCENT, "#7ab8f5"),
    (_Role.HighlightedText,): ("#ffffff", "#ffffff"),
}


def is_dark(choice: str) -> bool:
    """Whether one of `THEME_CHOICES` makes the window dark."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return choice == "dark" or (choice == "system" and system_is_dark)


def apply_theme(window: QObject, *, dark: bool) -> None:
    """Set the program's colours, and redraw a window's icons in them."""
    shades = {roles: in_dark if dark else in_light for roles, (in_light, in_dark) in _COLOURS.items()}
    colours = {role: QColor(shade) for roles, shade in shades.items() for role in roles}
    if QApplication.palette().color(_Role.Window) != colours[_Role.Window]:
        palette = QPalette(colours[_Role.Button], colours[_Role.Window])
        for role, colour in colours.items():
            palette.setColor(role, colour)
        for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#909090"))
        QApplication.setStyle("Fusion")
        QApplication.setPalette(palette)
    recolour_icons(window)


def pixmap(marks: Marks, size: complex, scale: float, theme: Theme) -> QPixmap:
    """Marks in a picture of that size in inches, at `scale` pixels an inch, as sharp as the screen."""
    ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    picture = QPixmap(round(size.real * scale * ratio), round(size.imag * scale * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        paint(painter, marks, theme)
    return picture
