"""The commands that write files for other programs, and read theirs."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from mansion.api.export import export_report, picture_sentence, replaced_files
from mansion.api.report_types import ExportReport
from mansion.export.options import VTT_DROPS, ExportOptions
from mansion.storage.vtt import SUFFIXES
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.dialogs.messages import ask, ask_file, inform
from mansion.ui.dialogs.waiting import wait_for
from mansion.ui.jobs.tasks import imported
from mansion.ui.state import preferences
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import run_dialog
from mansion.words import counted, listed, one_line

_WITH_FURNITURE = "Export with furniture as walls…"
_MOST_NAMED = 10
"""The question before replacing files names this many, and counts the rest."""


def ask_export_path(parent: QWidget, title: str, kind: str, ending: str, stem: str) -> Path | None:
    """The name for an export. `write_files` asks about replacing, since the files may get other names than this."""
    dialog = QFileDialog(parent, title, str(preferences.usual_folder()), f"{kind} (*{ending})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(stem + ending)
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    return path if path.suffix.lower() == ending else path.with_name(path.name + ending)


def write_files(space: Workspace, parent: QWidget, path: Path, options: ExportOptions) -> ExportReport | None:
    """Export, after asking about any files that would be replaced. None means that nothing was written."""
    job = (space.document.committed, path, options)
    words = ("Exporting…", "Nothing was exported.")
    replaced = wait_for(space.exports, parent, partial(replaced_files, *job), *words)
    if replaced is None or (replaced and not _may_replace(parent, replaced)):
        return None
    if report := wait_for(space.exports, parent, partial(export_report, *job), *words):
        space.said.emit(wrote(report))
    return report


def _may_replace(parent: QWidget, paths: list[Path]) -> bool:
    if len(paths) == 1:
        return bool(ask(parent, f"“{paths[0].name}” is there already.", "", "Replace"))
    names = [path.name for path in paths[:_MOST_NAMED]]
    if len(paths) > _MOST_NAMED:
        names.append(f"and {len(paths) - _MOST_NAMED} more, up to {paths[-1].name}")
    return bool(ask(parent, f"These {len(paths)} files are there already.", "\n".join(names), "Replace"))


def wrote(report: ExportReport) -> str:
    """One sentence on the files that an export wrote."""
    first, *others = map(Path, report["written"])
    more = f" and {counted(len(others), 'more file')}" if others else ""
    return one_line(f"Wrote {first.name}{more} in {first.parent}.")


def export_bill(space: Workspace, stem: str) -> None:
    if path := ask_export_path(space.window, "Export the bill", "Spreadsheet", ".csv", stem):
        write_files(space, space.window, path, ExportOptions())


def export_map(space: Workspace, stem: str) -> None:
    answer = ask(space.window, "Each level becomes one Universal VTT file.", VTT_DROPS, "Export…", _WITH_FURNITURE)
    path = answer and ask_export_path(space.window, "Export for a virtual tabletop", "Universal VTT", ".dd2vtt", stem)
    options = ExportOptions(furniture_outlines=answer == _WITH_FURNITURE)
    if path and (report := write_files(space, space.window, path, options)):
        inform(space.window, wrote(report), picture_sentence(report["picture"]))


def import_map(space: Workspace, filing: FileCommands, path: Path | None = None) -> None:
    if not (path := path or ask_file(space.window, "Import a map", {"Universal VTT": " ".join(SUFFIXES)})):
        return
    found = wait_for(space.exports, space.window, partial(imported, path), "Importing…", "That map cannot be imported.")
    if found and filing.may_discard():
        space.document.open(found.mansion, unsaved=True)
        counts = (counted(len(getattr(found.mansion, f"{noun}s")), noun) for noun in ("room", "opening", "light"))
        remarks = "\n".join(found.left_out) or "Nothing was guessed or left out."
        inform(space.window, f"Imported {listed(counts)}.", remarks)
