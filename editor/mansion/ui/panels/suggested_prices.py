"""The button that fills in the prices that the book leaves blank."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from mansion.audit.bill import bill_of
from mansion.model.rules import with_suggested_prices
from mansion.ui.dialogs.budget import apply_house_rules
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import one_shot_button
from mansion.words import dollars


def suggested_prices_button(workspace: Workspace) -> QPushButton:
    """A button that adds our suggested prices to the mansion's house rules, as one undo step."""
    made = one_shot_button("Use our suggested prices", partial(_use_suggested_prices, workspace))
    made.setToolTip("Fill in every price that is not set. They are this editor’s, not the book’s.")
    return made


def _use_suggested_prices(workspace: Workspace) -> None:
    document = workspace.document
    house_rules = with_suggested_prices(document.committed.house_rules)
    if not apply_house_rules(workspace.window, document, "Use suggested prices", house_rules):
        return
    bill = bill_of(document.plan)
    total = f"The total is {dollars(bill.total)}: {bill.balance}."
    workspace.message_posted.emit(f"Our suggested prices are among this mansion’s house rules. {total}")
