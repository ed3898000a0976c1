"""What many playtest games add up to, and whether two sets of them differ by more than luck."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from statistics import median
from typing import Literal, NamedTuple, TypeVar

from mansion.game.state import Ending
from mansion.heist.playtest.summary import GameSummary
from mansion.heist.shares import Share

K = TypeVar("K", bound=Hashable)

VERDICTS = ((0.95, "a walkover"), (0.65, "easy"), (0.3, "a fair fight"), (0.05, "hard"), (0.0, "hopeless"))
"""The plain word for a house, after the least share of escapes that earns it."""
_SIGNIFICANCE = 0.05


@dataclass(frozen=True, slots=True)
class Tally:
    """One or more games of one thief in one mansion."""

    games: tuple[GameSummary, ...]

    @property
    def runs(self) -> int:
        return len(self.games)

    @property
    def escaped(self) -> Share:
        """How often he got away with the treasure, noticed or not."""
        return Share.of(sum(game.escaped for game in self.games), self.runs)

    def ended(self, ending: Ending) -> Share:
        """How often the game had that ending."""
        return Share.of(sum(game.ending == ending for game in self.games), self.runs)

    @property
    def verdict(self) -> str:
        """The plain word for how the house plays, as the thief finds it."""
        return next(word for least, word in VERDICTS if self.escaped.share >= least)

    @property
    def median_turns(self) -> float:
        return median(game.turns for game in self.games)

    def grouped(self, keys_of: Callable[[GameSummary], Iterable[K]]) -> dict[K, "Tally"]:
        """The games that have each key, such as a way in or a trick, with the most frequent first."""
        groups = defaultdict[K, list[GameSummary]](list)
        for game in self.games:
            for key in set(keys_of(game)):
                groups[key].append(game)
        ranked = sorted(groups.items(), key=lambda group: (-len(group[1]), repr(group[0])))
        return {key: Tally(tuple(games)) for key, games in ranked}


class Comparison(NamedTuple):
    """How the games with the same seeds went before and after a change."""

    pairs: int
    gained: int
    """The games in which he escapes only after the change."""
    lost: int
    """The games in which he escaped only before it."""

    @property
    def difference(self) -> float:
        """How much the share of escapes has risen."""
        return (self.gained - self.lost) / self.pairs if self.pairs else 0.0

    @property
    def chance_by_luck(self) -> float:
        """The chance of so uneven a split if the change did nothing: McNemar's exact test, two-sided."""
        changed = self.gained + self.lost
        tail = sum(math.comb(changed, count) for count in range(min(self.gained, self.lost) + 1))
        return min(1.0, 2 * tail / (1 << changed))

    @property
    def verdict(self) -> Literal["harder", "easier", "noise"]:
        if self.chance_by_luck > _SIGNIFICANCE:
            return "noise"
        return "easier" if self.gained > self.lost else "harder"


def compare(before: Iterable[GameSummary], after: Iterable[GameSummary]) -> Comparison:
    """Pair the games by their seeds, and count those whose outcome changed."""
    escaped = {game.seed: game.escaped for game in before}
    pairs = [(escaped[game.seed], game.escaped) for game in after if game.seed in escaped]
    return Comparison(len(pairs), pairs.count((False, True)), pairs.count((True, False)))
