"""No type on any sheet is under 5 points, and what cannot fit at that size is left out."""

from itertools import combinations

import pytest

from mansion.export.files import pages_of
from mansion.export.formats.writers import pdf_bytes
from mansion.export.layout.least_type import LEAST_TYPE, legible
from mansion.export.layout.typesetting import fit_to_box, paragraph
from mansion.export.options import PAPERS, SHEETS, ExportOptions
from mansion.fields.conditions import Conditions
from mansion.geometry.plane import Box
from mansion.overlays.layers import drawable_heatmap
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.render import paths
from mansion.render.level import flatten_layers
from mansion.render.marks import Group, Shape, Text, placement
from mansion.render.overlay_numbers import number_sprites
from samples import sample


@pytest.mark.parametrize(("sheet", "paper"), [*zip(SHEETS, [*PAPERS] * 2, strict=False)])
def test_every_sheet_keeps_to_five_points(printed, sheet, paper):
    options = {"contacts": 6, "counters": True, "light_rings": True, "secrets": True, "margin": 1.25}
    assert min(printed(sample("cottage"), sheet, paper=paper, **options).type_sizes) >= 5


@pytest.mark.parametrize("sheet", ["plan", "thief"])
def test_the_whole_palace_on_the_least_paper_keeps_to_five_points(read_pdf, tmp_path, sheet):
    options = ExportOptions(sheet=sheet, paper="letter", margin=1.25, contacts=4)
    whole_map = pages_of(plan_of(sample("palace")), options)[:1]
    (tmp_path / "a.pdf").write_bytes(pdf_bytes(whole_map, "", "paper", no_progress))
    sizes = read_pdf(tmp_path / "a.pdf").type_sizes
    assert min(sizes) >= 5
    assert sum(size < 5.1 for size in sizes) > 30, "some of the lettering on the map is kept"


def texts(marks, scale=1):
    for mark in marks:
        if isinstance(mark, Group):
            yield from texts(mark.marks, scale * mark.transform.m11())
        elif isinstance(mark, Text):
            yield mark.text, mark.size * scale


def test_small_words_grow_with_their_plate():
    plate, words = Shape(paths.circle(0, 0.1), "#ffffff"), Text(0, "7", LEAST_TYPE, align=0.5)
    (page,) = legible([Group([plate, words], placement(0, 0.5))])
    (grown,) = page.marks
    assert (grown.marks, grown.transform.m11()) == ([plate, words], pytest.approx(2))


def test_words_that_would_grow_into_each_other_are_thinned():
    row = [Text(0.03 * index, str(index), LEAST_TYPE / 2, align=0.5) for index in range(10)]
    kept = [int(text) for text, _ in texts(legible(row))]
    assert len(kept) >= 4
    assert min(abs(a - b) for a, b in combinations(kept, 2)) == 2


def test_a_figure_stays_when_its_tag_must_go():
    body = Shape(paths.circle(0, 0.01), "#ffffff", "#000000", 0.001)
    assert legible([body, Text(0, "G1", LEAST_TYPE / 8, align=0.5)]) == [body]


def test_a_column_that_is_too_long_says_so_instead_of_shrinking_further():
    column = [*texts([fit_to_box(lambda width: paragraph("word " * 999, width), Box(0, 0, 2, 3))])]
    assert min(size for _, size in column) == pytest.approx(LEAST_TYPE)
    assert column[-1][0] == "The rest needs larger paper."


def test_an_overlays_numbers_grow_to_the_least_type_until_a_square_cannot_hold_them():
    heat = drawable_heatmap(plan_of(sample("cottage")), "light", 0, Conditions(), no_progress)

    def height(least):
        marks = flatten_layers({"numbers": number_sprites(heat, "paper", heat.box, least)})
        glyphs = (part for mark in marks for part in mark.path.toSubpathPolygons())
        return max((each.boundingRect().height() for each in glyphs), default=0)

    assert height(0.42) == pytest.approx(1.5 * height(0), rel=0.1)
    assert height(0.8) == 0 < height(0)
