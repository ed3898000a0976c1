import ctypes
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pypdfium2
import pytest

from mansion.api.export import export_files
from mansion.cli.main import main
from mansion.export.options import ExportOptions
from mansion.progress import no_progress


@dataclass(frozen=True)
class Pdf:
    """A file as another program reads it."""

    contents: bytes

    def _each(self, read):
        with pypdfium2.PdfDocument(self.contents) as document:
            return [read(page) for page in document]

    @cached_property
    def sizes(self):
        return self._each(lambda page: page.get_size())

    @cached_property
    def texts(self):
        return self._each(lambda page: " ".join(page.get_textpage().get_text_range().split()))

    @property
    def text(self):
        return " ".join(self.texts)

    @property
    def type_sizes(self):
        """The size of every run of type, in points on the paper."""

        def size(text):
            unscaled, (a, b, c, d, *_) = ctypes.c_float(), text.get_matrix().get()
            pypdfium2.raw.FPDFTextObj_GetFontSize(text, unscaled)
            return unscaled.value * abs(a * d - b * c) ** 0.5

        pages = self._each(lambda page: [*map(size, page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]))])
        return [each for page in pages for each in page]

    @property
    def undated(self):
        """Every byte but the dates: so the same pixels, text, hidden drawing and metadata."""
        return re.sub(rb"D:\d{14}|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", b"", self.contents)

    def pixels(self, index, dpi):
        with pypdfium2.PdfDocument(self.contents) as document:
            return np.array(document[index].render(dpi / 72, rev_byteorder=True).to_numpy()[..., :3], dtype=int)

    def paths(self, index):
        """The west, north, east and south of every path, in points from the top left corner."""
        with pypdfium2.PdfDocument(self.contents) as document:
            page = document[index]
            found = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
            top = page.get_height()
            return [
                (west, top - north, east, top - south)
                for west, south, east, north in (each.get_bounds() for each in found)
            ]


@pytest.fixture(scope="session")
def read_pdf():
    return lambda path: Pdf(path.read_bytes())


@pytest.fixture(scope="session")
def printed(tmp_path_factory, read_pdf):
    path = tmp_path_factory.mktemp("printed") / "sheet.pdf"

    def export(mansion, sheet, **options):
        export_files(mansion, path, ExportOptions(sheet=sheet, **options), no_progress)
        return read_pdf(path)

    return export


@pytest.fixture
def run(capsys):
    """Runs a command, and gives its exit status and what it printed."""

    def command(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([*map(str, arguments)])
        return stop.value.code, "".join(capsys.readouterr())

    return command
