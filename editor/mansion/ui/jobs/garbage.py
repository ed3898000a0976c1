"""Garbage collection on the GUI thread, where destroying a Qt object is safe, and at a time when nobody waits."""

import gc
import time

from PySide6.QtCore import QObject, QTimer

_TICK_MS = 500
_BUSY_SECONDS = 0.04
"""The processor time in one tick above which the window counts as being in use."""
_MOST_BUSY_TICKS = 1200
_FULL_EVERY = 500
"""One in this many collections looks at every object, and the rest only at the new ones."""


class GarbageCollector(QObject):
    """Takes over from Python's automatic collections, which run on any thread and in the middle of any edit.

    Nearly everything is freed by reference counting, and a collection after a large edit takes as long as the edit.
    So it waits for a pause, unless none comes for ten minutes.
    """

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        gc.disable()
        gc.freeze()
        self._processor_time, self._busy_ticks = time.process_time(), 0
        timer = QTimer(self, interval=_TICK_MS)
        timer.timeout.connect(self.tick)
        timer.start()

    def tick(self) -> None:
        """Collect if anything may be due, and little has happened since the last tick."""
        is_busy = time.process_time() - self._processor_time > _BUSY_SECONDS
        self._busy_ticks += is_busy
        young, _, since_full = gc.get_count()
        is_due = self._busy_ticks or young > gc.get_threshold()[0]
        if is_due and (not is_busy or self._busy_ticks > _MOST_BUSY_TICKS):
            gc.collect(2 if since_full >= _FULL_EVERY else 1)
            self._busy_ticks = 0
        self._processor_time = time.process_time()
