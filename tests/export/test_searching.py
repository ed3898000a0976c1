"""What is copied from a PDF, or searched for in it, is what was typed."""

import pypdfium2

from mansion.export.formats import writers
from mansion.export.layout.page import Page
from mansion.progress import no_progress
from mansion.render.marks import Text

WORDS = "The cook’s \u2018best’ room"


def test_quotes_and_spaces_come_back_in_every_face():
    faces = ("sans", "bold", "serif")
    pages = [Page(4 + 1j, lambda _, face=face: [Text(0.2 + 0.5j, WORDS, 0.2, face=face)]) for face in faces]
    with pypdfium2.PdfDocument(writers.pdf_bytes(pages, "", "paper", no_progress)) as document:
        assert [page.get_textpage().get_text_range() for page in document] == [WORDS] * 3
