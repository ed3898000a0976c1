"""One line of results, beside its target."""

from typing import NamedTuple

HEADER = "| Work | Ours | Beside | Theirs | Ratio | Target | Met |\n|---|--:|---|--:|--:|---|---|"


class Row(NamedTuple):
    work: str
    ours: str = ""
    beside: str = ""
    theirs: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    @property
    def markdown(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.crossed_by]
        return f"| {' | '.join((*self[:-1], verdict))} |"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}" if value < 1 else f"{value:.1f}"


def duration(seconds: float) -> str:
    return f"{_figure(seconds * 1000)} ms" if seconds < 1 else f"{_figure(seconds)} s"


def faster(work: str, ours: float, beside: str, theirs: float, times: float | None) -> Row:
    """Ours should be at least that many times as fast. Times are in seconds."""
    ratio = theirs / ours
    row = Row(work, duration(ours), beside, duration(theirs), f"{_figure(ratio)}× as fast")
    return row._replace(target=f"at least {times:g}×", met=ratio >= times) if times else row


def within(work: str, ours: float, beside: str, theirs: float, times: float | None) -> Row:
    """Ours should take at most that many times as long."""
    ratio = ours / theirs
    row = Row(work, duration(ours), beside, duration(theirs), f"{_figure(ratio)}× as long")
    return row._replace(target=f"at most {times:g}×", met=ratio <= times) if times else row
