"""A series: versions of a mansion, each of which goes one change further than the last, and all of which are legal."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from mansion.audit import likely_mistakes, reachability
from mansion.audit.bill import bill_of
from mansion.audit.check import errors
from mansion.audit.finding import Finding
from mansion.audit.quota_fixes import build_rooms, rooms_counted
from mansion.audit.quotas import quotas
from mansion.heist.advice.changes import Change, Changes, apply_changes
from mansion.heist.advice.fair.aim import Aim
from mansion.model.items import Guard, Room
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress
from mansion.words import counted

_MOST_VERSIONS = 40


class Step(NamedTuple):
    """A change that may go on a series.

    It takes the place of an earlier change to the same item, if that is of its kind or it takes the item away.
    """

    change: Change
    strength: float
    """A guess at how far it moves the log-odds of an escape. The games decide."""


class Version(NamedTuple):
    """The changes up to one place on a series, the mansion with them made, and the step that led there."""

    changes: Changes
    mansion: Mansion
    step: Step | None = None


def in_turn(*lists: Iterable[Step]) -> Iterator[Step]:
    """The first step of each list, then the second of each, and so on."""
    return (step for row in zip_longest(*lists) for step in row if step)


def price_of_changes(plan: Plan, changes: Iterable[Change]) -> float:
    """The dollars that some changes add to the bill, which are negative if they save money."""
    return round(bill_of(Plan(apply_changes(plan.mansion, changes))).total - bill_of(plan).total, 6) + 0.0


def versions_of(plan: Plan, steps: Iterable[Step], aim: Aim, check_cancelled: Progress) -> list[Version]:
    """The versions that the steps make, from the mansion as it is.

    A step is left out if it touches a locked item, goes beyond the aim's means, or brings a new fault.
    """
    old_faults, versions = _faults(plan), [Version((), plan.mansion)]
    for step in steps:
        check_cancelled(0)
        changes = _followed_by(plan, versions[-1].changes, step.change)
        if not changes or any(id in aim.locked for each in changes for id in each.ids):
            continue
        if price_of_changes(plan, changes) > aim.spend or (
            not aim.may_build and any(each.kind == "room" for each in changes)
        ):
            continue
        changed = Plan(apply_changes(plan.mansion, changes))
        if all(_is_among(fault, old_faults) for fault in _faults(changed)):
            versions.append(Version(changes, changed.mansion, step))
        if len(versions) > _MOST_VERSIONS:
            break
    return versions


def _followed_by(plan: Plan, changes: Changes, change: Change) -> Changes | None:
    """The changes with one more, and with the barracks that it needs. It is None if it clashes with one of them."""
    clashing = [each for each in changes if each.clashes_with(change)]
    if clashing:
        earlier, *others = clashing
        if others or not (earlier.kind == change.kind or {*earlier.ids} <= {*change.gone}):
            return None
        return tuple(change if each is earlier else each for each in changes)
    changes = (*changes, change)
    if any(isinstance(item, Guard) for item in change.new):
        barracks = _barracks_for(Plan(apply_changes(plan.mansion, changes)))
        return (*changes, barracks) if barracks else changes
    return changes


def _barracks_for(plan: Plan) -> Change | None:
    """The change that builds the barracks that a mansion lacks, if it lacks any and they can be built."""
    quota = next(each for each in quotas(plan.mansion) if each.kind == "barracks")
    if quota.built >= quota.needed or not (fix := build_rooms(plan, "barracks", quota.needed - quota.built)):
        return None
    built = Plan(fix.apply())
    new = tuple(item for id, item in built.items.items() if id not in plan.items)
    room = next(item for item in new if isinstance(item, Room))
    return Change(
        "room",
        fix.label,
        Spot(built.walk_map(room.level).free_spot(room), room.level),
        new=new,
        altered=tuple(item for id, item in built.items.items() if plan.items.get(id, item) != item),
        gone=tuple(id for id in plan.items if id not in built.items),
        purpose=f"By the rules, {counted(len(quota.people), 'guard')} need {rooms_counted(quota.needed, 'barracks')}.",
    )


def _faults(plan: Plan) -> list[Finding]:
    """The broken rules, the places that nobody can reach, and the likely mistakes."""
    return [*errors(plan), *reachability.findings(plan), *likely_mistakes.findings(plan)]


def _is_among(fault: Finding, faults: list[Finding]) -> bool:
    return any(fault.code == other.code and {*fault.ids} <= {*other.ids} for other in faults)
