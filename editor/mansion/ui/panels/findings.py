"""What is wrong with the mansion, and what to do about it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from mansion.audit.finding import Finding
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.appearance import WARNING
from mansion.ui.widgets.basic import (
    hbox,
    icon_button,
    label,
    no_mnemonic,
    one_shot_button,
    scroll_area,
    vbox,
    widget_of,
)
from mansion.ui.widgets.exception_guard import guarded
from mansion.ui.widgets.icons import icon
from mansion.words import counted

_MOST_ROWS = 40


def verdict(findings: list[Finding]) -> str:
    """ "Legal", or the number of rules that are broken."""
    errors = sum(each.severity == "error" for each in findings)
    return f"{counted(errors, 'rule')} broken" if errors else "Legal"


class FindingRow(QWidget):
    """One finding, with a button for its fix if it has one. A click shows the place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.finding = Finding("", "advice", "")
        self.sign, self.words = icon_button("", "Show the place", self._reveal), label(wrap=True)
        self.fix = one_shot_button("", self._apply_fix)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(layout := hbox(vbox(self.sign, None), vbox(self.words, hbox(self.fix, None))))
        layout.setSpacing(2)
        layout.setStretch(1, 1)

    def show_finding(self, finding: Finding) -> None:
        if finding.severity != self.finding.severity or not self.finding.code:
            error = finding.severity == "error"
            self.sign.setIcon(icon("alert-circle", WARNING) if error else icon("lightbulb-on-outline", "#b8860b"))
        self.finding = finding
        self.words.setText(finding.message)
        self.fix.setVisible(finding.fix is not None)
        if finding.fix:
            self.fix.setText(no_mnemonic(finding.fix.label))

    def _reveal(self) -> None:
        self._workspace.reveal(self.finding.ids, self.finding.level)

    def _apply_fix(self) -> None:
        document = self._workspace.document
        if document.is_previewing:
            self._workspace.message_posted.emit("Accept or cancel what is being previewed first.")
            return
        # A fix is made from the mansion that was audited, so one from before the last edit would undo that edit.
        if (fix := self.finding.fix) and self._workspace.analysis.audited_mansion == document.committed:
            before = {room.id for room in document.committed.rooms}
            document.apply(fix.label, lambda _: fix.apply())
            if built := [room.id for room in document.committed.rooms if room.id not in before]:
                self._workspace.reveal(built)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._reveal()


class FindingsPanel(Panel):
    """The panel that lists the broken rules and the advice."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.analysis.findings_changed)
        self.summary, self._more = label(bold=True), label(quiet=True)
        self.rows: list[FindingRow] = []
        self._list = vbox()
        self.setLayout(vbox(scroll_area(widget_of(vbox(self.summary, self._list, self._more, None, margin=6)))))

    def refresh(self) -> None:
        if self.workspace.analysis.audited_mansion is None:
            return
        findings = self.workspace.analysis.findings
        advice = sum(each.severity == "advice" for each in findings)
        self.summary.setText(verdict(findings) + (f", with {counted(advice, 'piece')} of advice" if advice else ""))
        while len(self.rows) < min(len(findings), _MOST_ROWS):
            self.rows.append(FindingRow(self.workspace))
            self._list.addWidget(self.rows[-1])
        for index, row in enumerate(self.rows):
            row.setVisible(index < len(findings))
            if index < len(findings):
                row.show_finding(findings[index])
        self._more.setText(f"And {len(findings) - _MOST_ROWS} more." if len(findings) > _MOST_ROWS else "")
