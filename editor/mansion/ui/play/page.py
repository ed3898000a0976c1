"""The page that takes the editor's place while a game is run."""

from PySide6.QtWidgets import QWidget

from mansion.render.game_playback import GamePlayback
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.presenter import Presenter
from mansion.ui.panels.level_bar import LevelBar
from mansion.ui.panels.status import Readout
from mansion.ui.panels.timeline import TimelineBar
from mansion.ui.play.controller import GameController
from mansion.ui.play.tool import PlayTool
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import vbox


class GamePage(QWidget):
    """The Owner's canvas and panels. It has a workspace of its own, so the mansion being edited is out of its reach."""

    def __init__(self, window: QWidget, game: GameController) -> None:
        super().__init__()
        self._game = game
        self.workspace = workspace = Workspace(window)
        self.tool = PlayTool(workspace, game)
        self.canvas = Canvas(workspace, self.tool)
        self.presenter = Presenter(workspace, self.canvas)
        self.timeline = TimelineBar(workspace)
        self.timeline.hide()
        self.setLayout(vbox(LevelBar(workspace, self.canvas), self.canvas, Readout(workspace), self.timeline))
        game.changed.connect(self._show_game)

    def open_game(self) -> None:
        """Show the whole grounds of a game that has just begun."""
        self.workspace.document.open(self._game.game.mansion)
        self.canvas.fit(self._game.world.plan.grounds)

    def _show_game(self) -> None:
        game, view = self._game, self.workspace.view
        state, around = game.shown, game.world.surroundings(game.shown)
        self.workspace.document.show_instead(around.plan.mansion)
        playback = GamePlayback(game.world.plan, game.game.states, game.thief_id)
        view.set(playback=playback, moment=state.phase, conditions=game.world.conditions_in(state))
