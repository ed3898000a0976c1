"""What the tools that generate one part of a house have in common: where they work, and what they keep."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from PySide6.QtCore import Qt

from mansion.edit.dismissing import forget_deleted
from mansion.generate.furnishing.furnish import FurnishedRoom
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.progress import Progress
from mansion.ui.canvas.choice_bar import Choice
from mansion.ui.state.view_state import group_of
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Gesture, Pointer, Tool
from mansion.words import counted, listed


class Offer(NamedTuple):
    """A mansion with one part generated."""

    mansion: Mansion
    lines: tuple[str, ...]
    """What the bar says about it."""
    summary: str
    """What the status line says once it is accepted."""
    furnished: tuple[FurnishedRoom, ...] = ()


class OfferTool(Tool):
    """The tool that is in hand while one part of a house is on offer.

    It works in the rooms that were selected, or else everywhere. It keeps the other things that were selected, and
    all that is on a locked layer.
    """

    cursor = Qt.CursorShape.ArrowCursor
    holds_names_still = False
    undo_label: ClassVar[str]
    busy_label: ClassVar[str]
    """The words for the work while it is under way."""
    layers: ClassVar[tuple[str, ...]]
    """The layers whose items it would replace."""
    widen_label: ClassVar[str] = "Whole house"
    """The button that widens the offer from the selected rooms."""
    how_to_keep: ClassVar[str] = "To keep a few, select them first. Locked layers stay too."

    def __init__(self, workspace: Workspace, refresh: Callable[[], None], accept: Callable[[], None]) -> None:
        """`refresh` runs the tool's `job` and shows the new offer, and `accept` keeps the offer on show."""
        super().__init__(workspace)
        self.refresh, self._accept = refresh, accept
        self.mansion, self.level = self.document.committed, self.document.level
        selected = [*filter(None, map(self.plan.items.get, self.document.selection))]
        self.selected_rooms = [item for item in selected if isinstance(item, Room)]
        self._selected_things = [item for item in selected if not isinstance(item, Room)]
        self.locked_layers = workspace.view.state.locked
        self.seed = 0
        self.offer: Offer | None = None
        """The offer on show, once there is one."""
        self.progress: float | None = None
        """The share of the next offer that is worked out, or None if none is under way."""

    def job(self) -> Callable[[Progress], Offer]:
        """The work of making the next offer, as a function of plain values that any thread may call."""
        raise NotImplementedError

    @property
    def shown(self) -> Mansion:
        """The mansion that the document shows for as long as nothing else has edited it."""
        return forget_deleted(self.offer.mansion) if self.offer else self.mansion

    @property
    def rooms(self) -> list[Room]:
        """The rooms in which the tool works."""
        return self.selected_rooms or [*self.mansion.rooms]

    @property
    def kept(self) -> frozenset[str]:
        """The ids of the items that must stay."""
        locked = (item for item in self.mansion.items if group_of(item) in self.locked_layers)
        return frozenset(item.id for item in (*locked, *self._selected_things))

    @property
    def what_is_kept(self) -> str:
        """A sentence on what stays of the things that could be replaced, or else on how to keep one from the offer."""
        replaceable = {group_of(item) for item in self.mansion.items}.intersection(self.layers)
        parts = [f"the locked {name} layer" for name in sorted(replaceable & self.locked_layers)]
        if count := sum(group_of(item) in replaceable - self.locked_layers for item in self._selected_things):
            parts.append(counted(count, "selected thing"))
        if self.selected_rooms and len(self.selected_rooms) < len(self.mansion.rooms):
            parts.append("the rooms that are not selected")
        if parts:
            return f"It keeps {listed(parts)}."
        return self.how_to_keep if replaceable and self.offer else ""

    def choices(self) -> list[Choice]:
        """The bar's buttons, besides Accept, Again and Cancel."""
        return [Choice(self.widen_label, self._widen, "Not just the selected rooms")] if self.selected_rooms else []

    def _widen(self) -> None:
        self.selected_rooms = []
        self.refresh()

    def again(self) -> None:
        """Make another offer, with the next seed."""
        self.seed += 1
        self.refresh()

    @property
    def hint(self) -> str:
        if self.progress is not None:
            return f"{self.busy_label}: {self.progress:.0%}. Esc cancels."
        return "Enter accepts, and Esc cancels." if self.offer else "Esc cancels."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None

    def accept(self) -> bool:
        self._accept()
        return True
