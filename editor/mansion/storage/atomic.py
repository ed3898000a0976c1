"""Writes that either happen whole or not at all."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from mansion.errors import MansionError
from mansion.progress import Progress, no_progress
from mansion.signals import defer_stop_signals

_WRITABLE = 0o222
"""The system lets an administrator write to anything, so the file's own mode is asked as well."""
_HELD_OPEN = "If another program has it open, close it there and try again"
"""Windows refuses to replace an open file, and says only that access is denied."""


class _StagedFile(NamedTuple):
    """One file of a write, with the temporary files that lie beside it until the write is over."""

    path: Path
    """The name that the caller gave, for messages."""
    target: Path
    """Where that name leads, through any links."""
    new_copy: Path
    old_copy: Path


def write_all(files: Iterable[tuple[Path, bytes]], progress: Progress = no_progress) -> list[Path]:
    """Write each file beside its place, and move them in only once all are safely on the disk.

    If `files` raises, a write fails or `progress` cancels, nothing has changed. All the contents are made before the
    disk is touched, so a process that is ended while it makes them leaves nothing. After that, Ctrl+C and SIGTERM
    wait for the write to finish. `progress` is told 1 after each file, as a chance to cancel.
    """
    contents = list(files)
    staged: list[_StagedFile] = []
    with defer_stop_signals():
        try:
            for path, data in contents:
                with _explaining_failure(path):
                    target = Path(os.path.realpath(path))
                    file = _StagedFile(path, target, _temporary_name(target), _temporary_name(target))
                    staged.append(file)
                    _stage(file.new_copy, target, data)
                # Nothing can fail after the last file is in place, so that one never has to be put back.
                if len(staged) < len(contents):
                    with _explaining_failure(path, _HELD_OPEN), suppress(FileNotFoundError):
                        shutil.copy2(target, file.old_copy)
                progress(1)
            _move_into_place(staged)
        finally:
            for file in staged:
                for temporary in (file.new_copy, file.old_copy):
                    with suppress(OSError):
                        temporary.unlink()
    return [path for path, _ in contents]


def write(path: Path, contents: bytes) -> None:
    """Write one file whole, or raise `MansionError` and leave it as it was."""
    write_all([(path, contents)])


def leftovers(path: Path) -> list[Path]:
    """The temporary files of writes to this path that were killed, or are still going on."""
    return [*path.parent.glob(f"{glob.escape(_temporary_prefix(path))}{'[0-9a-f]' * 8}.tmp")]


def _temporary_prefix(target: Path) -> str:
    return f".{target.name[:40]}."


def _temporary_name(target: Path) -> Path:
    return target.with_name(f"{_temporary_prefix(target)}{secrets.token_hex(4)}.tmp")


@contextmanager
def _explaining_failure(path: Path, advice_if_denied: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else str(error.strerror or error)
        if advice_if_denied and isinstance(error, PermissionError):
            cause = f"{cause.rstrip('.')}. {advice_if_denied}"
        raise MansionError(f"{path}: cannot be written: {cause}") from error


def _move_into_place(staged: list[_StagedFile]) -> None:
    """Replace every target. If one cannot be replaced, undo those before it."""
    for index, file in enumerate(staged):
        try:
            with _explaining_failure(file.path, _HELD_OPEN):
                file.new_copy.replace(file.target)
        except MansionError as error:
            if stuck := [str(each.path) for each in staged[:index] if not _put_back(each)]:
                message = f"{error}\nThese were written, and could not be undone: {', '.join(stuck)}"
                raise MansionError(message) from error
            raise
    for folder in {file.target.parent for file in staged}:
        _sync_folder(folder)


def _put_back(file: _StagedFile) -> bool:
    """Restore what was at the target before it was replaced, and say whether that worked."""
    try:
        if file.old_copy.exists():
            file.old_copy.replace(file.target)
        else:
            file.target.unlink()
    except OSError:
        return False
    return True


def _stage(new_copy: Path, target: Path, contents: bytes) -> None:
    if target.exists() and not target.is_file():
        raise OSError(0, "it is a folder" if target.is_dir() else "it is not an ordinary file")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & _WRITABLE):
        raise OSError(0, "it is read-only")
    with new_copy.open("xb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    if new_copy.read_bytes() != contents:
        raise OSError(0, "the disk gave back something other than what was written")
    with suppress(OSError):  # a new file has no mode to keep, and some drives keep none
        shutil.copymode(target, new_copy)


def _sync_folder(folder: Path) -> None:
    """Make the renaming itself survive a power cut, on systems that can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
