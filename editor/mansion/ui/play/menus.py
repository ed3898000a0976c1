"""The commands of the Owner's window, and the menu bar that holds them during a game."""

from typing import Protocol

from PySide6.QtWidgets import QMainWindow

from mansion.overlays.layers import LAYERS
from mansion.ui.commands.actions import ACTIONS, Action, ActionContext
from mansion.ui.commands.menu_bar import MenuBar
from mansion.ui.play.controller import GameController


class PlayCommands(Protocol):
    """What a game's action may ask of the window."""

    game: GameController

    def leave(self) -> object: ...


def _starting(prefix: str) -> str:
    return " ".join(name for name in ACTIONS if name.startswith(prefix))


_MENU_BAR = {
    "&File": "new_window open Recent - leave close",
    "&Edit": "undo redo",
    "&View": "level_up level_down - zoom_in zoom_out fit - Style Overlay "
    "show_grid show_labels show_routes show_cones show_numbers - Theme Scrolling",
    "&Play": "next_turn next_phase",
    "&Help": "commands shortcuts manual - about",
}
_SUBMENUS = {
    "Overlay": " ".join(
        f"overlay_{name}" for name in ("none", *LAYERS) if name == "none" or not LAYERS[name].over_time
    ),
    "Style": _starting("style_"),
    "Theme": _starting("theme_"),
    "Scrolling": _starting("scroll_"),
    "Recent": "",
}


class GameMenus(MenuBar):
    """The menu bar during a game. An action that it has no row of its own for is the editor's, on the game's canvas."""

    def __init__(self, window: QMainWindow, ui: ActionContext, play: PlayCommands) -> None:
        self._game = game = play.game
        own = {
            "leave": Action("&Leave the game", lambda _: play.leave(), icon="exit-to-app"),
            "undo": ACTIONS["undo"]._replace(run=lambda _: game.undo(), enabled=lambda _: game.history.undo_label),
            "redo": ACTIONS["redo"]._replace(run=lambda _: game.redo(), enabled=lambda _: game.history.redo_label),
            "next_turn": Action("Next &turn", lambda _: game.play(whole_turn=True), "Return Enter"),
            "next_phase": Action("Next &phase", lambda _: game.play(whole_turn=False), "."),
            "commands": ACTIONS["commands"]._replace(run=lambda _: self.find_command()),
            "shortcuts": ACTIONS["shortcuts"]._replace(run=lambda _: self.show_shortcuts()),
        }
        listed = " ".join([*_MENU_BAR.values(), *_SUBMENUS.values()]).split()
        super().__init__(
            window, ui, {name: ACTIONS[name] for name in listed if name in ACTIONS} | own, _MENU_BAR, _SUBMENUS
        )
        game.committed_changed.connect(self.refresh)
        ui.view.changed.connect(self.refresh)

    def refresh(self) -> None:
        if self._game.is_running:
            super().refresh()
            self.name_steps(self._game.history)
