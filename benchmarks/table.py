"""The rows of the Markdown table that the benchmarks print."""

from collections.abc import Iterable
from typing import NamedTuple

HEADER = "| Work | Ours | Beside | Theirs | Ratio | Target | Met | Note |\n|---|--:|---|--:|--:|---|---|---|"
_LONGEST_STALL = 0.1


class Row(NamedTuple):
    """One result as text: our figure, the figure that it is compared with, and whether it meets its target."""

    work: str
    ours: str = ""
    beside: str = ""
    theirs: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    note: str = ""

    @property
    def cells(self) -> dict[str, str]:
        """The text of each field, by its name."""
        return self._asdict() | {"met": {True: "yes", False: "**no**", None: ""}[self.met]}


def markdown_row(cells: Iterable[str]) -> str:
    """One line of a Markdown table."""
    return f"| {' | '.join(cells)} |"


def _format_number(value: float) -> str:
    if value >= 10:
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def format_duration(seconds: float) -> str:
    """A time as text, in milliseconds if it is under a second."""
    return f"{_format_number(seconds * 1000)} ms" if seconds < 1 else f"{_format_number(seconds)} s"


def speedup_row(work: str, ours: float, beside: str, theirs: float, times: float) -> Row:
    """A row whose target is that ours is at least `times` as fast as theirs. Both are in seconds."""
    ratio = theirs / ours
    row = Row(work, format_duration(ours), beside, format_duration(theirs), f"{_format_number(ratio)}× as fast")
    return row._replace(target=f"at least {times:g}×", met=ratio >= times)


def slowdown_row(work: str, ours: float, beside: str, theirs: float, times: float | None) -> Row:
    """A row whose target, if it has one, is that ours takes at most `times` as long as theirs. Both are in seconds."""
    ratio = ours / theirs
    row = Row(work, format_duration(ours), beside, format_duration(theirs), f"{_format_number(ratio)}× as long")
    return row._replace(target=f"at most {times:g}×", met=ratio <= times) if times else row


def stall_row(work: str, seconds: float) -> Row:
    """A row whose target is that the window goes on answering."""
    target = f"at most {format_duration(_LONGEST_STALL)}"
    return Row(work, format_duration(seconds), target=target, met=seconds <= _LONGEST_STALL)
