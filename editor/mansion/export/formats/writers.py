"""Pages as PDF, SVG and PNG, and on a printer. Files are drawn in memory, because Qt hides a failed write."""

import base64
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF, QUuid
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPaintDevice, QPainter, QPdfWriter, QTransform
from PySide6.QtSvg import QSvgGenerator

from mansion.errors import MansionError
from mansion.export.formats import pdf_repairs
from mansion.export.formats.svg_marks import for_svg
from mansion.export.layout.page import Page
from mansion.progress import Progress, part
from mansion.render.fonts import Typeface, font, font_file
from mansion.render.marks import paint, placement
from mansion.render.theme import PAPER, Theme, themed_colour

if TYPE_CHECKING:  # it would load Qt's widgets, which a command does not need
    from PySide6.QtPrintSupport import QPrinter

PRODUCT = "Mansion Editor"
_PDF_DPI = 1200
_SVG_DPI = 96
PNG_DPI = 200
_PAPER_TOLERANCE = 0.05
"""Inches by which a driver may round the size of its paper."""


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def page_layout(page: Page) -> QPageLayout:
    """The Qt layout for a page: its size and orientation, with no margins."""
    short, long = sorted((page.size.real, page.size.imag))
    way = QPageLayout.Orientation.Landscape if page.size.real > page.size.imag else QPageLayout.Orientation.Portrait
    layout = QPageLayout(QPageSize(QSizeF(short, long), QPageSize.Unit.Inch), way, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def _begin_painting(device: QPaintDevice) -> QPainter:
    painter = QPainter()
    if not painter.begin(device):
        raise MansionError("drawing could not start; if this is a printer, check that it is there and switched on")
    return painter


def _paint_background(painter: QPainter, page: Page, theme: Theme) -> None:
    """Colour the whole page, if the theme's paper is not white. The painter must already be scaled to inches."""
    if (colour := themed_colour(PAPER, theme)).name() != PAPER:
        painter.fillRect(QRectF(0, 0, page.size.real, page.size.imag).adjusted(-0.1, -0.1, 0.1, 0.1), colour)


def set_paper(printer: "QPrinter", page: Page) -> complex:
    """Ask for this page's paper, and return the width and height in inches of the paper that the printer will use."""
    layout = page_layout(page)
    # One at a time, because a driver drops a whole layout if it dislikes any part.
    printer.setFullPage(True)
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())
    paper = printer.pageLayout().fullRect(QPageLayout.Unit.Inch)
    return complex(paper.width(), paper.height())


def _onto_paper(page: complex, paper: complex) -> QTransform:
    """The quarter turn, if any, that lays a page of this size on the paper. Refuses paper that would crop it."""
    short, long = sorted((page.real, page.imag))
    if min(paper.real, paper.imag) < short - _PAPER_TOLERANCE or max(paper.real, paper.imag) < long - _PAPER_TOLERANCE:
        raise MansionError(f"this printer does not take paper of {short:.1f} × {long:.1f} inches; choose another paper")
    if (page.real > page.imag) == (paper.real > paper.imag):
        return QTransform()
    return placement(1j * page.real, angle=-90) if page.real > page.imag else placement(page.imag, angle=90)


def print_pages(printer: "QPrinter", pages: Sequence[Page], theme: Theme, progress: Progress) -> None:
    """Send the pages as one job. Inches are counted from the paper's own corner, and are never shrunk to fit.

    Windows and macOS refuse a new layout during a job, so pages that lie the other way from the first are turned.
    """
    paper = set_paper(printer, pages[0])
    turns = [_onto_paper(page.size, paper) for page in pages]
    with _begin_painting(printer) as painter:
        for index, (page, turn) in enumerate(zip(pages, turns, strict=True)):
            progress(index / len(pages))
            if index and not printer.newPage():
                raise MansionError(f"the printer stopped the job after sheet {index} of {len(pages)}")
            painter.setTransform(turn * QTransform.fromScale(printer.logicalDpiX(), printer.logicalDpiY()))
            _paint_background(painter, page, theme)
            paint(painter, page.draw(part(progress, index, len(pages))), theme)
    if printer.printerState() in (printer.PrinterState.Aborted, printer.PrinterState.Error):
        raise MansionError("the printer stopped the job before its end")


def pdf_bytes(pages: Sequence[Page], title: str, theme: Theme, progress: Progress) -> bytes:
    """The pages as the contents of one PDF file, which asks to be printed at its actual size."""
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setPdfVersion(QPdfWriter.PdfVersion.PdfVersion_1_6)  # the first that has /PrintScaling
    writer.setResolution(_PDF_DPI)
    writer.setTitle(title)
    writer.setCreator(PRODUCT)
    writer.setDocumentId(QUuid.createUuidV5(QUuid(), title.encode()))  # or two prints would differ by chance
    writer.setPageLayout(page_layout(pages[0]))
    with _begin_painting(writer) as painter:
        for index, page in enumerate(pages):
            progress(index / len(pages))
            if index:
                writer.setPageLayout(page_layout(page))
                writer.newPage()
            painter.setTransform(QTransform.fromScale(_PDF_DPI, _PDF_DPI))
            _paint_background(painter, page, theme)
            paint(painter, pdf_repairs.from_true_top(page).draw(part(progress, index, len(pages))), theme)
    contents = pdf_repairs.with_true_sizes(bytes(buffer.data().data()), pages)
    return pdf_repairs.without_print_scaling(pdf_repairs.with_searchable_text(contents))


def svg_bytes(page: Page, title: str, theme: Theme, progress: Progress) -> bytes:
    """One page as the contents of an SVG file, sized in inches and with its fonts embedded."""
    buffer, size = _open_buffer(), page.size * _SVG_DPI
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(_SVG_DPI)
    generator.setViewBox(QRectF(0, 0, size.real, size.imag))
    generator.setTitle(title)
    generator.setDescription(f"Made with {PRODUCT}")
    with _begin_painting(generator) as painter:
        painter.fillRect(generator.viewBoxF(), themed_colour(PAPER, theme))
        painter.scale(_SVG_DPI, _SVG_DPI)
        paint(painter, for_svg(page.draw(progress)), theme)
    text = bytes(buffer.data().data()).decode()
    # Qt would round the size to whole pixels, and name fonts that the reader may not have.
    text = text.replace("<svg", f'<svg width="{page.size.real:.5f}in" height="{page.size.imag:.5f}in"', 1)
    return re.sub("<defs>", lambda _: f"<defs>\n<style>{_font_faces()}</style>", text, count=1).encode()


def _font_faces() -> str:
    return "\n".join(
        f"@font-face {{ font-family: '{font(face).family()}'; font-weight: {font(face).weight().value}; "
        f"src: url(data:font/ttf;base64,{base64.b64encode(font_file(face)).decode()}); }}"
        for face in get_args(Typeface)
    )


def page_image(page: Page, theme: Theme, progress: Progress, dpi: float = PNG_DPI) -> QImage:
    """One page painted into an image that records its resolution."""
    image = QImage(QSize(round(page.size.real * dpi), round(page.size.imag * dpi)), QImage.Format.Format_RGB32)
    image.fill(themed_colour(PAPER, theme))
    with _begin_painting(image) as painter:
        painter.scale(dpi, dpi)
        paint(painter, page.draw(progress), theme)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    return image


def png_bytes(image: QImage) -> bytes:
    """An image as the contents of a PNG file."""
    buffer = _open_buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes, which Qt refuses
    return bytes(buffer.data().data())
