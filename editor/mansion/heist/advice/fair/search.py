"""The search through several series of changes for those that bring the share of escapes to an aim."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mansion.heist.advice.changes import Changes
from mansion.heist.advice.fair.aim import Aim
from mansion.heist.advice.fair.easier import easier_ways
from mansion.heist.advice.fair.harder import harder_ways
from mansion.heist.advice.fair.series import Step, in_turn
from mansion.heist.advice.fair.series_search import SeriesSearch
from mansion.heist.advice.fair.traffic import Traffic
from mansion.heist.advice.money import money_to_spend
from mansion.heist.playtest.batches import Batch, game_seeds, play_batches
from mansion.heist.playtest.limits import require_playable
from mansion.heist.playtest.summary import GameSummary
from mansion.heist.playtest.tally import Tally
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, no_progress, part

_ALREADY_THERE = 0.06
"""How near the aim a mansion must be to be left alone. It is less than `NEAR_ENOUGH`, to allow for luck."""
_ROUNDS_OF_SCOUTING = 3
_FRESH_DICE = 1_000_000
"""The number of the first game whose dice no search uses."""


class FairSearch:
    """Plays a mansion, builds series from what the games show, and looks along them for the aim.

    Every version is played on the same dice, so that versions differ by their changes more than by luck.
    """

    def __init__(self, plan: Plan, aim: Aim, progress: Progress) -> None:
        """Play the mansion as it is, for longer while it is unclear on which side of the aim it lies."""
        self.plan, self.aim, self.money = plan, aim, money_to_spend(plan, aim.spend)
        require_playable(plan, aim.thief.turns, aim.runs)
        self._next_fresh_game = _FRESH_DICE
        games, runs = list[GameSummary](), 3 * aim.games_a_try
        for index in range(_ROUNDS_OF_SCOUTING):
            batch = Batch(plan.mansion, aim.thief, game_seeds(aim.seed, runs, len(games)))
            games += _play([batch], between(progress, 1 - 0.5**index, 1 - 0.5 ** (index + 1)))[0]
            self.before = Tally(tuple(games))
            if not self.before.escaped.low <= aim.escape <= self.before.escaped.high:
                break
        self.makes_harder = self.before.escaped.share > aim.escape
        self.ways: dict[str, list[Step]] = {}
        """The steps of each way to change the mansion, by its title. There are none if it is near the aim already."""
        if abs(self.before.escaped.share - aim.escape) > _ALREADY_THERE:
            self.ways = (harder_ways if self.makes_harder else easier_ways)(Traffic(plan, games))

    def start(self, title: str, steps: Iterable[Step], progress: Progress) -> SeriesSearch:
        """Build the series of some steps. No game is played on it yet."""
        return SeriesSearch(
            title, steps, self.plan, replace(self.aim, spend=self.money), self.before, cancel_only(progress)
        )

    def start_mixed(self, progress: Progress) -> SeriesSearch:
        """Build the series that takes its steps from every way in turn."""
        return self.start("A little of each", in_turn(*self.ways.values()), progress)

    def run(self, all_series: Sequence[SeriesSearch], rounds: int, progress: Progress) -> None:
        """In each round, play on each series the version that seems nearest the aim."""
        aim = self.aim
        for index in range(rounds):
            own = part(progress, index, rounds)
            tries = [(series, version) for series in all_series if (version := series.version_to_try(cancel_only(own)))]
            batches = [
                Batch(
                    series.versions[version].mansion,
                    aim.thief,
                    game_seeds(aim.seed, aim.games_a_try, series.runs[version]),
                )
                for series, version in tries
            ]
            for (series, version), games in zip(tries, _play(batches, own), strict=True):
                series.learn(version, games)

    def confirm(self, all_series: Sequence[SeriesSearch], progress: Progress) -> tuple[Tally, list[Tally]]:
        """Play the mansion as it is, and the best version of each series, on dice that are fresh at each call."""
        seeds = game_seeds(self.aim.seed, self.aim.runs, self._next_fresh_game)
        self._next_fresh_game += self.aim.runs
        mansions = [self.plan.mansion, *(series.best.mansion for series in all_series)]
        before, *after = _play([Batch(mansion, self.aim.thief, seeds) for mansion in mansions], progress)
        return Tally(tuple(before)), [Tally(tuple(games)) for games in after]


def _play(batches: Sequence[Batch], progress: Progress) -> list[list[GameSummary]]:
    """Play in other processes even on one core, so that any thread may search."""
    return play_batches(batches, progress, never_here=True)


def balance(plan: Plan, aim: Aim, progress: Progress = no_progress) -> Changes:
    """The changes of every kind, for `apply_changes`, that bring the share of escapes as near the aim as they can.

    They break no rule, keep to the money and leave the locked items alone. It plays 180 to 420 games. Raises
    `MansionError` unless the mansion has one treasure.
    """
    search = FairSearch(plan, aim, between(progress, 0, 0.3))
    series = search.start_mixed(cancel_only(progress, 0.3))
    search.run([series], 12, between(progress, 0.3, 1))
    return series.best.changes
