"""Puts measured figures into the tables of the README and the performance page.

The pages choose the rows and the columns. A table whose first heading is "Work" has each line filled in from the row
that its first cell names. A heading names one of that row's fields, or else a mansion, for the time in that mansion.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmarks.table import Row, markdown_row

_ROOT = Path(__file__).parent.parent
_PAGES = (_ROOT / "README.md", _ROOT / "docs" / "performance.md")
_FIELDS = {"frame": "ours", "stall": "ours", "memory": "ours", "repaint": "theirs"}
"""The field under each heading that is not the name of one."""


def _figure(rows: Mapping[str, Row], work: str, heading: str) -> str:
    if row := rows.get(f"{work}, {heading}"):
        return row.ours
    return rows[work].cells[_FIELDS.get(heading, heading)]


def with_figures(page: str, measured: Iterable[Row]) -> tuple[str, list[str]]:
    """A page's text with the figures filled in, and the names of its rows that were not measured."""
    rows = {row.work: row for row in measured if row.ours}
    lines, missed, headings = page.split("\n"), [], None
    for place, line in enumerate(lines):
        if not line.startswith("|"):
            headings = None
        elif (cells := [cell.strip() for cell in line.split("|")[1:-1]])[0] == "Work":
            headings = [cell.lower() for cell in cells[1:]]
        elif headings and cells[0].strip(":-"):
            try:
                lines[place] = markdown_row([cells[0], *(_figure(rows, cells[0], each) for each in headings)])
            except KeyError:
                missed.append(cells[0])
    return "\n".join(lines), missed


def write_figures(rows: list[Row], method: str | None) -> list[str]:
    """Rewrite the pages, and return the names of their rows that were not measured.

    `method`, which a whole run gives, ends the line that starts with "Measured".
    """
    all_missed = []
    for path in _PAGES:
        text, missed = with_figures(path.read_text(encoding="utf-8"), rows)
        if method:
            text = re.sub(r"^Measured .*", f"Measured {method}", text, flags=re.MULTILINE)
        path.write_text(text, encoding="utf-8")
        all_missed += missed
    return all_missed
