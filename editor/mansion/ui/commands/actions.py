"""Every command of the window, once. Menus, the toolbar, the command palette and the shortcut sheet read this."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol, get_args

from mansion.edit.arranging import Edge
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.layers import LAYERS
from mansion.render.styles import STYLES
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.commands import export_commands, level_commands, room_commands, selection_commands
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.commands.selection_commands import align, distribute
from mansion.ui.dialogs.messages import show_about
from mansion.ui.generate.commands import GenerateCommands
from mansion.ui.generate.furnish_tool import FurnishTool
from mansion.ui.generate.offer_tool import OfferTool
from mansion.ui.generate.part_tools import DoorsTool, RoomsTool, StaffTool
from mansion.ui.heist.panel import HeistPanel
from mansion.ui.panels.timeline import TimelineBar
from mansion.ui.state import preferences
from mansion.ui.state.document import Document
from mansion.ui.state.view_state import ViewController
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.catalogue import Toolbox
from mansion.ui.tools.insert_space import InsertSpaceTool
from mansion.ui.tools.lines import MovePictureTool, ScalePictureTool, SplitTool, TapeTool, TurnPictureTool
from mansion.ui.tools.place import PlaceTool
from mansion.ui.tools.room import PolygonTool
from mansion.ui.tools.select import SelectTool, toggle_all_levels
from mansion.ui.tools.tool import Tool
from mansion.ui.widgets import appearance
from mansion.words import titled


class WindowCommands(Protocol):
    """What an action may ask of the main window."""

    is_editing: bool
    theme: str

    @property
    def has_mansion(self) -> bool: ...
    def open_new_window(self) -> object: ...
    def close(self) -> bool: ...
    def export(self) -> None: ...
    def edit_house_rules(self) -> None: ...
    def run_game(self) -> None: ...
    def open_any_file(self, path: Path | None = None) -> None: ...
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
    workspace: Workspace
    document: Document
    view: ViewController
    canvas: Canvas
    files: FileCommands
    toolbox: Toolbox
    timeline: TimelineBar
    heist: HeistPanel
    generate: GenerateCommands


ActionFunction = Callable[[ActionContext], object]
"""A function of a window's parts, which runs an action or says whether it is enabled or checked."""


def _has_mansion(ui: ActionContext) -> bool:
    return ui.window.has_mansion


class Action(NamedTuple):
    """One command: its menu text, what it does, its shortcuts and icon, and when it is enabled and checked."""

    text: str
    run: ActionFunction
    keys: str = ""
    """The keyboard shortcuts, separated by spaces."""
    icon: str = ""
    enabled: ActionFunction = _has_mansion
    checked: ActionFunction | None = None
    interrupts: bool = True
    """Whether a drag or a sketch that is under way is given up first."""


def _always(ui: ActionContext) -> bool:
    return True


def _has_selected(least: int) -> ActionFunction:
    return lambda ui: len(ui.document.selection) >= least


def _has_two_rooms(ui: ActionContext) -> bool:
    return len(selection_commands.selected_rooms(ui.workspace)) == 2


def _has_picture(ui: ActionContext) -> bool:
    return level_commands.tracing_of(ui.workspace) is not None


def _with_workspace(command: Callable[..., object], *arguments: Any, **keywords: Any) -> ActionFunction:
    """Adapt a command whose first parameter is the workspace."""
    return lambda ui: command(ui.workspace, *arguments, **keywords)


def _selection_action(text: str, command: Callable[[Workspace], None], keys: str, icon: str) -> Action:
    """An action that needs something to be selected."""
    return Action(text, _with_workspace(command), keys, icon, _has_selected(1))


def _arranging_action(text: str, least: int, command: Callable[..., None], **keywords: Any) -> Action:
    """An action that needs at least so many items to be selected."""
    return Action(text, _with_workspace(command, **keywords), enabled=_has_selected(least))


def _offer_action(text: str, kind: type[OfferTool], icon: str, keys: str = "") -> Action:
    """An action that offers one generated part of the house, or rolls it again."""
    return Action(text, lambda ui: ui.generate.offers.offer(kind), keys, icon, interrupts=False)


