"""Unsaved work, kept where the next start will find it after a crash."""

import os
import secrets
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from mansion.storage.atomic import leftovers, write
from mansion.storage.files import errors_prefixed_with
from mansion.storage.json_text import read_bytes
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state import preferences
from mansion.ui.state.document import Origin
from mansion.ui.state.file_kinds import FileKind, Saveable, T

_DELAY_MS = 1000
_ORIGIN = "mansion-editor.recovery"
"""The key in the mansion's `extra` that names the work's file. In one file, the two cannot fall out of step."""


def _folder(kind: FileKind[T]) -> Path:
    return preferences.data_folder() / kind.recovery_folder


class RecoveryFile(Generic[T]):
    """One window's recovery file, which is an ordinary mansion or game. Its lock is free once that window has gone."""

    def __init__(self, kind: FileKind[T], name: str) -> None:
        self._kind = kind
        self.path = _folder(kind) / f"{name}{kind.suffix}"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # Qt breaks an old lock only if the system says that nobody holds it. Left to go by the process id that is
        # written in the lock, it would wait for ever once that id was reused, or if a crash had left the lock empty.
        self._lock.setStaleLockTime(1)

    @property
    def modified(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        return datetime.min

    def claim(self) -> bool:
        """Take the file's lock, and say whether this object holds it."""
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, work: T, origin: Origin | None) -> None:
        if origin:
            # Hexadecimal, because a file's name need not be text.
            mansion, note = self._kind.mansion_of(work), [bytes(origin.path).hex(), origin.checksum]
            work = self._kind.with_mansion(work, replace(mansion, extra=mansion.extra | {_ORIGIN: note}))
        write(self.path, self._kind.encode(work))

    def read(self) -> tuple[T, Origin | None]:
        with errors_prefixed_with(self.path):
            work = self._kind.decode(read_bytes(self.path))
        mansion = self._kind.mansion_of(work)
        extra = dict(mansion.extra)
        with suppress(KeyError, TypeError, ValueError):
            path, stamp = extra.pop(_ORIGIN)
            origin = Origin(Path(os.fsdecode(bytes.fromhex(path))), stamp)
            return self._kind.with_mansion(work, replace(mansion, extra=extra)), origin
        return work, None

    def clear(self) -> None:
        for path in (self.path, *leftovers(self.path)):
            with suppress(OSError):
                path.unlink()


def abandoned_files(kind: FileKind[T]) -> Generator[RecoveryFile[T], None, None]:
    """The recovery files of editors that were cut off, newest first. Each is locked until the next is asked for."""
    recovery_files = (RecoveryFile(kind, name) for name in {path.stem for path in _folder(kind).glob("[!.]*")})
    for recovery_file in sorted(recovery_files, key=lambda recovery_file: recovery_file.modified, reverse=True):
        if recovery_file.claim():
            try:
                if recovery_file.path.exists():
                    yield recovery_file
                else:
                    recovery_file.clear()
            finally:
                recovery_file.release()


class RecoveryWriter(QObject, Generic[T]):
    """Writes a document's unsaved work to its recovery file on a background thread, soon after each edit."""

    failed = Signal(str)

    def __init__(self, parent: QObject, kind: FileKind[T], document: Saveable[T]) -> None:
        super().__init__(parent)
        self._document = document
        self.file = RecoveryFile(kind, secrets.token_hex(8))
        self._queue = JobQueue(self)
        # It is not restarted by each edit, or a steady stream of edits would never be written.
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._write_copy)
        self._is_failing = False
        document.committed_changed.connect(self._note_change)

    def _note_change(self) -> None:
        if not self._document.is_modified:
            self._timer.stop()
            self._queue.submit(lambda _: self.file.clear(), self._note_success)
        elif not self._timer.isActive():
            self._timer.start()

    def _write_copy(self) -> None:
        work, origin = self._document.committed, self._document.origin
        self.file.claim()
        self._queue.submit(lambda _: self.file.write(work, origin), self._note_success, failed=self._note_failure)

    def _note_success(self, _: None) -> None:
        self._is_failing = False

    def _note_failure(self, cause: str) -> None:
        """Report the first of a run of failed writes, and try again."""
        if not self._is_failing:
            self._is_failing = True
            self.failed.emit(cause)
        self._note_change()

    def take_over(self, other: RecoveryFile[T]) -> None:
        """Rename the recovery file that the open work came from to be this window's. That needs no disk space."""
        self._queue.stop()
        self.file.claim()
        with suppress(OSError):
            other.path.replace(self.file.path)
            other.clear()

    def discard(self) -> None:
        """Delete and unlock the recovery file, once the work has been saved or given up."""
        self._timer.stop()
        self._queue.stop()
        self.file.clear()
        self.file.release()
