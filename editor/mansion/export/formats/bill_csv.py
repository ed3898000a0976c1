"""The bill as CSV."""

import csv
import io

from mansion.audit.bill import bill_of
from mansion.plan.plan import Plan
from mansion.words import number, one_line


def _as_text(text: str) -> str:
    """The text with a leading apostrophe if it begins like a formula, which a spreadsheet would run."""
    text = one_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def bill_csv(plan: Plan) -> str:
    """The bill as CSV text: a row for each of its lines, then the total and any budget."""
    bill, out = bill_of(plan), io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(("what", "count", "each", "amount", "items"))
    for line in bill.lines:
        # Commas, because in many countries a spreadsheet splits a line at every semicolon.
        names = ", ".join(_as_text((plan.items[each].name or each).replace(";", ",")) for each in line.ids)
        price = number(line.each, 6) if line.priced else ""
        rows.writerow((line.what, len(line.ids), price, number(line.amount, 6), names))
    rows.writerow(("Total", "", "", number(bill.total, 6), ""))
    if bill.budget is not None and bill.left is not None:
        rows.writerows((("Budget", "", "", number(bill.budget, 6), ""), ("Left", "", "", number(bill.left, 6), "")))
    return out.getvalue()
