"""Labels, buttons, tables and layouts. None of them reads users' text as HTML."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from mansion.ui.widgets.appearance import WARNING
from mansion.ui.widgets.icons import set_icon

DATA = Qt.ItemDataRole.UserRole


def plain_tooltip(text: str) -> str:
    """Escape text for a tooltip, which Qt reads as HTML."""
    return f"<span>{html.escape(text)}</span>"


def no_mnemonic(text: str) -> str:
    """Escape text for a menu, tab or button, where Qt reads & as marking a shortcut letter."""
    return text.replace("&", "&&")


def label(text: str = "", *, wrap: bool = False, quiet: bool = False, bold: bool = False, scale: float = 1) -> QLabel:
    """A plain-text label. `quiet` greys it, and `scale` multiplies its font size."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if quiet:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    font = widget.font()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    widget.setFont(font)
    return widget


def one_line_label(*, bold: bool = False) -> QLabel:
    """A label that is cut short, and never widens the window."""
    widget = label(bold=bold)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


def set_warning(words: QLabel, is_wrong: bool) -> None:
    """Show a label in the colour of a warning, or as usual."""
    style = f"color: {WARNING}" if is_wrong else ""
    if style != words.styleSheet():
        words.setStyleSheet(style)


def button(text: str, run: Callable[[], object]) -> QPushButton:
    """A push button that calls `run`, and is never a dialog's default."""
    widget = QPushButton(text, autoDefault=False)
    widget.clicked.connect(lambda: run())
    return widget


def one_shot_button(text: str, run: Callable[[], object]) -> QPushButton:
    """A button that goes away once used. A click does not focus it, or the focus would fall to the next field."""
    widget = button(text, run)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def icon_button(icon_name: str, name: str, run: Callable[[], object]) -> QToolButton:
    """A flat button with an icon, whose tooltip and accessible name are `name`."""
    widget = QToolButton(autoRaise=True)
    if icon_name:
        set_icon(widget, icon_name)
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    widget.clicked.connect(lambda: run())
    return widget


def _fill_layout(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)


def hbox(*parts: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    """A layout of the parts from left to right. None is a stretch of space."""
    _fill_layout(layout := QHBoxLayout(), parts, margin)
    return layout


def vbox(*parts: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    """A layout of the parts from top to bottom. None is a stretch of space."""
    _fill_layout(layout := QVBoxLayout(), parts, margin)
    return layout


def widget_of(layout: QLayout) -> QWidget:
    """A plain widget that holds a layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scroll_area(content: QWidget) -> QScrollArea:
    """A frameless area in which the content scrolls up and down."""
    widget = QScrollArea(widgetResizable=True)
    widget.setFrameShape(QScrollArea.Shape.NoFrame)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setWidget(content)
    return widget


def run_dialog(dialog: QDialog) -> bool:
    """Show a dialog until it is answered, delete it later, and say whether it was accepted."""
    accepted = dialog.exec()
    dialog.deleteLater()
    return bool(accepted)


class _PaddedDelegate(QStyledItemDelegate):
    """Makes rows taller, since Qt's height for wrapped text can be a pixel short and lose the last line."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 6)


class TextList(QListWidget):
    """Wrapped lines of text. Each carries a value, which is reported when the line is picked."""

    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setItemDelegate(_PaddedDelegate(self))
        self.setAlternatingRowColors(True)
        self.setMinimumHeight(56)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or its coming would cut the lines short
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        policy.setVerticalStretch(1)
        self.setSizePolicy(policy)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.shown: list[tuple[str, Any]] = []
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda line: self.picked.emit(self.shown[self.row(line)][1]))

    def fill(self, lines: Iterable[tuple[str, Any]]) -> None:
        if (lines := [*lines]) != self.shown:
            self.shown = lines
            self.clear()
            self.addItems([text for text, _ in lines])


class Table(QTreeWidget):
    """Rows whose first column stretches. Each row carries a value, which is reported when the row is picked."""

    picked = Signal(object)

    def __init__(self, name: str, heads: tuple[str, ...]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHeaderLabels(heads)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(24)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._rows: list[tuple[str, ...]] = []
        self._values: list[Any] = []
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda row: self.picked.emit(self.value_of(row)))

    def value_of(self, row: QTreeWidgetItem) -> Any:
        return self._values[self.indexOfTopLevelItem(row)]

    @property
    def rows(self) -> list[QTreeWidgetItem]:
        return [*filter(None, map(self.topLevelItem, range(self.topLevelItemCount())))]

    def fill(self, rows: list[tuple[str, ...]], values: list[Any]) -> None:
        """Change only the cells that differ, so that the scroll position holds."""
        old, self._rows, self._values = self._rows, rows, values
        if rows == old:
            return
        while self.topLevelItemCount() > len(rows):
            self.takeTopLevelItem(len(rows))
        self.addTopLevelItems([QTreeWidgetItem() for _ in rows[len(old) :]])
        for index, (row, cells) in enumerate(zip(self.rows, rows, strict=True)):
            if index >= len(old) or old[index] != cells:
                for column, cell in enumerate(cells):
                    row.setText(column, cell)
                    if column:
                        row.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
