import numpy as np
import pytest

from mansion.export.layout.poster import OVERLAP
from mansion.export.options import ExportOptions
from mansion.export.sheets.poster_sheet import poster_of
from mansion.game.secrecy import without_secrets
from mansion.model.extent import extent
from mansion.plan.plan import plan_of
from samples import sample

DPI = 48


def pictures(printed, mansion, **options):
    """Each section's part of the mansion, and what its sheet shows inside the crop marks."""
    poster = poster_of(without_secrets(plan_of(mansion)), 0, ExportOptions(**options))
    pdf, corner = printed(mansion, "poster", **options), poster.corner * DPI
    first = len(pdf.sizes) - len(poster.sections)
    for index, section in enumerate(poster.sections, first):
        sheet = pdf.pixels(index, DPI)[round(corner.imag) :, round(corner.real) :]
        yield section.box, sheet[: round(section.box.height * DPI), : round(section.box.width * DPI)]


def part_of(picture, whole, box):
    west, north, east, south = (round((side - start) * DPI) for side, start in zip(box, whole[:2] * 2, strict=True))
    return picture[north:south, west:east]


def test_a_reassembled_poster_equals_the_one_sheet_picture(printed):
    cottage = sample("cottage")
    ((whole, one_sheet),) = pictures(printed, cottage, paper="tabloid")
    sheets = [*pictures(printed, cottage, paper="letter", margin=1.1)]
    assert len(sheets) == 4
    house = extent(cottage).grown(0.25)
    table = type(house).around(at for box, _ in sheets for at in box.corners)
    assembled = np.zeros((round(table.height * DPI), round(table.width * DPI), 3), dtype=int)
    for box, picture in sheets:
        part_of(assembled, table, box)[:] = picture
    assert np.abs(part_of(assembled, table, house) - part_of(one_sheet, whole, house)).max() <= 24


@pytest.mark.parametrize("paper", ["a4", "letter", "a3"])
def test_the_sheets_overlap_and_cover_the_level(paper):
    plan = without_secrets(plan_of(sample("manor")))
    poster = poster_of(plan, 0, ExportOptions(paper=paper))
    boxes = {(each.column, each.row): each.box for each in poster.sections}
    for (column, row), box in boxes.items():
        assert not column or boxes[column - 1, row].east - box.west == OVERLAP
        assert not row or boxes[column, row - 1].south - box.north == OVERLAP
    assert (*poster.sections[0].box[:2], *poster.sections[-1].box[2:]) == poster.world
    assert poster.world.holds(extent(plan.mansion).corners).all()


def test_a_key_comes_first_and_each_sheet_is_labelled(printed):
    key, first, second = printed(sample("cottage"), "poster").texts
    assert "2 sheets, 2 across and 1 down" in key
    assert all(words in first for words in ("Sheet A", "Sheet B covers this edge", "Master bedroom"))
    assert "Sheet B" in second
    assert "Master bedroom" not in second
