"""A frozen build passes on the licences of the system libraries that it copies."""

import runpy
import sys
from pathlib import Path

import pytest

gather = runpy.run_path(str(Path(__file__).parents[2] / "packaging/system_libraries.py"))["gather"]
GLIB = next(Path("/usr/lib").glob("*/libglib-2.0.so.0"), None)


@pytest.mark.skipif(sys.platform != "linux", reason="only a Linux build copies libraries that dpkg knows")
@pytest.mark.skipif(not (GLIB and Path("/usr/share/doc/libglib2.0-0/copyright").exists()), reason="needs Debian's GLib")
def test_a_library_brings_its_copyright_and_the_licence_that_it_cites(tmp_path):
    assert gather([GLIB], tmp_path) == []
    assert {"libglib2.0-0.txt", "LGPL-2.1"} <= {each.name for each in tmp_path.iterdir()}
    assert "source package glib2.0 2." in (tmp_path / "INDEX.txt").read_text()


@pytest.mark.parametrize("with_tools", [True, False])
def test_a_library_from_no_package_is_named(tmp_path, monkeypatch, with_tools):
    if not with_tools:
        monkeypatch.setenv("PATH", str(tmp_path))
    stray = tmp_path / "libstray.so"
    assert gather([stray], tmp_path) == [stray]
    assert (tmp_path / "INDEX.txt").read_text() == "libstray.so: LICENCE NOT FOUND\n"
