"""A few earlier good copies of each file that has been saved."""

import hashlib
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from mansion.errors import MansionError
from mansion.storage.atomic import write
from mansion.storage.format import SUFFIX

KEPT = 6
"""How many backups are kept of each file."""


class Backup(NamedTuple):
    """An earlier copy of a saved file."""

    path: Path
    made: datetime
    """When the file was saved with these contents."""


def _backup_folder(store: Path, file: Path) -> Path:
    return store / hashlib.sha256(os.fsencode(os.path.realpath(file))).hexdigest()[:16]


def backups_of(store: Path, file: Path) -> list[Backup]:
    """A file's backups under the folder `store`, the newest first. They are numbered, as a clock may go back."""
    found = []
    for path in sorted(_backup_folder(store, file).glob(f"{'[0-9]' * 8}{SUFFIX}"), reverse=True):
        with suppress(OSError):
            found.append(Backup(path, datetime.fromtimestamp(path.stat().st_mtime)))
    return found


def back_up(store: Path, file: Path, contents: bytes) -> None:
    """Keep a file's present `contents`, which are known to open, under `store`. A failure is ignored."""
    with suppress(OSError, MansionError):
        earlier = backups_of(store, file)
        if earlier and earlier[0].path.read_bytes() == contents:
            return
        copy = _backup_folder(store, file) / f"{int(earlier[0].path.stem) + 1 if earlier else 1:08}{SUFFIX}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        write(copy, contents)
        for old in earlier[KEPT - 1 :]:
            old.path.unlink()
        saved = file.stat()
        os.utime(copy, (saved.st_atime, saved.st_mtime))
