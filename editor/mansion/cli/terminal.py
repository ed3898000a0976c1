"""What the commands print. Users' text is never read as markup, and never reaches the terminal as a command."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console, RenderableType
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from mansion.api.export import written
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
    _show(Text(printable(text), style), soft_wrap=True)


def complain(text: str) -> None:
    print(f"mansion: {printable(text)}", file=sys.stderr)


def say_json(report: Mapping[str, object]) -> None:
    emit(f"{json.dumps(report)}\n")


def say_written(paths: Sequence[Path], as_json: bool) -> None:
    if as_json:
        say_json(written(paths))
    else:
        say("\n".join(f"Wrote {path}" for path in paths))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], words: int = 1) -> None:
    """The first `words` columns are set to the left, and the rest, being numbers, to the right."""
    shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, head in enumerate(heads):
        shown.add_column(Text(printable(head)), justify="left" if index < words else "right", overflow="fold")
    for row in rows:
        shown.add_row(*(Text(printable(cell)) for cell in row))
    _show(shown)


@contextmanager
def progress_bar(job: str) -> Iterator[Progress]:
    """On standard error, and only when a person is watching."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield no_progress
        return
    with Bar(console=console, transient=True, redirect_stdout=False) as bar:
        console.show_cursor()  # the bar hides it, and Ctrl+C would leave it hidden
        task = bar.add_task(job, total=1)
        yield lambda share: bar.update(task, completed=share)
