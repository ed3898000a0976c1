"""Tests that the lower bounds in `pyproject.toml` are true: `.venv/bin/python packaging/lowest_versions.py [ARGS]`.

It installs the oldest allowed version of each direct dependency into a temporary environment, and runs a quick set
of tests there. Any arguments go to pytest in place of that set, so `-n auto tests` runs them all.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
QUICK_TESTS = [
    "tests/cli/test_reports.py",  # typer and rich
    "tests/cli/test_surface.py",  # every command, with scipy under the heist
    "tests/cli/test_console.py",
    "tests/fields/test_worked_example.py",  # numpy
    "tests/plan/test_walls.py",  # shapely
    "tests/edit/test_reshaping.py",
    "tests/storage/test_schema.py",  # pydantic
    "tests/storage/test_version_1.py",
    "tests/model/test_rules.py",
    "tests/export/test_plan.py",  # Qt's PDF output, and the fonts
    "tests/export/test_searching.py",
    "tests/ui/test_desktop.py",  # the window, with its icons and settings
    "tests/ui/test_exporting.py",  # the worker process and the printer
]


def main(arguments):
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        uv = [sys.executable, "-m", "uv", "--quiet"]
        for command in (
            [*uv, "venv", "--python", sys.executable, folder],
            [*uv, "pip", "install", "--python", python, "--resolution", "lowest-direct", "--editable", ".[dev]"],
            [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *(arguments or QUICK_TESTS)],
        ):
            if status := subprocess.call(command, cwd=ROOT):
                return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
