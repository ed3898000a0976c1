import math
import random
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from PySide6.QtPrintSupport import QPrinter

from mansion import probe
from mansion.edit.items import add_items
from mansion.errors import MansionError
from mansion.export.files import pages_of
from mansion.export.formats import writers
from mansion.export.layout.packing import Cutout, pack_cutouts
from mansion.export.layout.tile_cutting import cut_into_tiles, joins_of
from mansion.export.options import PAPERS, ExportOptions
from mansion.export.sheets.light_rings import light_rings
from mansion.export.sheets.tile_references import tile_numbers
from mansion.geometry.plane import pair, rotation
from mansion.model.items import Light, Room
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.plan.squares import describe_square
from mansion.progress import no_progress
from mansion.render.marks import Text
from named_items import fixture, mansion_of, opening, room
from samples import sample

ONE_ROOM = mansion_of(room("a", 3, 7, 7, 12))
A4 = 7.57 + 10.74j


def floor_of(pdf):
    """The first thing drawn on a tile."""
    return pdf.paths(0)[0]


def ink_of(pdf, dpi):
    """The rows and columns of pixels that hold any ink, above the footer."""
    inked = (pdf.pixels(0, dpi)[: -dpi // 4 * 3] < 250).any(axis=2)
    return np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_room_is_printed_at_table_scale(printed, paper):
    pdf = printed(ONE_ROOM, "tiles", paper=paper)
    west, north, east, south = floor_of(pdf)
    assert (east - west, south - north) == pytest.approx((288, 360), abs=0.1)
    rows, columns = ink_of(pdf, 200)
    assert (len(columns), len(rows)) == pytest.approx((800, 1000), abs=2), "no ink lies outside the cut"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_printer_puts_the_room_in_the_same_place(printed, read_pdf, tmp_path, paper):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printer.pdf"))
    pages = pages_of(plan_of(ONE_ROOM), ExportOptions(sheet="tiles", paper=paper))
    writers.print_pages(printer, pages, "paper", no_progress)
    expected = floor_of(printed(ONE_ROOM, "tiles", paper=paper))
    assert floor_of(read_pdf(tmp_path / "printer.pdf")) == pytest.approx(expected, abs=0.1)
    assert expected[:2] == pytest.approx((0.35 * 72, 0.35 * 72), abs=0.1)


@pytest.mark.parametrize(("sheet", "paper"), [*zip(("tiles", "poster", "owner", "thief", "plan"), PAPERS, strict=True)])
def test_every_page_is_the_size_of_the_paper_and_has_a_check_bar(printed, sheet, paper):
    pdf = printed(sample("cottage"), sheet, paper=paper, counters=True)
    for size, text in zip(pdf.sizes, pdf.texts, strict=True):
        assert sorted(size) == pytest.approx((PAPERS[paper].real * 72, PAPERS[paper].imag * 72), abs=0.01)
        assert "2 in 5 cm Print at 100%" in text


@pytest.mark.parametrize(
    ("size", "count", "options", "sheets"),
    [
        ((5, 5), 4, {"paper": "letter"}, 2),
        ((4, 5), 8, {"paper": "letter", "margin": 0.25}, 2),
        ((10, 3), 2, {}, 1),
        ((3, 3), 12, {}, 2),
    ],
)
def test_rooms_share_sheets_and_are_turned_to_fit(size, count, options, sheets):
    rooms = [room(f"r{index}", 0, 6 * index, size[0], 6 * index + size[1]) for index in range(count)]
    assert len(pages_of(plan_of(mansion_of(*rooms)), ExportOptions(sheet="tiles", **options))) == sheets


@pytest.mark.parametrize("seed", range(5))
def test_packed_rectangles_stay_on_the_sheet_and_apart(seed):
    dice = random.Random(seed)
    sizes = [complex(dice.randint(2, 20), dice.randint(2, 14)) / 2 for _ in range(40)]
    sheets = pack_cutouts([*map(Cutout, sizes)], A4)
    assert sorted(place.cutout_index for sheet in sheets for place in sheet) == [*range(40)]
    assert len(sheets) <= 1.35 * sum(size.real * size.imag for size in sizes) / (A4.real * A4.imag) + 1
    for sheet in sheets:
        turned = [(at, 1j * sizes[which].conjugate() if turn else sizes[which]) for which, at, turn in sheet]
        boxes = [shapely.box(at.real, at.imag, (at + size).real, (at + size).imag) for at, size in turned]
        assert all(shapely.box(0, 0, A4.real, A4.imag).buffer(1e-5).contains(box) for box in boxes)
        assert all(one.intersection(other).area < 1e-5 for one, other in combinations(boxes, 2))


HORSESHOE = (0, 20, 20 + 18j, 15 + 18j, 15 + 4j, 5 + 4j, 5 + 18j, 18j)


@pytest.mark.parametrize("angle", [0, 30])
@pytest.mark.parametrize("corners", [(0.5, 16.5, 16.5 + 12j, 0.5 + 12j), (0, 30, 30 + 2j, 2j), HORSESHOE])
def test_a_large_room_is_cut_into_tiles_that_fit_and_join(corners, angle):
    hall = Room(id="hall", kind="hallway", outline=tuple(pair(at * rotation(angle) + 0j) for at in corners))
    tiles, whole = cut_into_tiles(hall, A4), shapely.Polygon(hall.outline)
    assert sum(tile.shape.area for tile in tiles) == pytest.approx(whole.area)
    assert pack_cutouts([tile.cutout for tile in tiles], A4)
    joins = [(tile, join) for tile in tiles for join in joins_of(tile, tiles)]
    pairs = {(tile.letter, join.other.letter) for tile, join in joins}
    assert pairs == {each[::-1] for each in pairs}
    cut = sum(tile.shape.length for tile in tiles) - whole.length
    assert sum(abs(join.end - join.start) for _, join in joins) == pytest.approx(cut, abs=0.01)
    for tile, join in joins:
        assert shapely.contains_xy(tile.shape, *pair((join.start + join.end) / 2 + join.inward * 0.005))


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_small_room_is_printed_in_the_hollow_of_a_bent_one(printed, angle):
    bent = tuple(pair(at * rotation(angle)) for at in (0, 7, 7 + 2j, 2 + 2j, 2 + 10j, 10j))
    pdf = printed(mansion_of(Room(id="a", kind="corridor", outline=bent), room("b", 20, 0, 24, 7)), "tiles")
    assert len(pdf.sizes) == 1
    assert (pdf.pixels(0, 100)[:-75] < 250).any(axis=2).sum() / 100**2 == pytest.approx(30 + 28, rel=0.02)


def test_a_slanted_corridor_is_turned_square_to_the_paper(printed):
    corridor = Room(id="a", kind="corridor", outline=tuple(pair(at * rotation(40)) for at in (0, 10, 10 + 2j, 2j)))
    pdf = printed(mansion_of(corridor), "tiles")
    assert len(pdf.sizes) == 1
    assert sorted(map(len, ink_of(pdf, 100))) == pytest.approx([200, 1000], abs=3)


def test_the_tiles_of_a_room_name_each_other(printed):
    mansion = mansion_of(room("hall", 0, 0, 14, 10))
    number = tile_numbers(mansion.rooms)["hall"]
    first, second = printed(mansion, "tiles").texts
    assert f"join {number}b" in first
    assert f"join {number}a" in second


def test_a_tile_shows_only_the_number_of_the_room_beyond_its_door(printed):
    def beside(other):
        return mansion_of(room("a", 0, 0, 4, 5), other, opening("door", 4, 2))

    vault = beside(room("b", 4, 0, 8, 5, "vault", name="Strongroom", floor="metal"))
    garden = add_items(beside(room("b", 4, 1, 13, 4, "courtyard")), Light(id="torch", kind="torch", at=(4.2, 3.5)))
    one, other = (printed(each, "tiles", rooms=("a",), light_rings=True) for each in (vault, garden))
    assert re.search(rf"\b{tile_numbers(vault.rooms)['b']}\b", one.text)
    assert one.undated == other.undated


def test_tile_numbers_are_distinct_and_outlast_new_rooms():
    rooms = sample("palace").rooms
    numbers = tile_numbers(rooms)
    assert len(set(numbers.values())) == len(rooms)
    assert tile_numbers(rooms[:50]).items() <= numbers.items()
    assert not {"66", "68", "89", "99"} & set(numbers.values())


def test_a_room_is_reprinted_by_id_name_or_number(printed):
    cottage = sample("cottage")
    for asked in ("wc", "Toilet", tile_numbers(cottage.rooms)["wc"]):
        (text,) = printed(cottage, "tiles", rooms=(asked,)).texts
        assert "Toilet" in text
        assert "Kitchen" not in text
    with pytest.raises(MansionError, match='no room "kitchn"; did you mean'):
        printed(cottage, "tiles", rooms=("kitchn",))
    with pytest.raises(MansionError, match="no rooms to print"):
        printed(Mansion(), "tiles")


SHADY = mansion_of(
    room("hall", 0, 0, 16, 14),
    Light(id="gas", kind="gas", at=(1, 7)),
    Light(id="bulb", kind="electric", at=(9, 7)),
    fixture("under", 1, 7),
    fixture("screen", 9, 7.11, size=(6, 0.2)),
    fixture("behind", 9, 8.5, size=(3, 0.5), angle=20),
)


@pytest.mark.parametrize(("mansion", "levels"), [(sample("cottage"), "123456"), (SHADY, "12345678")])
def test_each_light_ring_bears_the_level_just_inside_it_in_the_shade_too(mansion, levels):
    plan = plan_of(replace(mansion, moon=None))
    numbers = [mark for mark in light_rings(plan, 0, plan.layout(0).footprint) if isinstance(mark, Text)]
    assert {mark.text for mark in numbers} == set(levels)
    found = probe(plan.mansion, [pair(mark.at) for mark in numbers])["points"]
    assert [point["light"] for point in found] == [int(mark.text) for mark in numbers]


def test_counters_are_an_inch_square_and_cover_every_figure(printed):
    pdf = printed(sample("cottage"), "tiles", counters=True, rooms=("wc",))
    assert all(name in pdf.texts[1] for name in ("Old Ned", "Polly", "Treasure", "SECRET"))
    first_row = (pdf.pixels(1, 100)[185] < 250).any(axis=1)
    edges = np.flatnonzero(first_row)
    assert edges[edges < 140].max() - edges.min() == pytest.approx(100, abs=1.5)


def test_a_place_is_named_by_its_square_or_from_the_nearest_one():
    plan = plan_of(ONE_ROOM)
    places = (5.5 + 8.5j, 7 + 12j, 3.5 + 5j, complex(7 + math.sqrt(2), 12 + math.sqrt(2)))
    assert [describe_square(plan, at, 0) for at in places] == [
        "Hallway, square 3-2",
        "Hallway, square 4-5",
        "2 in north of Hallway, square 1-1",
        "2 in south-east of Hallway, square 4-5",
    ]
