"""A use for money that is left over: a defence that rests on one guard falls to one blow of a blackjack."""

from dataclasses import replace
from typing import NamedTuple

from mansion.edit.items import IdGenerator
from mansion.heist.advice.advice_search import AdviceSearch, Changes
from mansion.heist.advice.changes import Change
from mansion.model.items import Guard
from mansion.progress import Progress
from mansion.words import counted, percent

_NOTABLE = 0.01
"""The least chance, with the guard knocked out, that is worth money."""


class SecondLine(NamedTuple):
    changes: Changes = ()
    remark: str = ""
    """A sentence for the end of the advice's summary."""


def second_line_for(search: AdviceSearch, changes: Changes, progress: Progress) -> SecondLine:
    """Further changes for when the guard who matters most is knocked out, if those have left nothing else to fear."""
    if not (search.is_safe(changes) and (guard := search.key_guard(changes))):
        return SecondLine()
    can_hire = _can_hire(search, changes, guard)

    def allowed(change: Change) -> bool:
        """Another patrol is given up only if money cannot buy a guard."""
        return not (can_hire and change.kind == "patrol") and not any(map(change.clashes_with, changes))

    rematch, name = search.without_guard(changes, guard, allowed, progress), search.plan_with(changes).name_of(guard)
    if (before := rematch.best_route(()).unnoticed) < _NOTABLE:
        return SecondLine()
    more = rematch.run()
    if not (more and search.is_no_worse(changes + more, changes)):
        return SecondLine((), f" Knocking out {name} would raise it to {percent(before)}.")
    which = "The last change is" if len(more) == 1 else f"The last {counted(len(more), 'change')} are"
    odds = f"{percent(before)} to {percent(rematch.best_route(more).unnoticed)}"
    return SecondLine(more, f" {which} in case {name} is knocked out: {odds}.")


def _can_hire(search: AdviceSearch, changes: Changes, like: Guard) -> bool:
    recruit = replace(like, id=IdGenerator(search.plan_with(changes).mansion).fresh("guard"), kind="green", skills=None)
    return search.permits((*changes, Change("guard", "", new=(recruit,))))
