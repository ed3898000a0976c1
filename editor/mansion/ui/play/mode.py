"""Turns the window into a table for a game, and back into the editor."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from mansion.game.game import Game
from mansion.plan.plan import Plan
from mansion.ui.commands.actions import ActionContext
from mansion.ui.commands.file_commands import DocumentFiles
from mansion.ui.dialogs.messages import show_error
from mansion.ui.play.controller import GameController
from mansion.ui.play.menus import GameMenus
from mansion.ui.play.page import GamePage
from mansion.ui.play.setup import SetUpDialog
from mansion.ui.players.bar import PlayersBar
from mansion.ui.players.controller import PlayersController
from mansion.ui.players.frame import PlayersFrame
from mansion.ui.state.file_kinds import GAMES
from mansion.ui.widgets.basic import run_dialog


class PlayMode(QObject):
    """Shows the game's page and menus in the editor's place while a game runs. Both are built for the first game."""

    def __init__(
        self, window: QMainWindow, game: GameController, editor: ActionContext, show_editor: Callable[[bool], None]
    ) -> None:
        super().__init__(window)
        self._window, self.game, self._editor, self._show_editor = window, game, editor, show_editor
        self.files = DocumentFiles[Game](editor.workspace, GAMES, game)
        game.opened.connect(self._enter)
        editor.view.changed.connect(self._copy_looks)
        game.closed.connect(self._return_to_editor)

    @cached_property
    def page(self) -> GamePage:
        page, middle = GamePage(self._window, self.game), self._window.centralWidget()
        layout = middle.layout() if middle else None
        assert layout
        layout.addWidget(page)
        self._editor.workspace.message_posted.connect(page.workspace.message_posted)
        return page

    @cached_property
    def players(self) -> PlayersController:
        players, page = PlayersController(self._window, self.game), self.page
        PlayersFrame(page.canvas, page.workspace.document, players)
        page.add_bar(PlayersBar(self.game, players))
        return players

    @cached_property
    def menus(self) -> GameMenus:
        page, workspace = self.page, self.page.workspace
        parts = self._editor._replace(workspace=workspace, document=workspace.document, view=workspace.view)
        menus = GameMenus(self._window, parts._replace(canvas=page.canvas, timeline=page.timeline), self)
        page.take_actions(menus.actions)
        return menus

    def set_up(self, plan: Plan) -> None:
        """Ask who the thieves are, and begin a game in that mansion."""
        if len(plan.treasures) != 1:
            details = f"This mansion has {len(plan.treasures) or 'none'}. Draw > Treasure places one."
            show_error(self._window, "A game needs exactly one treasure.", details)
            return
        dialog = SetUpDialog(self._window, plan, self.game.real_dice)
        if run_dialog(dialog) and dialog.night:
            self.game.set_real_dice(dialog.dice.value)
            self.game.begin(dialog.world, dialog.night, unsaved=True)

    def watch(self, game: Game, phase: int = 0) -> None:
        """Replay any game from a phase, with everything shown."""
        if self.files.may_discard():
            self.game.open(game)
            self.game.is_only_watched = True
            self.menus.actions["replay"].trigger()
            self.page.timeline.go_to(phase)
            self.page.timeline.toggle()

    def export(self) -> None:
        """Print a tile or the thieves' map of the game's mansion, as it was built."""
        from mansion.ui.dialogs.export import ExportDialog  # printing is slow to import

        document, as_it_stands = self.page.workspace.document, self.page.workspace.document.committed
        document.show_instead(self.game.game.mansion)
        run_dialog(ExportDialog(self.page.workspace, self.files.stem))
        document.show_instead(as_it_stands)

    def leave(self) -> None:
        """Go back to the editor, after asking about a game that has not been saved."""
        if self.files.may_discard():
            self.game.close()

    def _enter(self) -> None:
        self._show_editor(False)
        self.menus.install()
        self._copy_looks()
        self.page.show()
        self.page.open_game()
        self.page.canvas.setFocus()

    def _copy_looks(self) -> None:
        """Give the game's canvas the editor's style, and the window's theme."""
        if self.game.is_running:
            looks = self._editor.view.state
            self.page.workspace.view.set(style=looks.style, is_dark=looks.is_dark)

    def _return_to_editor(self) -> None:
        self.page.hide()
        self._show_editor(True)
