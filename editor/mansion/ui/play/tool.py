"""What the pointer does on the canvas during a game."""

from PySide6.QtCore import Qt

from mansion.ui.play.controller import GameController
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Gesture, Pointer, Tool


class PlayTool(Tool):
    """The tool that is in hand during a game."""

    cursor = Qt.CursorShape.ArrowCursor
    hint = "Press Enter for the next turn."

    def __init__(self, workspace: Workspace, game: GameController) -> None:
        super().__init__(workspace)
        self._game = game

    def press(self, pointer: Pointer) -> Gesture | None:
        return None
