"""Jobs for a worker, which has to be able to import them."""

import os
import threading

from mansion.errors import MansionError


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
