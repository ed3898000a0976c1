"""Where the actions appear: the menu bar, the toolbar and the canvas's own menu."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QMainWindow, QMenu

from mansion.assets import examples
from mansion.edit.snapping import Snap
from mansion.model.items import Room
from mansion.ui.commands.actions import ACTIONS, ActionContext
from mansion.ui.commands.menu_bar import MenuBar
from mansion.ui.dialogs.commands import Command
from mansion.ui.panels.overlay import overlay_choice
from mansion.ui.state import preferences
from mansion.ui.tools.catalogue import ENTRIES
from mansion.ui.tools.select import SelectTool
from mansion.ui.tools.tool import Pointer
from mansion.ui.widgets.basic import no_mnemonic
from mansion.ui.widgets.controls import DropDown
from mansion.ui.widgets.key_names import with_native_keys


def _actions_starting(prefix: str) -> str:
    return " ".join(name for name in ACTIONS if name.startswith(prefix))


_PARTS = "generate_rooms generate_doors furnish generate_staff"
# A dash is a separator, and a capital begins the name of a submenu.
_MENU_BAR = {
    "&File": "New_mansion new_window open Recent earlier - save save_as - export export_map export_bill import - close",
    "&Edit": "undo redo - cut copy paste paste_in_place duplicate delete - "
    "select_all all_levels escape rename - house_rules",
    "&Arrange": "rotate_right rotate_left mirror flip - Align - insert_space cut_to_fit swap split merge",
    "&Draw": "select measure - room polygon door arch window stairs - light furniture treasure decoy note - "
    "guard civilian",
    "&Generate": f"generate_mansion - {_PARTS}",
    "&Level": "level_up level_down - add_above add_below rename_level duplicate_level delete_level - "
    "add_picture scale_picture move_picture turn_picture remove_picture",
    "&View": f"zoom_in zoom_out fit - Style Overlay {_actions_starting('show_')} - Panels Theme Scrolling reset_layout",
    "&Play": "run_game - play rewind - next_phase last_phase next_turn last_turn - "
    "rob advise - best_case thief_route sabotage",
    "&Help": "commands shortcuts manual - about",
}
_SUBMENUS = {
    "New_mansion": "new_generated new -",
    "Align": f"{_actions_starting('align_')} - spread_across spread_down",
    "Generate": _PARTS,
    "Overlay": _actions_starting("overlay_"),
    "Style": _actions_starting("style_"),
    "Theme": _actions_starting("theme_"),
    "Scrolling": _actions_starting("scroll_"),
    "Recent": "",
    "Panels": "",
}
_TOOLBAR = (
    "new open save export - undo redo - select room polygon insert_space split measure - "
    "rotate_left rotate_right mirror - fit"
)
_SELECTION_MENU = (
    "cut copy paste duplicate delete - rotate_right rotate_left mirror flip Align - cut_to_fit swap merge - rename"
)
_BACKGROUND_MENU = "paste paste_in_place select_all Generate - fit"
_SNAPS = dict(zip(preferences.SNAP_STEPS, ("Snap to 1″", "Snap to ½″", "Snap to ¼″", "No snapping"), strict=True))


class Menus(MenuBar):
    """The editor's menu bar, with its toolbar and the canvas's own menu."""

    def __init__(self, window: QMainWindow, ui: ActionContext) -> None:
        super().__init__(window, ui, ACTIONS, _MENU_BAR, _SUBMENUS)
        for path in examples():
            title = f"The example {path.stem.replace('-', ' ')}"
            self.submenus["New_mansion"].addAction(title, partial(ui.files.open_example, path))
        self.install()
        self._build_toolbar()
        self.popup = QMenu(window)
        ui.canvas.menu_requested.connect(self._pop_up)
        self._refreshed: object = None
        for signal in (ui.document.changed, ui.document.committed_changed, ui.view.changed, ui.canvas.tool_changed):
            signal.connect(self._refresh_if_stale)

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
        self.actions["new"].setToolTip(with_native_keys("New empty mansion (Ctrl+N)"))
        self.snap = DropDown("Snap", _SNAPS, lambda step: view.set(snap=Snap(step)))
        self.snap.setToolTip(with_native_keys("Hold Ctrl or Alt to suspend snapping."))
        self.overlay = overlay_choice(view)
        for choice in (self.snap, self.overlay):
            choice.entered.connect(lambda: self._ui.canvas.setFocus())
            bar.addSeparator()
            bar.addWidget(choice)
        bar.addSeparator()
        bar.addActions([self.actions[name] for name in ("rob", "run_game", "house_rules", "commands")])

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
        super().refresh()
        self.name_steps(self._ui.document.history)
        self.snap.show_value(self._ui.view.state.snap.step)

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
            self._fill(menu, "Generate decoy -")
        self._fill(menu, _SELECTION_MENU if document.selection else _BACKGROUND_MENU).popup(where)

    def _other_commands(self) -> list[Command]:
        entries = ENTRIES.items() if self._ui.window.is_editing else ()
        return [Command(f"Place: {each.name}", "", partial(self._ui.toolbox.choose, key)) for key, each in entries]
