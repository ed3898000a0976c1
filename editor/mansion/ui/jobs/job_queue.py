"""Background jobs. A job is a function of plain values, and touches no Qt object."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from mansion.errors import MansionError
from mansion.progress import Cancelled, Progress
from mansion.ui.jobs.garbage import GarbageCollector
from mansion.ui.jobs.worker import Work, Worker

R = TypeVar("R")

_LONGEST_WAIT = 0.03
"""Seconds that a job waits for the quick one before it. Side by side, both would take twice as long."""
PAUSE_MS = 150
"""How long no newer job must have come before one that waits for a pause starts."""


def prepare_for_threads(owner: QObject) -> None:
    """Collect garbage only on the GUI thread, and switch threads sooner."""
    GarbageCollector(owner)
    sys.setswitchinterval(0.0005)


@dataclass(eq=False)
class _Job:
    """A piece of work, with the functions that take its result or its error on the GUI thread."""

    title: str
    work: Work
    done: Callable[[Any], None]
    failed: Callable[[str], None]
    cancelled: bool = False


class JobQueue(QObject):
    """Runs one job at a time in the background. A newer job replaces one that is waiting.

    Only the GUI thread may call a queue, and results are delivered on it. By default jobs are quick and run on a
    thread: the running one finishes and is delivered, so that a drag shows a steady stream of results. With
    `use_worker`, jobs run in another process, and a newer job stops the running one. So it does with `is_long`, which
    is for jobs whose thread only waits for processes of their own.

    A job starts once the event that asked for it is over and drawn. Till then it would only take turns at the
    interpreter with that work, whereas the painting that follows leaves the interpreter free.
    """

    progressed = Signal()
    refused = Signal(str)
    abandoned = Signal()
    _submitted = Signal()
    _reported = Signal(float)
    _finished = Signal(object, object, object)

    _latest: ClassVar[list[Future[None]]] = []
    """The quick job that was started last, in any queue."""

    def __init__(self, parent: QObject, *, use_worker: bool = False, is_long: bool = False) -> None:
        super().__init__(parent)
        self.worker = Worker() if use_worker else None
        self._is_long = use_worker or is_long
        self.progress = 0.0
        self._is_closed = False
        self._running: _Job | None = None
        self._waiting: _Job | None = None
        self._thread = ThreadPoolExecutor(1)
        self._outcome: Future[None] | None = None
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._advance)
        # Started from the event queue, this timer comes after the one on which the canvas draws an edit.
        self._next_turn = QTimer(self, interval=0, singleShot=True)
        self._next_turn.timeout.connect(self._advance)
        self._submitted.connect(self._next_turn.start, Qt.ConnectionType.QueuedConnection)
        self._reported.connect(self._note_progress, Qt.ConnectionType.QueuedConnection)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return not self._is_closed and bool(self._running or self._waiting)

    @property
    def title(self) -> str:
        """The title of the job that is waiting or running, or "" if there is none or it is cancelled."""
        job = self._waiting or self._running
        return job.title if job and not job.cancelled else ""

    def submit(
        self,
        work: Callable[[Progress], R],
        done: Callable[[R], None],
        title: str = "",
        failed: Callable[[str], None] | None = None,
        *,
        after_pause: bool = False,
    ) -> None:
        """Queue `work`. On the GUI thread, `done` is then given its result, or `failed` the cause of its error.

        With `after_pause`, it stops the running job, and starts only once no newer one has come for a moment.
        """
        if self._is_long or after_pause:
            self.cancel()
        if after_pause:
            self._pause.start()
        else:
            self._pause.stop()
        self._waiting = _Job(title, work, done, failed or self.refused.emit)
        self._note_progress(0)
        self._submitted.emit()

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.cancelled = True
        self._note_progress(0)

    def abandon(self) -> None:
        """Cancel at the user's wish, so that whoever waits for the job can say so."""
        self.cancel()
        self.abandoned.emit()

    def stop(self) -> None:
        """Cancel, and wait until the running job has let go."""
        self.cancel()
        if self._outcome:
            self._outcome.result()

    def stop_idle_worker(self) -> None:
        """Give back the memory of a worker that has nothing to do. The next job starts another."""
        if self.worker and not self.busy:
            self.worker.stop()

    def close(self) -> None:
        """Stop the queue permanently. A thread that is still running at exit would abort the process."""
        self._is_closed = True
        self.stop()
        self._thread.shutdown()
        if self.worker:
            self.worker.stop()

    def _advance(self) -> None:
        if self._waiting and not (self._running or self._is_closed or self._pause.isActive()):
            self._running, self._waiting = self._waiting, None
            self._outcome = self._thread.submit(self._run, self._running, [*self._latest])
            if not self._is_long:
                self._latest[:] = [self._outcome]
        self._note_progress(0)

    def _run(self, job: _Job, before: list[Future[None]]) -> None:
        """Do a job, and signal its outcome. This alone runs on the queue's own thread."""

        def progress(share: float) -> None:
            if job.cancelled:
                raise Cancelled
            if job.title:
                self._reported.emit(share)

        wait(before, _LONGEST_WAIT)
        try:
            self._finished.emit(job, self.worker.run(job.work, progress) if self.worker else job.work(progress), None)
        except Exception as error:
            self._finished.emit(job, None, error)

    def _note_progress(self, share: float) -> None:
        if self._is_long:
            self.progress = share
            self.progressed.emit()

    def _deliver(self, job: _Job, result: Any, error: Exception | None) -> None:
        self._running = None
        try:
            if job.cancelled:
                return
            if isinstance(error, MansionError):
                job.failed(str(error))
            elif error:
                job.failed("it met a fault in the editor")
                raise error
            else:
                job.done(result)
        finally:
            self._advance()
