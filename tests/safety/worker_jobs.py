"""Jobs for a worker, which has to be able to import them."""

import os
import signal
import threading

from mansion.errors import MansionError
from mansion.storage.atomic import write_all


def process_id(progress):
    return os.getpid()


def refuse(progress):
    raise MansionError("it is too large")


def fail(*_):
    raise ZeroDivisionError


def go_on(progress):
    while True:
        progress(0)


def hang(progress):
    threading.Event().wait()


def hang_after_one_page(folder, progress):
    def pages():
        yield folder / "a", b"new"
        progress(0.5)
        hang(progress)

    write_all(pages())


def write_until_terminated(folder, progress):
    """Stops with one file half written, and goes on only when SIGTERM has arrived."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)

    def wait_once(share):
        if len([*folder.iterdir()]) == 1:
            progress(0.5)
            os.read(reader, 1)

    write_all([(folder / name, b"new") for name in "ab"], wait_once)
