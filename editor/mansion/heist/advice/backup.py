"""A use for money that is left over: a defence that rests on one guard falls to one blow of a blackjack."""

from dataclasses import replace
from typing import NamedTuple

from mansion.edit.items import Ids
from mansion.heist.advice.changes import Change
from mansion.heist.advice.contest import Changes, Contest
from mansion.model.items import Guard
from mansion.progress import Progress
from mansion.words import counted, percent

_NOTABLE = 0.01
"""The least chance, with the guard knocked out, that is worth money."""


class Backup(NamedTuple):
    changes: Changes = ()
    remark: str = ""
    """A sentence for the end of the advice's summary."""


def backup_for(contest: Contest, changes: Changes, progress: Progress) -> Backup:
    """Further changes for when the guard who matters most is knocked out, if those have left nothing else to fear."""
    if not (contest.is_safe(changes) and (guard := contest.key_guard(changes))):
        return Backup()
    can_hire = _can_hire(contest, changes, guard)

    def allowed(change: Change) -> bool:
        """Another patrol is given up only if money cannot buy a guard."""
        return not (can_hire and change.kind == "patrol") and not any(map(change.clashes_with, changes))

    rematch, name = contest.rematch(changes, guard, allowed, progress), contest.plan_with(changes).name_of(guard)
    if (before := rematch.answer(()).unnoticed) < _NOTABLE:
        return Backup()
    more = rematch.play()
    if not (more and contest.is_no_worse(changes + more, changes)):
        return Backup((), f" Knocking out {name} would raise it to {percent(before)}.")
    which = "The last change is" if len(more) == 1 else f"The last {counted(len(more), 'change')} are"
    odds = f"{percent(before)} to {percent(rematch.answer(more).unnoticed)}"
    return Backup(more, f" {which} in case {name} is knocked out: {odds}.")


def _can_hire(contest: Contest, changes: Changes, like: Guard) -> bool:
    recruit = replace(like, id=Ids(contest.plan_with(changes).mansion).fresh("guard"), kind="green", skills=None)
    return contest.permits((*changes, Change("guard", "", new=(recruit,))))
