"""The list of commands, and what a refusal looks like."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from mansion.cli import advice, export, furnish, generate, heist, play, playtest, reports
from mansion.cli.terminal import complain
from mansion.errors import MansionError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

for module in (reports, export, playtest, advice, heist, play, furnish, generate):
    for command in module.COMMANDS:
        app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"Mansion Editor {version('mansion-editor')}")
        raise typer.Exit


_VERSION = typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)


@app.callback()
def _program(_: Annotated[bool, _VERSION] = False) -> None:
    """Check, cost, measure, print and rob a mansion for the game Thief. `mansion-editor` opens the window."""


def main(arguments: list[str] | None = None) -> None:
    """Run a command. A refusal is one line on standard error, and exits with 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name that the terminal cannot spell is no reason to stop
    try:
        app(arguments, prog_name="mansion")
    except MansionError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(f"the output cannot be written: {error.strerror or error}")
        sys.exit(2)
