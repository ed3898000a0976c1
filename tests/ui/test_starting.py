"""Starting, quitting and starting again, each run in a process of its own."""

import json
import os
import shutil
import signal
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from samples import DATA, path_of

SCREEN = {"name": "desk", "x": 0, "y": 0, "width": 1920, "height": 1080, "logicalDpi": 96, "logicalBaseDpi": 96}
WORKED = path_of("worked")


@pytest.fixture
def run(tmp_path):
    """Runs the editor with its settings in `tmp_path`, and gives what each window showed before it quit."""
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [SCREEN]}))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screen.json"}
    if sys.platform == "win32":  # offscreen it has no font, so sizes would change as the editor loads its own
        environment["QT_QPA_FONTDIR"] = str(files("font_source_sans_pro") / "files")

    def editor(step, *paths):
        command = [sys.executable, Path(__file__).with_name("editor_run.py"), step, *paths]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
        return json.loads(done.stdout)

    return editor


def test_the_canvas_keeps_its_size_from_one_start_to_the_next(run):
    (first,) = run("look", WORKED)
    assert first["canvas"][0] > 900
    assert run("look", WORKED) == [first]


def test_everything_that_is_remembered_survives_a_restart(run):
    (left,) = run("customise", WORKED)
    assert (left["size"], left["theme"], left["snap"]) == ([1400, 860], "dark", 1)
    assert (left["closed"], left["floating"], left["hidden"]) == (["People"], ["Bill"], ["cones", "grid"])
    assert "Outline" in left["in front"]
    assert left["canvas"][0] < 600, "panels that the user has made wide"
    assert run("look", WORKED) == [left]
    run("look")  # a run that never leaves the welcome page
    assert run("begin_a_mansion") == [left | {"file": None}]


def test_a_maximised_window_comes_back_maximised(run):
    (left,) = run("maximise", WORKED)
    assert left["maximised"]
    assert run("look", WORKED) == [left]


def test_a_layout_that_was_saved_swollen_heals(run, tmp_path):
    shutil.copy(DATA / "swollen-settings.ini", tmp_path / "settings.ini")  # it leaves the canvas 389 pixels
    (healed,) = run("look", WORKED)
    assert healed["canvas"][0] > 900
    assert run("look", WORKED) == [healed]


def test_each_file_on_the_command_line_gets_a_window(run):
    windows = run("wait_for_the_cottage", WORKED, WORKED, path_of("cottage"))
    assert [each["file"] for each in windows] == ["cottage.mansion", "worked.mansion"]


@pytest.mark.parametrize("already_open", [[], [WORKED]])
def test_a_file_from_the_finder_takes_the_welcome_page_or_a_new_window(run, already_open):
    expected = ["cottage.mansion", "manor.mansion", *(path.name for path in already_open)]
    assert [each["file"] for each in run("open_from_finder", *already_open)] == expected


INTERRUPTED_START = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(signal.SIGINT))
from mansion.ui.launch import main
main()
"""


@pytest.mark.parametrize("module", ["numpy", "PySide6", "mansion.ui.window"])
def test_ctrl_c_during_the_start_ends_it_quietly(module, home):
    command = [sys.executable, "-c", INTERRUPTED_START.format(module=module)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert (done.returncode, done.stderr) == (3 if sys.platform == "win32" else -signal.SIGINT, "")
