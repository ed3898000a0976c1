"""What happens when the program is asked to end: by Ctrl+C, by `kill`, or by its terminal closing."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def exit_silently_on_ctrl_c() -> Iterator[None]:
    """Let Ctrl+C end the process at once, with no traceback, during a block that leaves nothing to tidy up.

    This is for imports: a compiled library may turn a `KeyboardInterrupt` into an error of its own, or abort.
    """
    with ExitStack() as on_exit:
        if _on_main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            on_exit.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        yield


@contextmanager
def defer_stop_signals() -> Iterator[None]:
    """Hold back any request to end the process until the block is over, and then let it take its usual course.

    Python handles signals only on the main thread, so on any other this does nothing.
    """
    with ExitStack() as deliveries, ExitStack() as handlers:
        for each in _STOP_SIGNALS if _on_main_thread() else ():
            if signal.getsignal(each) not in (None, signal.SIG_IGN):  # None is a handler that Python cannot put back
                usual = signal.signal(each, lambda number, _: deliveries.callback(signal.raise_signal, number))
                handlers.callback(signal.signal, each, usual)
        yield


def _on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
