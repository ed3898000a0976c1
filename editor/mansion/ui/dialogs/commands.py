"""The command palette and the shortcut sheet, which both read the table of actions."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from mansion.ui.widgets.basic import Table, vbox
from mansion.ui.widgets.exception_guard import guarded
from mansion.ui.widgets.key_names import with_native_keys

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
VIEW_GESTURES = {
    "Pan": "Two-finger scroll, right-drag or Space and drag",
    "Zoom about the pointer": "The wheel, a pinch, or Ctrl and scroll",
}
EDITING_GESTURES = VIEW_GESTURES | {
    "Suspend snapping": "Hold Ctrl or Alt",
    "Add to the selection": "Shift and click, or Shift and drag",
    "Select what lies beneath": "Click again",
    "Add or remove a corner or waypoint": "Double-click",
    "Nudge, or steer a tool’s pointer": "Arrow keys; Shift goes further",
    "Click where the pointer is, or finish a sketch": "Enter",
}


class Command(NamedTuple):
    """A line of the command palette or the shortcut sheet."""

    name: str
    keys: str
    run: Callable[[], object]


class CommandPalette(QDialog):
    """A dialog that finds a command by typing. Once it is accepted, `chosen` holds the command."""

    def __init__(self, parent: QWidget, commands: list[Command]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find a command")
        self._commands = commands
        self.chosen: Command | None = None
        self.search = QLineEdit(placeholderText="Type a command, or something to place")
        self.search.setAccessibleName("Command")
        self.table = Table("Commands", ("Command", "Keys"))
        self.table.setHeaderHidden(True)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(vbox(self.search, self.table, margin=8))
        self.resize(480, 400)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._take_current)
        self.table.picked.connect(self._take)
        self._filter()

    def _filter(self) -> None:
        typed = self.search.text().casefold().strip()
        found = [each for each in self._commands if all(word in each.name.casefold() for word in typed.split())]
        found.sort(key=lambda each: not each.name.casefold().rpartition(": ")[2].startswith(typed))
        self.table.fill([(each.name, each.keys) for each in found], found)
        if found:
            self.table.setCurrentItem(self.table.rows[0])

    def _take_current(self) -> None:
        if row := self.table.currentItem():
            self._take(self.table.value_of(row))

    def _take(self, command: Command) -> None:
        self.chosen = command
        self.accept()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.table.keyPressEvent(event)  # if it were sent, a key that the table ignores would come back here
            event.accept()
        else:
            super().keyPressEvent(event)


class ShortcutSheet(QDialog):
    """A dialog that lists the mouse gestures and the keyboard shortcuts."""

    def __init__(self, parent: QWidget, gestures: Mapping[str, str], commands: Iterable[Command]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard and mouse")
        rows: list[tuple[str, ...]] = [(aim, with_native_keys(gesture)) for aim, gesture in gestures.items()]
        rows += [(each.name, each.keys) for each in commands if each.keys]
        self.table = Table("Shortcuts", ("To", "Use"))
        self.table.fill(rows, [None] * len(rows))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(vbox(self.table, buttons, margin=8))
        self.resize(640, 600)