def _tool_action(text: str, kind: type[Tool], keys: str, icon: str, enabled: ActionFunction = _has_mansion) -> Action:
    return Action(
        text,
        lambda ui: ui.canvas.set_tool(kind(ui.workspace)),
        keys,
        icon,
        enabled,
        lambda ui: ui.canvas.tool.key == kind.key,
    )


def _placing_action(text: str, key: str, keys: str, family: str = "") -> Action:
    """An action that chooses the palette entry `key`, or else the entry of that `family` that was last used."""
    return Action(text, lambda ui: ui.toolbox.choose_last(family, key), keys)


def _view_action(text: str, run: ActionFunction, keys: str = "", icon: str = "") -> Action:
    """An action that changes only the view, and so leaves a drag or a sketch under way."""
    return Action(text, run, keys, icon, interrupts=False)


def _layer_toggle(text: str, name: str, keys: str = "", icon: str = "") -> Action:
    action = _view_action(text, lambda ui: ui.view.toggle_hidden(name), keys, icon)
    return action._replace(checked=lambda ui: name not in ui.view.state.hidden)


def _numbers_toggle(text: str) -> Action:
    action = _view_action(text, lambda ui: ui.view.toggle_numbers())
    return action._replace(checked=lambda ui: ui.view.state.shows_numbers)


def _overlay_action(name: str | None, text: str, keys: str) -> Action:
    action = _view_action(text, lambda ui: ui.view.set(overlay=name), keys)
    return action._replace(checked=lambda ui: ui.view.state.overlay == name)


def _style_action(style: str) -> Action:
    action = _view_action(titled(style), lambda ui: ui.view.set(style=style))
    return action._replace(checked=lambda ui: ui.view.state.style == style)


def _theme_action(choice: str) -> Action:
    action = Action(titled(choice), lambda ui: ui.window.set_theme(choice), enabled=_always)
    return action._replace(checked=lambda ui: ui.window.theme == choice)


def _scroll_action(text: str, mode: preferences.ScrollMode) -> Action:
    action = _view_action(text, lambda ui: preferences.set_scroll_mode(mode))
    return action._replace(enabled=_always, checked=lambda ui: preferences.scroll_mode() == mode)


def _timeline_step(text: str, phases: int, keys: str) -> Action:
    return _view_action(text, lambda ui: ui.timeline.step(phases), keys)


def _put_tool_down(ui: ActionContext) -> None:
    ui.canvas.set_tool(None)


def _can_undo(ui: ActionContext) -> bool:
    return bool(ui.document.history.undo_label) or ui.document.is_previewing or isinstance(ui.canvas.tool, PolygonTool)


def _can_redo(ui: ActionContext) -> bool:
    return bool(ui.document.history.redo_label)


def _undo(ui: ActionContext) -> None:
    """Take back the last point of a sketch, or else cancel a drag, or else undo the last edit."""
    ui.window.finish_typing()
    if not (ui.canvas.remove_last_point() or ui.canvas.cancel_input()) and ui.document.history.undo_label:
        ui.document.undo()


def _delete(ui: ActionContext) -> None:
    if not (ui.canvas.remove_last_point() or ui.canvas.cancel_input()):
        selection_commands.delete(ui.workspace)
        if not ui.canvas.tool.key:  # it may have been redrawing the route of what has gone
            ui.canvas.set_tool(None)


def _rotate(degrees: float, ui: ActionContext) -> None:
    if isinstance(tool := ui.canvas.tool, PlaceTool) and tool.can_turn:
        tool.turn(degrees)
    elif not ui.canvas.cancel_input():
        ui.window.finish_typing()
        selection_commands.rotate(ui.workspace, degrees)


_EDGES = {"west": "left", "east": "right", "north": "top", "south": "bottom", "centre": "centres", "middle": "middles"}
_OVERLAY_KEYS = {"light": "1", "ambient": "2", "footsteps": "3", "risk": "4", "watched": "5", "blind_spots": "6"}
_GENERATE_MANSION = Action("&Generate…", lambda ui: ui.generate.new_mansion(), "", "auto-fix", _always)

