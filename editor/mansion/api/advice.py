"""The function that proposes changes to a mansion."""

from typing import Unpack

from mansion.api.heist import Terms, split_options
from mansion.api.keywords import require_known
from mansion.api.playtest import USUAL_THIEF, thief_of
from mansion.api.report_types import AdviceReport, ChangeEntry, WayEntry
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions, require_range
from mansion.heist.advice.advise import Advice, advice_for
from mansion.heist.advice.changes import Change, apply_changes
from mansion.heist.advice.fair.aim import USUAL_RUNS, Aim
from mansion.heist.advice.fair.ways import MOST_WAYS, FairAdvice, Way, fair_advice
from mansion.heist.search.safest_route import safest_route
from mansion.heist.thief import Thief
from mansion.model.limits import MAX_MONEY
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress, no_progress, part


def advise(
    mansion: Mansion,
    spend: float | None = None,
    *,
    escape: float | None = None,
    way: int = 1,
    runs: int = USUAL_RUNS,
    seed: int = 0,
    thief: str = USUAL_THIEF.grade,
    contacts: int | None = None,
    water_arrows: int = USUAL_THIEF.water_arrows,
    **terms: Unpack[Terms],
) -> AdviceReport:
    """Changes that cost at most `spend` dollars. The report's `mansion` holds the mansion with them made.

    With `escape`, they bring the share of playtest games in which the thief gets away to that share, from either side.
    `way` picks one of the ways that are found, and the other named options are those of `playtest`. Without `escape`,
    they cut his chance on the safest route as far as they can.
    """
    require_known("advise", terms, Terms)
    search_terms = split_options(**terms)
    aim = aim_of(spend, escape, way, runs, seed, thief, contacts, water_arrows, terms.get("turns"), *search_terms)
    if not aim:
        return advice_report(mansion, advice_for(plan_of(mansion), sum_of(spend), *search_terms, no_progress))
    return fair_advice_report(mansion, fair_advice(plan_of(mansion), aim), way, search_terms[0], no_progress)


def sum_of(spend: float | None) -> float:
    """The sum for advice that aims at no share of escapes. Raises `MansionError` if there is none."""
    if spend is None:
        raise MansionError("advice needs a share of escapes to aim at (--escape), or a sum to spend (--spend)")
    return spend


def aim_of(
    spend: float | None,
    escape: float | None,
    way: int,
    runs: int,
    seed: int,
    grade: str,
    contacts: int | None,
    water_arrows: int,
    turns: int | None,
    searcher: Thief,
    conditions: Conditions,
) -> Aim | None:
    """The aim that some options describe, or None without `escape`. Options that would be ignored are refused."""
    if escape is None:
        if (way, runs, seed, thief_of(grade, contacts, water_arrows, USUAL_THIEF.turns)) != _UNUSED:
            raise MansionError("the way, runs, seed, thief, contacts and water arrows need a share to --escape")
        return None
    if (searcher, conditions) != (Thief(turns=searcher.turns), Conditions()):
        raise MansionError("--escape plays whole games, which take no top Speed, upper windows, mood or switches")
    require_range("way", way, 1, MOST_WAYS)
    thief = thief_of(grade, contacts, water_arrows, USUAL_THIEF.turns if turns is None else turns)
    return Aim(escape=escape, spend=MAX_MONEY if spend is None else spend, thief=thief, seed=seed, runs=runs)


_UNUSED = 1, USUAL_RUNS, 0, USUAL_THIEF
"""The way, runs, seed and thief when none is given."""


def advice_report(mansion: Mansion, advice: Advice) -> AdviceReport:
    """Advice on a mansion as plain data, with the mansion as it would then be."""
    return {
        "before": advice.before,
        "after": advice.after,
        "spent": advice.spent,
        "changes": [_entry_of(*tip) for tip in advice.priced_changes],
        "summary": advice.summary,
        "mansion": apply_changes(mansion, advice.changes),
    }


def _entry_of(change: Change, price: float, after: float) -> ChangeEntry:
    entry: ChangeEntry = {
        "kind": change.kind,
        "text": change.text,
        "ids": [*change.ids],
        "price": price,
        "after": after,
    }
    if change.purpose:
        entry["purpose"] = change.purpose
    return entry


def chosen_way(advice: FairAdvice, number: int) -> Way | None:
    """The way with that number, counted from 1, or None if there are no ways at all."""
    if number > max(1, len(advice.ways)):
        raise MansionError(f"there is no way {number}: {len(advice.ways) or 'none'} came nearer the aim")
    return advice.ways[int(number) - 1] if advice.ways else None


def fair_advice_report(
    mansion: Mansion, advice: FairAdvice, number: int, searcher: Thief, progress: Progress
) -> AdviceReport:
    """Advice toward a share of escapes as plain data, with the mansion as the way of that number would leave it.

    `before` and `after` mean what they do in any advice, so the safest route is searched again after each change.
    """
    way = chosen_way(advice, number)
    changes, prices = (way.changes, way.prices) if way else ((), ())
    stages = [apply_changes(mansion, changes[:count]) for count in range(len(changes) + 1)]
    chances = [
        safest_route(plan_of(stage), searcher, Conditions(), part(progress, index, len(stages))).unnoticed
        for index, stage in enumerate(stages)
    ]
    return {
        "before": chances[0],
        "after": chances[-1],
        "spent": way.spent if way else 0.0,
        "changes": [*map(_entry_of, changes, prices, chances[1:])],
        "summary": f"{advice.summary} {way.title}: {way.outcome}" if way else advice.summary,
        "escaped_before": advice.before.share,
        "escaped_after": (way.after if way else advice.before).share,
        "ways": [*map(_way_entry, advice.ways)],
        "mansion": stages[-1],
    }


def _way_entry(way: Way) -> WayEntry:
    return {
        "title": way.title,
        "spent": way.spent,
        "escaped": way.after.share,
        "interval": [way.after.low, way.after.high],
        "reaches_aim": way.reaches_aim,
        "noise": way.is_noise,
        "changes": [change.text for change in way.changes],
    }
