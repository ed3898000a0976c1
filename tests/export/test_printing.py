"""Print…, on a printer that behaves as those of Windows and macOS do."""

import numpy as np
import pytest
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize, QPaintDevice, QPdfWriter
from PySide6.QtPrintSupport import QPrintEngine, QPrinter
from PySide6.QtWidgets import QProgressDialog, QPushButton

from mansion import MansionError
from mansion.export.files import pages_of
from mansion.export.formats import writers
from mansion.export.formats.print_job import drawn_sheets
from mansion.export.layout.page import Page
from mansion.export.options import PAPERS, ExportOptions
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.render.marks import Text
from samples import sample

Key, Metric, State = QPrintEngine.PrintEnginePropertyKey, QPaintDevice.PaintDeviceMetric, QPrinter.PrinterState
PORTRAIT, LANDSCAPE = QPageLayout.Orientation.Portrait, QPageLayout.Orientation.Landscape
_DPI = 600


class NativeEngine(QPrintEngine):
    """Takes no new layout during a job and cannot abort one. What it prints goes into a PDF, to be looked at."""

    def __init__(self, path, *, fixed=(), makes_copies=True, jams_after=None):
        super().__init__()
        self.writer = QPdfWriter(str(path))
        self.writer.setResolution(_DPI)
        self.writer.setPageLayout(QPageLayout(QPageSize(QPageSize.PageSizeId.A4), PORTRAIT, QMarginsF()))
        self.settings = {
            Key.PPK_CopyCount: 1,
            Key.PPK_CollateCopies: True,
            Key.PPK_SupportsMultipleCopies: makes_copies,
        }
        self.fixed, self.jams_after, self.sheets = fixed, jams_after, 1
        self.on_new_page = lambda: None

    def printerState(self):
        return State.Active if self.writer.paintEngine().isActive() else State.Idle

    def setProperty(self, key, value):
        if self.printerState() == State.Active or key in self.fixed:
            return
        if key == Key.PPK_QPageLayout:
            self.writer.setPageLayout(value)
        elif key == Key.PPK_QPageSize:
            self.writer.setPageSize(value)
        elif key == Key.PPK_Orientation:
            self.writer.setPageOrientation(QPageLayout.Orientation(value))
        else:
            self.settings[key] = value

    def property(self, key):
        return self.writer.pageLayout() if key == Key.PPK_QPageLayout else self.settings.get(key)

    def metric(self, metric):
        return self.writer.metric(metric)

    def newPage(self):
        self.on_new_page()
        self.sheets += 1
        return self.sheets - 1 != self.jams_after and self.writer.newPage()

    def abort(self):
        return False


class NativePrinter(QPrinter):
    """A printer with that engine."""

    def __init__(self, path, **quirks):
        super().__init__()
        self.engine = NativeEngine(path, **quirks)
        self.setEngines(self.engine, self.engine.writer.paintEngine())


@pytest.fixture
def output(tmp_path):
    return tmp_path / "printer.pdf"


def numbered_pages(count):
    return [Page(PAPERS["a4"], lambda _, text=str(index + 1): [Text(1 + 1j, text, 0.5)]) for index in range(count)]


def turned(box, size):
    """A box on a page of this size, once the page is laid on paper that lies the other way."""
    (west, north, east, south), (width, height) = box, size
    if width > height:
        return north, width - east, south, width - west
    return height - south, west, height - north, east


@pytest.mark.parametrize("fixed", [(), (Key.PPK_Orientation,)], ids=["as asked", "always portrait"])
@pytest.mark.parametrize("sheet", ["poster", "owner"])
def test_pages_that_lie_the_other_way_are_turned_whole_and_at_true_scale(printed, read_pdf, output, sheet, fixed):
    pages = pages_of(plan_of(sample("cottage")), ExportOptions(sheet=sheet, paper="letter"))
    assert len({page.size for page in pages}) == 2
    printer = NativePrinter(output, fixed=fixed)
    writers.print_pages(printer, drawn_sheets(printer, pages, no_progress), "paper", no_progress)
    found, expected = read_pdf(output), printed(sample("cottage"), sheet, paper="letter")
    assert found.sizes == [(612, 792) if fixed else expected.sizes[0]] * len(pages)
    for index, size in enumerate(expected.sizes):
        boxes = [box if size == found.sizes[0] else turned(box, size) for box in expected.paths(index)]
        np.testing.assert_allclose(found.paths(index), boxes, rtol=0, atol=0.1)


def test_paper_that_would_crop_the_page_is_refused_before_the_job(output):
    pages = pages_of(plan_of(sample("cottage")), ExportOptions(paper="a3"))
    with pytest.raises(MansionError, match=r"does not take paper of 11\.7 × 16\.5 inches"):
        writers.print_pages(NativePrinter(output, fixed=[Key.PPK_QPageSize]), pages, "paper", no_progress)
    assert not output.exists()


