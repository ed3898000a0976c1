"""What the main window does as a window of the desktop, whatever it holds."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mansion.ui.dialogs.manual import ManualDialog
from mansion.ui.state import preferences
from mansion.ui.widgets.exception_guard import guarded


class BaseWindow(QMainWindow):
    """A window that remembers its place on the screen, names its file, takes dropped files and shows the manual."""

    file_dropped = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self._manual: ManualDialog | None = None
        self.setAcceptDrops(True)
        self.set_title(None, is_modified=False)

    def set_title(self, name: str | None, *, is_modified: bool) -> None:
        """Name the work that is open, if any is, and mark it if it is unsaved."""
        # Qt takes [*] as the place for the unsaved mark, and two of them as the text itself.
        work = "" if name is None else f"{name.replace('[*]', '[*][*]')}[*] – "
        self.setWindowTitle(f"{work}Mansion Editor")
        self.setWindowModified(is_modified and name is not None)

    def restore_place(self) -> None:
        """Take the last window's place and size or, at the first start, as much of the screen as is useful."""
        stored = preferences.settings().value("geometry")
        if not (isinstance(stored, QByteArray) and self.restoreGeometry(stored)):
            self.resize(size := (self.screen().availableSize() * 0.94).boundedTo(preferences.FIRST_SIZE))
            if size != preferences.FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def save_place(self) -> None:
        preferences.settings().setValue("geometry", self.saveGeometry())

    def show_manual(self) -> None:
        self._manual = self._manual or ManualDialog(self)
        self._manual.show()
        self._manual.raise_()

    def close_manual(self) -> None:
        if self._manual:
            self._manual.close()

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # A question must not hold up the file manager.
        QTimer.singleShot(0, self, lambda: self.file_dropped.emit(path))
