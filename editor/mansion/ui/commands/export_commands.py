"""The commands that write files for other programs, and read theirs."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from mansion.api.export import export_report, picture_sentence, replaced_files
from mansion.api.report_types import ExportReport
from mansion.export.options import VTT_OMISSIONS, ExportOptions
from mansion.storage.vtt import SUFFIXES
from mansion.ui.commands.file_commands import FileCommands
from mansion.ui.dialogs.messages import ask, ask_file, show_information
from mansion.ui.dialogs.waiting import wait_for
from mansion.ui.jobs.tasks import import_job
from mansion.ui.state import preferences
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import run_dialog
from mansion.words import counted, listed, one_line

_WITH_FURNITURE = "Export with furniture as walls…"
_MOST_NAMED = 10
"""The question before replacing files names this many, and counts the rest."""


def ask_export_path(parent: QWidget, title: str, kind: str, ending: str, stem: str) -> Path | None:
    """Ask where to export. `write_files` asks about replacing, since the files may get other names than this."""
    dialog = QFileDialog(parent, title, str(preferences.usual_folder()), f"{kind} (*{ending})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(stem + ending)
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    return path if path.suffix.lower() == ending else path.with_name(path.name + ending)


def write_files(workspace: Workspace, parent: QWidget, path: Path, options: ExportOptions) -> ExportReport | None:
    """Export, after asking about any files that would be replaced. None means that nothing was written."""
    job = (workspace.document.committed, path, options)
    words = ("Exporting…", "Nothing was exported.")
    replaced = wait_for(workspace.export_queue, parent, partial(replaced_files, *job), *words)
    if replaced is None or (replaced and not _may_replace(parent, replaced)):
        return None
    if report := wait_for(workspace.export_queue, parent, partial(export_report, *job), *words):
        workspace.message_posted.emit(written_sentence(report))
        workspace.exported.emit()
    return report


def _may_replace(parent: QWidget, paths: list[Path]) -> bool:
    if len(paths) == 1:
        return bool(ask(parent, f"“{paths[0].name}” is there already.", "", "Replace"))
    names = [path.name for path in paths[:_MOST_NAMED]]
    if len(paths) > _MOST_NAMED:
        names.append(f"and {len(paths) - _MOST_NAMED} more, up to {paths[-1].name}")
    return bool(ask(parent, f"These {len(paths)} files are there already.", "\n".join(names), "Replace"))


def written_sentence(report: ExportReport) -> str:
    """One sentence on the files that an export wrote."""
    first, *others = map(Path, report["written"])
    more = f" and {counted(len(others), 'more file')}" if others else ""
    return one_line(f"Wrote {first.name}{more} in {first.parent}.")


def export_bill(workspace: Workspace, stem: str) -> None:
    """Ask for a file name, suggesting `stem`, and write the bill as CSV."""
    if path := ask_export_path(workspace.window, "Export the bill", "Spreadsheet", ".csv", stem):
        write_files(workspace, workspace.window, path, ExportOptions())


def export_map(workspace: Workspace, stem: str) -> None:
    """Ask for a file name, suggesting `stem`, and write each level as a Universal VTT file."""
    answer = ask(
        workspace.window, "Each level becomes one Universal VTT file.", VTT_OMISSIONS, "Export…", _WITH_FURNITURE
    )
    title = "Export for a virtual tabletop"
    path = ask_export_path(workspace.window, title, "Universal VTT", ".dd2vtt", stem) if answer else None
    options = ExportOptions(furniture_outlines=answer == _WITH_FURNITURE)
    if path and (report := write_files(workspace, workspace.window, path, options)):
        show_information(workspace.window, written_sentence(report), picture_sentence(report["picture"]))


def import_map(workspace: Workspace, files: FileCommands, path: Path | None = None) -> None:
    """Open a Universal VTT map as an unsaved mansion. With no `path`, ask for one."""
    if not (path := path or ask_file(workspace.window, "Import a map", {"Universal VTT": " ".join(SUFFIXES)})):
        return
    job = partial(import_job, path)
    found = wait_for(workspace.export_queue, workspace.window, job, "Importing…", "That map cannot be imported.")
    if found and files.may_discard():
        workspace.document.open(files.with_default_house_rules(found.mansion), unsaved=True)
        counts = (counted(len(getattr(found.mansion, f"{noun}s")), noun) for noun in ("room", "opening", "light"))
        remarks = "\n".join(found.left_out) or "Nothing was guessed or left out."
        show_information(workspace.window, f"Imported {listed(counts)}.", remarks)
