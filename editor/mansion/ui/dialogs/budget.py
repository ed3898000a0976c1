"""Changing the house rules, with a question first if their prices would break the budget."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from mansion.audit.bill import bill_of
from mansion.plan.plan import plan_of
from mansion.ui.dialogs.messages import ask
from mansion.ui.state.document import Document
from mansion.words import dollars


def apply_house_rules(parent: QWidget, document: Document, label: str, house_rules: Mapping[str, float]) -> bool:
    """Set the house rules, and raise the budget if the user agrees, as one undo step. False if they were not set."""
    changed = replace(document.committed, house_rules=dict(house_rules))
    old, new = bill_of(plan_of(document.committed)), bill_of(plan_of(changed))
    if new.is_over and old.left is not None and not old.is_over:
        budget = round(new.total + old.left, 6)
        raising = f"Raise the budget to {dollars(budget)}"
        headline = f"At these prices the mansion costs {dollars(new.total)}, which is {new.balance}."
        details = f"A budget of {dollars(budget)} leaves you {dollars(old.left)} to spend, as you have now."
        if not (answer := ask(parent, headline, details, raising, "Keep the budget")):
            return False
        if answer == raising:
            return document.apply(label, lambda _: replace(changed, budget=budget))
    return document.apply(label, lambda _: changed)
