"""A second process for long jobs, which would otherwise make the window stutter."""

import gc
import multiprocessing
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from mansion.errors import MansionError
from mansion.processes import NEW_OBJECTS_PER_COLLECTION
from mansion.progress import Cancelled, Progress

Work = Callable[[Progress], Any]

_HEARTBEAT = 0.05
_PATIENCE = 3.0
"""Seconds that a job has to stop by itself, and so to tidy up, before its process is ended."""
_STOP = "stop"


def _serve(pipe: Connection) -> None:
    """Run each job that comes down the pipe, and send back its progress and outcome. This is the worker's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    last = 0.0

    def progress(share: float) -> None:
        nonlocal last
        if time.monotonic() - last > _HEARTBEAT:
            last = time.monotonic()
            if pipe.poll():
                raise Cancelled
            pipe.send(("progress", share))

    with suppress(EOFError, OSError):  # the window has gone
        pipe.send(("ready", None))
        while True:
            if (work := pipe.recv()) == _STOP:
                continue
            try:
                answer = ("done", work(progress))
            except (MansionError, Cancelled) as error:
                answer = ("raise", error)
            except Exception:
                answer = ("raise", RuntimeError(f"a background job failed:\n{traceback.format_exc()}"))
            pipe.send(answer)


class Worker:
    """A process that runs jobs. It starts when first needed, stays to keep its caches, and is replaced if it dies.

    A job queue calls `run` on its own thread. The GUI thread may call `stop` only while no job is running.
    """

    def __init__(self) -> None:
        self.process: BaseProcess | None = None

    def run(self, work: Work, progress: Progress) -> Any:
        """Do the work, which must be picklable, in the worker process, and block until it is done."""
        share = 0.0
        try:
            if not (self.process and self.process.is_alive()):
                self._start(progress)
            self._pipe.send(work)
            while True:
                if self._pipe.poll(_HEARTBEAT):
                    kind, value = self._pipe.recv()
                    if kind != "progress":
                        break
                    share = value
                progress(share)
        except Cancelled:
            self._interrupt()
            raise
        except (EOFError, OSError) as error:
            self.stop()
            raise MansionError("the background worker crashed; a new one will take the next job") from error
        if kind == "raise":
            raise value
        return value

    def _start(self, progress: Progress) -> None:
        self.stop()
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end:
            process = context.Process(target=_serve, args=(far_end,), daemon=True)
            process.start()
        self.process = process
        # On Windows this process holds the far end until the worker takes it. If the worker died first, the pipe would
        # stay open, and sending a job or waiting for its answer would last for ever.
        while not self._pipe.poll(_HEARTBEAT):
            if not process.is_alive():
                raise EOFError
            progress(0)
        self._pipe.recv()

    def _interrupt(self) -> None:
        with suppress(EOFError, OSError):
            self._pipe.send(_STOP)
            while self._pipe.poll(_PATIENCE):
                if self._pipe.recv()[0] != "progress":
                    return
        self.stop()

    def stop(self) -> None:
        if self.process:
            self.process.terminate()  # it ends at once, unless it is putting files in place
            self.process.join(_PATIENCE)
            self.process.kill()
            self.process.join()
            self._pipe.close()
            self.process = None
