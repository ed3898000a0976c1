"""What the canvas, the tools and the panels all share."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mansion.geometry.plane import Box
from mansion.model.extent import box_of
from mansion.model.items import levels_of
from mansion.model.mansion import Mansion
from mansion.ui.document import Document
from mansion.ui.jobs import Lane
from mansion.ui.live import Live
from mansion.ui.viewing import Viewing
from mansion.words import counted, sentence


class Workspace(QObject):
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
        self.viewing = Viewing(self)
        self.live = Live(self.document, self.viewing)
        self.exports = Lane(self, long=True)
        self.document.refused.connect(lambda reason: self.said.emit(f"Not possible: {reason}."))
        for lane in self.live.findChildren(Lane):
            lane.refused.connect(lambda reason: self.said.emit(f"{sentence(reason)}."))
        self.document.opened.connect(self._start_afresh)
        self.document.settled.connect(self._forget_the_departed)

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
        if box := box_of(item for item in items if document.level in levels_of(item)):
            self.revealed.emit(box)
