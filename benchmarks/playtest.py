"""Playtests: on two cores beside one, in the palace beside the house, and the manor's as the user waits for it."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.mansions import load_mansion
from benchmarks.table import Row, format_duration, slowdown_row, speedup_row
from benchmarks.timing import time_once
from benchmarks.trial import Trial, in_a_new_application
from mansion import processes
from mansion.heist.playtest.batches import Batch, game_seeds, play_batches, play_whole_game
from mansion.heist.playtest.games import PlaytestThief
from mansion.model.rules import PHASES_PER_TURN

_THIEF = PlaytestThief()
_ROUNDS, _GAMES_IN_A_ROUND = 3, 30
_GAMES_FOR_TURNS = 20


def _cores() -> Row:
    """The same games in one process and in two, in wall time. A first round, off the clock, starts the processes."""
    seconds, usual = {1: 0.0, 2: 0.0}, processes.CORES
    for number in range(_ROUNDS + 1):
        batch = Batch(load_mansion("manor"), _THIEF, game_seeds(number, _GAMES_IN_A_ROUND))
        results = []
        for cores in seconds:
            processes.CORES, start = cores, time.perf_counter()
            results.append(play_batches([batch]))
            seconds[cores] += time.perf_counter() - start if number else 0
        if results[0] != results[1]:
            raise SystemExit("the games differ between one core and two")
    processes.CORES = usual
    processes.stop_idle_processes()
    work = f"{_ROUNDS * _GAMES_IN_A_ROUND} games of the manor on two cores"
    return speedup_row(work, seconds[2], "one core", seconds[1], 1.7)


def _turns() -> Row:
    """The mean time of a turn, over whole games. Each mansion's first game, which makes its map, is off the clock."""
    seconds, turns = {"house": 0.0, "palace": 0.0}, {"house": 0.0, "palace": 0.0}
    for number, seed in enumerate(game_seeds(0, _GAMES_FOR_TURNS + 1)):
        for name in seconds:
            took, played = time_once(partial(play_whole_game, load_mansion(name), _THIEF, seed))
            if number:
                seconds[name] += took
                turns[name] += played.game.state.phase / PHASES_PER_TURN
    house, palace = (seconds[name] / turns[name] for name in seconds)
    return slowdown_row("A turn of a playtest in the palace", palace, "the house", house, 12)


def _waiting(name: str) -> Iterator[Row]:
    """From the key, in wall time and with no process started yet."""
    trial = Trial(name)
    playtests, start = trial.window.heist.playtests, time.perf_counter()
    trial.press("H")
    for work, is_done, target in (
        ("The first figure", lambda: playtests.shown, 3),
        (f"All {playtests.runs} games", lambda: playtests.is_complete, 20),
    ):
        while not is_done():
            if playtests.error:
                raise SystemExit(playtests.error)
            trial.rest(0.02)
        took = time.perf_counter() - start
        yield Row(f"{work} of the {name}", format_duration(took), target=f"about {target} s", met=took < 1.25 * target)
    trial.leave()


def rows() -> Iterator[Row]:
    yield from in_a_new_application(_waiting, "manor")
    yield _cores()
    yield _turns()
