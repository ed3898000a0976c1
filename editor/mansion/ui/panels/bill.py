"""The bill, line by line."""

from collections.abc import Callable

from mansion.audit.bill import bill_of
from mansion.ui.panels.panel import Panel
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
        self.setLayout(vbox(hbox(self.total, None, prices), self.balance, self.table, margin=6))

    def refresh(self) -> None:
        bill = bill_of(self.document.plan)
        self.total.setText(f"Total {dollars(bill.total)}")
        self.balance.setText(capitalized(bill.balance))
        set_warning(self.balance, bill.is_over)
        self.table.fill([line.cells for line in bill.lines], [line.ids for line in bill.lines])
