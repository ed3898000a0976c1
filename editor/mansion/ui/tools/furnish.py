"""Furnishing rooms in the window: an arrangement is previewed with its price until it is accepted or given up."""

import textwrap
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from mansion.audit.bill import bill_of
from mansion.generate.furnishing.furnish import ALREADY_FURNISHED, FurnishedRoom, Furnishing, furnish
from mansion.geometry.plane import from_xy
from mansion.model.extent import bounding_box
from mansion.model.items import Room
from mansion.plan.plan import plan_of
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import DANGER
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.choice_bar import Choice, ChoiceBar
from mansion.ui.canvas.highlights import pointer_tag
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Gesture, Pointer, Tool
from mansion.words import counted, dollars, listed

_LINE_LENGTH = 54
_MOST_NAMES = 3
_MOST_SHORTFALLS = 3


class FurnishTool(Tool):
    """The tool that is in hand while an arrangement is on offer. A click on a room rearranges that room alone."""

    key = "furnish"
    holds_names_still = False
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(
        self,
        workspace: Workspace,
        room_ids: list[str] | None,
        rearrange: Callable[[Room], None],
        keep: Callable[[], None],
    ) -> None:
        """`room_ids` is None for every bare room."""
        super().__init__(workspace)
        self.room_ids, self._rearrange, self._keep = room_ids, rearrange, keep
        self.offer: Furnishing | None = None
        """The arrangement on show, once there is one."""
        self.progress: float | None = None
        """The share of the next arrangement that is worked out, or None if none is under way."""

    @property
    def hint(self) -> str:
        if self.progress is not None:
            return f"Arranging the furniture: {self.progress:.0%}. Esc cancels."
        return "Enter accepts, Shift+F rearranges every room, and a click rearranges one. Esc cancels."

    def _offered_room(self, pointer: Pointer) -> FurnishedRoom | None:
        room = self.layout.room_at(pointer.at)
        return next((each for each in self.offer.rooms if each.room == room), None) if self.offer else None

    def press(self, pointer: Pointer) -> Gesture | None:
        if offered := self._offered_room(pointer):
            self._rearrange(offered.room)
        return None

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def accept(self) -> bool:
        self._keep()
        return True

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        """An outline round each room that stays bare, and the price and shortfall of the room under the pointer."""
        rooms = [each.room for each in self.offer.rooms if each.is_bare] if self.offer else []
        marks: list[Mark] = [
            Shape(paths.polygon(from_xy(room.outline)), stroke=DANGER, width=3 * pixel)
            for room in rooms
            if room.level == self.document.level
        ]
        if pointer and (offered := self._offered_room(pointer)):
            parts = (offered.name, dollars(offered.price), offered.shortfall)
            marks += pointer_tag(pointer.at, pointer.view, " · ".join(filter(None, parts)), pixel)
        return marks


