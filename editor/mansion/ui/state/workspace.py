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

_MOST_NAMES = 3
"""The most rooms that the status line names as removed."""


def _layers_are(names: frozenset[str], state: str) -> str:
    """A sentence such as "The Lights layer is shown again.", or nothing if there are no names."""
    subject = f"The {listed(sorted(names))} {'layer is' if len(names) == 1 else 'layers are'}"
    return f"{subject} {state} again." if names else ""


class Workspace(QObject):
    """One window's document, view and background jobs, and the signals that its parts talk through."""

    message_posted = Signal(str)
    """Carries a sentence for the status line."""
    reveal_requested = Signal(Box)
    """Asks the canvas to bring a box, in inches, into view."""
    tool_requested = Signal(object)
    """Asks the canvas to switch to a tool, or to the select tool for None."""
    focus_requested = Signal()
    """Asks the canvas to take the keyboard."""
    phase_requested = Signal(int)
    play_requested = Signal()
    rename_requested = Signal()
    """Asks the inspector to give the keyboard to the selection's name or text."""
    hover_changed = Signal()
    exported = Signal()
    """Says that the mansion has been printed, or exported to a file."""
    cluster_picked = Signal(object)
    """Carries the `Cluster` of a playtest's games that has been clicked on the plan."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self.document = Document(self)
        self.view = ViewController(self)
        self.analysis = LiveAnalysis(self.document, self.view)
        self.hovered: tuple[str, ...] = ()
        """The ids of the items under the pointer, on the canvas or in a list."""
        self.holds_locks = False
        """Whether layers stay locked although a preview adds to them, since the preview depends on the locks."""
        self.export_queue = JobQueue(self, use_worker=True)
        self.document.refused.connect(lambda reason: self.message_posted.emit(f"Not possible: {reason}."))
        for queue in self.analysis.findChildren(JobQueue):
            queue.refused.connect(lambda reason: self.message_posted.emit(f"{capitalized(reason)}."))
        self.document.opened.connect(self._reset_view)
        self.document.committed_changed.connect(self._forget_deleted_figures)
        self.document.changed.connect(self._show_and_unlock_new_items)

    def _show_and_unlock_new_items(self) -> None:
        """Show and unlock the layers of whatever a preview adds. Every edit is previewed, so none is missed."""
        document, view_state = self.document, self.view.state
        if (view_state.locked or not view_state.hidden.isdisjoint(GROUPS)) and document.is_previewing:
            known = plan_of(document.committed).items
            self.show_and_unlock(item for item in document.mansion.items if item.id not in known)

    def show_and_unlock(self, items: Iterable[Item]) -> None:
        """Show and unlock the layers of these items, and say so. What comes with a room is shown, but stays locked."""
        view_state, layers = self.view.state, {*map(group_of, items)}
        shown = view_state.hidden & layers
        unlocked = view_state.locked & ({"Rooms"} if "Rooms" in layers else layers)
        unlocked = frozenset() if self.holds_locks else unlocked
        if shown or unlocked:
            self.view.set(hidden=view_state.hidden - shown, locked=view_state.locked - unlocked)
            self.message_posted.emit(f"{_layers_are(shown, 'shown')} {_layers_are(unlocked, 'unlocked')}".strip())

    def _forget_deleted_figures(self) -> None:
        """Stop leaving out figures that are deleted, since a new figure may be given one of their ids."""
        self.view.set_conditions(left_out=self.view.state.conditions.left_out.intersection(self.document.plan.items))

    def _reset_view(self) -> None:
        self.tool_requested.emit(None)
        self.view.go_to(0)
        self.view.set_conditions(left_out=frozenset())

    def hover(self, ids: Iterable[str]) -> None:
        """Note which items the pointer is over, so that the canvas can show them in detail."""
        if (hovered := tuple(ids)) != self.hovered:
            self.hovered = hovered
            self.hover_changed.emit()

    def report_losses(self, before: Mansion, remark: str = "") -> None:
        """Say what a change of shape has removed, naming the rooms, after any remark on what else it did."""
        was, sentences = plan_of(before), [remark] if remark else []
        if lost := was.items.keys() - plan_of(self.document.committed).items.keys():
            names = [was.name_of(room) for room in before.rooms if room.id in lost][:_MOST_NAMES]
            names += [counted(len(lost) - len(names), "thing")] if len(lost) > len(names) else []
            sentences.append(f"Removed {listed(names)} that had no place left. Undo brings all back.")
        if sentences:
            self.message_posted.emit(" ".join(sentences))

    def reveal(self, ids: Iterable[str], level: int | None = None) -> None:
        """Select some items, and bring them into view."""
        document = self.document
        self.tool_requested.emit(None)
        items = [document.plan.items[each] for each in ids if each in document.plan.items]
        if level is None and items and all(document.level not in levels_of(item) for item in items):
            level = min(levels_of(items[0]))
        document.show_level(document.level if level is None else level)
        document.select(item.id for item in items)
        if box := bounding_box(item for item in items if document.level in levels_of(item)):
            self.reveal_requested.emit(box)
