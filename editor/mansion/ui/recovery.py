"""Unsaved work, kept where the next start will find it after a crash."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.storage.atomic import write_all
from mansion.storage.format import SUFFIX, encode
from mansion.ui import preferences
from mansion.ui.document import Document, Origin
from mansion.ui.jobs import Lane

_DELAY_MS = 1000


def _folder() -> Path:
    return preferences.data_folder() / "recovery"


class Slot:
    """One editor's recovery file. Its lock is free only once that editor's process has gone."""

    def __init__(self, name: str) -> None:
        self.file = _folder() / f"{name}{SUFFIX}"
        self._about = self.file.with_suffix(".json")
        self._lock = QLockFile(str(self.file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        with suppress(OSError):
            _folder().mkdir(parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, mansion: Mansion, origin: Origin | None) -> None:
        about = json.dumps([str(origin.path), origin.stamp] if origin else None).encode()
        write_all([(self._about, about), (self.file, encode(mansion))])

    def origin(self) -> Origin | None:
        with suppress(OSError, ValueError, TypeError):
            path, stamp = json.loads(self._about.read_bytes())
            return Origin(Path(path), stamp)
        return None

    def clear(self) -> None:
        for path in (self.file, self._about, *_folder().glob(f".{self.file.stem}*.tmp")):
            with suppress(OSError):
                path.unlink()


class Orphan(NamedTuple):
    slot: Slot
    made: datetime


def orphans() -> Iterator[Orphan]:
    """What editors that were cut off have left. Each is claimed until the next is asked for."""
    for name in sorted({path.stem for path in _folder().glob("[!.]*")}):
        if (slot := Slot(name)).claim():
            try:
                if slot.file.exists():
                    yield Orphan(slot, datetime.fromtimestamp(slot.file.stat().st_mtime))
                else:
                    slot.clear()
            finally:
                slot.release()


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.slot = Slot(secrets.token_hex(8))
        self._lane = Lane(self)
        self._lane.refused.connect(self.failed)
        # It is not restarted by each edit, or a steady stream of edits would never be written.
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._keep)
        document.settled.connect(self._note_change)

    def _note_change(self) -> None:
        if not self._document.is_modified:
            self._timer.stop()
            self._lane.submit(lambda _: self.slot.clear(), _nothing)
        elif not self._timer.isActive():
            self._timer.start()

    def _keep(self) -> None:
        mansion, origin = self._document.committed, self._document.origin
        self.slot.claim()
        self._lane.submit(lambda _: self.slot.write(mansion, origin), _nothing)

    def take_over(self, other: Slot) -> None:
        """The open mansion came from another slot, which is cleared only once this one holds it."""
        self._lane.stop()
        with suppress(MansionError):
            self.slot.claim()
            self.slot.write(self._document.committed, self._document.origin)
            other.clear()

    def end(self) -> None:
        """The work has been saved, or given up."""
        self._timer.stop()
        self._lane.stop()
        self.slot.clear()
        self.slot.release()


def _nothing(_: None) -> None:
    pass
