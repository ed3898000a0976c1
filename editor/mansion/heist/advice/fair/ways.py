"""A few different ways to a fair game, each confirmed on fresh dice, as a value that is ready to show."""

from dataclasses import dataclass
from itertools import pairwise

from mansion.heist.advice.changes import Changes
from mansion.heist.advice.fair.aim import NEAR_ENOUGH, Aim
from mansion.heist.advice.fair.search import FairSearch
from mansion.heist.advice.fair.series import price_of_changes
from mansion.heist.advice.fair.series_search import SeriesSearch
from mansion.heist.playtest.tally import Tally, compare
from mansion.heist.shares import Share
from mansion.model.limits import MAX_MONEY
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, no_progress
from mansion.words import dollars, percent

MOST_WAYS = 3
_ROUNDS = 6


@dataclass(frozen=True, slots=True)
class Way:
    """One set of changes, and the share of escapes that it gave on fresh dice."""

    title: str
    changes: Changes
    prices: tuple[float, ...]
    """The dollars that each change adds to the bill."""
    after: Share
    reaches_aim: bool
    is_noise: bool
    """Whether luck could explain the difference that it made."""
    outcome: str
    """What it comes to, as the end of a sentence that starts with its title."""

    @property
    def cost(self) -> str:
        """What it costs in words, such as "$50", "free" or "saves $25"."""
        return f"saves {dollars(-self.spent)}" if self.spent < 0 else dollars(self.spent) if self.spent else "free"

    @property
    def spent(self) -> float:
        return round(sum(self.prices), 6) + 0.0


@dataclass(frozen=True, slots=True)
class FairAdvice:
    """The share of escapes as the mansion is, and the ways to bring it to the aim, with the best first."""

    before: Share
    runs: int
    """The number of games behind `before`, and behind each way's `after`."""
    ways: tuple[Way, ...]
    summary: str


def fair_advice(plan: Plan, aim: Aim, progress: Progress = no_progress) -> FairAdvice:
    """Find ways to bring the share of escapes to the aim. Raises `MansionError` unless the mansion has one treasure."""
    search = FairSearch(plan, aim, between(progress, 0, 0.1))
    if not search.ways:
        before = search.before
        summary = f"Nothing is needed: he gets away in {before.escaped.text} of {before.runs} games."
        return FairAdvice(before.escaped, before.runs, (), summary)
    all_series = [search.start(title, steps, cancel_only(progress, 0.1)) for title, steps in search.ways.items()]
    all_series = _searched(search, all_series, between(progress, 0.1, 0.5))
    before, afters = search.confirm(all_series, between(progress, 0.5, 0.85))
    ways = [_way(search, series, before, after) for series, after in zip(all_series, afters, strict=True)]
    if not any(way.reaches_aim for way in ways):
        for series, after in zip(all_series, afters, strict=True):
            series.learn(series.versions.index(series.best), after.games)
        if hopeful := [series for series in all_series if series.has_hope]:
            series = min(hopeful, key=lambda each: each.expected_miss)
            ways[all_series.index(series)] = _second_try(search, series, between(progress, 0.85, 1))
    ways = [way for way in ways if way.changes and _miss(aim, way.after) < _miss(aim, before.escaped)]
    if any(way.reaches_aim for way in ways):
        ways = [way for way in ways if not _overshoots(search, way)]
    ways.sort(key=lambda way: 0 if way.reaches_aim else _miss(aim, way.after))
    return FairAdvice(before.escaped, before.runs, tuple(ways), _summary(search, before, ways))


def _searched(search: FairSearch, all_series: list[SeriesSearch], progress: Progress) -> list[SeriesSearch]:
    """The series that are worth confirming, the most promising first. If none promises much, they are also mixed."""
    search.run(all_series, _ROUNDS, between(progress, 0, 0.8))
    if all(series.expected_miss > NEAR_ENOUGH for series in all_series):
        all_series = [*all_series, search.start_mixed(cancel_only(progress, 0.8))]
        search.run(all_series[-1:], _ROUNDS, between(progress, 0.8, 1))
    # Where only one way has any steps, the mixed series is the same as that way's.
    by_changes: dict[Changes, SeriesSearch] = {}
    for series in sorted(all_series, key=lambda each: each.expected_miss):
        by_changes.setdefault(series.best.changes, series)
    return [series for changes, series in by_changes.items() if changes][:MOST_WAYS]


def _second_try(search: FairSearch, series: SeriesSearch, progress: Progress) -> Way:
    """Search on along a series whose best version has missed the aim, and confirm the next one on other fresh dice."""
    search.run([series], _ROUNDS // 2, between(progress, 0, 0.25))
    before, (after,) = search.confirm([series], between(progress, 0.25, 1))
    return _way(search, series, before, after)


def _miss(aim: Aim, escaped: Share) -> float:
    return round(abs(escaped.share - aim.escape), 9)


def _overshoots(search: FairSearch, way: Way) -> bool:
    """Whether a way goes so far past the aim that the house is unfair the other way round."""
    beyond = (search.aim.escape - way.after.share) * (1 if search.makes_harder else -1)
    return beyond > 2 * NEAR_ENOUGH


def _way(search: FairSearch, series: SeriesSearch, before: Tally, after: Tally) -> Way:
    aim, changes = search.aim, series.best.changes
    totals = [price_of_changes(search.plan, changes[:count]) for count in range(len(changes) + 1)]
    prices = tuple(round(higher - lower, 6) + 0.0 for lower, higher in pairwise(totals))
    reaches_aim = _miss(aim, after.escaped) <= NEAR_ENOUGH
    is_noise = compare(before.games, after.games).verdict == "noise"
    outcome = f"he gets away in {after.escaped.text} of games"
    if not reaches_aim:
        side = "easier" if after.escaped.share > aim.escape else "harder"
        outcome += f", which is {side} than the aim of {percent(aim.escape)}"
    outcome += ". The difference may be only noise." if is_noise else "."
    return Way(series.title, changes, prices, after.escaped, reaches_aim, is_noise, outcome)


def _summary(search: FairSearch, before: Tally, ways: list[Way]) -> str:
    aim = search.aim
    now = f"As it is, he gets away in {before.escaped.text} of {before.runs} games."
    if any(way.reaches_aim for way in ways):
        return now
    if _miss(aim, before.escaped) <= NEAR_ENOUGH:
        return f"{now} No change was found that comes nearer to {percent(aim.escape)}."
    if not search.makes_harder or search.money >= MAX_MONEY:
        return f"{now} No way was found to reach {percent(aim.escape)}."
    limit = f"the {dollars(search.money)} that the budget leaves" if search.money < aim.spend else dollars(search.money)
    return f"{now} No way was found to reach {percent(aim.escape)} within {limit}."
