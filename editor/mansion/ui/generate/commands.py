"""The commands of the Generate menu."""

from collections.abc import Callable

from mansion.model.mansion import Mansion
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.generate.balancer import Balancer
from mansion.ui.generate.dialog import GenerateDialog
from mansion.ui.generate.furnish_tool import FurnishTool
from mansion.ui.generate.offer_controller import OfferController
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import run_dialog


class GenerateCommands:
    """Generates a whole mansion for a window, or offers one part of the mansion that is open."""

    def __init__(self, workspace: Workspace, canvas: Canvas, files: FileCommands, advise: Callable[[], object]) -> None:
        self._workspace, self._files = workspace, files
        self.offers, self.balancer = OfferController(workspace, canvas), Balancer(workspace, canvas, advise)

    def new_mansion(self) -> None:
        """Let the user choose a generated mansion, open it as unsaved work, and start to balance it."""
        dialog = GenerateDialog(self._workspace.window, self._files.with_default_house_rules(Mansion()).house_rules)
        if run_dialog(dialog) and (chosen := dialog.chosen) and self._files.may_discard():
            self._workspace.document.open(chosen.mansion, unsaved=True)
            self.balancer.start(chosen.request)

    def furnish(self) -> None:
        self.offers.offer(FurnishTool)
