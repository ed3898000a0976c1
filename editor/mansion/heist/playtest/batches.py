"""Many playtest games at once, on every core. The results are the same on any number of cores."""

import pickle
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from mansion.caching import cached
from mansion.game.game import Game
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
    *,
    never_here: bool = False,
) -> list[list[GameSummary]]:
    """Play every batch, and return the games of each in the order of its seeds.

    `played` is given the index of a batch and one of its games, as each ends. Both it and `progress` are called on the
    calling thread. Few games are played in this process, where only one thread at a time may play, unless
    `never_here` keeps it free, as a window must be.
    """
    jobs: list[tuple[bytes, PlaytestThief, int]] = []
    owners: list[int] = []
    for index, (mansion, thief, seeds) in enumerate(batches):
        packed = _packed(mansion)
        jobs += [(packed, thief, seed) for seed in seeds]
        owners += [index] * len(seeds)
    done: dict[int, GameSummary] = {}
    least = None if never_here else _LEAST_GAMES_PER_PROCESS
    for job, game in map_in_processes(
        _summarized_game, jobs, lambda: progress(len(done) / len(jobs)), least_each=least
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


def fetch_game(mansion: Mansion, thief: PlaytestThief, seed: int, progress: Progress) -> Game:
    """Play one game again as `play_whole_game` does, but in a process that may know the mansion already."""
    ((_, game),) = map_in_processes(
        _whole_game, [(_packed(mansion), thief, seed)], lambda: progress(0), least_each=None
    )
    return game._replace(mansion=mansion)


def _whole_game(job: tuple[bytes, PlaytestThief, int]) -> Game:
    packed, thief, seed = job
    return play_whole_game(_unpacked(packed), thief, seed).game


def _summarized_game(job: tuple[bytes, PlaytestThief, int]) -> GameSummary:
    packed, thief, seed = job
    games = _games_of(_unpacked(packed))
    return summarize(games.world, games.play(thief, seed))


@cached
def _packed(mansion: Mansion) -> bytes:
    """A mansion pickled once for all its games, so that a process that has met it need only compare the bytes."""
    require_one_treasure(plan_of(mansion))
    return pickle.dumps(mansion)


_unpacked: Callable[[bytes], Mansion] = cached(pickle.loads, _MANSIONS_KEPT)
_games_of: Callable[[Mansion], PlaytestGames] = cached(lambda mansion: PlaytestGames(plan_of(mansion)), _MANSIONS_KEPT)
