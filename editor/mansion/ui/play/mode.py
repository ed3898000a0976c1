"""Turns the window into a table for a game, and back into the editor."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from mansion.plan.plan import Plan
from mansion.ui.commands.actions import ActionContext
from mansion.ui.dialogs.messages import show_error
from mansion.ui.play.controller import GameController
from mansion.ui.play.menus import GameMenus
from mansion.ui.play.page import GamePage
from mansion.ui.play.setup import SetUpDialog
from mansion.ui.widgets.basic import run_dialog


class PlayMode(QObject):
    """Shows the game's page and menus in the editor's place while a game runs. Both are built for the first game."""

    def __init__(
        self, window: QMainWindow, game: GameController, editor: ActionContext, show_editor: Callable[[bool], None]
    ) -> None:
        super().__init__(window)
        self._window, self.game, self._editor, self._show_editor = window, game, editor, show_editor
        game.opened.connect(self._enter)
        editor.view.changed.connect(self._copy_looks)
        game.closed.connect(self._return_to_editor)

    @cached_property
    def page(self) -> GamePage:
        page, middle = GamePage(self._window, self.game), self._window.centralWidget()
        layout = middle.layout() if middle else None
        assert layout
        layout.addWidget(page)
        return page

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
            self.game.real_dice = dialog.dice.value
            self.game.begin(dialog.world, dialog.night, unsaved=True)

    def leave(self) -> None:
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
