from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

from mansion import export_sheets, heatmap
from mansion.fields.conditions import Conditions
from named_items import fixture, guard, mansion_of, post, room
from samples import path_of, sample

SVG = "{http://www.w3.org/2000/svg}"


def test_the_plan_has_a_page_a_level_with_searchable_text(printed):
    below, above = printed(sample("manor"), "plan").texts
    assert all(words in below for words in ("Ravenscroft Manor", "Entrance hall", "Sergeant Pike", "Total $1,285"))
    assert "Trophy room" in above


def test_low_ink_is_grey_and_lighter(printed):
    colour, grey = (printed(sample("cottage"), "plan", style=each).pixels(0, 40) for each in ("colour", "ink"))
    assert np.ptp(grey, axis=2).max() <= 1 < np.ptp(colour, axis=2).max()
    assert (255 - grey).sum() < 0.6 * (255 - colour).sum()


@pytest.mark.parametrize(("overlay", "share"), [("light", 0.33), ("figure_light", 0.4), ("longest_gap", 0.45)])
def test_an_overlay_in_ink_takes_a_fraction_of_the_ink(printed, overlay, share):
    def darkness(style):
        options = {"overlay": overlay, "level": 0, "conditions": Conditions(turns=1)}
        return 1 - printed(sample("cottage"), "plan", style=style, **options).pixels(0, 100).mean() / 255

    assert darkness("ink") < min(0.1, share * darkness("colour"))


@pytest.mark.parametrize("ending", ["pdf", "png"])
def test_a_blueprint_is_blue_to_the_edge_of_the_page(tmp_path, read_pdf, ending):
    export_sheets(sample("cottage"), path := tmp_path / f"a.{ending}", style="blueprint")
    corner = read_pdf(path).pixels(0, 20)[-1, -1] if ending == "pdf" else QImage(str(path)).pixelColor(0, 0).getRgb()
    assert corner[2] > 2 * corner[0]


def test_low_ink_is_another_name_for_the_ink_style(run, tmp_path):
    def exported(*flags):
        status, said = run("export", path_of("cottage"), "-o", tmp_path / "a.svg", *flags)
        return said if status else (tmp_path / "a.svg").read_bytes()

    assert exported("--low-ink") == exported("--style", "ink") != exported()
    assert "does not go with the style blueprint" in exported("--low-ink", "--style", "blueprint")
    assert "blueprint" in exported("--style", "bluprint")
    assert "only for a plan with an overlay" in exported("--numbers")


@pytest.mark.parametrize(("overlay", "usual"), [("light", True), ("watched", False)])
def test_numbers_are_off_for_layers_over_time_unless_asked_for(tmp_path, overlay, usual):
    def paths(numbers):
        export_sheets(sample("cottage"), tmp_path / "a.svg", overlay=overlay, numbers=numbers, turns=1)
        return (tmp_path / "a.svg").read_text("utf-8").count("<path")

    counts = {numbers: paths(numbers) for numbers in (None, False, True)}
    assert counts[False] < counts[True]
    assert counts[None] == counts[usual]


def test_an_overlay_is_drawn_with_its_legend(printed):
    plain, lit = (printed(sample("cottage"), "plan", overlay=overlay) for overlay in (None, "light"))
    assert "of the floor" in lit.text
    assert "of the floor" not in plain.text
    assert (np.abs(plain.pixels(0, 30) - lit.pixels(0, 30))[:, :200] > 20).mean() > 0.1


@pytest.mark.parametrize("sheet", ["plan", "tiles"])
def test_an_svg_is_valid_and_the_size_of_the_paper(tmp_path, sheet):
    first, *_ = export_sheets(sample("cottage"), tmp_path / "a.svg", sheet=sheet, paper="letter")["written"]
    root = ElementTree.parse(first).getroot()
    assert {root.get("width"), root.get("height")} == {"8.50000in", "11.00000in"}
    assert any("Parlour" in text.text for text in root.iter(f"{SVG}text"))


def test_an_svg_keeps_its_dashes_and_clips_only_the_overlay_to_the_rooms(tmp_path):
    export_sheets(sample("cottage"), tmp_path / "a.svg", overlay="ambient")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    dashed = [each for each in root.iter(f"{SVG}g") if each.get("stroke-dasharray", "none") != "none"]
    assert dashed
    assert all(
        float(each.get("stroke-dasharray").split(",")[0]) < 5 * float(each.get("stroke-width")) for each in dashed
    )
    clips = {
        text.text: group.get("clip-path")
        for group in root.iter(f"{SVG}g")
        for text in group.iter(f"{SVG}text")
        if group.get("clip-path")
    }
    outlines = {f"url(#{each.get('id')})": each[0].get("d") for each in root.iter(f"{SVG}clipPath")}
    assert outlines[clips["Toilet"]] == next(iter(outlines.values())), "the first clip is the map's frame"


def test_a_png_knows_its_size_in_inches(tmp_path):
    export_sheets(sample("cottage"), tmp_path / "a.png", paper="letter")
    image = QImage(str(tmp_path / "a.png"))
    assert image.width() / image.dotsPerMeterX() / 0.0254 == pytest.approx(11, abs=0.001)
    assert image.pixelColor(image.width() // 3, image.height() // 2) != "white"


def test_a_heatmap_is_written_as_numbers_or_as_a_picture(run, tmp_path):
    for name in ("a.npz", "a.png"):
        assert run("heatmap", path_of("worked"), "--layer", "light", "-o", tmp_path / name)[0] == 0
    expected = heatmap(sample("worked"), "light")
    with np.load(tmp_path / "a.npz") as numbers:
        assert (numbers["values"] == expected["values"]).all()
        assert (*numbers["origin"], numbers["cells_per_inch"]) == (*expected["origin"], 4)
    image = QImage(str(tmp_path / "a.png"))
    assert len({image.pixel(x, image.height() // 2) for x in range(image.width())}) > 10


def test_the_column_gives_whole_names_and_explains_its_numbers(printed):
    text = printed(sample("house"), "plan").text
    assert all(words in text for words in ("G3 Experienced guard", "A light’s value is in brackets"))
    assert "…" not in text


def test_the_plan_is_stamped_secret_only_when_it_shows_secrets(printed):
    hall, upstairs = room("hall", 0, 0, 5, 5), room("attic", 0, 0, 5, 5, level=1)
    secrets = (guard("g", post(1, 1)), fixture("gold", 1, 1, "treasure"), replace(room("r", 5, 0, 9, 5), decoy=True))
    for secret in secrets:
        assert all("SECRET" in text for text in printed(mansion_of(hall, upstairs, secret), "plan").texts)
    assert "SECRET" not in printed(mansion_of(hall, fixture("table", 1, 1)), "plan").text
