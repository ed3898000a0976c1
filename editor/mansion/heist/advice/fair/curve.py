"""How the share of escapes changes along a ladder, as far as a few games on a few rungs can tell.

The curve is held as many guesses, each weighted by how well it explains the games (importance sampling). In every
guess each step moves the log-odds by an amount of its own, so one change that does all the work is fitted as well as
a steady slope.
"""

from collections.abc import Sequence

import numpy as np

from mansion.geometry.plane import Floats

_GUESSES = 20_000
_SPREAD_OF_SCALE = 1.0
"""The standard deviation of the logarithm of the factor by which all the strengths may be wrong."""
_BACKFIRE = 0.15
"""The share of its strength by which a step may work the wrong way."""
_COST_OF_A_STEP = 0.002
"""How much nearer the aim a step must bring the share to be worth making."""


class Curve:
    """The share of escapes on each rung of a ladder, whose rung 0 is the mansion as it is."""

    def __init__(self, slopes: Sequence[float], escapes: int, runs: int) -> None:
        """`slopes` are the guessed changes of log-odds up to each further rung. The games are those on rung 0."""
        random = np.random.default_rng(0)
        start = random.beta(escapes + 0.5, runs - escapes + 0.5, (_GUESSES, 1)).clip(0.01, 0.99)
        scale = random.lognormal(0, _SPREAD_OF_SCALE, (_GUESSES, 1))
        moves = scale * np.array([0, *slopes]) * (random.exponential(size=(_GUESSES, len(slopes) + 1)) - _BACKFIRE)
        log_odds = (np.log(start / (1 - start)) + moves.cumsum(axis=1)).clip(-6, 6)
        self._shares: Floats = 1 / (1 + np.exp(-log_odds))
        self._log_weights = np.zeros(_GUESSES)

    def learn(self, rung: int, escapes: int, runs: int) -> None:
        """Take in some further games on one rung."""
        shares = self._shares[:, rung]
        self._log_weights += escapes * np.log(shares) + (runs - escapes) * np.log1p(-shares)

    def misses(self, aim: float) -> Floats:
        """For each rung, how far from the aim its share is expected to lie."""
        return self._expected(np.abs(self._shares - aim))

    def best_rung(self, aim: float) -> int:
        """The rung that is expected to come nearest the aim, or a lower one that does about as well."""
        misses = self.misses(aim)
        return int(np.argmin(misses + _COST_OF_A_STEP * np.arange(len(misses))))

    def chance_of_reaching(self, aim: float, within: float) -> float:
        """The chance that some rung comes that near the aim."""
        return float(self._expected((np.abs(self._shares - aim) <= within).any(axis=1).astype(float)))

    def first_rung_past(self, aim: float, within: float) -> int | None:
        """The lowest rung that is expected to lie on the other side of the aim from rung 0, and not that near it."""
        beyond = self._expected(self._shares) - aim
        past = np.flatnonzero((beyond * beyond[0] < 0) & (np.abs(beyond) > within))
        return int(past[0]) if len(past) else None

    def _expected(self, values: Floats) -> Floats:
        weights = np.exp(self._log_weights - self._log_weights.max())
        return np.asarray(np.average(values, axis=0, weights=weights))
