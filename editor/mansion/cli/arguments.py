"""The arguments that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.storage.files import errors_prefixed_with, load

File = Annotated[Path, Argument(help="A .mansion file.", show_default=False, readable=False)]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.", readable=False)]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]


@contextmanager
def opened(file: Path, output: Path | None = None) -> Iterator[Mansion]:
    """Load a mansion for a command. Any refusal while it is in use names its file."""
    mansion = load(file)
    with errors_prefixed_with(file):
        if output and output.exists() and output.samefile(file):
            raise MansionError("the output would replace this file; give it another name")
        try:
            yield mansion
        except MemoryError as error:
            raise MansionError("the job is past the limit of this computer's memory") from error


def parse_numbers(text: str, option: str, form: str) -> list[float]:
    """The numbers, between commas, that an option was given. `form` shows in the error what is wanted."""
    try:
        return [float(part) for part in text.split(",")]
    except ValueError as error:
        raise MansionError(f'{option} takes {form}, not "{text}"') from error
