"""One page of an export, drawn in the other process and shown as a sheet of paper."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from mansion.export.files import pages_of
from mansion.export.formats import writers
from mansion.export.headless import start_qt
from mansion.export.options import ExportOptions
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress
from mansion.render.missing_fonts import font_warnings
from mansion.ui.widgets.exception_guard import guarded

_PIXELS = 1500
"""The length of the picture's longer side."""


class PagePicture(NamedTuple):
    """A picture of one page, with its index, the number of pages, and any warnings about that page."""

    png: bytes
    page: int
    pages: int
    warnings: list[str]


def draw_page(mansion: Mansion, options: ExportOptions, page: int, progress: Progress) -> PagePicture:
    """Draw that page of an export, or the last if there are fewer. It runs in the worker process."""
    start_qt()
    pages = pages_of(plan_of(mansion), options)
    page = min(page, len(pages) - 1)
    dpi = _PIXELS / max(pages[page].size.real, pages[page].size.imag)
    with font_warnings() as warnings:
        picture = writers.page_image(pages[page], options.theme, progress, dpi)
    return PagePicture(writers.png_bytes(picture), page, len(pages), warnings)


class PagePreview(QLabel):
    """Shows a page as large as it fits, or the reason why there is none."""

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setAccessibleName("Page preview")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(380, 380)
        self.setBackgroundRole(QPalette.ColorRole.Mid)
        self.setAutoFillBackground(True)
        self._page = QPixmap()

    def show_page(self, png: bytes) -> None:
        self._page.loadFromData(png)
        self._fit()

    def show_message(self, words: str) -> None:
        self._page = QPixmap()
        self.setText(words)

    def _fit(self) -> None:
        if not self._page.isNull():
            size = (self.size() - QSize(20, 20)) * self.devicePixelRatioF()
            fitted = self._page.scaled(
                size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            fitted.setDevicePixelRatio(self.devicePixelRatioF())
            self.setPixmap(fitted)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
