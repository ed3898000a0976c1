"""Many playtest games at once, on every core. The results are the same on any number of cores."""

import pickle
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from mansion.caching import cached
from mansion.game.start import require_one_treasure
from mansion.heist.playtest.games import PlayedGame, PlaytestGames, PlaytestThief
from mansion.heist.playtest.summary import GameSummary, summarize
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.processes import map_in_processes
from mansion.progress import Progress, no_progress

_LEAST_GAMES_PER_PROCESS = 6
"""Fewer games are over before a process has started."""
_MANSIONS_KEPT = 3


class Batch(NamedTuple):
    """The games of one thief in one mansion, one for each seed."""

    mansion: Mansion
    thief: PlaytestThief
    seeds: Sequence[int]


def game_seeds(seed: int, runs: int, first: int = 0) -> tuple[int, ...]:
    """The seeds of `runs` games of a playtest, from its game `first`. Each depends only on `seed` and its number."""
    return tuple(Random(f"{seed}:{index}").getrandbits(32) for index in range(first, first + runs))


def play_games(
    mansion: Mansion, thief: PlaytestThief, runs: int, seed: int = 0, progress: Progress = no_progress
) -> list[GameSummary]:
    """Play `runs` games of one mansion. Raises `MansionError` unless it has one treasure."""
    return play_batches([Batch(mansion, thief, game_seeds(seed, runs))], progress)[0]


def play_batches(
    batches: Sequence[Batch],
    progress: Progress = no_progress,
    played: Callable[[int, GameSummary], None] = lambda batch, game: None,
) -> list[list[GameSummary]]:
    """Play every batch, and return the games of each in the order of its seeds.

    `played` is given the index of a batch and one of its games, as each ends. Both it and `progress` are called on the
    calling thread. Few games are played in this process, where only one thread at a time may do so.
    """
    jobs: list[tuple[bytes, PlaytestThief, int]] = []
    owners: list[int] = []
    for index, (mansion, thief, seeds) in enumerate(batches):
        require_one_treasure(plan_of(mansion))
        packed = pickle.dumps(mansion)
        jobs += [(packed, thief, seed) for seed in seeds]
        owners += [index] * len(seeds)
    done: dict[int, GameSummary] = {}
    for job, game in map_in_processes(
        _summarized_game, jobs, lambda: progress(len(done) / len(jobs)), least_each=_LEAST_GAMES_PER_PROCESS
    ):
        done[job] = game
        played(owners[job], game)
    results: list[list[GameSummary]] = [[] for _ in batches]
    for job, owner in enumerate(owners):
        results[owner].append(done[job])
    return results


def play_whole_game(mansion: Mansion, thief: PlaytestThief, seed: int) -> PlayedGame:
    """Play one game again from its seed, with every state and event, to be watched."""
    return _games_of(mansion).play(thief, seed)


def _summarized_game(job: tuple[bytes, PlaytestThief, int]) -> GameSummary:
    packed, thief, seed = job
    games = _games_of(_unpacked(packed))
    return summarize(games.world, games.play(thief, seed))


# A mansion is pickled once for all its games, and a process that has met it need only compare the bytes.
_unpacked: Callable[[bytes], Mansion] = cached(pickle.loads, _MANSIONS_KEPT)
_games_of: Callable[[Mansion], PlaytestGames] = cached(lambda mansion: PlaytestGames(plan_of(mansion)), _MANSIONS_KEPT)
