"""New, open and save, with every question that keeps work from being lost."""

import hashlib
import os
import re
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.storage.atomic import write
from mansion.storage.backups import back_up, backups_of
from mansion.storage.files import errors_prefixed_with, load
from mansion.storage.json_text import read_bytes
from mansion.ui.dialogs.messages import ask, ask_file, show_error, show_information
from mansion.ui.state import preferences
from mansion.ui.state.document import Origin
from mansion.ui.state.file_kinds import GAMES, MANSIONS, FileKind, Saveable, T
from mansion.ui.state.recovery import RecoveryFile, RecoveryWriter, abandoned_files
from mansion.ui.state.workspace import Workspace
from mansion.words import capitalized, one_line

_TIME_FORMAT = "%d %B %Y at %H:%M:%S"
_DISCARD = "Discard it"


def _checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _backup_folder() -> Path:
    return preferences.data_folder() / "backups"


class DocumentFiles(QObject, Generic[T]):
    """Open, Save and recovery for a window's mansion, or for its game."""

    def __init__(self, workspace: Workspace, kind: FileKind[T], document: Saveable[T]) -> None:
        super().__init__(workspace)
        self._workspace, self._window, self._document = workspace, workspace.window, document
        self._kind = kind
        self.recovery = RecoveryWriter(self, kind, document)
        self.recovery.failed.connect(
            lambda cause: workspace.message_posted.emit(f"No recovery copy, so save soon: {cause}.")
        )

    @property
    def name(self) -> str:
        return self._name_of(self._document.committed, self._document.origin)

    def _name_of(self, work: T, origin: Origin | None) -> str:
        return one_line(origin.path.name) if origin else self._kind.title_of(work)

    def _read(self, path: Path) -> tuple[T, bytes]:
        with errors_prefixed_with(path):
            return self._kind.decode(contents := read_bytes(path)), contents

    @property
    def stem(self) -> str:
        """A name to suggest for a file, legal on every system."""
        origin = self._document.origin
        return origin.path.stem if origin else re.sub(r'[\\/:*?"<>|.]+', "-", self.name)[:80].strip(" -") or "Mansion"

    def may_discard(self) -> bool:
        """Whether the open work is safe to let go of, after asking."""
        if not self._document.is_modified:
            return True
        question = f"Save the changes to “{self.name}”?"
        answer = ask(self._window, question, "They are lost if you don’t.", "Save", "Don’t save")
        return self.save() if answer == "Save" else answer is not None

    def open(self, path: Path) -> None:
        try:
            work, contents = self._read(path)
        except MansionError as error:
            offer = ["Open an earlier copy…"] if backups_of(_backup_folder(), path) else []
            if ask(self._window, "That file cannot be opened.", str(error), *offer, way_out="Close"):
                self.open_backup(path)
            return
        before = self._document.origin
        if not self.may_discard():
            return
        if self._document.origin != before:  # the answer was to save, perhaps to this very file
            self.open(path)
        else:
            self._document.open(work, Origin(path.absolute(), _checksum(contents)))
            preferences.remember_file(path)

    def open_earlier_copy(self) -> None:
        """Offer the backups of the open file."""
        if origin := self._document.origin:
            self.open_backup(origin.path)

    def open_backup(self, path: Path) -> None:
        """Ask for one of a file's backups, and open it as unsaved work. The file stays as it is until a save."""
        backups = enumerate(backups_of(_backup_folder(), path), 1)
        copies = {f"{index}.  Saved {backup.made:{_TIME_FORMAT}}": backup for index, backup in backups}
        if not copies:
            show_information(self._window, "There are no earlier copies of this file.", "One is kept at each save.")
            return
        chosen, ok = QInputDialog.getItem(self._window, "Earlier copies", "Open the copy:", [*copies], editable=False)
        if not ok:
            return
        try:
            work, _ = self._read(copies[chosen].path)
        except MansionError as error:
            show_error(self._window, "That copy cannot be opened.", str(error))
            return
        if self.may_discard():
            self._document.open(work, Origin(path.absolute(), _checksum(_contents_on_disk(path))), unsaved=True)

    def recover(self) -> bool:
        """Offer what a crash has left behind. Says whether some was taken."""
        with closing(abandoned_files(self._kind)) as recovery_files:
            return any(map(self._offer, recovery_files))

    def _offer(self, recovery_file: RecoveryFile[T]) -> bool:
        try:
            work, origin = recovery_file.read()
        except MansionError as error:
            if ask(self._window, "Some unsaved work cannot be recovered.", str(error), "Keep it", _DISCARD) == _DISCARD:
                recovery_file.clear()
            return False
        name, when = self._name_of(work, origin), format(recovery_file.modified, _TIME_FORMAT)
        details = f"The editor was cut off with changes to “{name}”, made on {when}."
        answer = ask(self._window, "Recover unsaved work?", details, "Recover", _DISCARD, way_out="Not now")
        if answer == _DISCARD:
            recovery_file.clear()
        elif answer and self.may_discard():
            self._document.open(work, origin, unsaved=True)
            self.recovery.take_over(recovery_file)
            return True
        return False

    def save(self) -> bool:
        if not (origin := self._document.origin):
            return self.save_as()
        if os.path.isfile(origin.path) and _checksum(_contents_on_disk(origin.path)) != origin.checksum:  # noqa: PTH113 - never raises
            headline = f"“{self.name}” has been changed on disk since you opened it."
            answer = ask(self._window, headline, "Overwriting it replaces those changes.", "Save as…", "Overwrite")
            if answer != "Overwrite":
                return answer is not None and self.save_as()
        return self._write(origin.path)

    def save_as(self) -> bool:
        noun = self._kind.noun
        path = ask_file(self._window, f"Save the {noun}", {f"{capitalized(noun)}s": self._kind.suffix}, self.stem)
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        try:
            contents = self._kind.encode_and_verify(self._document.committed)
            with suppress(MansionError):  # what is being replaced is kept too, if it is good
                self._kind.decode(old := _contents_on_disk(path))
                back_up(_backup_folder(), path, old)
            write(path, contents)
        except MansionError as error:
            details = f"{error}\n\nThe old file is as it was, and your work is still here."
            headline = f"The {self._kind.noun} was not saved."
            return bool(ask(self._window, headline, details, "Save elsewhere…")) and self.save_as()
        back_up(_backup_folder(), path, contents)
        self._document.mark_saved(Origin(path.absolute(), _checksum(contents)))
        preferences.remember_file(path)
        self._workspace.message_posted.emit(f"Saved {self.name}.")
        return True


