import base64
import csv
import json
import re
import struct
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pypdfium2
import pytest

from mansion import MansionError, export_sheets
from mansion.api.export import export_files, replaced_files
from mansion.edit.items import set_fields
from mansion.export.files import pages_of
from mansion.export.options import SHEETS, ExportOptions
from mansion.model.mansion import LevelInfo, Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Cancelled, no_progress
from named_items import guard, mansion_of, post, room
from random_mansions import random_mansion
from samples import path_of, sample

NAMES = ("Café Ærø", "Покои", "<b>A&amp;B</b>")


@pytest.mark.parametrize("sheet", ["plan", "tiles", "poster", "owner"])
def test_names_are_printed_as_typed(printed, tmp_path, sheet):
    rooms = [room(f"r{index}", 0, 3 * index, 6, 3 * index + 3, name=name) for index, name in enumerate(NAMES)]
    mansion = mansion_of(*rooms, name=NAMES[2])
    assert all(name in printed(mansion, sheet).text for name in NAMES)
    first, *_ = export_sheets(mansion, tmp_path / "a.svg", sheet=sheet)["written"]
    assert all(name in "".join(ElementTree.parse(first).getroot().itertext()) for name in NAMES)


@pytest.mark.parametrize("ending", [".svg", ".png", ".dd2vtt"])
def test_levels_with_awkward_names_get_distinct_legal_files(tmp_path, ending):
    names = ("1/2", "1/2", "..\\CON:?")
    mansion = mansion_of(
        *(room(f"r{level}", 0, 0, 2, 2, level=level) for level in range(3)),
        levels=tuple(LevelInfo(level=level, name=name) for level, name in enumerate(names)),
    )
    export_sheets(mansion, tmp_path / f"a{ending}")
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"a-{number}{ending}" for number in (1, 2, 3)]


def test_an_export_is_the_same_at_any_zoom_theme_or_selection(user, printed):
    user.open(sample("cottage"))
    before, zoom = printed(user.mansion, "plan").undated, user.canvas.zoom
    user.menu("theme_dark")
    user.menu("zoom_in")
    user.menu("select_all")
    assert user.canvas.zoom > zoom
    assert user.document.selection
    assert printed(user.mansion, "plan").undated == before


def test_the_bill_keeps_a_formula_as_text(tmp_path):
    export_sheets(
        mansion_of(guard("g", post(0, 0), name="=1+1"), guard("h", post(1, 1), name="Zoë")), tmp_path / "a.csv"
    )
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert [*csv.reader(file)][1] == ["Green guard", "2", "25", "50", "'=1+1, Zoë"]


@pytest.mark.parametrize("failure", [Cancelled, MemoryError])
@pytest.mark.parametrize("ending", [".pdf", ".svg"])
def test_an_export_that_stops_leaves_the_old_files_alone(tmp_path, ending, failure):
    old = {tmp_path / f"a{number}{ending}": b"old" for number in ("", "-1")}
    for path, contents in old.items():
        path.write_bytes(contents)

    def progress(share):
        if share > 0.025:
            raise failure

    with pytest.raises(failure):
        export_files(sample("palace"), tmp_path / f"a{ending}", ExportOptions(sheet="tiles"), progress)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == old


