"""Pure Python work on every core, in child processes that stay between calls to keep their caches.

`multiprocessing` will not do: it runs a script again unless its `__main__` is guarded, a daemon process may not use it,
and its pools outlive a parent that is killed. These processes only read a pipe, and end when it closes.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, LifoQueue, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from mansion.errors import MansionError

T = TypeVar("T")
R = TypeVar("R")

CORES = min(16, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
"""How many processes work at once. Each takes over 100 MB, so there is a most."""
NEW_OBJECTS_PER_COLLECTION = 50_000
"""Python's usual 700 would search the modules and caches for garbage many times in each job."""
_HEARTBEAT = 0.05
_FROZEN_FLAG = "--serve-calls"
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from mansion.processes import serve; serve()"


def serve() -> None:
    """Answer each call that comes on the standard input, until it closes. This is a child process's main loop."""
    calls, answers = os.fdopen(0, "rb"), os.fdopen(1, "wb")
    sys.stdout = sys.stderr
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the parent has gone
        while True:
            function, argument = pickle.load(calls)
            try:
                answer = function(argument)
            except (MansionError, MemoryError) as error:
                answer = error
            except Exception:
                answer = RuntimeError(f"a child process failed:\n{traceback.format_exc()}")
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)


def serve_if_asked() -> None:
    """Become a child process if a frozen build, which has no Python to start, was started as one."""
    if sys.argv[1:] == [_FROZEN_FLAG]:
        serve()


class _Process:
    """A child process, which starts when first needed and is replaced if it dies. One thread uses it at a time."""

    def __init__(self) -> None:
        self._popen: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[[T], R], argument: T) -> R:
        try:
            if not self._popen or self._popen.poll() is not None:
                self.stop()
                self._popen = _start()
            assert self._popen.stdin
            assert self._popen.stdout
            self._popen.stdin.write(pickle.dumps((function, argument)))
            self._popen.stdin.flush()
            answer: R = pickle.load(self._popen.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.stop()
            raise MansionError("a child process stopped unexpectedly; a new one will take the next job") from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        popen, self._popen = self._popen, None
        if popen:
            with suppress(OSError), popen:
                popen.kill()


def _start() -> subprocess.Popen[bytes]:
    arguments = [_FROZEN_FLAG] if getattr(sys, "frozen", False) else ["-c", _PROGRAM, *map(str, sys.path)]
    # Apart from the terminal, so that Ctrl+C reaches only the parent, and no console opens on Windows.
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


_idle = LifoQueue[_Process]()


def _make_pool() -> None:
    global _idle
    _idle = LifoQueue()
    for _ in range(CORES):
        _idle.put(_Process())


_make_pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_make_pool)  # a forked script must not write into its parent's pipes


@atexit.register
def stop_idle_processes() -> None:
    """Give back the memory of the child processes that have nothing to do. The next call starts others."""
    taken = []
    with suppress(Empty):
        while True:
            taken.append(_idle.get_nowait())
    for process in taken:
        process.stop()
        _idle.put(process)


def map_in_processes(
    function: Callable[[T], R], items: Sequence[T], heartbeat: Callable[[], None], *, least_each: int | None = 1
) -> Iterator[tuple[int, R]]:
    """Yield each item's index and result as it is done. The function and the items must be picklable.

    Each process starts on a run of neighbouring items, so put together those that share cached work. Unless two would
    have `least_each` items, the work is done in this process; with None it never is. `heartbeat` is called often, on
    the calling thread. If it raises, or the iterator is closed, the items that have not begun never do.
    """
    count = min(CORES, len(items) // (least_each or 1))
    if (least_each and count < 2) or not sys.executable:
        for index, item in enumerate(items):
            heartbeat()
            yield index, function(item)
        return
    shares = [deque(range(len(items) * part // count, len(items) * (part + 1) // count)) for part in range(count)]
    answers = SimpleQueue[tuple[int, Any] | Exception]()

    def feed_one_process(own: deque[int]) -> None:
        process = _idle.get()
        try:
            for index in _own_then_others(own, shares):
                answers.put((index, process.call(function, items[index])))
        except Exception as error:
            answers.put(error)
        finally:
            _idle.put(process)

    try:
        for share in shares:
            Thread(target=feed_one_process, args=(share,), daemon=True).start()
        for _ in items:
            yield _next_answer(answers, heartbeat)
    finally:
        for share in shares:
            share.clear()


def results_in_order(
    function: Callable[[T], R], items: Sequence[T], progress: Callable[[float], None], most: int
) -> list[R]:
    """The result for each item, as `map_in_processes` gives it, from no more than `most` processes."""
    done: dict[int, R] = {}
    least_each = len(items) // (most + 1) + 1 if most < CORES else 1
    for index, result in map_in_processes(
        function, items, lambda: progress(len(done) / len(items)), least_each=least_each
    ):
        done[index] = result
    return [done[index] for index in range(len(items))]


def _own_then_others(own: deque[int], shares: list[deque[int]]) -> Iterator[int]:
    """Take the indexes of one share from its start, and then from the end of whichever is longest."""
    while longest := own or max(shares, key=len):
        try:
            index = own.popleft() if longest is own else longest.pop()
        except IndexError:  # another thread took it first
            continue
        yield index


def _next_answer(answers: SimpleQueue[R | Exception], heartbeat: Callable[[], None]) -> R:
    while True:
        heartbeat()
        try:
            answer = answers.get(timeout=_HEARTBEAT)
        except Empty:
            continue
        if isinstance(answer, Exception):
            raise answer
        return answer
