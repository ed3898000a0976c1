"""What only a real process shows: what it loads, and how it fares on a poor machine."""

import ctypes
import os
import shutil
import subprocess
import sys

import pytest

from mansion import system
from samples import path_of

WORKED = path_of("worked")
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display and Qt's libraries")


def python(*arguments, stdout=subprocess.PIPE, **variables):
    """With no display, and with output buffered as it is for users."""
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONUNBUFFERED")
    env = {name: value for name, value in os.environ.items() if name not in unset} | variables
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", timeout=120)


def test_the_api_and_the_reports_load_no_qt():
    script = """if True:
        import sys, mansion, mansion.cli.main
        house = mansion.load(sys.argv[1])
        mansion.check(house), mansion.cost(house), mansion.probe(house, [(1, 1)]), mansion.heatmap(house, "seen")
        print([name for name in sys.modules if name.startswith(("PySide", "shiboken"))])
    """
    assert python("-c", script, WORKED).stdout == "[]\n"


def test_the_package_alone_loads_no_library_and_lists_its_names():
    script = "import sys, mansion; print('numpy' in sys.modules, {*mansion.__all__} <= {*dir(mansion)})"
    assert python("-c", script).stdout == "False True\n"


@pytest.mark.parametrize("library", ["typer", "numpy", "shiboken6", "PySide6.QtCore"])
def test_ctrl_c_during_start_up_prints_nothing(tmp_path, library):
    script = f"""if True:
        import runpy, signal, sys

        class Interrupter:
            def find_spec(name, *_):
                if name.startswith("{library}"):
                    signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)  # whatever the test run inherited
        sys.meta_path.insert(0, Interrupter)
        runpy.run_module("mansion.cli", run_name="__main__")
    """
    done = python("-c", script, "export", WORKED, "-o", tmp_path / "plan.pdf")
    assert (done.returncode != 0, done.stdout, done.stderr, [*tmp_path.iterdir()]) == (True, "", "", [])


@pytest.mark.skipif(UNDER_WINE, reason="on Windows it uses Qt's native platform, which does not start under Wine")
def test_a_picture_needs_no_display(tmp_path):
    done = python("-m", "mansion.cli", "heatmap", WORKED, "--layer", "light", "-o", tmp_path / "a.png")
    assert (done.returncode, done.stderr, (tmp_path / "a.png").read_bytes()[:4]) == (0, "", b"\x89PNG")


def test_any_path_in_a_terminal_that_knows_only_ascii(tmp_path):
    file = shutil.copy(WORKED, tmp_path / "усадьба 邸宅.mansion")
    only_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    done = python("-m", "mansion.cli", "cost", file, **only_ascii)
    assert (done.returncode, done.stderr, done.stdout.splitlines()[-1]) == (0, "", "Total $370: $130 left of $500.")


@linux
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_output_to_a_full_disk(form):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = python("-m", "mansion.cli", "cost", WORKED, *form, stdout=full)
    assert (done.returncode, done.stderr) == (2, "mansion: the output cannot be written: No space left on device\n")


def test_a_reader_that_stops_early_does_not_change_the_status():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "mansion.cli", "check", WORKED, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


@linux
@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({}, "There is no display"),
        ({"DISPLAY": "no display's name"}, "does not answer"),
        ({"QT_QPA_PLATFORM": "no such platform"}, "Qt cannot open a window here"),
    ],
)
def test_no_display_is_a_plain_message(variables, words):
    done = python("-m", "mansion.ui", **variables)
    assert done.returncode == 2
    assert words in done.stderr.splitlines()[-1]


@linux
@pytest.mark.parametrize(
    ("library", "arguments"),
    [
        ("libxcb-icccm.so.4", ["mansion.ui"]),
        ("libxcb-randr.so.0", ["mansion.ui"]),
        ("libEGL.so.1", ["mansion.cli", "export", WORKED, "-o", "never.pdf"]),
    ],
)
def test_a_library_that_does_not_load_is_named(tmp_path, library, arguments):
    (tmp_path / library).touch()
    done = python("-m", *arguments, LD_LIBRARY_PATH=str(tmp_path), DISPLAY="no display's name")
    assert (done.returncode, library in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("manager", "command"),
    [("apt-get", "apt-get install -y libegl1 libgl1"), ("pacman", "pacman -S --needed --noconfirm libglvnd"), ("", "")],
)
def test_the_remedy_suits_the_distribution(monkeypatch, manager, command):
    monkeypatch.setattr(shutil, "which", lambda name: name == manager)
    assert system.install_command(["libEGL.so.1", "libGL.so.1"]) == command.split()