class FileCommands(DocumentFiles[Mansion]):
    """The files of the mansion that a window edits, and the ways to begin a new one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, MANSIONS, workspace.document)

    def new(self) -> None:
        """Start an empty mansion, with the house rules that the user has chosen for new ones."""
        if self.may_discard():
            self._document.open(self.with_default_house_rules(Mansion()))

    def with_default_house_rules(self, mansion: Mansion) -> Mansion:
        """A new mansion with the house rules that the user has chosen for new ones. If they are damaged, it says so."""
        try:
            return replace(mansion, house_rules={**preferences.default_house_rules(), **mansion.house_rules})
        except MansionError as error:
            details = f"{error}\n\nThis mansion starts with none. Set or clear them in Edit > House rules and prices."
            show_error(self._window, "Your house rules for new mansions cannot be read.", details)
            return mansion

    def open_example(self, path: Path) -> None:
        """Open an example as a new mansion, so that a save cannot change the example."""
        if self.may_discard():
            self._document.open(load(path))


def ask_file_to_open(parent: QWidget) -> Path | None:
    """Ask which mansion or game to open."""
    return ask_file(parent, "Open a mansion or a game", {"Mansions and games": f"{MANSIONS.suffix} {GAMES.suffix}"})


def _contents_on_disk(path: Path) -> bytes:
    """A file's bytes, or no bytes if it cannot be read."""
    try:
        return read_bytes(path)
    except MansionError:
        return b""
