"""What happens when the program is asked to end: by Ctrl+C, by `kill`, or by its terminal closing."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def exit_silently_on_ctrl_c() -> None:
    """Let Ctrl+C end the process as `kill` does, with no traceback. Call it first, and on the main thread.

    A `KeyboardInterrupt` is not safe: while it loads a module or a class, PySide6 aborts on one, swallows it, or turns
    it into another error. Work that must not be cut short runs under `defer_stop_signals`.
    """
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job is started ignoring it
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def defer_stop_signals() -> Iterator[None]:
    """Hold back any request to end the process until the block is over, and then let it take its usual course.

    Python handles signals only on the main thread, so on any other this does nothing.
    """
    deferred = _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []
    with ExitStack() as deliveries, ExitStack() as handlers:
        for each in deferred:
            if signal.getsignal(each) not in (None, signal.SIG_IGN):  # None is a handler that Python cannot put back
                usual = signal.signal(each, lambda number, _: deliveries.callback(signal.raise_signal, number))
                handlers.callback(signal.signal, each, usual)
        yield
