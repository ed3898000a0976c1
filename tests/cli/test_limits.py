"""With 4 GB of address space, a file past a limit is refused, and one just inside them all can be used.

Some commands take a minute or two on these, so only MANSION_THOROUGH=1 runs every command on all of them.
"""

import os
import re
import subprocess
import sys

import pytest

from cli.every_command import COMMANDS, OWN_LIMIT
from cli.giants import INSIDE, PAST, file_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space that is enforced")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (4_000_000_000, 4_000_000_000))
from mansion.cli.main import main
for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as stop:
        print(f"<status {stop.code}>", file=sys.stderr)
"""


def capped(folder, commands):
    """Each command's standard error and status. One process runs them all, because starting it is the slow part."""
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *commands],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    return re.findall(r"(.*?)<status (\d)>\n", done.stderr, re.DOTALL)


def test_each_limit_is_named(tmp_path):
    for index, make in enumerate(PAST.values()):
        with (tmp_path / str(index)).open("wb") as file:
            made = make()
            file.truncate(made) if isinstance(made, int) else file.write(made)
    outcomes = capped(tmp_path, [f"check {index}" for index in range(len(PAST))])
    for words, (message, status) in zip(PAST, outcomes, strict=True):
        assert (status, words in message, len(message) < 1000) == ("2", True, True), message[:1000]


@pytest.mark.parametrize(
    ("name", "sheet", "words"),
    [
        ("corners", "tiles", "49,004 corners are past the limit of 10,000 for tiles"),
        ("clocks", "tiles", "19,997 lights and fixtures in one place are past the limit of 1,000 for tiles"),
        ("heaped rooms", "poster", "4,950 pairs of rooms that overlap are past the limit of 500 for a poster"),
    ],
)
def test_a_sheet_that_would_take_too_long_is_refused(tmp_path, name, sheet, words):
    (tmp_path / "giant").write_bytes(file_of(**INSIDE[name]()))
    [(message, status)] = capped(tmp_path, [f"export --sheet {sheet} -o out.pdf giant"])
    assert (status, words in message) == ("2", True), message


JOBS = {"house rules": ("house rules", COMMANDS)}
if os.environ.get("MANSION_THOROUGH"):
    JOBS |= {f"{name}: {command}": (name, [command]) for name in INSIDE for command in COMMANDS}


@pytest.mark.parametrize(("name", "commands"), JOBS.values(), ids=JOBS)
def test_every_command_works_or_names_its_own_limit(tmp_path, name, commands):
    (tmp_path / "giant").write_bytes(file_of(**INSIDE[name]()))
    opening, *outcomes = capped(tmp_path, [f"{command} giant" for command in ("cost", *commands)])
    assert opening == ("", "0"), "it must open"
    for command, (message, status) in zip(commands, outcomes, strict=True):
        done = status == "0" or (command, status) == ("check", "1")
        assert done or (status == "2" and re.search(OWN_LIMIT, message)), f"{command}: {message}"
