"""What Qt gets wrong in a PDF. Each repair keeps the file's length, so that no offset in it moves."""

import re
from collections.abc import Iterable

from mansion.export.page import Page
from mansion.render.marks import Group, placement

_POINTS = 72
_MEANT = {b"<0009>": b"<0020>", b"<02BB>": b"<2018>", b"<02BC>": b"<2019>"}
"""Where characters share a glyph, Qt names the lowest: a tab for a space, and modifier letters for single quotes."""
_CHARACTERS = re.compile(rb"^(<0001> <[0-9A-F]{4}> \[)([^]]*)(?=\]\nendbfrange)", re.MULTILINE)


def from_true_top(page: Page) -> Page:
    """A PDF is measured from its foot, so mending the page's height moves its top edge. The drawing follows."""
    height = page.size.imag * _POINTS
    lowered = placement(1j * (round(height) - height) / _POINTS)
    return Page(page.size, lambda progress: [Group(page.draw(progress), lowered)])


def with_true_sizes(contents: bytes, pages: Iterable[Page]) -> bytes:
    """Qt rounds a page to whole points."""
    for size in {page.size * _POINTS for page in pages}:
        rounded, true = (
            b"Box [0 0 %f %f]" % sides for sides in ((round(size.real), round(size.imag)), (size.real, size.imag))
        )
        contents = contents.replace(rounded, true)
    return contents


def searchable(contents: bytes) -> bytes:
    """With the characters that were typed in each font's table of what its glyphs mean."""

    def mended(table: re.Match[bytes]) -> bytes:
        return table[1] + re.sub(rb"<\w+>", lambda code: _MEANT.get(code[0], code[0]), table[2])

    return _CHARACTERS.sub(mended, contents)
