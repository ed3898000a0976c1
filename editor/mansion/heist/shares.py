"""How often something happened in many games, and how sure that figure is."""

import math
from typing import NamedTuple

from mansion.words import percent

_Z = 1.959964
"""Standard deviations either side that hold 95%."""


class Share(NamedTuple):
    """The share of games in which something happened, and the `low` and `high` ends of Wilson's 95% interval."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, runs: int) -> "Share":
        """The share that `count` is of `runs`, which is at least 1."""
        middle = (count + _Z**2 / 2) / (runs + _Z**2)
        half = _Z * math.sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
        return cls(count / runs, middle - half if count else 0.0, middle + half if count < runs else 1.0)

    @property
    def span(self) -> str:
        """The interval in little room, such as "39–53%"."""
        return f"{self.low * 100:.0f}–{self.high:.0%}"

    @property
    def text(self) -> str:
        return f"{percent(self.share)} ({percent(self.low)} to {percent(self.high)})"
