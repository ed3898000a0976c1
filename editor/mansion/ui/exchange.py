"""The commands that write files for other programs, and read theirs."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from mansion.api.writing import export_files
from mansion.errors import MansionError
from mansion.export.options import VTT_DROPS, Options
from mansion.ui.dialogs.messages import ask, ask_file, inform, refuse
from mansion.ui.filing import Filing
from mansion.ui.widgets import run_dialog
from mansion.ui.workspace import Workspace
from mansion.words import counted, one_line

_WITH_FURNITURE = "Export with furniture as walls…"
_MOST_LINES = 14


def progress_dialog(parent: QWidget, words: str) -> QProgressDialog:
    dialog = QProgressDialog(words, "Cancel", 0, 100, parent, autoClose=False, autoReset=False, minimumDuration=0)
    dialog.setWindowTitle("Mansion Editor")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    return dialog


def write_files(space: Workspace, parent: QWidget, path: Path, options: Options) -> list[Path]:
    """In the other process, behind a progress bar. Nothing is written if that is cancelled or fails."""
    lane, written, causes = space.exports, list[Path](), list[str]()
    dialog = progress_dialog(parent, "Exporting…")

    def finish(paths: list[Path]) -> None:
        written.extend(paths)
        dialog.accept()

    def fail(cause: str) -> None:
        causes.append(cause)
        dialog.accept()

    def show_progress() -> None:
        dialog.setValue(round(lane.share * 100))

    # Queued, because a modal progress dialog handles events while its value is set.
    lane.progressed.connect(show_progress, Qt.ConnectionType.QueuedConnection)
    dialog.canceled.connect(dialog.reject)
    lane.submit(partial(export_files, space.document.committed, path, options), finish, "Exporting", fail)
    run_dialog(dialog)
    lane.progressed.disconnect(show_progress)
    lane.cancel()
    if causes:
        refuse(parent, "Nothing was exported.", causes[0])
    elif written:
        space.said.emit(wrote(written))
    return written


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
    from mansion.storage import vtt  # not needed to open the window

    if not (path := path or ask_file(space.window, "Import a map", {"Universal VTT": " ".join(vtt.SUFFIXES)})):
        return
    try:
        mansion, left_out = vtt.import_map(path)
    except MansionError as error:
        refuse(space.window, "That map cannot be imported.", str(error))
        return
    if filing.may_discard():
        space.document.open(mansion, unsaved=True)
        counts = (counted(len(getattr(mansion, f"{noun}s")), noun) for noun in ("room", "opening", "light"))
        inform(
            space.window, f"Imported {', '.join(counts)}.", "\n".join(left_out[:_MOST_LINES]) or "Nothing was left out."
        )
