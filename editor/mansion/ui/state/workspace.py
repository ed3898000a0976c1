"""What the canvas, the tools and the panels all share."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mansion.geometry.plane import Box
from mansion.model.extent import bounding_box
from mansion.model.items import Item, levels_of
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state.document import Document
from mansion.ui.state.live_analysis import LiveAnalysis
from mansion.ui.state.view_state import GROUPS, ViewController, group_of
from mansion.words import capitalized, counted, listed


def _layers_are(names: frozenset[str], state: str) -> str:
    """A sentence such as "The Lights layer is shown again.", or nothing if there are no names."""
    subject = f"The {listed(sorted(names))} {'layer is' if len(names) == 1 else 'layers are'}"
    return f"{subject} {state} again." if names else ""


class Workspace(QObject):
    """One window's document, view and background jobs, and the signals that its parts talk through."""

    said = Signal(str)
    """Something for the status line."""
    revealed = Signal(Box)
    tool_wanted = Signal(object)
    """A tool to pick up, or None for the select tool."""
    phase_wanted = Signal(int)
    play_wanted = Signal()
    naming_wanted = Signal()
    """The selection's name or text should take the keyboard."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self.document = Document(self)
        self.viewing = ViewController(self)
        self.live = LiveAnalysis(self.document, self.viewing)
        self.exports = JobQueue(self, long=True)
        self.document.refused.connect(lambda reason: self.said.emit(f"Not possible: {reason}."))
        for lane in self.live.findChildren(JobQueue):
            lane.refused.connect(lambda reason: self.said.emit(f"{capitalized(reason)}."))
        self.document.opened.connect(self._start_afresh)
        self.document.settled.connect(self._forget_the_departed)
        self.document.changed.connect(self._free_layers_of_new_items)

    def _free_layers_of_new_items(self) -> None:
        """Every edit is previewed before it is committed, so this sees whatever is pasted, drawn or placed."""
        document, view_state = self.document, self.viewing.now
        if (view_state.locked or not view_state.hidden.isdisjoint(GROUPS)) and document.is_previewing:
            known = plan_of(document.committed).items
            self.free_layers(item for item in document.mansion.items if item.id not in known)

    def free_layers(self, items: Iterable[Item]) -> None:
        """Show and unlock the layers of these items, and say so. What comes with a room is shown, but stays locked."""
        view_state, layers = self.viewing.now, {*map(group_of, items)}
        shown = view_state.hidden & layers
        unlocked = view_state.locked & ({"Rooms"} if "Rooms" in layers else layers)
        if shown or unlocked:
            self.viewing.set(hidden=view_state.hidden - shown, locked=view_state.locked - unlocked)
            self.said.emit(f"{_layers_are(shown, 'shown')} {_layers_are(unlocked, 'unlocked')}".strip())

    def _forget_the_departed(self) -> None:
        """A new figure may be given the id of one that was left out and then deleted."""
        self.viewing.switch(left_out=self.viewing.now.conditions.left_out.intersection(self.document.plan.items))

    def _start_afresh(self) -> None:
        self.tool_wanted.emit(None)
        self.viewing.go_to(0)
        self.viewing.switch(left_out=frozenset())

    def report_losses(self, before: Mansion) -> None:
        """Say what a change of shape has removed."""
        if (lost := len(before.items) - len(self.document.committed.items)) > 0:
            self.said.emit(f"Removed {counted(lost, 'thing')} that had no place left. Undo brings all back.")

    def reveal(self, ids: Iterable[str], level: int | None = None) -> None:
        """Select some items, and bring them into view."""
        document = self.document
        self.tool_wanted.emit(None)
        items = [document.plan.items[each] for each in ids if each in document.plan.items]
        if level is None and items and all(document.level not in levels_of(item) for item in items):
            level = min(levels_of(items[0]))
        document.show_level(document.level if level is None else level)
        document.select(item.id for item in items)
        if box := bounding_box(item for item in items if document.level in levels_of(item)):
            self.revealed.emit(box)
