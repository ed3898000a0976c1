"""The manual, read in the program."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextDocument, QTextFormat, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from mansion.assets import manual
from mansion.ui.widgets.basic import button, hbox, vbox

_PICTURE_WIDTH = 720


class ManualDialog(QDialog):
    """A window that shows the manual's pages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Mansion Editor manual")
        self.page = QTextBrowser(openExternalLinks=True)
        self.page.setAccessibleName("Manual")
        self.page.document().setDocumentMargin(18)
        self.page.sourceChanged.connect(lambda: _typeset(self.page.document()))
        back = button("Back", self.page.backward)
        back.setEnabled(False)
        self.page.backwardAvailable.connect(back.setEnabled)
        buttons = hbox(back, button("Contents", self.page.home), None, button("Close", self.close))
        self.setLayout(vbox(self.page, buttons, margin=8))
        self.resize(820, 660)
        self.page.setSource(QUrl.fromLocalFile(manual()))


def _typeset(document: QTextDocument) -> None:
    """Add space round headings and table cells, and shrink pictures, which Qt's Markdown does not do."""
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setCellPadding(4)
            style.setBottomMargin(10)
            frame.setFormat(style)
    block = document.begin()
    while block.isValid():
        cursor, spacing = QTextCursor(block), block.blockFormat()
        if spacing.headingLevel():
            spacing.setTopMargin(16)
            spacing.setBottomMargin(6)
            cursor.setBlockFormat(spacing)
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
        if (picture := cursor.charFormat()).isImageFormat():
            picture.setProperty(QTextFormat.Property.ImageWidth, float(_PICTURE_WIDTH))
            cursor.setCharFormat(picture)
        block = block.next()
