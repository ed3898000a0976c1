"""The desktop entry and the file type."""

import configparser
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging/linux/add-to-desktop"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they are for Linux desktops")


def add(program, data):
    return subprocess.run([SCRIPT, program], env=os.environ | {"XDG_DATA_HOME": str(data)}, capture_output=True)


def test_the_entry_starts_the_program_for_our_files(tmp_path):
    (program := tmp_path / "R&D édition").touch()
    assert add(program, tmp_path).returncode == 0
    (file := configparser.RawConfigParser()).read(tmp_path / "applications/mansion-editor.desktop", "utf-8")
    entry, kinds = file["Desktop Entry"], ElementTree.parse(tmp_path / "mime/packages/mansion-editor.xml").getroot()
    assert entry["Exec"] == f'"{program}" %f'
    assert "".join(f"{kind.get('type')};" for kind in kinds) == entry["MimeType"]
    assert [kind.find("{*}glob").get("pattern") for kind in kinds] == ["*.mansion", "*.game"]
    assert (tmp_path / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").is_file()


def test_a_program_that_is_not_there_changes_nothing(tmp_path):
    done = add(tmp_path / "nowhere", tmp_path)
    assert (done.returncode, b"was not found" in done.stderr, [*tmp_path.iterdir()]) == (2, True, [])
