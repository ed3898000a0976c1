"""The bill as CSV."""

import csv
import io

from mansion.audit.bill import bill_of
from mansion.plan.plan import Plan
from mansion.words import number, one_line


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula. A leading apostrophe keeps it text."""
    text = one_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def bill_csv(plan: Plan) -> str:
    bill, out = bill_of(plan), io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(("what", "count", "each", "amount", "items"))
    for line in bill.lines:
        # Commas, because in many countries a spreadsheet splits a line at every semicolon.
        names = ", ".join(_as_text((plan.items[each].name or each).replace(";", ",")) for each in line.ids)
        rows.writerow(
            (line.what, len(line.ids), number(line.each, 6) if line.priced else "", number(line.amount, 6), names)
        )
    rows.writerow(("Total", "", "", number(bill.total, 6), ""))
    if bill.budget is not None and bill.left is not None:
        rows.writerows((("Budget", "", "", number(bill.budget, 6), ""), ("Left", "", "", number(bill.left, 6), "")))
    return out.getvalue()
