"""Gathers the licences of the libraries that a frozen build copies from the system, by asking dpkg."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

SHARE = Path("/usr/share")
_CITED = re.compile(r"common-licenses/([\w.+-]*\w)")


def _ask(*question: str | Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    return subprocess.run(["dpkg-query", *question], capture_output=True, text=True, check=False).stdout


def _package_of(library: Path) -> str:
    # /lib is a link to /usr/lib, and dpkg knows a file only by the name that its package gave.
    real = library.resolve()
    answer = _ask("--search", real, str(real).removeprefix("/usr"))
    return found[1] if (found := re.search(r"^([\w.+-]+(:\w+)?): /", answer, re.MULTILINE)) else ""


def gather(libraries: Iterable[Path], folder: Path) -> list[Path]:
    """Copy each package's copyright file and the texts that it cites. Returns the libraries that have none."""
    folder.mkdir(parents=True, exist_ok=True)
    rows, unknown = [], []
    for library in sorted(set(libraries), key=lambda each: each.name):
        package = _package_of(library)
        name = package.partition(":")[0]
        if not (package and (terms := SHARE / "doc" / name / "copyright").exists()):
            rows.append(f"{library.name}: LICENCE NOT FOUND\n")
            unknown.append(library)
            continue
        source = _ask("--show", "--showformat=${source:Package} ${source:Version}", package)
        rows.append(f"{library.name}: see {name}.txt; built from the source package {source}\n")
        shutil.copy(terms, folder / f"{name}.txt")
        cited = (SHARE / "common-licenses" / each for each in _CITED.findall(terms.read_text(errors="replace")))
        for text in filter(Path.exists, cited):
            shutil.copy(text, folder)
    (folder / "INDEX.txt").write_text("".join(rows))
    return unknown
