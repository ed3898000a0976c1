"""Things that really make a write to a file fail, for as long as they last."""

import ctypes
import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

_CAPABILITIES_3, _WRITE_ANYWHERE = 0x20080522, 1 << 1


@contextmanager
def full_disk(file):
    """A write gets part of the way, and then the system refuses the rest."""
    if sys.platform == "win32":  # it has no limit on a process's files, so the refusal is imitated
        with mock.patch("os.fsync", side_effect=OSError(errno.EFBIG, os.strerror(errno.EFBIG))):
            yield
        return
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (file.stat().st_size // 2, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def _bound_by_modes():
    """Root may write anywhere, so this thread gives that up for a while."""
    if sys.platform != "linux" or os.geteuid():
        yield
        return
    libc, header, held = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(_CAPABILITIES_3, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, held) == 0
    assert libc.capset(header, (ctypes.c_uint32 * 6)(held[0] & ~_WRITE_ANYWHERE, *held[1:])) == 0
    try:
        yield
    finally:
        libc.capset(header, held)


@contextmanager
def read_only_file(file):
    usual = file.stat().st_mode
    file.chmod(usual & ~0o222)
    try:
        yield
    finally:
        file.chmod(usual)


@contextmanager
def read_only_folder(file):
    with read_only_file(file.parent), _bound_by_modes():
        yield


@contextmanager
def held_open(file):
    """Windows refuses to replace a file that is open. Other systems allow it, so there the refusal is imitated."""
    replace = Path.replace

    def refuse(source, target):
        if target == file.resolve():
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with file.open("rb") if sys.platform == "win32" else mock.patch.object(Path, "replace", refuse):
        yield


@contextmanager
def vanished_folder(file):
    away = file.parent.rename(file.parent.with_name("unplugged"))
    try:
        yield
    finally:
        away.rename(file.parent)
