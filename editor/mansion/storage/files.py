"""Opening and saving a `.mansion` file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.storage.atomic import write
from mansion.storage.format import decode, encode
from mansion.storage.json_text import check_size, read_bytes

AnyPath = str | os.PathLike[str]


@contextmanager
def errors_prefixed_with(subject: AnyPath) -> Iterator[None]:
    """Put `subject`, such as a file's name, before the message of any `MansionError` raised in the block."""
    try:
        yield
    except MansionError as error:
        raise MansionError(f"{subject}: {error}") from error


def load(path: AnyPath) -> Mansion:
    """Open a `.mansion` file. Raises `MansionError`, naming the place and the cause, if it is malformed."""
    with errors_prefixed_with(path):
        return decode(read_bytes(Path(path)))


def encode_and_verify(mansion: Mansion) -> bytes:
    """Encode a mansion, and raise `MansionError` unless the result would open again as the same mansion."""
    try:
        contents = encode(mansion)
    except (TypeError, ValueError) as error:
        raise MansionError(f"the mansion holds something that JSON cannot: {error}") from error
    check_size(len(contents))
    if encode(decode(contents)) != contents:
        raise MansionError("it would not open again as the same mansion")
    return contents


def save(mansion: Mansion, path: AnyPath) -> None:
    """Save a mansion. The old file stays whole until the new one is. Raises `MansionError` on failure."""
    with errors_prefixed_with(f"{path}: not saved"):
        contents = encode_and_verify(mansion)
    write(Path(path), contents)
