"""Spending the money that is left over on changes for when the guard who matters most is knocked out."""

from dataclasses import replace

from mansion.edit.items import IdGenerator
from mansion.heist.advice.advice_search import AdviceSearch
from mansion.heist.advice.changes import Change, Changes
from mansion.model.items import Guard
from mansion.progress import Progress
from mansion.words import counted, percent

_NOTABLE = 0.01
"""The least chance, with the guard knocked out, that is worth money."""


def changes_for_lost_guard(search: AdviceSearch, changes: Changes, progress: Progress) -> tuple[Changes, str]:
    """Further changes for when the key guard is knocked out, and a sentence for the advice's summary.

    There are none unless `changes` have left nothing else to fear.
    """
    if not (search.is_safe(changes) and (guard := search.key_guard(changes))):
        return (), ""
    can_hire = _can_hire(search, changes, guard)

    def allowed(change: Change) -> bool:
        """Another patrol is given up only if money cannot buy a guard."""
        return not (can_hire and change.kind == "patrol") and not any(map(change.clashes_with, changes))

    retry, name = search.without_guard(changes, guard, allowed, progress), search.plan_with(changes).name_of(guard)
    if (before := retry.best_route(()).unnoticed) < _NOTABLE:
        return (), ""
    more = retry.run()
    if not (more and search.is_no_worse(changes + more, changes)):
        return (), f" Knocking out {name} would raise it to {percent(before)}."
    which = "The last change is" if len(more) == 1 else f"The last {counted(len(more), 'change')} are"
    odds = f"{percent(before)} to {percent(retry.best_route(more).unnoticed)}"
    return more, f" {which} in case {name} is knocked out: {odds}."


def _can_hire(search: AdviceSearch, changes: Changes, like: Guard) -> bool:
    recruit = replace(like, id=IdGenerator(search.plan_with(changes).mansion).fresh("guard"), kind="green", skills=None)
    return search.permits((*changes, Change("guard", "", new=(recruit,))))