def test_a_job_that_the_printer_stops_is_not_called_sent(output):
    with pytest.raises(MansionError, match="stopped the job after sheet 2 of 4"):
        writers.print_pages(NativePrinter(output, jams_after=2), numbered_pages(4), "paper", no_progress)


@pytest.mark.parametrize(
    ("ranges", "reverse", "copies", "collate", "sheets"),
    [
        ("", False, 1, True, "1 2 3 4"),
        ("", True, 1, True, "4 3 2 1"),
        ("2-3", True, 1, True, "3 2"),
        ("1,3-9", False, 1, True, "1 3 4"),
        ("1-2", False, 2, True, "1 2 1 2"),
        ("1-2", True, 2, False, "2 2 1 1"),
    ],
)
def test_the_range_the_order_and_the_copies(read_pdf, output, ranges, reverse, copies, collate, sheets):
    printer = QPrinter()
    printer.setOutputFileName(str(output))
    printer.setPrintRange(QPrinter.PrintRange.PageRange if ranges else QPrinter.PrintRange.AllPages)
    printer.setPageRanges(QPageRanges.fromString(ranges))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst if reverse else QPrinter.PageOrder.FirstPageFirst)
    printer.setCopyCount(copies)
    printer.setCollateCopies(collate)
    writers.print_pages(printer, drawn_sheets(printer, numbered_pages(4), no_progress), "paper", no_progress)
    assert read_pdf(output).text == sheets


def test_a_printer_that_makes_its_own_copies_gets_each_page_once(output):
    printer = NativePrinter(output)
    printer.setCopyCount(3)
    assert len(drawn_sheets(printer, numbered_pages(2), no_progress)) == 2


def test_a_range_past_the_end_is_refused(output):
    printer = NativePrinter(output)
    printer.setPrintRange(QPrinter.PrintRange.PageRange)
    printer.setFromTo(7, 9)
    with pytest.raises(MansionError, match=r"7-9 is past the end .* 2 pages"):
        drawn_sheets(printer, numbered_pages(2), no_progress)


@pytest.mark.parametrize("sheet", ["tiles", "poster", "owner"])
def test_a_second_copy_is_the_same_as_the_first(read_pdf, output, sheet):
    printer = NativePrinter(output, makes_copies=False)
    printer.setCopyCount(2)
    pages = pages_of(plan_of(sample("cottage")), ExportOptions(sheet=sheet, counters=True))
    writers.print_pages(printer, drawn_sheets(printer, pages, no_progress), "paper", no_progress)
    found = read_pdf(output)
    assert len(found.sizes) == 2 * len(pages)
    assert all(found.paths(index) == found.paths(index + len(pages)) for index in range(len(pages)))


def progress_dialog(parent):
    return next(each for each in parent.findChildren(QProgressDialog) if each.isVisible())


def print_from_the_window(user, printer):
    """Print a poster, and return what the dialog then says."""
    outcomes = []

    def export(dialog):
        user.choose("Sheet", "Poster", dialog)
        dialog.print_on(printer)
        outcomes.append(dialog.outcome.text())
        dialog.reject()

    user.open(sample("cottage"))
    user.will_answer(export)
    user.press("Ctrl+P")
    return outcomes[0]


@pytest.mark.parametrize("way", ["button", "escape"])
def test_cancelling_at_the_last_page_sends_nothing(user, output, monkeypatch, way):
    def cancel(progress):
        dialog = progress_dialog(user.window)
        dialog.findChild(QPushButton).click() if way == "button" else dialog.reject()
        return []

    pages = [*numbered_pages(2), Page(PAPERS["a4"], cancel)]
    monkeypatch.setattr("mansion.ui.dialogs.export.pages_of", lambda *_: pages)
    assert print_from_the_window(user, NativePrinter(output)) == "Cancelled. Nothing was sent to the printer."
    assert not output.exists()


def test_a_job_that_has_begun_offers_no_cancel_and_is_sent_whole(user, read_pdf, output):
    printer, buttons = NativePrinter(output), []

    def try_to_cancel():
        dialog = progress_dialog(user.window)
        buttons.append(dialog.findChildren(QPushButton))
        dialog.close()

    printer.engine.on_new_page = try_to_cancel
    printer.setCopyCount(2)
    outcome = print_from_the_window(user, printer)
    count = len(read_pdf(output).sizes)
    assert (outcome, buttons) == (f"Sent {2 * count} sheets to the printer.", [[]] * (count - 1))
    assert count > 1
