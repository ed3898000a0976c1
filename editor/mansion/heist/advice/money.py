"""How much a piece of advice may spend."""

import math
from typing import SupportsFloat

from mansion.audit.bill import bill_of
from mansion.errors import MansionError
from mansion.model.limits import MAX_MONEY
from mansion.plan.plan import Plan
from mansion.words import dollars


def money_to_spend(plan: Plan, spend: float) -> float:
    """The dollars of `spend` that the budget leaves. Raises `MansionError` unless it is a sum of money."""
    if not isinstance(spend, SupportsFloat):
        raise MansionError(f"the sum to spend must be a number, not {spend!r}")
    if not (math.isfinite(spend) and 0 <= spend <= MAX_MONEY):
        raise MansionError(f"the sum to spend must be from $0 to {dollars(MAX_MONEY)}, not {spend:g}")
    left = bill_of(plan).left
    return spend if left is None else min(spend, max(0.0, left))
