"""From a wheel and from git, into a clean environment outside the checkout, both programs run with all they need.

It downloads packages, so pytest runs it only when it is named. The install from git is of the last commit.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

ROOT = Path(__file__).parents[2]


def run(*command, folder):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, folder=folder)
    return next(folder.glob("*.whl"))


def git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git])
def test_both_programs_run(source, tmp_path, home):
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")

    def installed(name, *arguments):
        return run(programs / name, *arguments, folder=tmp_path)

    run(sys.executable, "-m", "venv", "--without-pip", "env", folder=tmp_path)
    if source is git:  # pip is slow to unpack Qt, and has shown with the wheel that it can fetch the dependencies
        run(sys.executable, "-m", "uv", "pip", "install", "-p", "env", "-r", ROOT / "pyproject.toml", folder=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "env")
    run(*pip, "install", "--no-compile", source(tmp_path), folder=tmp_path)

    package = Path(installed("python", "-c", "import mansion; print(mansion.__file__)").strip()).parent
    assert package.is_relative_to(tmp_path)
    listed = run("git", "ls-tree", "-rz", "--name-only", "HEAD", "resources", "docs", folder=ROOT).split("\0")[:-1]
    assert [name for name in listed if not (package / name).is_file()] == []
    assert any(package.parent.glob("mansion_editor-*/licenses/LICENSE"))

    cottage = package / "resources/examples/cottage.mansion"
    assert installed("mansion", "check", cottage).endswith("is legal.\n")
    installed("mansion", "export", cottage, "-o", "plan.pdf")
    with pypdfium2.PdfDocument(tmp_path / "plan.pdf") as pdf:
        assert "Ground floor" in pdf[0].get_textpage().get_text_range()

    found = json.loads(
        installed("python", Path(__file__).with_name("look_round.py"), programs / "mansion-editor", cottage)
    )
    assert (package / "docs/README.md").read_text("utf-8").splitlines()[0].lstrip("# ") in found.pop("manual")
    assert found.pop("title").startswith("cottage.mansion")
    assert [family.split()[:2] for family in found.pop("fonts")] == [["Source", "Sans"], ["Source", "Serif"]]
    assert found == {"icon": True, "tool icon": True, "overlay": "watched"}
