"""Advice within a sum, as a small value that is ready to show."""

import math
from dataclasses import dataclass
from typing import NamedTuple, SupportsFloat

from mansion.audit.bill import bill_of
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.heist.advice.backup import Backup, backup_for
from mansion.heist.advice.changes import Change
from mansion.heist.advice.contest import Changes, Contest
from mansion.heist.obstacles import obstacle
from mansion.heist.thief import Thief
from mansion.model.limits import MAX_MONEY
from mansion.plan.plan import Plan
from mansion.progress import Progress, part, rising
from mansion.words import dollars, percent


class Tip(NamedTuple):
    change: Change
    price: float
    after: float
    """His chance, by the full search, with this change and those before it."""


@dataclass(frozen=True, slots=True)
class Advice:
    before: float
    after: float
    summary: str
    spent: float = 0.0
    tips: tuple[Tip, ...] = ()

    @property
    def changes(self) -> list[Change]:
        """For `changes.applied`, with the mansion that was advised on."""
        return [tip.change for tip in self.tips]


def before_and_after(spent: float, before: float, after: float) -> str:
    """Such as "+$30: 62% to 18%"."""
    return f"{'+' * (spent >= 0)}{dollars(spent)}: {percent(before)} to {percent(after)}"


def advice_for(plan: Plan, spend: float, thief: Thief, conditions: Conditions, progress: Progress) -> Advice:
    """It spends no more than the sum, nor than what is left of the mansion's budget."""
    if not isinstance(spend, SupportsFloat):
        raise MansionError(f"the sum to spend must be a number, not {spend!r}")
    if not (math.isfinite(spend) and 0 <= spend <= MAX_MONEY):
        raise MansionError(f"the sum to spend must be from $0 to {dollars(MAX_MONEY)}, not {spend:g}")
    progress(0)
    if blocked := obstacle(plan, thief):
        return Advice(0.0, 0.0, f"Nothing is needed. {blocked}")
    left = bill_of(plan).left
    money = spend if left is None else min(spend, max(0.0, left))
    progress = rising(progress)
    contest = Contest(plan, thief, conditions, money, part(progress, 0, 2))
    before, changes = contest.answer(()).unnoticed, contest.play()
    backup = backup_for(contest, changes, part(progress, 1, 2)) if contest.price(changes) < money else Backup()
    changes += backup.changes
    remarks = _arrows(contest, changes) + backup.remark + f" The budget leaves only {dollars(money)}." * (money < spend)
    if not changes:
        fruitless = f"No change was found within {dollars(money)} that cuts his chance of {percent(before)}."
        return Advice(before, before, (fruitless if before else "His chance is 0% already.") + remarks)
    tips = []
    for count, change in enumerate(changes, 1):
        price = round(contest.price(changes[:count]) - contest.price(changes[: count - 1]), 6) + 0.0
        tips.append(Tip(change, price, contest.answer(changes[:count]).unnoticed))
    spent, after = contest.price(changes), tips[-1].after
    return Advice(before, after, f"{before_and_after(spent, before, after)}.{remarks}", spent, tuple(tips))


def _arrows(contest: Contest, changes: Changes) -> str:
    """A sentence on one water arrow, if that makes a difference."""
    old, new = (percent(contest.after_the_best_arrow(each)) for each in ((), changes))
    if (old, new) == tuple(percent(contest.answer(each).unnoticed) for each in ((), changes)):
        return ""
    return f" With one water arrow: {old} to {new}." if changes else f" One water arrow would raise it to {new}."
