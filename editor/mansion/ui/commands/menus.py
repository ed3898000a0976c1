"""Where the actions appear: the menu bar, the toolbar and the canvas's own menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from mansion.assets import examples
from mansion.edit.snapping import Snap
from mansion.model.items import Room
from mansion.ui.commands.actions import ACTIONS, ActionContext
from mansion.ui.dialogs.commands import Command, CommandPalette, ShortcutSheet
from mansion.ui.panels.overlay import overlay_choice
from mansion.ui.state import preferences
from mansion.ui.tools.catalogue import ENTRIES
from mansion.ui.tools.select import SelectTool
from mansion.ui.tools.tool import Pointer
from mansion.ui.widgets.basic import no_mnemonic, run_dialog
from mansion.ui.widgets.controls import DropDown
from mansion.ui.widgets.icons import set_icon
from mansion.ui.widgets.key_names import with_native_keys
from mansion.words import one_line, titled


def _actions_starting(prefix: str) -> str:
    return " ".join(name for name in ACTIONS if name.startswith(prefix))


# A dash is a separator, and a capital begins the name of a submenu.
_MENU_BAR = {
    "&File": "new new_window open Recent Examples earlier - save save_as - "
    "export export_map export_bill import - close",
    "&Edit": "undo redo - cut copy paste paste_in_place duplicate delete - "
    "select_all all_levels escape rename - house_rules",
    "&Arrange": "rotate_right rotate_left mirror flip - Align - insert_space cut_to_fit swap split merge",
    "&Draw": "select measure - room polygon door arch window stairs - light furniture furnish treasure decoy note - "
    "guard civilian",
    "&Level": "level_up level_down - add_above add_below rename_level duplicate_level delete_level - "
    "add_picture scale_picture move_picture turn_picture remove_picture",
    "&View": f"zoom_in zoom_out fit - Style Overlay {_actions_starting('show_')} - Panels Theme Scrolling reset_layout",
    "&Play": "play rewind - next_phase last_phase next_turn last_turn - rob thief_route sabotage rehearse advise",
    "&Help": "commands shortcuts manual - about",
}
_SUBMENUS = {
    "Align": f"{_actions_starting('align_')} - spread_across spread_down",
    "Overlay": _actions_starting("overlay_"),
    "Style": _actions_starting("style_"),
    "Theme": _actions_starting("theme_"),
    "Scrolling": _actions_starting("scroll_"),
}
_TOOLBAR = (
    "new open save export - undo redo - select room polygon insert_space split measure - "
    "rotate_left rotate_right mirror - fit"
)
_SELECTION_MENU = (
    "cut copy paste duplicate delete - rotate_right rotate_left mirror flip Align - cut_to_fit swap merge - rename"
)
_BACKGROUND_MENU = "paste paste_in_place select_all furnish - fit"
_SNAPS = dict(zip(preferences.SNAP_STEPS, ("Snap to 1″", "Snap to ½″", "Snap to ¼″", "No snapping"), strict=True))


def _without_mnemonic(text: str) -> str:
    return text.replace("&", "")


def _shortcut_text(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Menus(QObject):
    """Makes a `QAction` for each row of `ACTIONS`, lays them out in menus and the toolbar, and keeps them current."""

    def __init__(self, window: QMainWindow, ui: ActionContext) -> None:
        super().__init__(window)
        self._window, self._ui = window, ui
        self.actions = {name: self._action(name) for name in ACTIONS}
        self.submenus = {name: QMenu(f"&{name}", window) for name in (*_SUBMENUS, "Recent", "Examples", "Panels")}
        for name, entries in _SUBMENUS.items():
            self._fill(self.submenus[name], entries)
        for path in examples():
            title = titled(path.stem.replace("-", " "))
            self.submenus["Examples"].addAction(title, partial(ui.files.open_example, path))
        self.submenus["Recent"].aboutToShow.connect(self._list_recent)
        self.submenus["Scrolling"].aboutToShow.connect(self.refresh)  # another window may have changed the setting
        self.bar: dict[str, QMenu] = {}
        for name, entries in _MENU_BAR.items():
            self.bar[_without_mnemonic(name)] = menu = self._fill(QMenu(name, window), entries)
            window.menuBar().addMenu(menu)
        self._build_toolbar()
        self.popup = QMenu(window)
        ui.canvas.menu_requested.connect(self._pop_up)
        self._refreshed: object = None
        for signal in (ui.document.changed, ui.document.committed_changed, ui.view.changed, ui.canvas.tool_changed):
            signal.connect(self._refresh_if_stale)

    def _action(self, name: str) -> QAction:
        entry = ACTIONS[name]
        action = QAction(entry.text, self._window, checkable=entry.checked is not None)
        action.setShortcuts([QKeySequence(keys) for keys in entry.keys.split()])
        title = _without_mnemonic(entry.text).rstrip("…")
        action.setToolTip(f"{title} ({_shortcut_text(action)})" if entry.keys else title)
        if entry.icon:
            set_icon(action, entry.icon)
        action.triggered.connect(lambda: self._run(name))
        return action

    def _run(self, name: str) -> None:
        entry, ui = ACTIONS[name], self._ui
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

    def _build_toolbar(self) -> None:
        view = self._ui.view
        self.toolbar = bar = self._window.addToolBar("Toolbar")
        bar.setObjectName("toolbar")
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for name in _TOOLBAR.split():
            if name == "-":
                bar.addSeparator()
            else:
                bar.addAction(self.actions[name])
        self.snap = DropDown("Snap", _SNAPS, lambda step: view.set(snap=Snap(step)))
        self.snap.setToolTip(with_native_keys("Hold Ctrl or Alt to suspend snapping."))
        self.overlay = overlay_choice(view)
        for choice in (self.snap, self.overlay):
            choice.entered.connect(lambda: self._ui.canvas.setFocus())
            bar.addSeparator()
            bar.addWidget(choice)
        bar.addSeparator()
        bar.addActions([self.actions[name] for name in ("rob", "house_rules", "commands")])

    def _refresh_if_stale(self) -> None:
        """Refresh the actions only if something that they depend on has changed, and so not in every frame."""
        document, view_state = self._ui.document, self._ui.view.state
        state = (
            document.committed,
            document.is_previewing,
            document.selection,
            document.level,
            document.origin,
            document.drop,
        )
        looks = view_state.overlay, view_state.hidden, view_state.locked, view_state.style, view_state.numbered
        shown = (*state, self._ui.canvas.tool, *looks)
        if shown != self._refreshed:
            self._refreshed = shown
            self.refresh()

    def refresh(self) -> None:
        ui, history = self._ui, self._ui.document.history
        for name, entry in ACTIONS.items():
            self.actions[name].setEnabled(bool(entry.enabled(ui)))
            if entry.checked:
                self.actions[name].setChecked(bool(entry.checked(ui)))
        for name, step in (("undo", history.undo_label), ("redo", history.redo_label)):
            self.actions[name].setText(f"{ACTIONS[name].text} {no_mnemonic(step or '').lower()}".strip())
        self.snap.show_value(ui.view.state.snap.step)

    def _list_recent(self) -> None:
        menu = self.submenus["Recent"]
        menu.clear()
        for path in preferences.recent_files():
            menu.addAction(no_mnemonic(one_line(f"{path.name}  ·  {path.parent}")), partial(self._ui.files.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _pop_up(self, where: QPoint, pointer: Pointer | None) -> None:
        document, tool, menu = self._ui.document, self._ui.canvas.tool, self.popup
        menu.clear()
        if pointer and isinstance(tool, SelectTool):
            stack = tool.items_under(pointer)
            if not (tool.handle_at(pointer) or any(item.id in document.selection for item in stack[:1])):
                document.select(item.id for item in stack[:1])
            if found := tool.point_edit(pointer):
                menu.addAction(found[0], partial(document.apply, *found))
            if len(stack) > 1:
                for item in stack:
                    text = no_mnemonic(f"Select {document.plan.name_of(item)}")
                    menu.addAction(text, partial(document.select, [item.id]))
            menu.addSeparator()
        if any(isinstance(item, Room) for item in document.selected):
            self._fill(menu, "furnish decoy -")
        self._fill(menu, _SELECTION_MENU if document.selection else _BACKGROUND_MENU).popup(where)

    def _commands(self, menu: QMenu, place: str) -> Iterator[tuple[Command, bool]]:
        """Each command in a menu, and whether it can be used now."""
        submenus = {each.menuAction(): name for name, each in self.submenus.items()}
        for action in menu.actions():
            name = submenus.get(action)
            if name and name != "Recent":
                yield from self._commands(self.submenus[name], name)
            elif not name and not action.isSeparator():
                title = f"{place}: {_without_mnemonic(action.text())}"
                yield Command(title, _shortcut_text(action), action.trigger), action.isEnabled()

    def _all_commands(self) -> list[tuple[Command, bool]]:
        return [found for name, menu in self.bar.items() for found in self._commands(menu, name)]

    def find_command(self) -> None:
        commands = [command for command, enabled in self._all_commands() if enabled]
        if self._ui.window.is_editing:
            for key, entry in ENTRIES.items():
                commands.append(Command(f"Place: {entry.name}", "", partial(self._ui.toolbox.choose, key)))
        palette = CommandPalette(self._window, commands)
        if run_dialog(palette) and palette.chosen:
            palette.chosen.run()

    def show_shortcuts(self) -> None:
        run_dialog(ShortcutSheet(self._window, (command for command, _ in self._all_commands())))
