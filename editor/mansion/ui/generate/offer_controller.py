"""Generating one part of a house: it is previewed, with its price, until it is accepted or given up."""

import textwrap
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from mansion.errors import MansionError
from mansion.model.extent import bounding_box
from mansion.progress import Progress
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.choice_bar import Choice, ChoiceBar
from mansion.ui.generate.offer_tool import Offer, OfferTool
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state.workspace import Workspace
from mansion.words import capitalized

_LINE_LENGTH = 60


class OfferController(QObject):
    """Works out a tool's offers in the background, previews each, and shows the bar that accepts it or rolls again.

    An offer ends when its tool is put down, or when anything else edits the mansion or takes the preview away.
    """

    _progressed = Signal(float)

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__(workspace)
        self._workspace, self._document, self._canvas = workspace, workspace.document, canvas
        self._queue, self.bar = JobQueue(self), ChoiceBar(canvas)
        # The words are always as wide, so that Again stays under the pointer.
        self.bar.words.setMinimumWidth(self.bar.fontMetrics().horizontalAdvance("n" * (_LINE_LENGTH - 8)))
        self._tool: OfferTool | None = None
        self._first_seed = 0
        """The seed of a tool's first offer. It moves on, or what was just accepted would be offered again."""
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        canvas.tool_changed.connect(self._end)
        self._document.changed.connect(self._end_if_edited_elsewhere)
        workspace.focus_requested.connect(canvas.setFocus)
        workspace.view.changed.connect(self._follow_locks)

    def offer(self, kind: type[OfferTool]) -> None:
        """Offer a part of the house. If that part is on offer already, roll it again."""
        self._canvas.setFocus()  # what is being typed is committed first
        if isinstance(self._tool, kind):
            self._tool.again()
        elif not self._document.committed.rooms:
            self._workspace.message_posted.emit("Draw a room first.")
        else:
            self._end()
            tool = kind(self._workspace, self._refresh, self._accept)
            tool.seed = self._first_seed
            self._canvas.set_tool(tool)
            self._tool, self._workspace.holds_locks = tool, True
            self._refresh()

    def _follow_locks(self) -> None:
        if self._tool and self._tool.locked_layers != self._workspace.view.state.locked:
            self._tool.locked_layers = self._workspace.view.state.locked
            self._canvas.setFocus()  # so that Enter still accepts
            self._refresh()

    def _refresh(self) -> None:
        if tool := self._tool:
            self._queue.cancel()
            self._queue.submit(partial(self._run, tool.job()), partial(self._show, tool), failed=self._refuse)
            self._show_progress(0)
            if self.bar.isVisible():
                self.bar.words.setEnabled(False)  # the buttons hold still under the pointer
            else:
                self.bar.show_choices(f"{tool.busy_label}…", [Choice("Cancel", self._put_tool_down, "Esc")])

    def _run(self, job: Callable[[Progress], Offer], stop_if_cancelled: Progress) -> Offer | str:
        """Work out an offer, or the reason why there is none. This alone runs on the queue's thread."""

        def progress(share: float) -> None:
            stop_if_cancelled(share)
            self._progressed.emit(share)

        try:
            return job(progress)
        except MansionError as error:
            return str(error)

    def _show_progress(self, share: float) -> None:
        if self._tool and self._queue.busy:
            self._tool.progress = share
            self._canvas.tool_updated.emit()

    def _show(self, tool: OfferTool, result: Offer | str) -> None:
        """Preview an offer. If there is none, the tool stays in hand, so that a lock or a sum can be changed."""
        is_first, cancel = tool.offer is None, Choice("Cancel", self._put_tool_down, "Change nothing (Esc)")
        tool.offer, tool.progress = None if isinstance(result, str) else result, None
        if not self._document.preview(lambda _: tool.shown):
            self._put_tool_down()
            return
        if isinstance(result, str):
            lines, choices = [f"{capitalized(result)}."], [cancel]
        else:
            accept = Choice("Accept", self._accept, "Keep this, as one undo step (Enter)")
            lines, choices = [*result.lines], [accept, Choice("Again", tool.again, "Show another"), cancel]
        text = "\n".join(textwrap.fill(line, _LINE_LENGTH) for line in (*lines, tool.what_is_kept) if line)
        self.bar.words.setEnabled(True)
        old_height = self.bar.height()
        self.bar.show_choices(text, [*tool.choices(), *choices])
        on_show = [room for room in tool.rooms if room.level == self._document.level]
        if (is_first or self.bar.height() > old_height) and (box := bounding_box(on_show)):
            self.bar.uncover(box)
        self._canvas.tool_updated.emit()

    def _accept(self) -> None:
        """Keep the offer that is on show, if there is one yet."""
        if (tool := self._tool) and (offer := tool.offer):
            self._end()
            self._first_seed = tool.seed + 1
            self._document.commit(tool.undo_label)
            self._put_tool_down()
            self._workspace.message_posted.emit(offer.summary)

    def _refuse(self, reason: str) -> None:
        self._put_tool_down()
        self._document.refused.emit(reason)

    def _put_tool_down(self) -> None:
        if isinstance(self._canvas.tool, OfferTool):
            self._end()
            self._canvas.set_tool(None)

    def _end(self) -> None:
        """Stop the work and hide the bar. The preview lasts until the tool is put down, or it is committed."""
        self._tool, self._workspace.holds_locks = None, False
        self._queue.cancel()
        self.bar.words.setEnabled(True)
        self.bar.hide()

    def _end_if_edited_elsewhere(self) -> None:
        if self._tool and self._document.mansion != self._tool.shown:
            self._end()
            # Putting a tool down drops the preview, which may be that of an edit about to be committed.
            QTimer.singleShot(0, self, lambda: None if self._tool else self._put_tool_down())
