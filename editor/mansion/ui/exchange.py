"""The commands that write files for other programs, and read theirs."""

import glob
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mansion.api.writing import export_files
from mansion.export.options import VTT_DROPS, Options
from mansion.storage.vtt import SUFFIXES
from mansion.ui.analyses import imported
from mansion.ui.dialogs.messages import ask, ask_file, inform
from mansion.ui.dialogs.waiting import wait_for
from mansion.ui.filing import Filing
from mansion.ui.workspace import Workspace
from mansion.words import counted, listed, one_line

_A_FILE_A_PAGE = (".svg", ".png", ".dd2vtt")
_WITH_FURNITURE = "Export with furniture as walls…"


def write_files(space: Workspace, parent: QWidget, path: Path, options: Options) -> list[Path]:
    """Nothing is written if it is cancelled or fails."""
    if path.suffix.lower() in _A_FILE_A_PAGE and (
        earlier := sorted(path.parent.glob(f"{glob.escape(path.stem)}-[0-9]*{path.suffix}"))
    ):
        more = "An export of several pages or levels numbers its files, and replaces those of the same name."
        if not ask(parent, f"“{earlier[0].name}” is there already.", more, "Replace"):
            return []
    work = partial(export_files, space.document.committed, path, options)
    if written := wait_for(space.exports, parent, work, "Exporting…", "Nothing was exported."):
        space.said.emit(wrote(written))
    return written or []


def wrote(paths: list[Path]) -> str:
    more = f" and {counted(len(paths) - 1, 'more file')}" * (len(paths) > 1)
    return one_line(f"Wrote {paths[0].name}{more} in {paths[0].parent}.")


def export_bill(space: Workspace, stem: str) -> None:
    if path := ask_file(space.window, "Export the bill", {"Spreadsheet": ".csv"}, stem):
        write_files(space, space.window, path, Options())


def export_map(space: Workspace, stem: str) -> None:
    answer = ask(space.window, "Each level becomes one Universal VTT file.", VTT_DROPS, "Export…", _WITH_FURNITURE)
    if answer and (path := ask_file(space.window, "Export for a virtual tabletop", {"Universal VTT": ".dd2vtt"}, stem)):
        write_files(space, space.window, path, Options(furniture_outlines=answer == _WITH_FURNITURE))


def import_map(space: Workspace, filing: Filing, path: Path | None = None) -> None:
    if not (path := path or ask_file(space.window, "Import a map", {"Universal VTT": " ".join(SUFFIXES)})):
        return
    found = wait_for(space.exports, space.window, partial(imported, path), "Importing…", "That map cannot be imported.")
    if found and filing.may_discard():
        space.document.open(found.mansion, unsaved=True)
        counts = (counted(len(getattr(found.mansion, f"{noun}s")), noun) for noun in ("room", "opening", "light"))
        inform(space.window, f"Imported {listed(counts)}.", "\n".join(found.left_out) or "Nothing was left out.")
