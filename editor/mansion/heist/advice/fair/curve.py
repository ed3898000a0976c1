"""How the share of escapes changes along a series, as far as a few games on a few versions can tell.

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
    """The share of escapes on each version of a series, whose version 0 is the mansion as it is."""

    def __init__(self, slopes: Sequence[float], escapes: int, runs: int) -> None:
        """`slopes` are the guessed changes of log-odds up to each further version. The games are those on version 0."""
        random = np.random.default_rng(0)
        start = random.beta(escapes + 0.5, runs - escapes + 0.5, (_GUESSES, 1)).clip(0.01, 0.99)
        scale = random.lognormal(0, _SPREAD_OF_SCALE, (_GUESSES, 1))
        moves = scale * np.array([0, *slopes]) * (random.exponential(size=(_GUESSES, len(slopes) + 1)) - _BACKFIRE)
        log_odds = (np.log(start / (1 - start)) + moves.cumsum(axis=1)).clip(-6, 6)
        self._shares: Floats = 1 / (1 + np.exp(-log_odds))
        self._log_weights = np.zeros(_GUESSES)

    def learn(self, version: int, escapes: int, runs: int) -> None:
        """Take in some further games on one version."""
        shares = self._shares[:, version]
        self._log_weights += escapes * np.log(shares) + (runs - escapes) * np.log1p(-shares)

    def misses(self, aim: float) -> Floats:
        """For each version, how far from the aim its share is expected to lie."""
        return self._expected(np.abs(self._shares - aim))

    def best_version(self, aim: float) -> int:
        """The version that is expected to come nearest the aim, or a lower one that does about as well."""
        misses = self.misses(aim)
        return int(np.argmin(misses + _COST_OF_A_STEP * np.arange(len(misses))))

    def chance_of_reaching(self, aim: float, within: float) -> float:
        """The chance that some version comes that near the aim."""
        return float(self._expected((np.abs(self._shares - aim) <= within).any(axis=1).astype(float)))

    def first_version_past(self, aim: float, within: float) -> int | None:
        """The first version that is expected to lie across the aim from version 0, and not that near it."""
        beyond = self._expected(self._shares) - aim
        past = np.flatnonzero((beyond * beyond[0] < 0) & (np.abs(beyond) > within))
        return int(past[0]) if len(past) else None

    def _expected(self, values: Floats) -> Floats:
        weights = np.exp(self._log_weights - self._log_weights.max())
        return np.asarray(np.average(values, axis=0, weights=weights))
