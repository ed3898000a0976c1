"""One line of the Findings panel."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette
from PySide6.QtWidgets import QWidget

from mansion.audit.finding import Finding
from mansion.edit.dismissing import bring_back, dismiss
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.appearance import WARNING
from mansion.ui.widgets.basic import hbox, icon_button, label, no_mnemonic, one_shot_button, vbox
from mansion.ui.widgets.exception_guard import guarded
from mansion.ui.widgets.icons import icon, set_icon
from mansion.ui.widgets.row_hover import RowHover

_INDENT = 14


class Line(NamedTuple):
    """What a row shows: one finding, or several of one kind folded together."""

    findings: list[Finding]
    text: str
    is_dismissed: bool = False
    is_unfolded: bool = False
    """Whether its findings are listed below it."""
    is_indented: bool = False


class FindingRow(QWidget):
    """A line, with buttons to fix, unfold or dismiss it. A click shows a finding's place, or unfolds several."""

    fold_toggled = Signal(object)
    """Carries the `Line` that is to be folded or unfolded."""

    def __init__(self, workspace: Workspace, line: Line) -> None:
        super().__init__()
        self._workspace, self.line = workspace, line
        self.sign, self.words = icon_button("", "Show the place", self._reveal), label(wrap=True)
        self.fix = one_shot_button("", self._apply_fix)
        self.fold = icon_button("", "", lambda: self.fold_toggled.emit(self.line))
        self.dismiss = icon_button("", "", self._dismiss_or_bring_back)
        self.dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or the focus would fall to the next field as it goes
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        middle, buttons = vbox(self.words, hbox(self.fix, None), None), vbox(hbox(self.fold, self.dismiss), None)
        self._layout = hbox(vbox(self.sign, None), middle, buttons)
        self._layout.setSpacing(2)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        RowHover(self, lambda _: self._ids, workspace.hover)
        self._look: object = None
        self.show_line(line)

    @property
    def finding(self) -> Finding:
        """The line's finding, or the first of them."""
        return self.line.findings[0]

    @property
    def _ids(self) -> list[str]:
        return [*dict.fromkeys(each for finding in self.line.findings for each in finding.ids)]

    def show_line(self, line: Line) -> None:
        self.line = line
        is_group, is_error = len(line.findings) > 1, self.finding.severity == "error"
        fix = None if is_group else self.finding.fix
        self.words.setText(line.text)
        self.fix.setVisible(fix is not None)
        if fix:
            self.fix.setText(no_mnemonic(fix.label))
        if (look := (is_group, is_error, line[2:])) != self._look:
            self._look = look
            self._restyle(is_group, is_error)

    def _restyle(self, is_group: bool, is_error: bool) -> None:
        line, roles = self.line, QPalette.ColorRole
        self._layout.setContentsMargins(_INDENT * line.is_indented, 0, 0, 0)
        self.words.setForegroundRole(roles.PlaceholderText if line.is_dismissed else roles.WindowText)
        self.sign.setIcon(icon("alert-circle", WARNING) if is_error else icon("lightbulb-on-outline", "#b8860b"))
        self.fold.setVisible(is_group)
        self.dismiss.setVisible(not is_error)
        set_icon(self.fold, "chevron-up" if line.is_unfolded else "chevron-down")
        set_icon(self.dismiss, "undo" if line.is_dismissed else "close")
        for widget, name in (
            (self.sign, "Select them all" if is_group else "Show the place"),
            (self.fold, "Fold into one line" if line.is_unfolded else "List each one"),
            (self.dismiss, "Bring this advice back" if line.is_dismissed else "Dismiss this advice"),
        ):
            widget.setAccessibleName(name)
            widget.setToolTip(name)

    def _reveal(self) -> None:
        self._workspace.reveal(self._ids, self.finding.level)

    def _can_edit(self) -> bool:
        """Whether nothing is being previewed. If something is, the user is told to finish it."""
        if is_previewing := self._workspace.document.is_previewing:
            self._workspace.message_posted.emit("Accept or cancel what is being previewed first.")
        return not is_previewing

    def _dismiss_or_bring_back(self) -> None:
        keys = {finding.key for finding in self.line.findings}
        step, edit = ("Bring back advice", bring_back) if self.line.is_dismissed else ("Dismiss advice", dismiss)
        if self._can_edit():
            self._workspace.document.apply(step, lambda mansion: edit(mansion, keys))

    def _apply_fix(self) -> None:
        document, fix = self._workspace.document, self.finding.fix
        # A fix is made from the mansion that was audited, so one from before the last edit would undo that edit.
        if self._can_edit() and fix and self._workspace.analysis.audited_mansion == document.committed:
            before = {room.id for room in document.committed.rooms}
            document.apply(fix.label, lambda _: fix.apply())
            if built := [room.id for room in document.committed.rooms if room.id not in before]:
                self._workspace.reveal(built)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if len(self.line.findings) > 1:
            self.fold_toggled.emit(self.line)
        else:
            self._reveal()
