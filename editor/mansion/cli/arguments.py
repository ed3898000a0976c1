"""The arguments that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.model.field_types import keyword
from mansion.model.mansion import Mansion
from mansion.storage.files import errors_prefixed_with, load

USUAL = Conditions()

File = Annotated[Path, Argument(help="A .mansion file.", show_default=False, readable=False)]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.", readable=False)]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Mood = Annotated[str, Option(help="calm, bored or alarm.", callback=keyword)]
Snuffed = Annotated[bool, Option("--snuffed", help="Every flame is out.")]
PowerOff = Annotated[bool, Option("--power-off", help="The generators are stopped.")]
Phase = Annotated[int, Option(help="The phase of the game, from 0.")]
Speed = Annotated[int, Option(help="The thief's Speed, 1 to 6.")]
Who = Annotated[str, Option(help="Who watches: all, guards or civilians.", callback=keyword)]
Turns = Annotated[int | None, Option(help="How many turns the layers over time span.", show_default="20")]


def switches(**given: Any) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value is not None}


@contextmanager
def opened(file: Path, output: Path | None = None) -> Iterator[Mansion]:
    """The mansion. Any refusal while it is in use names its file."""
    mansion = load(file)
    with errors_prefixed_with(file):
        if output and output.exists() and output.samefile(file):
            raise MansionError("the output would replace this file; give it another name")
        try:
            yield mansion
        except MemoryError as error:
            raise MansionError("the job is past the limit of this computer's memory") from error


def numbers(text: str, option: str, form: str) -> list[float]:
    """What an option was given, between commas."""
    try:
        return [float(part) for part in text.split(",")]
    except ValueError as error:
        raise MansionError(f'{option} takes {form}, not "{text}"') from error
