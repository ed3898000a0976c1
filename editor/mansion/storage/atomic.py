"""Writes that either happen whole or not at all."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mansion.errors import MansionError

_WRITABLE = 0o222
"""The system lets an administrator write to anything, so the file's own mode is asked as well."""


def write_all(files: Iterable[tuple[Path, bytes]]) -> list[Path]:
    """Write each file beside its place, and move them in only once all are safely on the disk.

    `files` may make its contents as it goes. If it raises, or a write fails, nothing has changed.
    """
    staged: list[tuple[Path, Path, Path]] = []
    path = Path()
    try:
        for path, contents in files:
            target = Path(os.path.realpath(path))
            spare = target.with_name(f"{_spare_prefix(target)}{secrets.token_hex(4)}.tmp")
            staged.append((path, spare, target))
            _stage(spare, target, contents)
        for path, spare, target in staged:  # noqa: B007 - the message below names the path
            spare.replace(target)
            _sync_folder(target.parent)
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror or error
        raise MansionError(f"{path}: cannot be written: {cause}") from error
    finally:
        for _, spare, _ in staged:
            with suppress(OSError):
                spare.unlink()
    return [path for path, _, _ in staged]


def write(path: Path, contents: bytes) -> None:
    write_all([(path, contents)])


def leftovers(path: Path) -> list[Path]:
    """The temporary files of writes to this path that were killed, or are still going on."""
    return [*path.parent.glob(f"{glob.escape(_spare_prefix(path))}{'[0-9a-f]' * 8}.tmp")]


def _spare_prefix(target: Path) -> str:
    return f".{target.name[:40]}."


def _stage(spare: Path, target: Path, contents: bytes) -> None:
    if target.exists() and not target.is_file():
        raise OSError(0, "it is a folder" if target.is_dir() else "it is not an ordinary file")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & _WRITABLE):
        raise OSError(0, "it is read-only")
    with spare.open("xb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    if spare.read_bytes() != contents:
        raise OSError(0, "the disk gave back something other than what was written")
    with suppress(OSError):  # a new file has no mode to keep, and some drives keep none
        shutil.copymode(target, spare)


def _sync_folder(folder: Path) -> None:
    """Make the renaming itself survive a power cut, on systems that can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
