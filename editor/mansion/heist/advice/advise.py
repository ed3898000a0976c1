"""Advice within a sum, as a small value that is ready to show."""

from dataclasses import dataclass
from typing import NamedTuple

from mansion.fields.conditions import Conditions
from mansion.heist.advice.advice_search import AdviceSearch
from mansion.heist.advice.changes import Change, Changes
from mansion.heist.advice.lost_guard import changes_for_lost_guard
from mansion.heist.advice.money import money_to_spend
from mansion.heist.search.no_way import why_no_way
from mansion.heist.thief import Thief
from mansion.plan.plan import Plan
from mansion.progress import Progress, never_decreasing, part
from mansion.words import dollars, percent


class PricedChange(NamedTuple):
    """One change of a piece of advice, with the dollars that it adds to the bill."""

    change: Change
    price: float
    after: float
    """His chance, by the full search, with this change and those before it."""


@dataclass(frozen=True, slots=True)
class Advice:
    """The changes to make, what they cost, and the thief's chance of going unnoticed before and after them."""

    before: float
    after: float
    summary: str
    spent: float = 0.0
    priced_changes: tuple[PricedChange, ...] = ()

    @property
    def changes(self) -> list[Change]:
        """The changes alone, for `apply_changes` with the mansion that was advised on."""
        return [tip.change for tip in self.priced_changes]


def before_and_after(spent: float, before: float, after: float) -> str:
    """A price and the change in the thief's chance, such as "+$30: 62% to 18%"."""
    sign = "+" if spent >= 0 else ""
    return f"{sign}{dollars(spent)}: {percent(before)} to {percent(after)}"


def advice_for(plan: Plan, spend: float, thief: Thief, conditions: Conditions, progress: Progress) -> Advice:
    """Find the changes that cut the thief's chance most.

    They cost no more than `spend`, nor than what is left of the budget. Any thread or process may call it.
    """
    money = money_to_spend(plan, spend)
    progress(0)
    if blocked := why_no_way(plan, thief):
        return Advice(0.0, 0.0, f"Nothing is needed. {blocked}")
    progress = never_decreasing(progress)
    search = AdviceSearch(plan, thief, conditions, money, part(progress, 0, 2))
    before, changes = search.best_route(()).unnoticed, search.run()
    remark = ""
    if search.price(changes) < money:
        further, remark = changes_for_lost_guard(search, changes, part(progress, 1, 2))
        changes += further
    remarks = _water_arrow_remark(search, changes) + remark
    if money < spend:
        remarks += f" The budget leaves only {dollars(money)}."
    if not changes:
        fruitless = f"No change was found within {dollars(money)} that cuts his chance of {percent(before)}."
        return Advice(before, before, (fruitless if before else "His chance is 0% already.") + remarks)
    tips = []
    for count, change in enumerate(changes, 1):
        price = round(search.price(changes[:count]) - search.price(changes[: count - 1]), 6) + 0.0
        tips.append(PricedChange(change, price, search.best_route(changes[:count]).unnoticed))
    spent, after = search.price(changes), tips[-1].after
    return Advice(before, after, f"{before_and_after(spent, before, after)}.{remarks}", spent, tuple(tips))


def _water_arrow_remark(search: AdviceSearch, changes: Changes) -> str:
    """A sentence on one water arrow, if that makes a difference."""
    old, new = (percent(search.after_the_best_arrow(each)) for each in ((), changes))
    if (old, new) == tuple(percent(search.best_route(each).unnoticed) for each in ((), changes)):
        return ""
    return f" With one water arrow: {old} to {new}." if changes else f" One water arrow would raise it to {new}."
