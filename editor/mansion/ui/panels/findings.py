"""What is wrong with the mansion, and what to do about it."""

from collections.abc import Iterator
from itertools import chain, islice

from mansion.audit.finding import Finding, split_dismissed
from mansion.audit.folding import by_kind, summary_of
from mansion.plan.plan import Plan, plan_of
from mansion.ui.panels.finding_row import FindingRow, Line
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, hbox, label, one_shot_button, scroll_area, vbox, widget_of
from mansion.words import counted

_ROWS_AT_ONCE = 40


def verdict(findings: list[Finding]) -> str:
    """ "Legal", or the number of rules that are broken."""
    errors = sum(each.severity == "error" for each in findings)
    return f"{counted(errors, 'rule')} broken" if errors else "Legal"


class FindingsPanel(Panel):
    """The panel that lists the broken rules and the advice, a line for each kind."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.analysis.findings_changed)
        self.summary = label(bold=True, wrap=True)
        self.more = one_shot_button("Show more", self._show_more)
        self.dismissed = button("", self.refresh)
        self.dismissed.setCheckable(True)
        self.rows: list[FindingRow] = []
        self._most_rows = _ROWS_AT_ONCE
        self._unfolded: set[tuple[str, bool]] = set()
        """The code of each line that is unfolded, and whether it is of dismissed advice."""
        self._list = vbox()
        content = vbox(self.summary, self._list, hbox(self.more, self.dismissed, None), None, margin=6)
        self.setLayout(vbox(scroll_area(widget_of(content))))
        for widget in (self.more, self.dismissed):
            widget.hide()
        workspace.document.opened.connect(self._fold_all)

    def _fold_all(self) -> None:
        self._unfolded, self._most_rows = set(), _ROWS_AT_ONCE
        self.dismissed.setChecked(False)

    def _show_more(self) -> None:
        self._most_rows += _ROWS_AT_ONCE
        self.refresh()

    def _toggle_fold(self, line: Line) -> None:
        self._unfolded ^= {(line.findings[0].code, line.is_dismissed)}
        self.refresh()

    def _lines(self, plan: Plan, findings: list[Finding], *, dismissed: bool) -> Iterator[Line]:
        for group in by_kind(findings):
            is_unfolded = len(group) > 1 and (group[0].code, dismissed) in self._unfolded
            yield Line(group, summary_of(plan, group), dismissed, is_unfolded)
            if is_unfolded:
                yield from (Line([each], each.message, dismissed, is_indented=True) for each in group)

    def refresh(self) -> None:
        if (mansion := self.workspace.analysis.audited_mansion) is None:
            return
        plan, (standing, dismissed) = plan_of(mansion), split_dismissed(mansion, self.workspace.analysis.findings)
        advice = sum(each.severity == "advice" for each in standing)
        self.summary.setText(verdict(standing) + (f", with {counted(advice, 'piece')} of advice" if advice else ""))
        self.dismissed.setVisible(bool(dismissed))
        self.dismissed.setChecked(shows_dismissed := bool(dismissed) and self.dismissed.isChecked())
        self.dismissed.setText(f"{'Hide' if shows_dismissed else 'Show'} {len(dismissed)} dismissed")
        lines = chain(
            self._lines(plan, standing, dismissed=False),
            self._lines(plan, dismissed if shows_dismissed else [], dismissed=True),
        )
        self._show([*islice(lines, self._most_rows)])
        self.more.setVisible(next(lines, None) is not None)

    def _show(self, lines: list[Line]) -> None:
        for row, line in zip(self.rows, lines, strict=False):
            row.show_line(line)
        for line in lines[len(self.rows) :]:
            self.rows.append(row := FindingRow(self.workspace, line))
            row.fold_toggled.connect(self._toggle_fold)
            self._list.addWidget(row)
        for index, row in enumerate(self.rows):
            row.setVisible(index < len(lines))
