"""Material Design icons, in the colour of text.

They are set straight from the font that QtAwesome ships. Importing that package loads all of Qt's bindings and a
dozen other fonts, which would add a quarter to the time that the window takes to open.
"""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication

from mansion.render.theme import faded

_SIDE, _GLYPH = 64, 56
_NAME = "icon_name"


@cache
def _font() -> tuple[QFont, dict[str, str]]:
    """The icon font, and each icon's code point in hexadecimal by its name."""
    folder = Path(str(distribution("qtawesome").locate_file("qtawesome/fonts")))
    face, names = (next(folder.glob(f"materialdesignicons6-*.{ending}")) for ending in ("ttf", "json"))
    font = QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(face)))[0])
    font.setPixelSize(_GLYPH)
    return font, json.loads(names.read_bytes())


@cache
def _icon(name: str, colour: str) -> QIcon:
    (font, codes), widget = _font(), QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, faded(colour, 0.3))):
        picture = QPixmap(_SIDE, _SIDE)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
        widget.addPixmap(picture, mode)
    return widget


def icon(name: str, colour: str | None = None) -> QIcon:
    """The Material Design icon of that name, in the colour of text unless another is given."""
    return _icon(name, colour or QApplication.palette().color(QPalette.ColorRole.Text).name())


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """Give an action or a button an icon that `recolour_icons` keeps in the theme's colour."""
    target.setProperty(_NAME, name)
    target.setIcon(icon(name))


def recolour_icons(window: QObject) -> None:
    """Redraw the icons that `set_icon` gave in a window, after a change of theme."""
    children: list[QAction | QAbstractButton] = [*window.findChildren(QAction), *window.findChildren(QAbstractButton)]
    for child in children:
        if name := child.property(_NAME):
            child.setIcon(icon(name))
