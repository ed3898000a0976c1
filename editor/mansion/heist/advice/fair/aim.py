"""What advice toward a fair game is asked for."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from numbers import Real

from mansion.errors import MansionError
from mansion.fields.conditions import require_range
from mansion.game.dice import MAX_SEED
from mansion.heist.playtest.games import PlaytestThief
from mansion.model.limits import MAX_MONEY

FAIR_SHARE = 0.4
NEAR_ENOUGH = 0.1
"""How near the aim a share of escapes must be to have reached it."""
USUAL_RUNS = 100
_MOST_RUNS = 1000


def require_share(escape: float) -> None:
    """Raise `MansionError` unless it is a share of escapes."""
    if not isinstance(escape, Real) or not 0 <= float(escape) <= 1:
        raise MansionError(f"the share of escapes must be from 0 to 1, such as 0.4 for 40%, not {escape!r}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Aim:
    """A share of escapes from 0 to 1, the thief who should have it, and the means. A bad value is a `MansionError`."""

    escape: float = FAIR_SHARE
    spend: float = MAX_MONEY
    """The most dollars to spend. The budget is kept in any case."""
    thief: PlaytestThief = field(default_factory=PlaytestThief)
    seed: int = 0
    locked: Collection[str] = frozenset()
    """The ids of the items that must stay as they are."""
    may_build: bool = True
    """Whether a room may be added, such as the barracks that one more guard needs."""
    runs: int = USUAL_RUNS
    """How many games confirm a result. The search plays in proportion to it."""

    def __post_init__(self) -> None:
        require_share(self.escape)
        for name, least, most in (("runs", 1, _MOST_RUNS), ("seed", -MAX_SEED, MAX_SEED)):
            require_range(name, getattr(self, name), least, most)
            object.__setattr__(self, name, int(getattr(self, name)))

    @property
    def games_a_try(self) -> int:
        """How many games are played on a version at a time."""
        return math.ceil(self.runs / 5)
