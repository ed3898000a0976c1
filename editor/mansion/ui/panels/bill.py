"""The bill, line by line."""

from collections.abc import Callable

from mansion.audit.bill import bill_of
from mansion.ui.panels.panel import Panel
from mansion.ui.panels.suggested_prices import suggested_prices_button
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import Table, button, hbox, label, set_warning, vbox
from mansion.words import capitalized, dollars


class BillPanel(Panel):
    """The panel that lists what the mansion costs, against its budget."""

    def __init__(self, workspace: Workspace, edit_house_rules: Callable[[], object]) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.total, self.balance = label(bold=True, scale=1.2), label(wrap=True)
        self.table = Table("Bill", ("What", "No.", "Each", "Amount"))
        self.table.picked.connect(workspace.reveal)
        prices = button("Prices…", edit_house_rules)
        prices.setToolTip("Set your group’s own prices and values.")
        self.suggest = suggested_prices_button(workspace)
        second_row = hbox(self.balance, self.suggest)
        second_row.setStretch(0, 1)
        self.setLayout(vbox(hbox(self.total, None, prices), second_row, self.table, margin=6))

    def refresh(self) -> None:
        bill = bill_of(self.document.plan)
        self.total.setText(f"Total {dollars(bill.total)}")
        self.balance.setText(capitalized(bill.balance))
        set_warning(self.balance, bill.is_over)
        self.table.fill([line.cells for line in bill.lines], [line.ids for line in bill.lines])
        has_blanks = any(not line.priced for line in bill.lines)
        self.suggest.setVisible(has_blanks or not (bill.lines or self.document.mansion.house_rules))
