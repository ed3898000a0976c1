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
from mansion.render.thief import Frames, Playback
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.jobs.tasks import HeistInputs, route
from mansion.ui.state.workspace import Workspace
from mansion.words import capitalized

R = TypeVar("R")

_SETTLING_MS = 300


class Found(NamedTuple):
    case: HeistInputs
    heist: Heist


class HeistController(QObject):
    changed = Signal()
    outdated = Signal()
    """What has been worked out is no longer about the mansion and the switches as they are."""

    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self._space = space
        self.lane = JobQueue(self, long=True)
        self.thief = Thief()
        self.sketch: str | None = None
        """The id of the sketched route to score, or None for the safest."""
        self.follows = False
        self.found: Found | None = None
        self.comparison = ""
        self.trouble = ""
        self._known = self.case
        self._timer = QTimer(self, interval=_SETTLING_MS, singleShot=True)
        self._timer.timeout.connect(self.search)
        space.document.opening.connect(self.forget)
        space.document.settled.connect(self._check)
        space.viewing.changed.connect(self._check)

    @property
    def case(self) -> HeistInputs:
        # The search reads none of these three, so playing the timeline does not outdate it.
        conditions = replace(self._space.viewing.now.conditions, phase=0, speed=1, turns=1)
        mansion = self._space.document.committed
        sketch = self.sketch if self.sketch in plan_of(mansion).items else None
        return HeistInputs(mansion, self.thief, conditions, sketch)

    @property
    def is_current(self) -> bool:
        return self.found is not None and self.found.case == self._known

    def equip(self, **skills: Any) -> None:
        self.thief = replace(self.thief, **skills)
        self._check()

    def score(self, sketch: str | None) -> None:
        self.sketch = sketch
        self._check()
        self.search()

    def follow(self, follows: bool) -> None:
        self.follows = follows
        if follows and not self.is_current:
            self.search()

    def _check(self) -> None:
        if (case := self.case) == self._known:
            return
        self._known, self.trouble = case, ""
        self.lane.cancel()
        if self.found and self.found.case.sketch not in (None, *plan_of(case.mansion).items):
            self.found, self.sketch, self.comparison = None, None, ""
            self._space.viewing.set(playback=None)
        if self._space.viewing.now.playback and self.found:
            self.show(self.found.heist)  # without a rehearsal's figures, who would be out of place
        self.outdated.emit()
        self.changed.emit()
        if self.follows:
            self._timer.start()

    def forget(self) -> None:
        self.lane.cancel()
        self._timer.stop()
        self.found, self.sketch, self.comparison, self.trouble, self.follows = None, None, "", "", False
        self._known = self.case
        self._space.viewing.set(playback=None)
        self.changed.emit()

    def ask(self, title: str, job: Callable[[HeistInputs, Progress], R], done: Callable[[R], None]) -> None:
        self._timer.stop()
        self.trouble = ""
        self.changed.emit()
        for other in (self._space.live.long, self._space.exports):
            other.rest()  # a large heist needs the room
        self.lane.submit(partial(job, self._known), done, title, self._refuse)

    def _refuse(self, cause: str) -> None:
        self.trouble = capitalized(cause).removesuffix(".") + "."
        self.changed.emit()

    def search(self) -> None:
        self.ask("Robbing the mansion", route, self.take)

    def take(self, heist: Heist) -> None:
        earlier, now = self.found, Found(self._known, heist)
        if earlier and earlier.case != now.case:
            spent = bill_of(plan_of(now.case.mansion)).total - bill_of(plan_of(earlier.case.mansion)).total
            alike = earlier.case.sketch == now.case.sketch
            self.comparison = before_and_after(spent, earlier.heist.unnoticed, heist.unnoticed) if alike else ""
        self.found = now
        self.show(heist)
        self.changed.emit()

    def show(self, heist: Heist, frames: Frames = ()) -> None:
        self._space.viewing.set(playback=Playback(heist, frames) if heist.steps else None)
