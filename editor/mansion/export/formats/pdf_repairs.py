"""What Qt gets wrong in a PDF. No repair moves anything in the file, so its table of offsets stays true."""

import re
from collections.abc import Iterable

from mansion.export.layout.page import Page
from mansion.render.marks import Group, placement

_POINTS = 72
_TYPED_CHARACTERS = {b"<0009>": b"<0020>", b"<02BB>": b"<2018>", b"<02BC>": b"<2019>"}
"""Where characters share a glyph, Qt names the lowest: a tab for a space, and modifier letters for single quotes."""
_CHARACTERS = re.compile(rb"^(<0001> <[0-9A-F]{4}> \[)([^]]*)(?=\]\nendbfrange)", re.MULTILINE)
_TRAILER = re.compile(rb"trailer\s*<<(?P<keys>.*/Root (?P<root>\d+) 0 R.*)>>\s*startxref\s*(?P<table>\d+)", re.DOTALL)
_TABLE_ENTRY = re.compile(rb"(\d{10}) \d{5} [fn]")


def from_true_top(page: Page) -> Page:
    """The page with its drawing shifted to suit `with_true_sizes`.

    A PDF is measured from its foot, so mending a page's height moves its top edge.
    """
    height = page.size.imag * _POINTS
    lowered = placement(1j * (round(height) - height) / _POINTS)
    return Page(page.size, lambda progress: [Group(page.draw(progress), lowered)])


def with_true_sizes(contents: bytes, pages: Iterable[Page]) -> bytes:
    """The PDF with the exact size of each page, which Qt rounds to whole points."""
    for size in {page.size * _POINTS for page in pages}:
        rounded = b"Box [0 0 %f %f]" % (round(size.real), round(size.imag))
        contents = contents.replace(rounded, b"Box [0 0 %f %f]" % (size.real, size.imag))
    return contents


def with_searchable_text(contents: bytes) -> bytes:
    """The PDF with each font's glyphs mapped to the characters that were typed, so that a search finds them."""

    def mended(table: re.Match[bytes]) -> bytes:
        return table[1] + re.sub(rb"<\w+>", lambda code: _TYPED_CHARACTERS.get(code[0], code[0]), table[2])

    return _CHARACTERS.sub(mended, contents)


def without_print_scaling(contents: bytes) -> bytes:
    """The PDF with a request that viewers print it at its actual size, and not fitted to the paper.

    The request belongs in the catalog, so a new catalog is appended as an incremental update.
    """
    trailer = _TRAILER.match(contents, contents.rindex(b"trailer"))
    assert trailer, "Qt ends every PDF with a trailer"
    root, table = int(trailer["root"]), int(trailer["table"])
    start = int(_TABLE_ENTRY.findall(contents, table)[root])
    catalog = contents[start : contents.rindex(b">>", start, contents.index(b"endobj", start))]
    catalog += b"/ViewerPreferences << /PrintScaling /None >>\n>>\nendobj\n"
    new_table = b"xref\n0 1\n0000000000 65535 f \n%d 1\n%010d 00000 n \n" % (root, len(contents))
    new_trailer = b"trailer\n<<%s/Prev %d\n>>\n" % (trailer["keys"], table)
    return contents + catalog + new_table + new_trailer + b"startxref\n%d\n%%%%EOF\n" % (len(contents) + len(catalog))