class FurnishController(QObject):
    """Works out arrangements in the background, previews each, and shows the bar that accepts it or asks for another.

    The offer ends when its tool is put down, or when anything else edits the mansion or takes the preview away.
    """

    _progressed = Signal(float)

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__(workspace)
        self._workspace, self._document, self._canvas = workspace, workspace.document, canvas
        self._queue, self.bar = JobQueue(self), ChoiceBar(canvas)
        # The words are always as wide, so that Again stays under the pointer.
        self.bar.words.setMinimumWidth(self.bar.fontMetrics().horizontalAdvance("n" * (_LINE_LENGTH - 6)))
        self._tool: FurnishTool | None = None
        self._mansion = self._document.committed
        """The mansion that is being furnished."""
        self._seed, self._newest_seed = 0, 0
        self._room_seeds: dict[str, int] = {}
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        canvas.tool_changed.connect(self._end)
        self._document.changed.connect(self._end_if_overtaken)

    def furnish(self) -> None:
        """Offer to furnish the selected rooms, or else every bare one. During an offer, give another arrangement."""
        if self._tool:
            self._again()
        else:
            self._start([item.id for item in self._document.selected if isinstance(item, Room)] or None)

    def _start(self, room_ids: list[str] | None) -> None:
        self._end()
        tool = FurnishTool(self._workspace, room_ids, self._rearrange, self._accept)
        self._canvas.set_tool(tool)
        self._tool, self._mansion = tool, self._document.committed
        self._seed, self._newest_seed, self._room_seeds = 0, 0, {}
        self._request()

    def _again(self) -> None:
        self._seed = self._newest_seed = self._newest_seed + 1
        self._room_seeds = {}
        self._request()

    def _rearrange(self, room: Room) -> None:
        self._newest_seed += 1
        self._room_seeds = self._room_seeds | {room.id: self._newest_seed}
        self._request()

    def _request(self) -> None:
        if tool := self._tool:
            self._queue.cancel()
            arrange = partial(furnish, self._mansion, tool.room_ids, self._seed, self._room_seeds)
            self._queue.submit(partial(self._run, arrange), partial(self._show, tool), failed=self._report_failure)
            self._show_progress(0)
            if tool.offer:
                self.bar.words.setEnabled(False)  # the buttons hold still under the pointer
            else:
                self.bar.show_choices("Arranging the furniture…", [Choice("Cancel", self._put_tool_down, "Esc")])

    def _run(self, arrange: Callable[[Progress], Furnishing], stop_if_cancelled: Progress) -> Furnishing:
        """Work out an arrangement and signal how far it has got. This alone runs on the queue's thread."""

        def progress(share: float) -> None:
            stop_if_cancelled(share)
            self._progressed.emit(share)

        return arrange(progress)

    def _show_progress(self, share: float) -> None:
        if self._tool and self._queue.busy:
            self._tool.progress = share
            self._canvas.tool_updated.emit()

    def _show(self, tool: FurnishTool, offer: Furnishing) -> None:
        if not offer.rooms:
            self._put_tool_down()
            advice = "Select a room to add to it." if self._mansion.rooms else "Draw a room first."
            self._workspace.message_posted.emit(f"{offer.summary} {advice}")
            return
        is_first = tool.offer is None
        tool.offer, tool.progress = offer, None
        self._document.preview(lambda _: offer.mansion)
        choices = [
            Choice("Accept", self._accept, "Keep this arrangement (Enter)"),
            Choice("Again", self._again, "Show another arrangement (Shift+F)"),
            Choice("Cancel", self._put_tool_down, "Add nothing (Esc)"),
        ]
        if tool.room_ids is not None:
            choices.insert(0, Choice("Every bare room", partial(self._start, None), "Not just the selected rooms"))
        self.bar.words.setEnabled(True)
        self.bar.show_choices(describe_offer(offer), choices)
        on_show = [each.room for each in offer.rooms if each.room.level == self._document.level]
        if is_first and (box := bounding_box(on_show)):
            self.bar.uncover(box)
        self._canvas.tool_updated.emit()

    def _accept(self) -> None:
        """Keep the arrangement that is on show, if there is one yet."""
        if self._tool and (offer := self._tool.offer):
            self._end()
            self._document.commit("Furnish")
            self._put_tool_down()
            added = f"Added {offer.summary}" if offer.items else offer.summary
            self._workspace.message_posted.emit(" ".join([added, *_shortfalls(offer)]))

    def _report_failure(self, reason: str) -> None:
        self._put_tool_down()
        self._document.refused.emit(reason)

    def _put_tool_down(self) -> None:
        if isinstance(self._canvas.tool, FurnishTool):
            self._end()
            self._canvas.set_tool(None)

    def _end(self) -> None:
        self._tool = None
        self._queue.cancel()
        self.bar.words.setEnabled(True)
        self.bar.hide()

    def _end_if_overtaken(self) -> None:
        tool = self._tool
        if tool and self._document.mansion != (tool.offer.mansion if tool.offer else self._mansion):
            self._end()
            # Putting a tool down drops the preview, which may be that of an edit about to be committed.
            QTimer.singleShot(0, self, lambda: None if self._tool else self._put_tool_down())


def describe_offer(offer: Furnishing) -> str:
    """A few short lines on an arrangement: its price, what is left of the budget, and which rooms go short."""
    added = f"{dollars(offer.price)} for {counted(len(offer.items), 'item')} in {counted(len(offer.done), 'room')}"
    price = f"{added}: {bill_of(plan_of(offer.mansion)).balance}." if offer.items else "Nothing to add."
    return "\n".join(textwrap.fill(line, _LINE_LENGTH) for line in (price, *_shortfalls(offer)))


def _shortfalls(offer: Furnishing) -> list[str]:
    """A line for each reason why rooms stay bare or thin, the bare ones first."""
    names: dict[tuple[bool, str], list[str]] = {}
    for room in sorted(offer.rooms, key=lambda room: not room.is_bare):
        if room.shortfall:
            names.setdefault((room.is_bare, room.shortfall), []).append(room.name)
    groups = [*names.items()]
    lines = [_shortfall_line(rooms, is_bare, reason) for (is_bare, reason), rooms in groups[:_MOST_SHORTFALLS]]
    if untold := sum(len(rooms) for _, rooms in groups[_MOST_SHORTFALLS:]):
        lines.append(f"And {counted(untold, 'more room')}: point at a room to see what it lacks.")
    return lines


def _shortfall_line(names: list[str], is_bare: bool, reason: str) -> str:
    shown = [textwrap.shorten(name, 40, placeholder="…") for name in names[:_MOST_NAMES]]
    if len(names) > _MOST_NAMES:
        shown.append(f"{len(names) - _MOST_NAMES} more")
    if reason == ALREADY_FURNISHED:
        return f"{listed(shown)} {'is' if len(names) == 1 else 'are'} furnished already."
    if not is_bare:
        return f"{listed(shown)} {'is' if len(names) == 1 else 'are'} only partly furnished. {reason}"
    return f"{listed(shown)} {'stays' if len(names) == 1 else 'stay'} bare. {reason}"
