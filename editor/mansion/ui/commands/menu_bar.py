"""A menu bar that is made from a table of actions, with its command palette and its shortcut sheet."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from mansion.edit.history import History
from mansion.ui.commands.actions import Action, ActionContext
from mansion.ui.dialogs.commands import EDITING_GESTURES, Command, CommandPalette, ShortcutSheet
from mansion.ui.state import preferences
from mansion.ui.widgets.basic import no_mnemonic, run_dialog
from mansion.ui.widgets.icons import set_icon
from mansion.words import one_line, spaced


def _without_mnemonic(text: str) -> str:
    return text.replace("&", "")


def _shortcut_text(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class MenuBar(QObject):
    """Makes a `QAction` for each row of a table, and lays them out in menus. Their keys work while it is installed."""

    gestures: ClassVar[Mapping[str, str]] = EDITING_GESTURES
    """What the mouse does, for the shortcut sheet."""

    def __init__(
        self,
        window: QMainWindow,
        ui: ActionContext,
        table: Mapping[str, Action],
        menus: Mapping[str, str],
        submenus: Mapping[str, str],
    ) -> None:
        """A menu lists its actions' names. A dash is a separator, and a capital begins the name of a submenu."""
        super().__init__(window)
        self._window, self._ui, self._table = window, ui, table
        self.actions = {name: self._action(name) for name in table}
        self.submenus = {name: QMenu(f"&{spaced(name)}", window) for name in submenus}
        for name, entries in submenus.items():
            self._fill(self.submenus[name], entries)
        self.submenus["Recent"].aboutToShow.connect(self._list_recent)
        self.submenus["Scrolling"].aboutToShow.connect(self.refresh)  # another window may have changed the setting
        self.bar = {_without_mnemonic(name): self._fill(QMenu(name, window), each) for name, each in menus.items()}

    def install(self) -> None:
        """Put these menus in the window's menu bar, in place of any others."""
        self._window.menuBar().clear()
        for menu in self.bar.values():
            self._window.menuBar().addMenu(menu)

    def _action(self, name: str) -> QAction:
        entry = self._table[name]
        action = QAction(entry.text, self._window, checkable=entry.checked is not None)
        action.setShortcuts([QKeySequence(keys) for keys in entry.keys.split()])
        title = _without_mnemonic(entry.text).rstrip("…")
        action.setToolTip(f"{title} ({_shortcut_text(action)})" if entry.keys else title)
        if entry.icon:
            set_icon(action, entry.icon)
        action.triggered.connect(lambda: self._run(name))
        return action

    def _run(self, name: str) -> None:
        entry, ui = self._table[name], self._ui
        if entry.interrupts:
            ui.window.finish_typing()
            ui.canvas.cancel_input()
        if entry.enabled(ui):
            entry.run(ui)
        ui.canvas.tool_updated.emit()
        self.refresh()

    def _fill(self, menu: QMenu, entries: str) -> QMenu:
        for name in entries.split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self.submenus[name].menuAction() if name[0].isupper() else self.actions[name])
        return menu

    def refresh(self) -> None:
        for name, entry in self._table.items():
            self.actions[name].setEnabled(bool(entry.enabled(self._ui)))
            if entry.checked:
                self.actions[name].setChecked(bool(entry.checked(self._ui)))

    def name_steps(self, history: History[Any]) -> None:
        """Say in Undo and Redo which step each would take."""
        for name, step in (("undo", history.undo_label), ("redo", history.redo_label)):
            self.actions[name].setText(f"{self._table[name].text} {no_mnemonic(step or '').lower()}".strip())

    def _list_recent(self) -> None:
        menu = self.submenus["Recent"]
        menu.clear()
        for path in preferences.recent_files():
            text = no_mnemonic(one_line(f"{path.name}  ·  {path.parent}"))
            menu.addAction(text, partial(self._ui.window.open_any_file, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _commands(self, menu: QMenu, place: str) -> Iterator[tuple[Command, bool]]:
        """Each command in a menu, and whether it can be used now."""
        submenus = {each.menuAction(): name for name, each in self.submenus.items()}
        for action in menu.actions():
            name = submenus.get(action)
            if name and name != "Recent":
                yield from self._commands(self.submenus[name], spaced(name))
            elif not name and not action.isSeparator():
                title = f"{place}: {_without_mnemonic(action.text())}"
                yield Command(title, _shortcut_text(action), action.trigger), action.isEnabled()

    def _all_commands(self) -> list[tuple[Command, bool]]:
        return [found for name, menu in self.bar.items() for found in self._commands(menu, name)]

    def _other_commands(self) -> list[Command]:
        """What the command palette offers beyond the menus."""
        return []

    def find_command(self) -> None:
        commands = [command for command, enabled in self._all_commands() if enabled]
        palette = CommandPalette(self._window, commands + self._other_commands())
        if run_dialog(palette) and palette.chosen:
            palette.chosen.run()

    def show_shortcuts(self) -> None:
        run_dialog(ShortcutSheet(self._window, self.gestures, (command for command, _ in self._all_commands())))
