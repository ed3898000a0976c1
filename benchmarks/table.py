"""The rows of the Markdown table that the benchmarks print."""

from typing import NamedTuple

HEADER = "| Work | Ours | Beside | Theirs | Ratio | Target | Met |\n|---|--:|---|--:|--:|---|---|"


class Row(NamedTuple):
    """One result as text: our figure, the figure that it is compared with, and whether it meets its target."""

    work: str
    ours: str = ""
    beside: str = ""
    theirs: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    @property
    def markdown(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {' | '.join((*self[:-1], verdict))} |"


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
