"""The sheets of a print job, as the system's print dialog asked for them."""

from collections.abc import Sequence

from PySide6.QtPrintSupport import QPrinter

from mansion.errors import MansionError
from mansion.export.layout.page import Page
from mansion.progress import Progress, part
from mansion.words import counted


def page_order(printer: QPrinter, count: int) -> list[int]:
    """The index of the page on each sheet to send, with the range, the order and the copies applied."""
    ranges = printer.pageRanges()
    everything = printer.printRange() != QPrinter.PrintRange.PageRange or ranges.isEmpty()
    order = [index for index in range(count) if everything or ranges.contains(index + 1)]
    if not order:
        length = counted(count, "page")
        raise MansionError(f"the range {ranges.toString()} is past the end of this job, which has {length}")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        order.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return order * copies if printer.collateCopies() else [index for index in order for _ in range(copies)]


def drawn_sheets(printer: QPrinter, pages: Sequence[Page], progress: Progress) -> list[Page]:
    """The sheets to send, in order, with their marks already made.

    This is the part of printing that can be cancelled. Qt cannot take back a job that has begun on Windows or Linux.
    """
    order = page_order(printer, len(pages))
    needed = sorted(set(order))
    drawn = {index: _drawn(pages[index], part(progress, done, len(needed))) for done, index in enumerate(needed)}
    progress(1)
    return [drawn[index] for index in order]


def _drawn(page: Page, progress: Progress) -> Page:
    progress(0)
    marks = page.draw(progress)
    return Page(page.size, lambda _: marks)
