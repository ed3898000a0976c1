"""The page that the editor opens on when it is given no file."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QToolButton, QWidget

from mansion.assets import examples
from mansion.geometry.plane import Box
from mansion.plan.plan import plan_of
from mansion.render.theme import ACCENT
from mansion.render.thumbnails import thumbnail
from mansion.storage.files import load
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.state import preferences
from mansion.ui.widgets.appearance import pixmap
from mansion.ui.widgets.basic import Table, button, hbox, label, plain_tooltip, vbox, widget_of
from mansion.ui.widgets.icons import icon, set_icon
from mansion.ui.widgets.picture_card import picture_card
from mansion.words import counted, printable, titled

_PICTURE = QSize(216, 150)
_TAGLINE = "Build a mansion for the game Thief, playtest it, print it, and run the game."
_MAIN_BUTTON = f"""
    QPushButton {{ background: {ACCENT}; color: white; font-size: 14pt; padding: 12px; border-radius: 4px; outline: 0 }}
    QPushButton:hover {{ background: {QColor(ACCENT).lighter(112).name()} }}
    QPushButton:focus {{ border: 2px solid {QColor(ACCENT).darker(140).name()}; padding: 10px }}
"""


def _large_button(text: str, icon_name: str, run: Callable[[], object]) -> QWidget:
    widget = button(text, run)
    set_icon(widget, icon_name)
    widget.setMinimumHeight(40)
    return widget


def _generate_button(run: Callable[[], object]) -> QWidget:
    """The page's main button, in the accent colour."""
    widget = button("Generate a mansion…", run)
    widget.setIcon(icon("auto-fix", "white"))
    widget.setIconSize(QSize(26, 26))
    widget.setStyleSheet(_MAIN_BUTTON)
    return widget


@cache
def _preview(path: Path) -> tuple[QIcon, str]:
    """An example's picture and caption, which every window shares."""
    plan, size = plan_of(load(path)), complex(_PICTURE.width(), _PICTURE.height())
    drawing = thumbnail(plan, 0, Box(0, 0, size.real, size.imag))
    caption = f"{titled(path.stem.replace('-', ' '))}\n{counted(len(plan.mansion.rooms), 'room')}"
    return QIcon(pixmap([drawing], size, 1, "paper")), caption


def _show_example(card: QToolButton, path: Path) -> None:
    picture, caption = _preview(path)
    card.setIcon(picture)
    card.setText(caption)


class WelcomePage(QWidget):
    """The page that offers a generated or an empty mansion, the examples and the recent files."""

    def __init__(
        self,
        files: FileCommands,
        generate: Callable[[], object],
        open_file: Callable[[Path | None], object],
        show_manual: Callable[[], object],
    ) -> None:
        super().__init__()
        self.cards = {path.stem: self._card(files, path) for path in examples()}
        self.recent = Table("Recent files", ("File", "Folder"))
        self.recent.setHeaderHidden(True)
        self.recent.setMaximumHeight(150)
        self.recent.picked.connect(open_file)
        recent = [path for path in preferences.recent_files() if path.is_file()]
        self.recent.fill([(printable(path.name), printable(str(path.parent))[-60:]) for path in recent], recent)
        for row, path in zip(self.recent.rows, recent, strict=True):
            row.setToolTip(0, plain_tooltip(str(path)))
        self.generate = _generate_button(generate)
        column = vbox(
            label("Mansion Editor", bold=True, scale=2.2),
            label(_TAGLINE, quiet=True),
            self.generate,
            hbox(
                _large_button("New empty mansion", "file-plus-outline", files.new),
                _large_button("Open…", "folder-open-outline", lambda: open_file(None)),
                _large_button("Read the manual", "book-open-outline", show_manual),
            ),
            label("Start from an example", bold=True),
            hbox(*self.cards.values()),
            *((label("Recent files", bold=True), self.recent) if recent else ()),
        )
        column.setSpacing(12)
        self.setLayout(hbox(None, widget_of(vbox(None, column, None)), None))

    def _card(self, files: FileCommands, path: Path) -> QToolButton:
        card = picture_card(f"Example: {path.stem}", _PICTURE)
        card.clicked.connect(lambda: files.open_example(path))
        QTimer.singleShot(50, card, partial(_show_example, card, path))  # the page is usable before they are drawn
        return card
