"""The page that the editor opens on when it is given no file."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QToolButton, QWidget

from mansion.assets import examples
from mansion.geometry.plane import Box
from mansion.model.extent import extent
from mansion.plan.plan import plan_of
from mansion.render import paths
from mansion.render.level import DrawOptions, flatten_layers, static_layers
from mansion.render.marks import Group, placement
from mansion.storage.files import load
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.state import preferences
from mansion.ui.widgets.appearance import pixmap
from mansion.ui.widgets.basic import Table, button, hbox, label, plain_tooltip, vbox, widget_of
from mansion.ui.widgets.icons import set_icon
from mansion.words import counted, printable, titled

_PICTURE = QSize(216, 150)
_TAGLINE = "Build a mansion for the game Thief, see what it lets a thief do, and print it to play on."
_PLAIN = DrawOptions(frozenset({"below", "grid", "labels", "routes", "notes", "tracing", "ground"}))


def _large_button(text: str, icon_name: str, run: Callable[[], object]) -> QWidget:
    widget = button(text, run)
    set_icon(widget, icon_name)
    widget.setMinimumHeight(40)
    return widget


@cache
def _preview(path: Path) -> tuple[QIcon, str]:
    """An example's picture and caption, which every window shares."""
    plan, size = plan_of(load(path)), complex(_PICTURE.width(), _PICTURE.height())
    box = (extent(plan.mansion, ["rooms"]) or Box(0, 0, 1, 1)).grown(0.5)
    place = placement(size / 2, min(size.real / box.width, size.imag / box.height), origin=box.centre)
    drawing = Group(flatten_layers(static_layers(plan, 0, _PLAIN)), place, paths.rectangle(box))
    caption = f"{titled(path.stem.replace('-', ' '))}\n{counted(len(plan.mansion.rooms), 'room')}"
    return QIcon(pixmap([drawing], size, 1, "paper")), caption


def _show_example(card: QToolButton, path: Path) -> None:
    picture, caption = _preview(path)
    card.setIcon(picture)
    card.setText(caption)


class WelcomePage(QWidget):
    """The page that offers a new mansion, the examples and the recent files."""

    def __init__(
        self, files: FileCommands, open_file: Callable[[Path | None], object], show_manual: Callable[[], object]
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
        self.new = _large_button("New mansion", "file-plus-outline", files.new)
        column = vbox(
            label("Mansion Editor", bold=True, scale=2.2),
            label(_TAGLINE, quiet=True),
            hbox(
                self.new,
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
        card = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.setIconSize(_PICTURE)
        card.setAccessibleName(f"Example: {path.stem}")
        card.setFixedSize(_PICTURE + QSize(16, 3 * card.fontMetrics().height() + 4))
        card.clicked.connect(lambda: files.open_example(path))
        QTimer.singleShot(50, card, partial(_show_example, card, path))  # the page is usable before they are drawn
        return card
