"""Characters that no font has. Other processes are started with the bundled fonts alone, whatever the machine has."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from mansion import export_sheets
from mansion.export.headless import qt_platform
from mansion.render.fonts import drawable
from samples import path_of, sample

WARNING = (
    "This computer has no font for some characters (Arabic, Chinese or Japanese, Devanagari, Hebrew and Thai), so they "
    "show as empty boxes. Install a font that has them, such as one of the free Noto fonts."
)


@pytest.fixture
def no_system_fonts(tmp_path, monkeypatch):
    if sys.platform == "darwin":
        pytest.skip("the fonts of macOS cannot be hidden")
    (folder := tmp_path / "fonts").mkdir()
    (folder / "fonts.conf").write_text(f"<fontconfig><cachedir>{folder}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(folder / "fonts.conf"))
    monkeypatch.setenv("QT_QPA_FONTDIR", str(folder))


@pytest.fixture
def command(no_system_fonts):
    def run(name, *arguments):
        words = [sys.executable, "-m", "mansion.cli", name, path_of("seven-scripts"), *arguments]
        return subprocess.run(words, capture_output=True, check=True, encoding="utf-8")

    return run


def test_the_command_gives_one_warning_and_draws_empty_boxes(command, read_pdf, tmp_path):
    done = command("export", "--sheet", "owner", "-o", tmp_path / "a.pdf")
    assert done.stderr == f"mansion: warning: {WARNING}\n"
    words = read_pdf(tmp_path / "a.pdf").text.split()
    assert {"Спальня", "Château", "Łazienka", "☐" * len("रसोई"), "☐" * len("ห้องนอน")} <= set(words)


def test_the_report_holds_the_warning_and_an_svg_keeps_the_characters(command, tmp_path):
    done = command("export", "-o", tmp_path / "a.svg", "--json")
    assert (json.loads(done.stdout)["warnings"], done.stderr) == ([WARNING], "")
    assert {"रसोई", "書斎", "مكتبة"} <= set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_a_heatmap_warns_too(command, tmp_path):
    assert command("heatmap", "--layer", "light", "-o", tmp_path / "a.png").stderr == f"mansion: warning: {WARNING}\n"


def test_the_export_dialog_warns_before_and_after_saving(user, no_system_fonts, tmp_path):
    user.open(sample("seven-scripts"))
    shown = []

    def export(dialog):
        user.settle()
        shown.append(dialog.warning.isVisible() and dialog.warning.text())
        user.will_answer(tmp_path / "a.pdf")
        dialog.save.click()
        user.settle()
        shown.append(dialog.warning.isVisible() and dialog.warning.text())
        dialog.reject()

    user.will_answer(export)
    user.press("Ctrl+P")
    assert shown == [WARNING, WARNING]


def test_the_api_warns_only_of_what_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr("mansion.render.fonts.has_glyph", lambda character, face: character not in "रसोई")
    mansion = sample("seven-scripts")
    (warning,) = export_sheets(mansion, tmp_path / "a.png")["warnings"]
    assert "(Devanagari)" in warning
    assert "warnings" not in export_sheets(mansion, tmp_path / "a.pdf", sheet="thief", contacts=1)
    assert "warnings" not in export_sheets(mansion, tmp_path / "a.csv")


def test_characters_that_need_no_glyph_are_kept():
    text = "e\u0301 a\u200db\u200f\ufe0f\u00ad\u3000\n"
    assert drawable(text, "sans") == text


@pytest.mark.parametrize(
    ("system", "requested", "platform"),
    [
        ("win32", "", "windows"),
        ("win32", "offscreen", "offscreen"),
        ("win32", "xcb", "windows"),
        ("linux", "xcb", "offscreen"),
        ("darwin", "", "offscreen"),
    ],
)
def test_windows_draws_on_the_platform_that_has_its_fonts(system, requested, platform):
    assert qt_platform(system, requested) == platform
