"""Questions, refusals and the report of a fault. Their text is never read as HTML."""

import platform
import traceback
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from mansion.ui.state import preferences
from mansion.ui.widgets.basic import run_dialog
from mansion.words import printable

_Role = QMessageBox.ButtonRole
_CRASH = "crash"
_ABOUT = (
    "An editor for Thief, the fan-made tabletop game by curufea (curufea.com).\n\n"
    "Free software under the MIT licence. It uses Qt (LGPL 3), the typefaces Source Sans and Source Serif "
    "(SIL Open Font License) and Material Design Icons (Apache 2.0)."
)


def _message_box(parent: QWidget, icon: QMessageBox.Icon, headline: str, details: str) -> QMessageBox:
    box = QMessageBox(icon, "Mansion Editor", printable(f"{headline}\n\n{details}".strip()), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return box


def ask(parent: QWidget, headline: str, details: str, *answers: str, way_out: str = "Cancel") -> str | None:
    """Ask a question, and return the answer that was picked, or None for `way_out`. The first is the default."""
    box = _message_box(parent, QMessageBox.Icon.Warning, headline, details)
    buttons = [
        box.addButton(text, _Role.ActionRole if index else _Role.AcceptRole) for index, text in enumerate(answers)
    ]
    box.setEscapeButton(box.addButton(way_out, _Role.RejectRole))
    if buttons:
        box.setDefaultButton(buttons[0])
    run_dialog(box)
    return next((text for text, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), None)


def show_error(parent: QWidget, headline: str, cause: str) -> None:
    """Show a warning box that says what could not be done, and why."""
    ask(parent, headline, cause, way_out="OK")


def show_information(parent: QWidget, headline: str, details: str) -> None:
    """Show an information box, and wait until it is closed."""
    run_dialog(_message_box(parent, QMessageBox.Icon.Information, headline, details))


def ask_text(parent: QWidget, title: str, question: str, text: str = "") -> str | None:
    """Ask for a line of text. None means that the user cancelled."""
    answer, agreed = QInputDialog.getText(parent, title, question, text=text)
    return answer if agreed else None


def ask_file(parent: QWidget, title: str, kinds: Mapping[str, str], name: str | None = None) -> Path | None:
    """A file to open or, given a `name` to suggest, one to write. `kinds` maps a description to its endings."""
    filters = {
        f"{words} ({' '.join(f'*{end}' for end in ends.split())})": ends.split()[0] for words, ends in kinds.items()
    }
    dialog = QFileDialog(parent, title, str(preferences.usual_folder()))
    dialog.setNameFilters([*filters] if name else [*filters, "All files (*)"])
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(filters.values())))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(name + next(iter(filters.values())))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    if name and path.suffix.lower() not in filters.values():  # Qt takes the ".2" of "manor v1.2" for an ending
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        if path.exists() and not ask(parent, f"“{path.name}” is there already.", "", "Replace"):
            return None
    return path


def show_about(parent: QWidget) -> None:
    """Show the program's version, credits and licences."""
    show_information(parent, f"Mansion Editor {version('mansion-editor')}", _ABOUT)


def report_crash(parent: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Show an exception in a box, unless one is open. It does not wait, since a fault may recur at every event."""
    details = "".join(traceback.format_exception(kind, error, trace))
    details += f"\nMansion Editor {version('mansion-editor')}, Python {platform.python_version()}, {platform.system()}"
    if any(box.isVisible() for box in parent.findChildren(QMessageBox, _CRASH)):
        return
    summary = f"Your mansion is still here, and you can save it and go on.\n\n{kind.__name__}: {str(error)[:300]}"
    box = _message_box(parent, QMessageBox.Icon.Critical, "Something went wrong in the editor.", summary)
    box.setObjectName(_CRASH)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    copy = box.addButton("Copy the details", _Role.ActionRole)
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
    box.setEscapeButton(box.addButton(QMessageBox.StandardButton.Close))
    box.open()
