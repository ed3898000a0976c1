"""Every command of the window, once. Menus, the toolbar, the command palette and the shortcut sheet read this."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Protocol, get_args

from mansion.edit.arranging import Edge
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.layers import LAYERS
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.commands import export_commands, level_commands, selection_commands
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.heist.panel import HeistPanel
from mansion.ui.panels.timeline import TimelineBar
from mansion.ui.state.document import Document
from mansion.ui.state.view_state import ViewController
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.catalogue import Toolbox
from mansion.ui.dialogs.messages import about
from mansion.ui.tools.lines import MovePictureTool, ScalePictureTool, SplitTool, TapeTool
from mansion.ui.tools.place import PlaceTool
from mansion.ui.tools.room import PolygonTool
from mansion.ui.tools.select import SelectTool
from mansion.ui.tools.tool import Tool
from mansion.ui.widgets import appearance
from mansion.words import titled

class WindowCommands(Protocol):
    """What an action may ask of the main window."""

    is_editing: bool
    theme: str

    def another(self) -> object: ...
    def close(self) -> bool: ...
    def export(self) -> None: ...
    def edit_house_rules(self) -> None: ...
    def escape(self) -> None: ...
    def finish_typing(self) -> None: ...
    def set_theme(self, choice: str) -> None: ...
    def reset_layout(self) -> None: ...
    def find_command(self) -> None: ...
    def show_shortcuts(self) -> None: ...
    def show_manual(self) -> None: ...


class ActionContext(NamedTuple):
    """The parts of one window that actions work on. An action calls one of these, and does not reach through it."""

    window: WindowCommands
    space: Workspace
    document: Document
    viewing: ViewController
    canvas: Canvas
    filing: FileCommands
    toolbox: Toolbox
    timeline: TimelineBar
    heist: HeistPanel


Run = Callable[[ActionContext], object]


def _has_mansion(ui: ActionContext) -> bool:
    return ui.window.is_editing


class Action(NamedTuple):
    text: str
    run: Run
    keys: str = ""
    """Several are parted by spaces."""
    icon: str = ""
    enabled: Run = _has_mansion
    checked: Run | None = None
    interrupts: bool = True
    """Whether a drag or a sketch that is under way is given up first."""


def _always(ui: ActionContext) -> bool:
    return True


def _selected(least: int) -> Run:
    return lambda ui: len(ui.document.selection) >= least


def _has_two_rooms(ui: ActionContext) -> bool:
    return len(selection_commands.selected_rooms(ui.space)) == 2


def _has_picture(ui: ActionContext) -> bool:
    return level_commands.tracing_of(ui.space) is not None


def _on(command: Callable[..., object], *arguments: Any, **keywords: Any) -> Run:
    """A command that takes the workspace."""
    return lambda ui: command(ui.space, *arguments, **keywords)


def _edit(text: str, command: Callable[[Workspace], None], keys: str, icon: str) -> Action:
    """An action that needs something to be selected."""
    return Action(text, _on(command), keys, icon, _selected(1))


def _tool(text: str, kind: type[Tool], keys: str, icon: str, enabled: Run = _has_mansion) -> Action:
    return Action(
        text, lambda ui: ui.canvas.use(kind(ui.space)), keys, icon, enabled, lambda ui: ui.canvas.tool.key == kind.key
    )


def _place(text: str, key: str, keys: str, family: str = "") -> Action:
    """With a `family`, it takes whichever of that family was last used."""
    return Action(text, lambda ui: ui.toolbox.take_last(family, key), keys)


def _view(text: str, run: Run, keys: str = "", icon: str = "", checked: Run | None = None) -> Action:
    return Action(text, run, keys, icon, checked=checked, interrupts=False)


def _layer(text: str, name: str, keys: str = "", icon: str = "") -> Action:
    return _view(text, lambda ui: ui.viewing.toggle_hidden(name), keys, icon, lambda ui: name not in ui.viewing.now.hidden)


def _overlay(name: str | None, text: str, keys: str) -> Action:
    return _view(text, lambda ui: ui.viewing.set(overlay=name), keys, checked=lambda ui: ui.viewing.now.overlay == name)


def _theme(choice: str) -> Action:
    return Action(titled(choice), lambda ui: ui.window.set_theme(choice), enabled=_always, checked=lambda ui: ui.window.theme == choice)


def _step(text: str, phases: int, keys: str) -> Action:
    return _view(text, lambda ui: ui.timeline.step(phases), keys)


def _can_undo(ui: ActionContext) -> bool:
    return bool(ui.document.history.undo_label) or ui.document.is_previewing or isinstance(ui.canvas.tool, PolygonTool)


def _can_redo(ui: ActionContext) -> bool:
    return bool(ui.document.history.redo_label)


def _undo(ui: ActionContext) -> None:
    """In the middle of a sketch or a drag, that is what is taken back."""
    ui.window.finish_typing()
    if not (ui.canvas.step_back() or ui.canvas.drop_everything()) and ui.document.history.undo_label:
        ui.document.undo()


def _delete(ui: ActionContext) -> None:
    if not (ui.canvas.step_back() or ui.canvas.drop_everything()):
        selection_commands.delete(ui.space)
        if not ui.canvas.tool.key:  # it may have been redrawing the route of what has gone
            ui.canvas.use(None)


def _rotate(degrees: float, ui: ActionContext) -> None:
    if isinstance(tool := ui.canvas.tool, PlaceTool) and tool.turns:
        tool.turn(degrees)
    elif not ui.canvas.drop_everything():
        ui.window.finish_typing()
        selection_commands.rotate(ui.space, degrees)


_EDGES = {"west": "left", "east": "right", "north": "top", "south": "bottom", "centre": "centres", "middle": "middles"}
_OVERLAY_KEYS = {"light": "1", "ambient": "2", "footsteps": "3", "risk": "4", "watched": "5", "blind_spots": "6"}

ACTIONS = {
    "new": Action("&New", lambda ui: ui.filing.new(), "Ctrl+N", "file-plus-outline", _always),
    "new_window": Action("New &window", lambda ui: ui.window.another(), "Ctrl+Shift+N", enabled=_always),
    "open": Action("&Open…", lambda ui: ui.filing.open(), "Ctrl+O", "folder-open-outline", _always),
    "earlier": Action("Open an earlier cop&y…", lambda ui: ui.filing.open_earlier_copy(), enabled=lambda ui: ui.document.origin),
    "save": Action("&Save", lambda ui: ui.filing.save(), "Ctrl+S", "content-save-outline"),
    "save_as": Action("Save &as…", lambda ui: ui.filing.save_as(), "Ctrl+Shift+S"),
    "import": Action(
        "&Import a virtual tabletop map…", lambda ui: export_commands.import_map(ui.space, ui.filing), enabled=_always
    ),
    "export": Action("Export and &print…", lambda ui: ui.window.export(), "Ctrl+P Ctrl+E", "printer-outline"),
    "export_map": Action(
        "Export for a &virtual tabletop…", lambda ui: export_commands.export_map(ui.space, ui.filing.stem)
    ),
    "export_bill": Action("Export the &bill as CSV…", lambda ui: export_commands.export_bill(ui.space, ui.filing.stem)),
    "close": Action("&Close the window", lambda ui: ui.window.close(), "Ctrl+W Ctrl+Q", enabled=_always),
    "undo": Action("&Undo", _undo, "Ctrl+Z", "undo", _can_undo, interrupts=False),
    "redo": Action("&Redo", lambda ui: ui.document.redo(), "Ctrl+Shift+Z Ctrl+Y", "redo", _can_redo),
    "cut": _edit("Cu&t", selection_commands.cut, "Ctrl+X", "content-cut"),
    "copy": _edit("&Copy", selection_commands.copy, "Ctrl+C", "content-copy"),
    "paste": Action("&Paste", lambda ui: selection_commands.paste(ui.space, ui.canvas.pointer), "Ctrl+V", "content-paste"),
    "paste_in_place": Action("Paste in p&lace", _on(selection_commands.paste, None), "Ctrl+Shift+V"),
    "duplicate": _edit("Dupl&icate", selection_commands.duplicate, "Ctrl+D", "content-duplicate"),
    "delete": Action("&Delete", _delete, "Del Backspace", "delete-outline", interrupts=False),
    "select_all": Action("Select &all", _on(selection_commands.select_all), "Ctrl+A"),
    "escape": Action("Cancel, or select &nothing", lambda ui: ui.window.escape(), "Esc", interrupts=False),
    "rename": Action("Rena&me", _on(selection_commands.rename), "F2", "pencil-outline"),
    "house_rules": Action("&House rules and prices…", lambda ui: ui.window.edit_house_rules(), "Ctrl+R", "currency-usd"),
    "rotate_right": Action("Rotate &right", partial(_rotate, 90), "]", "rotate-right", interrupts=False),
    "rotate_left": Action("Rotate &left", partial(_rotate, -90), "[", "rotate-left", interrupts=False),
    "mirror": _edit("&Mirror left to right", selection_commands.mirror, "Shift+H", "flip-horizontal"),
    "flip": _edit("Mirror &top to bottom", selection_commands.flip, "Shift+V", "flip-vertical"),
    **{
        f"align_{edge}": Action(f"Align {_EDGES[edge]}", _on(selection_commands.align, edge), enabled=_selected(2))
        for edge in get_args(Edge)
    },
    "spread_across": Action("Distribute across", _on(selection_commands.distribute, across=True), enabled=_selected(3)),
    "spread_down": Action("Distribute down", _on(selection_commands.distribute, across=False), enabled=_selected(3)),
    "merge": Action("Mer&ge two rooms", _on(selection_commands.merge), "J", "vector-union", _has_two_rooms),
    "select": _tool("&Select", SelectTool, "V", "cursor-default-outline")._replace(run=lambda ui: ui.canvas.use(None)),
    "room": Action("&Room", lambda ui: ui.toolbox.take_room(polygon=False), "R", "vector-rectangle"),
    "polygon": Action("Room of &any shape", lambda ui: ui.toolbox.take_room(polygon=True), "Shift+R", "vector-polygon"),
    "door": _place("&Door", "door", "D"),
    "arch": _place("Arc&h", "arch", "A"),
    "window": _place("&Window", "window", "W"),
    "stairs": _place("Sta&irs", "stairs", "S"),
    "light": _place("&Light", "torch", "L", "lights"),
    "furniture": _place("&Furniture", "table", "F", "furniture"),
    "treasure": _place("&Treasure", "treasure", "T"),
    "guard": _place("&Guard", "figure:green", "G", "guards"),
    "civilian": _place("&Civilian", "figure:guest", "C", "civilians"),
    "note": _place("&Note", "note", "N"),
    "measure": _tool("Tape &measure", TapeTool, "M", "tape-measure"),
    "split": _tool("S&plit a room", SplitTool, "K", "box-cutter"),
    "level_up": _view("Go &up a level", _on(level_commands.change_level, 1), "PgUp"),
    "level_down": _view("Go &down a level", _on(level_commands.change_level, -1), "PgDown"),
    "add_above": Action("Add a level &above", _on(level_commands.add_level, above=True), "Ctrl+PgUp"),
    "add_below": Action("Add a level &below", _on(level_commands.add_level, above=False), "Ctrl+PgDown"),
    "rename_level": Action("&Rename this level…", _on(level_commands.rename_level)),
    "duplicate_level": Action("Dupl&icate this level", _on(level_commands.duplicate_level)),
    "delete_level": Action(
        "D&elete this level", _on(level_commands.delete_level), enabled=lambda ui: len(ui.document.plan.levels) > 1
    ),
    "add_picture": Action("&Trace over a picture…", _on(level_commands.add_picture), icon="image-outline"),
    "scale_picture": _tool("&Scale the picture", ScalePictureTool, "", "", _has_picture),
    "move_picture": _tool("&Move the picture", MovePictureTool, "", "", _has_picture),
    "remove_picture": Action("Remove the &picture", _on(level_commands.remove_picture), enabled=_has_picture),
    "zoom_in": _view("Zoom &in", lambda ui: ui.canvas.zoom_by(1.25), "Ctrl++ Ctrl+= + =", "magnify-plus-outline"),
    "zoom_out": _view("Zoom &out", lambda ui: ui.canvas.zoom_by(0.8), "Ctrl+- -", "magnify-minus-outline"),
    "fit": _view("&Fit the mansion", lambda ui: ui.canvas.fit_all(), "Ctrl+0", "fit-to-screen-outline"),
    "show_grid": _layer("Show the &grid", "grid"),
    "show_labels": _layer("Show room &names", "labels"),
    "show_below": _layer("Show the level &beneath", "below"),
    "show_routes": _layer("Show &routes", "routes"),
    "show_cones": _layer("Show view &cones", "cones", "Shift+C", "eye-outline"),
    "show_numbers": _layer("Show the overlay’s n&umbers", "numbers"),
    "show_tracing": _layer("Show the tracing pic&ture", "tracing"),
    "overlay_none": _overlay(None, "No overlay", "0"),
    **{f"overlay_{name}": _overlay(name, each.title, _OVERLAY_KEYS.get(name, "")) for name, each in LAYERS.items()},
    **{f"theme_{choice}": _theme(choice) for choice in appearance.CHOICES},
    "reset_layout": Action("Reset the &layout", lambda ui: ui.window.reset_layout()),
    "play": _view("&Play or pause", lambda ui: ui.timeline.toggle(), "P", "play-pause"),
    "rewind": _view("Back to the &start", lambda ui: ui.timeline.go_to(0), "Home"),
    "next_phase": _step("On a phase", 1, "."),
    "last_phase": _step("Back a phase", -1, ","),
    "next_turn": _step("On a turn", PHASES_PER_TURN, ">"),
    "last_turn": _step("Back a turn", -PHASES_PER_TURN, "<"),
    "rob": Action("&Rob my house", lambda ui: ui.heist.rob(), "H", "robber"),
    "thief_route": Action("S&ketch a thief’s route", lambda ui: ui.heist.sketch_route()),
    "sabotage": Action("Find the &weak points", lambda ui: ui.heist.find_weak_points()),
    "rehearse": Action("Watch a re&hearsal", lambda ui: ui.heist.rehearse()),
    "advise": Action("&Advise me what to buy", lambda ui: ui.heist.advise()),
    "commands": Action("Find a &command…", lambda ui: ui.window.find_command(), "Ctrl+K Ctrl+Shift+P", "magnify", _always),
    "shortcuts": Action(
        "&Keyboard and mouse", lambda ui: ui.window.show_shortcuts(), "Ctrl+/ ?", "keyboard-outline", _always
    ),
    "manual": Action("&Manual", lambda ui: ui.window.show_manual(), "F1", "book-open-outline", _always),
    "about": Action("&About", lambda ui: about(ui.space.window), enabled=_always),
}
