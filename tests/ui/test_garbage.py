"""Garbage is collected in a pause, or at last without one."""

import gc
import weakref
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject

from mansion.ui.jobs import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def tick(qapp, monkeypatch):
    """Lets a tick pass in which the program has worked for that many seconds."""
    clock, owner = SimpleNamespace(process_time=lambda: sum(worked)), QObject()
    worked = []
    monkeypatch.setattr(garbage, "time", clock)
    collector = garbage.GarbageCollector(owner)
    yield lambda seconds: (worked.append(seconds), collector.tick())
    gc.unfreeze()
    gc.enable()


def test_a_collection_waits_for_a_pause(tick):
    cycle = weakref.ref(Cycle())
    for _ in range(10):
        tick(0.4)
    assert cycle()
    tick(0.01)
    assert not cycle()


def test_a_collection_does_not_wait_for_ever(tick):
    cycle = weakref.ref(Cycle())
    for _ in range(1300):
        tick(0.4)
    assert not cycle()
