"""Balances a generated mansion in the background, while the user is free to edit it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import fill

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from mansion.audit.check import new_errors
from mansion.edit.merging import merge_edits
from mansion.errors import MansionError
from mansion.generate.request import Request
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.choice_bar import Choice, ChoiceBar
from mansion.ui.generate.jobs import Balanced, balance_job
from mansion.ui.generate.offer_tool import OfferTool
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state.workspace import Workspace
from mansion.words import counted, listed, percent

_LINE_LENGTH = 70
_NEAR = 0.15
"""How far from the aim the measured share of escapes may be, for the house to be called balanced."""
_NOT_BALANCED = "The difficulty is only an estimate. Press H to playtest it."


class Balancer(QObject):
    """Runs the balancing, and says in a bar how it came out.

    The result is one undo step. It is applied unasked only to a mansion that nobody has edited, printed or is using.
    Otherwise it is offered, and then joined with the user's edits, or refused if it would undo one of them.
    """

    def __init__(self, workspace: Workspace, canvas: Canvas, advise: Callable[[], object]) -> None:
        super().__init__(workspace)
        self._workspace, self._document, self._canvas, self._advise = workspace, workspace.document, canvas, advise
        self.queue, self.bar = JobQueue(self, use_worker=True), ChoiceBar(canvas)
        self._is_offering = False
        self._is_exported = False
        workspace.exported.connect(self._note_export)
        self.queue.abandoned.connect(lambda: workspace.message_posted.emit(f"Balancing was cancelled. {_NOT_BALANCED}"))
        self.queue.progressed.connect(self.queue.stop_idle_worker)
        self._document.opening.connect(self._stop)
        self._document.committed_changed.connect(self._dismiss_report)

    def start(self, request: Request) -> None:
        """Balance the open mansion, which was built for that request."""
        built, self._is_exported = self._document.committed, False
        job = partial(balance_job, built, replace(request, budget=built.budget))
        self.queue.submit(job, partial(self._finish, built, request.escape), "Balancing by playtest", self._fail)

    def _note_export(self) -> None:
        self._is_exported = True

    def _stop(self) -> None:
        self.queue.cancel()
        self.bar.hide()

    def _fail(self, reason: str) -> None:
        self._report(f"The house could not be balanced: {reason}. {_NOT_BALANCED}")

    def _finish(self, built: Mansion, aim: float, result: Balanced) -> None:
        outcome = f"the thief got away in {result.escapes} of {result.games} games, for an aim of {percent(aim)}"
        if result.mansion == built:
            self._report(f"Balancing changed nothing: {outcome}.")
        elif self._may_apply_unasked(built, result.mansion):
            self._document.apply("Balance", lambda _: result.mansion)
            is_near = abs(result.escapes / result.games - aim) <= _NEAR
            verdict = "Balanced" if is_near else "Balanced as far as it would go"
            self._report(f"{verdict}: {outcome}. It changed {_changes(built, result.mansion)}.")
        else:
            choices = (
                Choice("Apply", partial(self._apply, built, result.mansion), "As one undo step"),
                Choice("Leave", self.bar.hide, "Keep the house as it is"),
            )
            edits = "" if self._document.committed == built else " That was without your edits, which Apply keeps."
            sheets = " If you apply it, print or export the house again." if self._is_exported else ""
            self._show_bar(f"Balancing is ready to apply: {outcome}.{edits}{sheets}", *choices)
            self._is_offering = True

    def _may_apply_unasked(self, built: Mansion, balanced: Mansion) -> bool:
        document, after = self._document, plan_of(balanced).items
        is_edited = document.committed != built or document.history.redo_label or document.is_previewing
        is_tool_busy = self._canvas.gesture or isinstance(self._canvas.tool, OfferTool)
        alters_selection = any(after.get(item.id) != item for item in document.selected)
        is_in_use = QApplication.activeModalWidget() or not self._canvas.isVisible()  # by an export or a game
        return not (is_edited or is_tool_busy or alters_selection or is_in_use or self._is_exported)

    def _apply(self, built: Mansion, balanced: Mansion) -> None:
        self._canvas.setFocus()  # what is being typed is an edit too
        self._canvas.set_tool(None)
        edited = self._document.committed
        try:
            merged = merge_edits(built, edited, balanced)
        except MansionError:
            merged = None
        if merged and not new_errors(plan_of(edited), plan_of(merged)):
            self._document.apply("Balance", lambda _: merged)
            self._workspace.message_posted.emit(f"Balancing changed {_changes(edited, merged)}.")
            self.bar.hide()
        else:
            advice = Choice("Advise me", self._ask_for_advice, "Find ways to balance the house as it stands")
            self._report("The balancing clashes with your edits, so nothing was changed.", advice)

    def _ask_for_advice(self) -> None:
        self.bar.hide()
        self._advise()

    def _report(self, text: str, *choices: Choice) -> None:
        """Show a bar that goes at the next edit, unlike the one that offers a result."""
        self._is_offering = False
        self._show_bar(text, *choices, Choice("OK", self.bar.hide))

    def _show_bar(self, text: str, *choices: Choice) -> None:
        self.bar.show_choices(fill(text, _LINE_LENGTH), choices, at_foot=True)

    def _dismiss_report(self) -> None:
        if not self._is_offering:
            self.bar.hide()


def _changes(before: Mansion, after: Mansion) -> str:
    """How many items of each sort were added, altered or removed, such as "2 guards and 1 light"."""
    counts = {
        noun: len({item.id for item in {*getattr(before, f"{noun}s")} ^ {*getattr(after, f"{noun}s")}})
        for noun in ("guard", "civilian", "room", "opening", "light", "fixture")
    }
    return listed(counted(count, noun) for noun, count in counts.items() if count) or "nothing on the plan"
