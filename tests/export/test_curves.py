"""Curves stay curves on paper."""

import numpy as np
import pypdfium2

from mansion.export.formats import writers
from mansion.export.layout.page import Page
from mansion.progress import no_progress
from mansion.render import paths
from mansion.render.marks import Shape


def test_a_dashed_circle_is_round_in_a_pdf():
    circle = Shape(paths.circle(2 + 2j, 1.5), stroke="#cc000000", width=0.04, dashes=(0.14, 0.07))
    with pypdfium2.PdfDocument(
        writers.pdf_bytes([Page(4 + 4j, lambda _: [circle])], "", "paper", no_progress)
    ) as document:
        rows, columns = np.nonzero(document[0].render(scale=200 / 72).to_numpy()[..., 0] < 128)
    radii = np.hypot(rows - 399.5, columns - 399.5) / 200
    assert len(radii) > 5000
    assert np.abs(radii - 1.5).max() < 0.03
