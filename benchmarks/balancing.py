"""How near a balanced mansion comes to the share of escapes that was asked for, and how long that takes."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.table import Row, format_duration
from mansion.generate.balancing import balance_mansion
from mansion.generate.building import build_mansion
from mansion.generate.request import Request
from mansion.heist.playtest.batches import play_games
from mansion.heist.playtest.games import PlaytestThief
from mansion.words import percent

_SIZES = (8, 16, 30, 60)
_AIMS = (0.2, 0.4, 0.7)
_GAMES = 200
_FRESH_SEED = 1_000_003
"""The seed of the games that judge a house. No request has it, so balancing has never seen their dice."""
_MOST_MISS = 0.15


def _balanced(request: Request) -> tuple[float, float]:
    """The share of escapes on fresh dice after balancing, and the wall seconds that balancing took."""
    mansion, start = build_mansion(request), time.perf_counter()
    mansion = balance_mansion(mansion, request)
    seconds = time.perf_counter() - start
    return sum(game.escaped for game in play_games(mansion, PlaytestThief(), _GAMES, _FRESH_SEED)) / _GAMES, seconds


def rows() -> Iterator[Row]:
    """Yield a row for each size, with a house of its own for each aim."""
    for rooms in _SIZES:
        requests = [Request(rooms=rooms, escape=aim, seed=rooms + index) for index, aim in enumerate(_AIMS)]
        shares, seconds = zip(*map(_balanced, requests), strict=True)
        yield Row(
            f"Escapes after balancing, {rooms} rooms",
            ", ".join(map(percent, shares)),
            target=f"within {_MOST_MISS * 100:.0f} points of {', '.join(map(percent, _AIMS))}",
            met=all(round(abs(share - aim), 6) <= _MOST_MISS for share, aim in zip(shares, _AIMS, strict=True)),
            note=f"in {format_duration(median(seconds))}, and at most {format_duration(max(seconds))}",
        )
