"""Every command of the window, once. Menus, the toolbar, the command palette and the shortcut sheet read this."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from mansion.edit.arranging import Edge
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.layers import LAYERS
from mansion.ui.commands import export_commands, level_commands, selection_commands
from mansion.ui.dialogs.messages import about
from mansion.ui.tools.lines import MovePictureTool, ScalePictureTool, SplitTool, TapeTool
from mansion.ui.tools.place import PlaceTool
from mansion.ui.tools.room import PolygonTool
from mansion.ui.tools.tool import Tool
from mansion.ui.widgets import appearance
from mansion.words import titled

if TYPE_CHECKING:
    from mansion.ui.window import MainWindow

Run = Callable[["MainWindow"], object]


def _has_mansion(window: "MainWindow") -> bool:
    return window.is_editing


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


def _always(window: "MainWindow") -> bool:
    return True


def _selected(least: int) -> Run:
    return lambda w: len(w.document.selection) >= least


def _has_picture(window: "MainWindow") -> bool:
    return level_commands.tracing_of(window.space) is not None


def _on(command: Callable[..., object], *arguments: Any, **keywords: Any) -> Run:
    """A command that takes the workspace."""
    return lambda w: command(w.space, *arguments, **keywords)


def _tool(text: str, kind: type[Tool], keys: str, icon: str, enabled: Run = _has_mansion) -> Action:
    return Action(
        text, lambda w: w.canvas.use(kind(w.space)), keys, icon, enabled, lambda w: w.canvas.tool.key == kind.key
    )


def _place(text: str, key: str, keys: str, family: str = "") -> Action:
    """With a `family`, it takes whichever of that family was last used."""
    return Action(text, lambda w: w.toolbox.take_last(family, key), keys)


def _view(text: str, run: Run, keys: str = "", icon: str = "", checked: Run | None = None) -> Action:
    return Action(text, run, keys, icon, checked=checked, interrupts=False)


def _layer(text: str, name: str, keys: str = "", icon: str = "") -> Action:
    return _view(text, lambda w: w.viewing.toggle_hidden(name), keys, icon, lambda w: name not in w.viewing.now.hidden)


def _overlay(name: str | None, text: str, keys: str) -> Action:
    return _view(text, lambda w: w.viewing.set(overlay=name), keys, checked=lambda w: w.viewing.now.overlay == name)


def _theme(choice: str) -> Action:
    return Action(titled(choice), lambda w: w.set_theme(choice), enabled=_always, checked=lambda w: w.theme == choice)


def _step(text: str, phases: int, keys: str) -> Action:
    return _view(text, lambda w: w.timeline.step(phases), keys)


def _heist(text: str, tab: int, run: Run, keys: str = "", icon: str = "") -> Action:
    def show_and_run(window: "MainWindow") -> None:
        window.docks.show("Heist")
        window.heist.tabs.setCurrentIndex(tab)
        run(window)

    return Action(text, show_and_run, keys, icon)


def _undo(window: "MainWindow") -> None:
    """In the middle of a sketch or a drag, that is what is taken back."""
    window.finish_typing()
    if not (window.canvas.step_back() or window.canvas.drop_everything()) and window.document.history.undo_label:
        window.document.undo()


def _delete(window: "MainWindow") -> None:
    if not (window.canvas.step_back() or window.canvas.drop_everything()):
        selection_commands.delete(window.space)
        if not window.canvas.tool.key:  # it may have been redrawing the route of what has gone
            window.canvas.use(None)


def _rotate(degrees: float, window: "MainWindow") -> None:
    if isinstance(tool := window.canvas.tool, PlaceTool) and tool.turns:
        tool.turn(degrees)
    elif not window.canvas.drop_everything():
        window.finish_typing()
        selection_commands.rotate(window.space, degrees)


def _earlier_copies(window: "MainWindow") -> None:
    if origin := window.document.origin:
        window.filing.open_backup(origin.path)


_EDGES = {"west": "left", "east": "right", "north": "top", "south": "bottom", "centre": "centres", "middle": "middles"}
_OVERLAY_KEYS = {"light": "1", "ambient": "2", "footsteps": "3", "risk": "4", "watched": "5", "blind_spots": "6"}

ACTIONS = {
    "new": Action("&New", lambda w: w.filing.new(), "Ctrl+N", "file-plus-outline", _always),
    "new_window": Action("New &window", lambda w: w.another(), "Ctrl+Shift+N", enabled=_always),
    "open": Action("&Open…", lambda w: w.filing.open(), "Ctrl+O", "folder-open-outline", _always),
    "earlier": Action("Open an earlier cop&y…", _earlier_copies, enabled=lambda w: w.document.origin),
    "save": Action("&Save", lambda w: w.filing.save(), "Ctrl+S", "content-save-outline"),
    "save_as": Action("Save &as…", lambda w: w.filing.save_as(), "Ctrl+Shift+S"),
    "import": Action(
        "&Import a virtual tabletop map…", lambda w: export_commands.import_map(w.space, w.filing), enabled=_always
    ),
    "export": Action("Export and &print…", lambda w: w.export(), "Ctrl+P Ctrl+E", "printer-outline"),
    "export_map": Action(
        "Export for a &virtual tabletop…", lambda w: export_commands.export_map(w.space, w.filing.stem)
    ),
    "export_bill": Action("Export the &bill as CSV…", lambda w: export_commands.export_bill(w.space, w.filing.stem)),
    "close": Action("&Close the window", lambda w: w.close(), "Ctrl+W Ctrl+Q", enabled=_always),
    "undo": Action(
        "&Undo",
        _undo,
        "Ctrl+Z",
        "undo",
        lambda w: w.document.history.undo_label or w.document.is_previewing or isinstance(w.canvas.tool, PolygonTool),
        interrupts=False,
    ),
    "redo": Action(
        "&Redo", lambda w: w.document.redo(), "Ctrl+Shift+Z Ctrl+Y", "redo", lambda w: w.document.history.redo_label
    ),
    "cut": Action("Cu&t", _on(selection_commands.cut), "Ctrl+X", "content-cut", _selected(1)),
    "copy": Action("&Copy", _on(selection_commands.copy), "Ctrl+C", "content-copy", _selected(1)),
    "paste": Action("&Paste", lambda w: selection_commands.paste(w.space, w.canvas.pointer), "Ctrl+V", "content-paste"),
    "paste_in_place": Action("Paste in p&lace", _on(selection_commands.paste, None), "Ctrl+Shift+V"),
    "duplicate": Action("Dupl&icate", _on(selection_commands.duplicate), "Ctrl+D", "content-duplicate", _selected(1)),
    "delete": Action("&Delete", _delete, "Del Backspace", "delete-outline", interrupts=False),
    "select_all": Action("Select &all", _on(selection_commands.select_all), "Ctrl+A"),
    "escape": Action("Cancel, or select &nothing", lambda w: w.escape(), "Esc", interrupts=False),
    "rename": Action("Rena&me", lambda w: w.space.naming_wanted.emit(), "F2", "pencil-outline"),
    "house_rules": Action("&House rules and prices…", lambda w: w.edit_house_rules(), "Ctrl+R", "currency-usd"),
    "rotate_right": Action("Rotate &right", partial(_rotate, 90), "]", "rotate-right", interrupts=False),
    "rotate_left": Action("Rotate &left", partial(_rotate, -90), "[", "rotate-left", interrupts=False),
    "mirror": Action(
        "&Mirror left to right",
        _on(selection_commands.mirror, north_south=False),
        "Shift+H",
        "flip-horizontal",
        _selected(1),
    ),
    "flip": Action(
        "Mirror &top to bottom",
        _on(selection_commands.mirror, north_south=True),
        "Shift+V",
        "flip-vertical",
        _selected(1),
    ),
    **{
        f"align_{edge}": Action(f"Align {_EDGES[edge]}", _on(selection_commands.align, edge), enabled=_selected(2))
        for edge in get_args(Edge)
    },
    "spread_across": Action("Distribute across", _on(selection_commands.distribute, across=True), enabled=_selected(3)),
    "spread_down": Action("Distribute down", _on(selection_commands.distribute, across=False), enabled=_selected(3)),
    "merge": Action(
        "Mer&ge two rooms",
        _on(selection_commands.merge),
        "J",
        "vector-union",
        lambda w: len(selection_commands.selected_rooms(w.space)) == 2,
    ),
    "select": Action(
        "&Select",
        lambda w: w.canvas.use(None),
        "V",
        "cursor-default-outline",
        checked=lambda w: w.canvas.tool.key == "select",
    ),
    "room": Action("&Room", lambda w: w.toolbox.take_room(polygon=False), "R", "vector-rectangle"),
    "polygon": Action("Room of &any shape", lambda w: w.toolbox.take_room(polygon=True), "Shift+R", "vector-polygon"),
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
        "D&elete this level", _on(level_commands.delete_level), enabled=lambda w: len(w.document.plan.levels) > 1
    ),
    "add_picture": Action("&Trace over a picture…", _on(level_commands.add_picture), icon="image-outline"),
    "scale_picture": _tool("&Scale the picture", ScalePictureTool, "", "", _has_picture),
    "move_picture": _tool("&Move the picture", MovePictureTool, "", "", _has_picture),
    "remove_picture": Action("Remove the &picture", _on(level_commands.remove_picture), enabled=_has_picture),
    "zoom_in": _view("Zoom &in", lambda w: w.canvas.zoom_by(1.25), "Ctrl++ Ctrl+= + =", "magnify-plus-outline"),
    "zoom_out": _view("Zoom &out", lambda w: w.canvas.zoom_by(0.8), "Ctrl+- -", "magnify-minus-outline"),
    "fit": _view("&Fit the mansion", lambda w: w.canvas.fit_all(), "Ctrl+0", "fit-to-screen-outline"),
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
    "reset_layout": Action("Reset the &layout", lambda w: w.docks.reset()),
    "play": _view("&Play or pause", lambda w: w.timeline.toggle(), "P", "play-pause"),
    "rewind": _view("Back to the &start", lambda w: w.timeline.go_to(0), "Home"),
    "next_phase": _step("On a phase", 1, "."),
    "last_phase": _step("Back a phase", -1, ","),
    "next_turn": _step("On a turn", PHASES_PER_TURN, ">"),
    "last_turn": _step("Back a turn", -PHASES_PER_TURN, "<"),
    "rob": _heist("&Rob my house", 0, lambda w: w.heist.robbery.score(None), "H", "robber"),
    "thief_route": _heist("S&ketch a thief’s route", 0, lambda w: w.heist.route.sketch()),
    "sabotage": _heist("Find the &weak points", 1, lambda w: w.heist.sabotage.search()),
    "rehearse": _heist("Watch a re&hearsal", 2, lambda w: w.heist.rehearsal.watch()),
    "advise": _heist("&Advise me what to buy", 3, lambda w: w.heist.advice.advise()),
    "commands": Action("Find a &command…", lambda w: w.menus.find_command(), "Ctrl+K Ctrl+Shift+P", "magnify", _always),
    "shortcuts": Action(
        "&Keyboard and mouse", lambda w: w.menus.show_shortcuts(), "Ctrl+/ ?", "keyboard-outline", _always
    ),
    "manual": Action("&Manual", lambda w: w.show_manual(), "F1", "book-open-outline", _always),
    "about": Action("&About", about, enabled=_always),
}