ACTIONS = {
    "new": Action("&Empty", lambda ui: ui.files.new(), "Ctrl+N", "file-plus-outline", _always),
    "new_generated": _GENERATE_MANSION,
    "generate_mansion": _GENERATE_MANSION._replace(text="A &whole new mansion…"),
    "new_window": Action("New &window", lambda ui: ui.window.open_new_window(), "Ctrl+Shift+N", enabled=_always),
    "open": Action("&Open…", lambda ui: ui.window.open_any_file(), "Ctrl+O", "folder-open-outline", _always),
    "earlier": Action(
        "Open an earlier cop&y…", lambda ui: ui.files.open_earlier_copy(), enabled=lambda ui: ui.document.origin
    ),
    "save": Action("&Save", lambda ui: ui.files.save(), "Ctrl+S", "content-save-outline"),
    "save_as": Action("Save &as…", lambda ui: ui.files.save_as(), "Ctrl+Shift+S"),
    "import": Action(
        "&Import a virtual tabletop map…",
        lambda ui: export_commands.import_map(ui.workspace, ui.files),
        enabled=_always,
    ),
    "export": Action("Export and &print…", lambda ui: ui.window.export(), "Ctrl+P Ctrl+E", "printer-outline"),
    "export_map": Action(
        "Export for a &virtual tabletop…", lambda ui: export_commands.export_map(ui.workspace, ui.files.stem)
    ),
    "export_bill": Action(
        "Export the &bill as CSV…", lambda ui: export_commands.export_bill(ui.workspace, ui.files.stem)
    ),
    "close": Action("&Close the window", lambda ui: ui.window.close(), "Ctrl+W Ctrl+Q", enabled=_always),
    "undo": Action("&Undo", _undo, "Ctrl+Z", "undo", _can_undo, interrupts=False),
    "redo": Action("&Redo", lambda ui: ui.document.redo(), "Ctrl+Shift+Z Ctrl+Y", "redo", _can_redo),
    "cut": _selection_action("Cu&t", selection_commands.cut, "Ctrl+X", "content-cut"),
    "copy": _selection_action("&Copy", selection_commands.copy, "Ctrl+C", "content-copy"),
    "paste": Action(
        "&Paste", lambda ui: selection_commands.paste(ui.workspace, ui.canvas.pointer), "Ctrl+V", "content-paste"
    ),
    "paste_in_place": Action("Paste in p&lace", _with_workspace(selection_commands.paste, None), "Ctrl+Shift+V"),
    "duplicate": _selection_action("Dupl&icate", selection_commands.duplicate, "Ctrl+D", "content-duplicate"),
    "delete": Action("&Delete", _delete, "Del Backspace", "delete-outline", interrupts=False),
    "select_all": Action("Select &all", _with_workspace(selection_commands.select_all), "Ctrl+A"),
    "all_levels": Action(
        "Select on all le&vels",
        _with_workspace(toggle_all_levels),
        "Ctrl+Shift+A",
        "layers-triple-outline",
        checked=lambda ui: ui.document.selects_on_all_levels,
    ),
    "escape": Action("Cancel, or select &nothing", lambda ui: ui.window.escape(), "Esc", interrupts=False),
    "rename": Action("Rena&me", _with_workspace(selection_commands.rename), "F2", "pencil-outline"),
    "house_rules": Action(
        "&House rules and prices…", lambda ui: ui.window.edit_house_rules(), "Ctrl+R", "currency-usd"
    ),
    "rotate_right": Action("Rotate &right", partial(_rotate, 90), "]", "rotate-right", interrupts=False),
    "rotate_left": Action("Rotate &left", partial(_rotate, -90), "[", "rotate-left", interrupts=False),
    "mirror": _selection_action("&Mirror left to right", selection_commands.mirror, "Shift+H", "flip-horizontal"),
    "flip": _selection_action("Mirror &top to bottom", selection_commands.flip, "Shift+V", "flip-vertical"),
    **{f"align_{edge}": _arranging_action(f"Align {_EDGES[edge]}", 2, align, edge=edge) for edge in get_args(Edge)},
    "spread_across": _arranging_action("Distribute across", 3, distribute, across=True),
    "spread_down": _arranging_action("Distribute down", 3, distribute, across=False),
    "merge": Action("Mer&ge two rooms", _with_workspace(selection_commands.merge), "J", "vector-union", _has_two_rooms),
    "cut_to_fit": Action(
        "&Cut to fit",
        _with_workspace(room_commands.cut_to_fit),
        "X",
        "vector-difference-ba",
        _with_workspace(room_commands.can_cut),
    ),
    "swap": Action(
        "S&wap two rooms",
        _with_workspace(room_commands.swap),
        "Shift+X",
        "swap-horizontal",
        _with_workspace(room_commands.swapping),
    ),
    "insert_space": _tool_action("&Insert or take out space", InsertSpaceTool, "I", "arrow-split-vertical"),
    "select": _tool_action("&Select", SelectTool, "V", "cursor-default-outline")._replace(run=_put_tool_down),
    "room": Action("&Room", lambda ui: ui.toolbox.choose_room(polygon=False), "R", "vector-rectangle"),
    "polygon": Action(
        "Room of &any shape", lambda ui: ui.toolbox.choose_room(polygon=True), "Shift+R", "vector-polygon"
    ),
    "door": _placing_action("&Door", "door", "D"),
    "arch": _placing_action("Arc&h", "arch", "A"),
    "window": _placing_action("&Window", "window", "W"),
    "stairs": _placing_action("Sta&irs", "stairs", "S"),
    "light": _placing_action("&Light", "torch", "L", "lights"),
    "furniture": _placing_action("&Furniture", "table", "F", "furniture"),
    "generate_rooms": _offer_action("&Rooms within this outline", RoomsTool, "floor-plan"),
    "generate_doors": _offer_action("&Doors and windows", DoorsTool, "door"),
    "furnish": _offer_action("&Furniture and lights", FurnishTool, "sofa-outline", "Shift+F"),
    "generate_staff": _offer_action("Guards and &civilians", StaffTool, "shield-account-outline"),
    "treasure": _placing_action("&Treasure", "treasure", "T"),
    "decoy": Action(
        "Deco&y for the treasure",
        _with_workspace(room_commands.toggle_decoys),
        enabled=_with_workspace(selection_commands.selected_rooms),
        checked=_with_workspace(room_commands.are_decoys),
    ),
    "guard": _placing_action("&Guard", "figure:green", "G", "guards"),
    "civilian": _placing_action("&Civilian", "figure:guest", "C", "civilians"),
    "note": _placing_action("&Note", "note", "N"),
    "measure": _tool_action("Tape &measure", TapeTool, "M", "tape-measure"),
    "split": _tool_action("S&plit a room", SplitTool, "K", "box-cutter"),
    "level_up": _view_action("Go &up a level", _with_workspace(level_commands.change_level, 1), "PgUp"),
    "level_down": _view_action("Go &down a level", _with_workspace(level_commands.change_level, -1), "PgDown"),
    "add_above": Action("Add a level &above", _with_workspace(level_commands.add_level, above=True), "Ctrl+PgUp"),
    "add_below": Action("Add a level &below", _with_workspace(level_commands.add_level, above=False), "Ctrl+PgDown"),
    "rename_level": Action("&Rename this level…", _with_workspace(level_commands.rename_level)),
    "duplicate_level": Action("Dupl&icate this level", _with_workspace(level_commands.duplicate_level)),
    "delete_level": Action(
        "D&elete this level",
        _with_workspace(level_commands.delete_level),
        enabled=lambda ui: len(ui.document.plan.levels) > 1,
    ),
    "add_picture": Action("&Trace over a picture…", _with_workspace(level_commands.add_picture), icon="image-outline"),
    "scale_picture": _tool_action("&Scale the picture", ScalePictureTool, "", "", _has_picture),
    "move_picture": _tool_action("&Move the picture", MovePictureTool, "", "", _has_picture),
    "turn_picture": _tool_action("Tur&n the picture", TurnPictureTool, "", "", _has_picture)._replace(
        run=_with_workspace(level_commands.turn_picture)
    ),
    "remove_picture": Action(
        "Remove the &picture", _with_workspace(level_commands.remove_picture), enabled=_has_picture
    ),
    "zoom_in": _view_action(
        "Zoom &in", lambda ui: ui.canvas.zoom_by(1.25), "Ctrl++ Ctrl+= + =", "magnify-plus-outline"
    ),
    "zoom_out": _view_action("Zoom &out", lambda ui: ui.canvas.zoom_by(0.8), "Ctrl+- -", "magnify-minus-outline"),
    "fit": _view_action("&Fit the mansion", lambda ui: ui.canvas.fit_all(), "Ctrl+0", "fit-to-screen-outline"),
    "show_grid": _layer_toggle("Show the &grid", "grid"),
    "show_labels": _layer_toggle("Show room &names", "labels"),
    "show_below": _layer_toggle("Show the level &beneath", "below"),
    "show_routes": _layer_toggle("Show &routes", "routes"),
    "show_cones": _layer_toggle("Show view &cones", "cones", "Shift+C", "eye-outline"),
    "show_numbers": _numbers_toggle("Show the overlay’s n&umbers"),
    "show_tracing": _layer_toggle("Show the tracing pic&ture", "tracing"),
    "overlay_none": _overlay_action(None, "No overlay", "0"),
    **{
        f"overlay_{name}": _overlay_action(name, each.title, _OVERLAY_KEYS.get(name, ""))
        for name, each in LAYERS.items()
    },
    **{f"style_{style}": _style_action(style) for style in STYLES},
    **{f"theme_{choice}": _theme_action(choice) for choice in appearance.THEME_CHOICES},
    "scroll_by_device": _scroll_action("A &wheel zooms, a trackpad pans", "by_device"),
    "scroll_zoom": _scroll_action("Always &zoom", "zoom"),
    "scroll_pan": _scroll_action("Always &pan", "pan"),
    "reset_layout": Action("Reset the &layout", lambda ui: ui.window.reset_layout()),
    "run_game": Action("Run a &game…", lambda ui: ui.window.run_game(), "Ctrl+G", "dice-multiple-outline"),
    "play": _view_action("&Play or pause", lambda ui: ui.timeline.toggle(), "P", "play-pause"),
    "rewind": _view_action("Back to the &start", lambda ui: ui.timeline.go_to(0), "Home"),
    "next_phase": _timeline_step("On a phase", 1, "."),
    "last_phase": _timeline_step("Back a phase", -1, ","),
    "next_turn": _timeline_step("On a turn", PHASES_PER_TURN, ">"),
    "last_turn": _timeline_step("Back a turn", -PHASES_PER_TURN, "<"),
    "rob": Action("&Rob my house: playtest it", lambda ui: ui.heist.rob(), "H", "robber"),
    "best_case": Action("Find the t&hief’s best case", lambda ui: ui.heist.find_best_case()),
    "thief_route": Action("S&ketch a thief’s route", lambda ui: ui.heist.sketch_route()),
    "sabotage": Action("Find the &weak points", lambda ui: ui.heist.find_weak_points()),
    "advise": Action("&Advise me how to make it fair", lambda ui: ui.heist.advise()),
    "commands": Action(
        "Find a &command…", lambda ui: ui.window.find_command(), "Ctrl+K Ctrl+Shift+P", "magnify", _always
    ),
    "shortcuts": Action(
        "&Keyboard and mouse", lambda ui: ui.window.show_shortcuts(), "Ctrl+/ ?", "keyboard-outline", _always
    ),
    "manual": Action("&Manual", lambda ui: ui.window.show_manual(), "F1", "book-open-outline", _always),
    "about": Action("&About", lambda ui: show_about(ui.workspace.window), enabled=_always),
}
