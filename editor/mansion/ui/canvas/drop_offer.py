"""Offers Cut to fit and Swap while a room lies on another."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from mansion.edit.dropping import Drop
from mansion.model.extent import bounding_box
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.choice_bar import Choice, ChoiceBar
from mansion.ui.commands import room_commands
from mansion.ui.state.document import Edit
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.key_names import with_native_keys

_LONGEST_NAME = 24


class DropOffer(ChoiceBar):
    """The bar beside a room that has been dropped on another. Pointing at a choice previews it."""

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._workspace, self._document, self._editor = workspace, workspace.document, canvas
        self._shown: Drop | None = None
        self._document.changed.connect(self._refresh)
        canvas.tool_updated.connect(self._refresh)

    def _refresh(self) -> None:
        document = self._document
        drop = None if self._editor.gesture else document.drop
        if drop and all(room.level != document.level for room in drop.under):
            drop = None
        if drop is not self._shown:
            self._shown = drop
            self.hide()
            if drop:
                self._offer(drop)

    def _offer(self, drop: Drop) -> None:
        workspace, plan = self._workspace, self._document.plan
        under = shorten(plan.name_of(drop.under[0]), _LONGEST_NAME, placeholder="…")
        cut = "Cut its place out of the rooms beneath, which keep their things and their doors (X)"
        choices = [self._choice("Cut to fit", cut, room_commands.cut_to_fit, room_commands.cutting(workspace))]
        if swapping := room_commands.swapping(workspace):
            swap = "The two rooms change places with all that is in them. The walls and doors stay (Shift+X)"
            choices.append(self._choice("Swap", swap, room_commands.swap, swapping))
        choices.append(Choice("Leave", self._document.forget_drop, "Leave the rooms as they lie"))
        more = f" and {len(drop.under) - 1} more" if len(drop.under) > 1 else ""
        self.show_choices(f"On {under}{more}:", choices, bounding_box([*drop.rooms, *drop.under]))

    def _choice(self, text: str, tooltip: str, command: Callable[[Workspace], None], edit: Edit) -> Choice:
        def preview(is_on: bool) -> None:
            if is_on:
                self._document.preview(edit)
            else:
                self._document.cancel_preview()

        return Choice(text, partial(command, self._workspace), with_native_keys(tooltip), preview)
