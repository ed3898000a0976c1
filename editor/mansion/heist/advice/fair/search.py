"""The search along ladders for the changes that bring the share of escapes to an aim."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mansion.heist.advice.changes import Changes
from mansion.heist.advice.fair.aim import Aim
from mansion.heist.advice.fair.climb import Climb
from mansion.heist.advice.fair.easier import easier_ways
from mansion.heist.advice.fair.harder import harder_ways
from mansion.heist.advice.fair.ladder import Step, in_turn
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


class LadderSearch:
    """Plays a mansion, builds ladders from what the games show, and looks along them for the aim.

    Every rung is played on the same dice, so that rungs differ by their changes more than by luck.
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

    def start(self, title: str, steps: Iterable[Step], progress: Progress) -> Climb:
        """Build the ladder of some steps. No game is played on it yet."""
        return Climb(title, steps, self.plan, replace(self.aim, spend=self.money), self.before, cancel_only(progress))

    def start_mixed(self, progress: Progress) -> Climb:
        """Build the ladder that takes its steps from every way in turn."""
        return self.start("A little of each", in_turn(*self.ways.values()), progress)

    def run(self, climbs: Sequence[Climb], rounds: int, progress: Progress) -> None:
        """In each round, play on each ladder the rung that seems nearest the aim."""
        aim = self.aim
        for index in range(rounds):
            own = part(progress, index, rounds)
            tries = [(climb, rung) for climb in climbs if (rung := climb.rung_to_try(cancel_only(own)))]
            batches = [
                Batch(climb.rungs[rung].mansion, aim.thief, game_seeds(aim.seed, aim.games_a_try, climb.runs[rung]))
                for climb, rung in tries
            ]
            for (climb, rung), games in zip(tries, _play(batches, own), strict=True):
                climb.learn(rung, games)

    def confirm(self, climbs: Sequence[Climb], progress: Progress) -> tuple[Tally, list[Tally]]:
        """Play the mansion as it is, and the best rung of each ladder, on dice that are fresh at each call."""
        seeds = game_seeds(self.aim.seed, self.aim.runs, self._next_fresh_game)
        self._next_fresh_game += self.aim.runs
        mansions = [self.plan.mansion, *(climb.best.mansion for climb in climbs)]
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
    search = LadderSearch(plan, aim, between(progress, 0, 0.3))
    climb = search.start_mixed(cancel_only(progress, 0.3))
    search.run([climb], 12, between(progress, 0.3, 1))
    return climb.best.changes