def test_a_file_that_cannot_be_written_stops_the_others(tmp_path):
    (tmp_path / "a-2.svg").mkdir()
    with pytest.raises(MansionError, match=r"a-2\.svg: cannot be written"):
        export_sheets(sample("manor"), tmp_path / "a.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["a-2.svg"]


PALACE = """
import json, pathlib, sys
from mansion import load
from mansion.api.export import export_files
from mansion.export.options import ExportOptions

shares = []
export_files(load(sys.argv[1]), pathlib.Path(sys.argv[2]), ExportOptions(sheet="poster", secrets=True), shares.append)
peak = pathlib.Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
print(json.dumps([shares, int(peak)]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_the_palace_shows_progress_and_stays_under_a_gigabyte(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", PALACE, path_of("palace"), tmp_path / "a.pdf"], capture_output=True, check=True
    )
    shares, kilobytes = json.loads(done.stdout)
    assert shares == sorted(shares)
    assert (len(shares) > 50, shares[-1]) == (True, 1)
    assert kilobytes < 2**20


@pytest.mark.parametrize("mansion", [Mansion(), *map(random_mansion, range(3))], ids=["empty", *"abc"])
@pytest.mark.parametrize("sheet", SHEETS)
def test_any_mansion_prints_as_many_pages_as_were_counted(printed, mansion, sheet):
    mansion = mansion if mansion.rooms or sheet != "tiles" else mansion_of(room("speck", 0, 0, 0.1, 0.1))
    mansion = replace(set_fields(mansion, mansion.figures, name="W" * 500), name="W" * 500)
    options = {"contacts": 5, "light_rings": True, "counters": True, "margin": 1.25, "paper": "a3"}
    counted = len(pages_of(plan_of(mansion), ExportOptions(sheet=sheet, **options)))
    assert len(printed(mansion, sheet, **options).sizes) == counted > 0


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        ("a.pdf --sheet thief", "needs the result of his Contacts roll: --contacts 1 to 6"),
        ("a.pdf --sheet thief --contacts 0", "contacts must be a whole number from 1 to 6, not 0"),
        ("a.pdf --contacts 2", '"contacts" is only for the sheet thief, not plan'),
        ("a.pdf --sheet thief --contacts 2 --secrets", '"secrets" is only for the sheet tiles or poster'),
        ("a.dd2vtt --sheet thief --contacts 1", "a .dd2vtt file holds no sheet"),
        ("a.pdf --furniture-outlines", "only for a .dd2vtt file"),
        ("a.pdf --sheet tiles --level 4", "there is no level 4"),
        ("a.doc", "must end in .pdf, .svg, .png, .dd2vtt or .csv"),
    ],
)
def test_the_command_refuses_what_it_would_otherwise_ignore(run, tmp_path, arguments, refusal):
    name, *options = arguments.split()
    status, said = run("export", path_of("cottage"), "-o", tmp_path / name, *options)
    assert (status, refusal in said, [*tmp_path.iterdir()]) == (2, True, [])


def test_the_command_passes_on_every_option(run, printed, read_pdf, tmp_path):
    options = [
        "--sheet",
        "Tiles",
        "--room",
        "wc",
        "--room",
        "bed",
        "--light-rings",
        "--counters",
        "--secrets",
        "--json",
    ]
    status, said = run("export", path_of("cottage"), "-o", tmp_path / "a.pdf", *options)
    assert (status, json.loads(said)) == (0, {"written": [str(tmp_path / "a.pdf")]})
    expected = printed(sample("cottage"), "tiles", rooms=("wc", "bed"), light_rings=True, counters=True, secrets=True)
    assert read_pdf(tmp_path / "a.pdf").undated == expected.undated


@pytest.mark.parametrize("level", [None, 0])
@pytest.mark.parametrize("ending", [".pdf", ".svg", ".PNG", ".dd2vtt", ".csv"])
def test_the_files_that_would_be_replaced_are_those_that_are_written(tmp_path, ending, level):
    job = (sample("four-levels"), tmp_path / f"house [v1.2]{ending}", ExportOptions(level=level), no_progress)
    (tmp_path / f"house [v1.2]-9{ending}").touch()
    assert replaced_files(*job) == []
    assert export_files(*job) == replaced_files(*job)


@pytest.mark.parametrize(("width", "scale"), [(6, 100), (96, 40)])
def test_a_map_reports_the_size_of_its_picture(tmp_path, width, scale):
    report = export_sheets(mansion_of(room("hall", 0, 0, width, 3)), tmp_path / "a.dd2vtt")
    png = base64.b64decode(json.loads((tmp_path / "a.dd2vtt").read_bytes())["image"])
    pixels = [*struct.unpack(">II", png[16:24])]
    assert report["picture"] == {"pixels": pixels, "squares": [width + 4, 7], "pixels_per_square": scale}


def test_the_command_gives_the_size_of_the_picture(run, tmp_path):
    command = ("export", path_of("cottage"), "-o", tmp_path / "a.dd2vtt")
    assert "The picture is 1600 × 1300 pixels: 16 × 13 squares, at 100 pixels a square." in run(*command)[1]
    assert json.loads(run(*command, "--json")[1])["picture"]["squares"] == [16, 13]


@pytest.mark.parametrize("name", ["Manor", "trailer << /Root 1 0 R >> /Type /Catalog endobj"])
def test_a_pdf_asks_to_be_printed_at_its_actual_size_and_its_offsets_are_true(printed, name):
    contents = printed(replace(sample("cottage"), name=name), "poster").contents
    with pypdfium2.PdfDocument(contents) as document:
        assert not pypdfium2.raw.FPDF_VIEWERREF_GetPrintScaling(document)
        assert pypdfium2.raw.FPDF_DocumentHasValidCrossReferenceTable(document)
        assert document.get_metadata_value("Title") == name
    objects = {
        int(offset): int(first) + index
        for first, entries in re.findall(rb"(\d+) \d+\n((?:\d{10} \d{5} [fn] \n)+)", contents)
        for index, (offset, _, use) in enumerate(map(bytes.split, entries.splitlines()))
        if use == b"n"
    }
    assert len(objects) > 20
    assert all(contents.startswith(b"%d 0 obj" % number, offset) for offset, number in objects.items())


def test_an_unknown_keyword_is_refused_under_the_public_name(tmp_path):
    with pytest.raises(TypeError, match=r"export_sheets.*papper"):
        export_sheets(sample("cottage"), tmp_path / "a.pdf", papper="a4")
