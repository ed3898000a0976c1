"""The path from any released version of the file to today's."""

from collections.abc import Callable
from typing import Any

from mansion.errors import MansionError

Data = dict[str, Any]

VERSION = 1

STEPS: dict[int, Callable[[Data], Data]] = {}
"""`STEPS[n]` turns the plain data of version n into that of version n + 1. Every new version adds one."""


def upgrade(data: Data, version: int) -> Data:
    """Bring a file's plain data from its version up to the current one. Raises `MansionError` if it is newer."""
    if version > VERSION:
        raise MansionError(
            f'"version" is {version}, but this editor reads up to version {VERSION}: '
            "the file was saved by a newer Mansion Editor"
        )
    for step in range(version, VERSION):
        data = STEPS[step](data)
    return data
