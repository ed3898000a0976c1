"""The function that has the editor play whole games in a mansion."""

from typing import Any, NotRequired, TypedDict, cast

from mansion.fields.conditions import require_range
from mansion.game.dice import MAX_SEED
from mansion.game.orders_file import GameOrders, orders_to_data
from mansion.game.thieves import ThiefGrade
from mansion.heist.playtest.batches import play_games
from mansion.heist.playtest.games import PlaytestThief
from mansion.heist.playtest.limits import USUAL_RUNS, require_playable
from mansion.heist.playtest.reasons import ENDING_NAMES
from mansion.heist.playtest.summary import GameSummary
from mansion.heist.playtest.tally import Tally
from mansion.model.mansion import Mansion
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import plan_of
from mansion.progress import Progress, no_progress

USUAL_THIEF = PlaytestThief()


class LoggedGame(TypedDict):
    """One game. With its `seed` and its `orders`, `play` plays the very same one."""

    seed: int
    ending: str
    turns: int
    orders: dict[str, Any]


class PlaytestReport(TypedDict):
    """The shares of games with each ending, their 95% `intervals`, and a plain word for the share that `escaped`."""

    runs: int
    escaped: float
    unnoticed: float
    away: float
    caught: float
    empty_handed: float
    intervals: dict[str, list[float]]
    median_turns: float
    verdict: str
    games: NotRequired[list[LoggedGame]]


def playtest(
    mansion: Mansion,
    *,
    runs: int = USUAL_RUNS,
    seed: int = 0,
    thief: str = USUAL_THIEF.grade,
    contacts: int | None = None,
    water_arrows: int = USUAL_THIEF.water_arrows,
    turns: int = USUAL_THIEF.turns,
    log: bool = False,
) -> PlaytestReport:
    """Have the editor play a thief of the grade `thief`, `runs` games over, on every core.

    He rolls his Contacts in each game, unless `contacts` gives the successes. `log` adds each game's orders.
    """
    player = thief_of(thief, contacts, water_arrows, turns)
    return playtest_report(tally_of(mansion, player, runs, seed, no_progress), player, log)


def thief_of(grade: str, contacts: int | None, water_arrows: int, turns: int) -> PlaytestThief:
    """The thief whom some options describe. A bad value raises `MansionError`."""
    return PlaytestThief(grade=cast(ThiefGrade, grade), contacts=contacts, water_arrows=water_arrows, turns=turns)


def tally_of(mansion: Mansion, thief: PlaytestThief, runs: int, seed: int, progress: Progress) -> Tally:
    """Play as `playtest` does. Raises `MansionError` for a bad value, or a job past the limit."""
    require_range("seed", seed, -MAX_SEED, MAX_SEED)
    require_playable(plan_of(mansion), thief.turns, runs)
    return Tally(tuple(play_games(mansion, thief, int(runs), int(seed), progress)))


def playtest_report(tally: Tally, thief: PlaytestThief, log: bool) -> PlaytestReport:
    """A playtest as plain data."""
    shares = {"escaped": tally.escaped} | {str(ending): tally.ended(ending) for ending in ENDING_NAMES}
    report: PlaytestReport = {
        "runs": tally.runs,
        "escaped": shares["escaped"].share,
        "unnoticed": shares["unnoticed"].share,
        "away": shares["away"].share,
        "caught": shares["caught"].share,
        "empty_handed": shares["empty_handed"].share,
        "intervals": {name: [each.low, each.high] for name, each in shares.items()},
        "median_turns": tally.median_turns,
        "verdict": tally.verdict,
    }
    if log:
        report["games"] = [_logged(game, thief) for game in tally.games]
    return report


def _logged(game: GameSummary, thief: PlaytestThief) -> LoggedGame:
    phases = range(1, game.turns * PHASES_PER_TURN + 1)
    given = tuple({game.thief.id: game.orders[phase]} if phase in game.orders else {} for phase in phases)
    orders = GameOrders((game.thief,), given, contacts=thief.contacts, last_turn=thief.turns)
    return {"seed": game.seed, "ending": game.ending, "turns": game.turns, "orders": orders_to_data(orders)}
