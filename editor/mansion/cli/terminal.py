"""What the commands print. Users' text is never read as markup, and never reaches the terminal as a command."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console, RenderableType
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from mansion.api.report_types import ExportReport
from mansion.progress import Progress, no_progress
from mansion.words import printable


def emit(text: str) -> None:
    """Write to standard output now, while a failure can still be reported."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # What is still in the buffer would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):  # a reader such as `head` may stop when it has enough
            raise


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _show(part: RenderableType, *, soft_wrap: bool = False) -> None:
    console = Console()
    if console.legacy_windows:  # it would show the codes for colour and bold as text
        console = Console(color_system=None)
    with console.capture() as styled:
        console.print(part, soft_wrap=soft_wrap)
    emit(styled.get())


def say(text: str, style: str = "") -> None:
    """Print a line of plain text, in a Rich style such as "bold"."""
    _show(Text(printable(text), style), soft_wrap=True)


def complain(text: str) -> None:
    """Print a refusal or a warning on standard error."""
    print(f"mansion: {printable(text)}", file=sys.stderr)


def say_json(report: Mapping[str, object]) -> None:
    """Print a report as one line of JSON."""
    emit(f"{json.dumps(report)}\n")


def say_written(report: ExportReport, as_json: bool) -> None:
    """Print the files that were written, a line each, or the whole report as JSON."""
    if as_json:
        say_json(report)
    else:
        say("\n".join(f"Wrote {path}" for path in report["written"]))


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> None:
    """Print a table. The first `text_columns` are set to the left, and the rest, being numbers, to the right."""
    shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, head in enumerate(heads):
        shown.add_column(Text(printable(head)), justify="left" if index < text_columns else "right", overflow="fold")
    for row in rows:
        shown.add_row(*(Text(printable(cell)) for cell in row))
    _show(shown)


@contextmanager
def progress_bar(job: str) -> Iterator[Progress]:
    """Show a progress bar on standard error, if that is a terminal."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield no_progress
        return
    with Bar(console=console, transient=True, redirect_stdout=False) as bar:
        console.show_cursor()  # the bar hides it, and Ctrl+C would leave it hidden
        task = bar.add_task(job, total=1)
        yield lambda share: bar.update(task, completed=share)
