"""Gathers the licences of everything that a frozen build carries."""

import re
import shutil
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).parent
_LICENCE = re.compile(r"(licen[cs]e|copying|notice|metadata$)", re.IGNORECASE)
# Qt's and the icons' packages name these licences without including them.
_SYSTEM_TEXTS = [Path("/usr/share/common-licenses", name) for name in ("Apache-2.0", "GPL-3", "LGPL-3")]


def _with_dependencies(package: Distribution) -> Iterator[Distribution]:
    yield package
    for needed in map(Requirement, package.requires or []):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            yield from _with_dependencies(distribution(needed.name))


def gather(project: Distribution, folder: Path) -> None:
    """A folder for each package, with its licence files and its metadata, which names its authors and source."""
    for package in _with_dependencies(project):
        for file in package.files or []:
            if _LICENCE.match(file.name) and file.suffix not in (".py", ".pyc"):
                (copy := folder / package.name / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), copy)
    python = [Path(sysconfig.get_path(place), "LICENSE.txt") for place in ("stdlib", "data")]
    for text in filter(Path.exists, python):
        shutil.copy(text, folder / "Python.txt")
    for text in (HERE / "NOTICE.txt", HERE.parent / "LICENSE", *filter(Path.exists, _SYSTEM_TEXTS)):
        shutil.copy(text, folder)
