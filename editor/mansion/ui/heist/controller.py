"""The heist that is on show, and the jobs that ask about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from mansion.audit.bill import bill_of
from mansion.heist.advice.advise import before_and_after
from mansion.heist.result import Heist
from mansion.heist.thief import Thief
from mansion.plan.plan import plan_of
from mansion.progress import Progress
from mansion.render.thief import HeistPlayback
from mansion.ui.heist.settings import remember, remembered
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.jobs.tasks import HeistInputs, route_job
from mansion.ui.state.workspace import Workspace
from mansion.words import capitalized

R = TypeVar("R")

_SEARCH_DELAY_MS = 300


class ScoredHeist(NamedTuple):
    """A heist, with the inputs that it was worked out from."""

    inputs: HeistInputs
    heist: Heist


class HeistController(QObject):
    """Holds the exact search's thief and its latest heist for the Best case tab, and runs its jobs."""

    changed = Signal()
    outdated = Signal()
    """What has been worked out is no longer about the mansion and the switches as they are."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.queue = JobQueue(self, use_worker=True)
        self.thief = remembered("best_case_thief", Thief())
        self.sketch: str | None = None
        """The id of the sketched route to score, or None for the safest."""
        self.follows_edits = False
        self.scored: ScoredHeist | None = None
        self.comparison = ""
        self.error = ""
        self._inputs = self.inputs
        self._timer = QTimer(self, interval=_SEARCH_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self.search)
        workspace.document.opening.connect(self.forget)
        workspace.document.committed_changed.connect(self._notice_changes)
        workspace.view.changed.connect(self._notice_changes)

    @property
    def inputs(self) -> HeistInputs:
        # The search reads none of these three, so playing the timeline does not outdate it.
        conditions = replace(self._workspace.view.state.conditions, phase=0, speed=1, turns=1)
        mansion = self._workspace.document.committed
        sketch = self.sketch if self.sketch in plan_of(mansion).items else None
        return HeistInputs(mansion, self.thief, conditions, sketch)

    @property
    def is_current(self) -> bool:
        """Whether the latest heist was worked out from the mansion, thief and conditions as they are."""
        return self.scored is not None and self.scored.inputs == self._inputs

    def set_thief(self, **skills: Any) -> None:
        self.thief = replace(self.thief, **skills)
        remember("best_case_thief", self.thief)
        self._notice_changes()

    def score(self, sketch: str | None) -> None:
        """Work out the heist along the sketched route with that id, or along the safest route for None."""
        self.sketch = sketch
        self._notice_changes()
        self.search()

    def follow(self, follows: bool) -> None:
        """Set whether the search runs again after each edit."""
        self.follows_edits = follows
        if follows and not self.is_current:
            self.search()

    def _notice_changes(self) -> None:
        if (inputs := self.inputs) == self._inputs:
            return
        self._inputs, self.error = inputs, ""
        self.queue.cancel()
        if self.scored and self.scored.inputs.sketch not in (None, *plan_of(inputs.mansion).items):
            self.scored, self.sketch, self.comparison = None, None, ""
            self._workspace.view.set(playback=None)
        if self._workspace.view.state.playback:  # which may be a weak point's route, and those are now gone
            self.show(self.scored.heist if self.scored else None)
        self.outdated.emit()
        self.changed.emit()
        if self.follows_edits:
            self._timer.start()

    def forget(self) -> None:
        self.queue.cancel()
        self._timer.stop()
        self.scored, self.sketch, self.comparison, self.error, self.follows_edits = None, None, "", "", False
        self._inputs = self.inputs
        self._workspace.view.set(playback=None)
        self.changed.emit()

    def submit(self, title: str, job: Callable[[HeistInputs, Progress], R], done: Callable[[R], None]) -> None:
        """Run a job on the current inputs in the worker process, and pass its result to `done`."""
        self._timer.stop()
        self.error = ""
        self.changed.emit()
        for other in (self._workspace.analysis.coverage_queue, self._workspace.export_queue):
            other.stop_idle_worker()  # a large heist needs the room
        self.queue.submit(partial(job, self._inputs), done, title, self._show_error)

    def _show_error(self, cause: str) -> None:
        self.error = capitalized(cause).removesuffix(".") + "."
        self.changed.emit()

    def search(self) -> None:
        self.submit("Finding his safest route", route_job, self.show_result)

    def show_result(self, heist: Heist) -> None:
        earlier, now = self.scored, ScoredHeist(self._inputs, heist)
        if earlier and earlier.inputs != now.inputs:
            spent = bill_of(plan_of(now.inputs.mansion)).total - bill_of(plan_of(earlier.inputs.mansion)).total
            alike = earlier.inputs.sketch == now.inputs.sketch
            self.comparison = before_and_after(spent, earlier.heist.unnoticed, heist.unnoticed) if alike else ""
        self.scored = now
        self.show(heist)
        self.changed.emit()

    def show(self, heist: Heist | None) -> None:
        """Put a heist on the canvas and the timeline."""
        self._workspace.view.set(playback=HeistPlayback(heist) if heist and heist.steps else None)
