"""The search along ladders for the changes that bring the share of escapes to an aim."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mansion.heist.advice.changes import Changes
from mansion.heist.advice.fair.aim import NEAR_ENOUGH, Aim
from mansion.heist.advice.fair.curve import Curve
from mansion.heist.advice.fair.easier import easier_ways
from mansion.heist.advice.fair.harder import harder_ways
from mansion.heist.advice.fair.ladder import Rung, Step, in_turn, ladder_of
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
_LEAST_HOPE = 0.03
_FRESH_DICE = 1_000_000
"""The number of the first game whose dice no search uses."""


@dataclass
class Climb:
    """The search along one ladder, as far as it has come."""

    title: str
    rungs: list[Rung]
    curve: Curve
    played: Counter[int]
    """How many games have been played on each rung."""


class LadderSearch:
    """Plays a mansion, builds ladders from what the games show, and looks along them for the aim.

    Every rung is played on the same dice, so that rungs differ by their changes more than by luck.
    """

    def __init__(self, plan: Plan, aim: Aim, progress: Progress) -> None:
        """Play the mansion as it is, for longer while it is unclear on which side of the aim it lies."""
        self.plan, self.aim, self.money = plan, aim, money_to_spend(plan, aim.spend)
        require_playable(plan, aim.thief.turns, aim.runs)
        games, runs = list[GameSummary](), 3 * aim.games_a_try
        for index in range(_ROUNDS_OF_SCOUTING):
            batch = Batch(plan.mansion, aim.thief, game_seeds(aim.seed, runs, len(games)))
            games += play_batches([batch], between(progress, 1 - 0.5**index, 1 - 0.5 ** (index + 1)))[0]
            self.before = Tally(tuple(games))
            if not self.before.escaped.low <= aim.escape <= self.before.escaped.high:
                break
        self.makes_harder = self.before.escaped.share > aim.escape
        self.ways: dict[str, list[Step]] = {}
        """The steps of each way to change the mansion, by its title. There are none if it is near the aim already."""
        if abs(self.before.escaped.share - aim.escape) > _ALREADY_THERE:
            self.ways = (harder_ways if self.makes_harder else easier_ways)(Traffic(plan, games))

    def start(self, title: str, steps: Iterable[Step], progress: Progress) -> Climb:
        """Build the ladder of some steps. No game is played on it yet."""
        rungs = ladder_of(self.plan, steps, self.money, self.aim.locked, cancel_only(progress))
        slopes = [-rung.strength if self.makes_harder else rung.strength for rung in rungs[1:]]
        curve = Curve(slopes, _escapes(self.before.games), self.before.runs)
        return Climb(title, rungs, curve, Counter({0: self.before.runs}))

    def start_mixed(self, progress: Progress) -> Climb:
        """Build the ladder that takes its steps from every way in turn."""
        return self.start("A little of each", in_turn(*self.ways.values()), progress)

    def _rung_to_try(self, climb: Climb) -> int:
        """The rung that seems nearest the aim. It is 0 if the games on it show that no rung will reach the aim."""
        rung = self.best_rung(climb)
        is_hopeless = climb.curve.chance_of_reaching(self.aim.escape, NEAR_ENOUGH) < _LEAST_HOPE
        return 0 if climb.played[rung] and is_hopeless else rung

    def best_rung(self, climb: Climb) -> int:
        return climb.curve.best_rung(self.aim.escape)

    def best_changes(self, climb: Climb) -> Changes:
        return climb.rungs[self.best_rung(climb)].changes

    def expected_miss(self, climb: Climb) -> float:
        """How far from the aim the best rung is expected to lie."""
        return float(climb.curve.misses(self.aim.escape)[self.best_rung(climb)])

    def run(self, climbs: Sequence[Climb], rounds: int, progress: Progress) -> None:
        """In each round, play the rung of each ladder that seems nearest the aim, unless the ladder has no hope."""
        aim = self.aim
        for index in range(rounds):
            tries = [(climb, rung) for climb in climbs if (rung := self._rung_to_try(climb))]
            batches = [
                Batch(climb.rungs[rung].mansion, aim.thief, game_seeds(aim.seed, aim.games_a_try, climb.played[rung]))
                for climb, rung in tries
            ]
            for (climb, rung), games in zip(tries, play_batches(batches, part(progress, index, rounds)), strict=True):
                climb.curve.learn(rung, _escapes(games), len(games))
                climb.played[rung] += len(games)

    def confirm(self, climbs: Sequence[Climb], progress: Progress) -> tuple[Tally, list[Tally]]:
        """Play the mansion as it is, and the best rung of each ladder, on the same fresh dice."""
        seeds, rungs = game_seeds(self.aim.seed, self.aim.runs, _FRESH_DICE), [*map(self.best_rung, climbs)]
        mansions = [self.plan.mansion, *(climb.rungs[rung].mansion for climb, rung in zip(climbs, rungs, strict=True))]
        before, *after = play_batches([Batch(mansion, self.aim.thief, seeds) for mansion in mansions], progress)
        return Tally(tuple(before)), [Tally(tuple(games)) for games in after]


def _escapes(games: Iterable[GameSummary]) -> int:
    return sum(game.escaped for game in games)


def balance(plan: Plan, aim: Aim, progress: Progress = no_progress) -> Changes:
    """The changes of every kind, for `apply_changes`, that bring the share of escapes as near the aim as they can.

    They break no rule, keep to the money and leave the locked items alone. It plays 180 to 420 games. Raises
    `MansionError` unless the mansion has one treasure.
    """
    search = LadderSearch(plan, aim, between(progress, 0, 0.3))
    climb = search.start_mixed(cancel_only(progress, 0.3))
    search.run([climb], 12, between(progress, 0.3, 1))
    return search.best_changes(climb)
