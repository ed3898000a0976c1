"""The commands of the Owner's window, and the menu bar that holds them during a game."""

from typing import Protocol

from PySide6.QtWidgets import QMainWindow

from mansion.game.game import Game
from mansion.game.game_night import RealDice
from mansion.model.rules import PHASES_PER_TURN
from mansion.ui.commands.actions import ACTIONS, Action, ActionContext
from mansion.ui.commands.file_commands import DocumentFiles
from mansion.ui.commands.menu_bar import MenuBar
from mansion.ui.dialogs.commands import VIEW_GESTURES
from mansion.ui.play.controller import GameController
from mansion.ui.play.page import GAME_OVERLAYS
from mansion.ui.play.setup import REAL_DICE
from mansion.ui.players.bar import players_actions
from mansion.ui.players.controller import PlayersController


class PlayCommands(Protocol):
    """What a game's action may ask of the window."""

    game: GameController
    files: DocumentFiles[Game]

    def export(self) -> None: ...
    @property
    def players(self) -> PlayersController: ...
    def leave(self) -> object: ...


def _starting(prefix: str) -> str:
    return " ".join(name for name in ACTIONS if name.startswith(prefix))


_MENU_BAR = {
    "&File": "new_window open Recent earlier - save save_as - export - leave close",
    "&Edit": "undo redo - escape",
    "&View": "level_up level_down - zoom_in zoom_out fit - Style Overlay "
    "show_grid show_labels show_routes show_cones show_numbers - Theme Scrolling",
    "&Play": "next_turn next_phase next_thief Dice - players_window blackout measure_screen - "
    "replay play rewind last_phase last_turn play_from_here",
    "&Help": "commands shortcuts manual - about",
}
_SUBMENUS = {
    "Overlay": " ".join(f"overlay_{name or 'none'}" for name in GAME_OVERLAYS),
    "Style": _starting("style_"),
    "Theme": _starting("theme_"),
    "Scrolling": _starting("scroll_"),
    "Dice": " ".join(f"dice_{whose}" for whose in REAL_DICE),
    "Recent": "",
}


class GameMenus(MenuBar):
    """The menu bar during a game. An action that it has no row of its own for is the editor's, on the game's canvas."""

    gestures = VIEW_GESTURES | {
        "Plot a thief’s walk": "Drag him",
        "Add to his walk": "Click the floor, or drag the walk’s end",
        "Turn him": "Drag the dot ahead of the walk’s end",
        "Have him act": "Click the flame, door, generator, figure or treasure",
        "Move a figure by hand": "Drag him; Shift and drag a thief",
        "Overrule": "Right-click",
    }

    def __init__(self, window: QMainWindow, ui: ActionContext, play: PlayCommands) -> None:
        self._game = game = play.game
        own = {
            "earlier": ACTIONS["earlier"]._replace(
                run=lambda _: play.files.open_earlier_copy(), enabled=lambda _: game.origin
            ),
            "save": ACTIONS["save"]._replace(text="&Save the game", run=lambda _: play.files.save()),
            "save_as": ACTIONS["save_as"]._replace(text="Save the game &as…", run=lambda _: play.files.save_as()),
            "export": ACTIONS["export"]._replace(run=lambda _: play.export()),
            "leave": Action("&Leave the game", lambda _: play.leave(), icon="exit-to-app"),
            "undo": ACTIONS["undo"]._replace(run=lambda _: game.undo(), enabled=lambda _: game.history.undo_label),
            "redo": ACTIONS["redo"]._replace(run=lambda _: game.redo(), enabled=lambda _: game.history.redo_label),
            "escape": Action("&Cancel", lambda ui: game.close() if game.is_only_watched else ui.canvas.escape(), "Esc"),
            "next_turn": self._step_action("Next &turn", PHASES_PER_TURN, "Return Enter >"),
            "next_phase": self._step_action("Next &phase", 1, "."),
            "next_thief": Action("Choose the next t&hief", lambda _: game.choose_next_thief(), "T"),
            **{f"dice_{whose}": self._dice_action(whose) for whose in REAL_DICE},
            "replay": Action(
                "&Replay the game",
                self._toggle_replay,
                "R",
                "history",
                lambda _: game.game.state.phase,
                lambda _: game.is_replaying,
            ),
            **{
                name: ACTIONS[name]._replace(enabled=lambda _: game.is_replaying)
                for name in ("play", "rewind", "last_phase", "last_turn")
            },
            "play_from_here": Action(
                "Play on &from here",
                lambda _: game.play_on_from_here(),
                enabled=lambda _: game.shown.phase < game.game.state.phase,
            ),
            **players_actions(play.players),
            "commands": ACTIONS["commands"]._replace(run=lambda _: self.find_command()),
            "shortcuts": ACTIONS["shortcuts"]._replace(run=lambda _: self.show_shortcuts()),
        }
        listed = " ".join([*_MENU_BAR.values(), *_SUBMENUS.values()]).split()
        super().__init__(
            window, ui, {name: ACTIONS[name] for name in listed if name in ACTIONS} | own, _MENU_BAR, _SUBMENUS
        )
        for name in ("next_turn", "next_phase", "players_window", "blackout"):
            self.actions[name].setAutoRepeat(False)  # a key that is held must not run past a stop
        for signal in (game.changed, game.committed_changed, ui.view.changed, play.players.changed):
            signal.connect(self.refresh)

    def _step_action(self, text: str, phases: int, keys: str) -> Action:
        """An action that plays the game on or, in a replay, steps through it."""
        game = self._game
        return Action(
            text,
            lambda ui: ui.timeline.step(phases) if game.is_replaying else game.play(whole_turn=phases > 1),
            keys,
            enabled=lambda _: game.is_replaying or not (game.shown.ending or game.night.call),
        )

    def _dice_action(self, whose: RealDice) -> Action:
        action = Action(REAL_DICE[whose], lambda _: self._game.set_real_dice(whose))
        return action._replace(checked=lambda _: self._game.real_dice == whose)

    def _toggle_replay(self, ui: ActionContext) -> None:
        ui.timeline.pause()
        if self._game.is_only_watched and self._game.is_replaying:
            self._game.close()
            return
        self._game.replay(None if self._game.is_replaying else 0)
        if self._game.is_replaying:
            ui.timeline.toggle()

    def refresh(self) -> None:
        if self._game.is_running:
            super().refresh()
            self.name_steps(self._game.history)
