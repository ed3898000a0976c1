"""The search along one series, as far as it has come."""

from collections import Counter
from collections.abc import Iterable, Sequence

from mansion.heist.advice.fair.aim import NEAR_ENOUGH, Aim
from mansion.heist.advice.fair.curve import Curve
from mansion.heist.advice.fair.series import Step, Version, versions_of
from mansion.heist.playtest.summary import GameSummary
from mansion.heist.playtest.tally import Tally
from mansion.plan.plan import Plan
from mansion.progress import Progress

_LEAST_HOPE = 0.03
"""The chance that some version reaches the aim, below which a series is given up."""
_LEAST_HOPE_AT_A_JUMP = 0.4
"""The same chance, below which a step that seems to jump over the aim is left out."""


class SeriesSearch:
    """A series, the games that have been played on its versions, and the curve that is fitted to them."""

    def __init__(
        self, title: str, steps: Iterable[Step], plan: Plan, aim: Aim, before: Tally, check_cancelled: Progress
    ) -> None:
        """`before` holds the games of the mansion as it is. The aim's sum is within the budget."""
        self.title, self._steps, self._plan, self._aim = title, [*steps], plan, aim
        self._direction = -1 if before.escaped.share > aim.escape else 1
        self.runs = Counter({0: before.runs})
        """How many games have been played on each version."""
        self._escapes = Counter({0: sum(game.escaped for game in before.games)})
        self._build(check_cancelled)

    def _build(self, check_cancelled: Progress) -> None:
        self.versions = versions_of(self._plan, self._steps, self._aim, check_cancelled)
        slopes = [self._direction * version.step.strength for version in self.versions if version.step]
        self._curve = Curve(slopes, self._escapes[0], self.runs[0])
        for version in sorted(self.runs.keys() - {0}):
            self._curve.learn(version, self._escapes[version], self.runs[version])

    def learn(self, version: int, games: Sequence[GameSummary]) -> None:
        """Take in some further games on one version."""
        escapes = sum(game.escaped for game in games)
        self.runs[version] += len(games)
        self._escapes[version] += escapes
        self._curve.learn(version, escapes, len(games))

    @property
    def best(self) -> Version:
        """The version that seems nearest the aim."""
        return self.versions[self._curve.best_version(self._aim.escape)]

    @property
    def expected_miss(self) -> float:
        """How far from the aim the best version is expected to lie."""
        return float(self._curve.misses(self._aim.escape)[self._curve.best_version(self._aim.escape)])

    @property
    def has_hope(self) -> bool:
        """Whether some version may yet reach the aim, perhaps once a step that jumps over it is left out."""
        curve, escape = self._curve, self._aim.escape
        is_crossed = curve.first_version_past(escape, NEAR_ENOUGH) is not None
        return is_crossed or curve.chance_of_reaching(escape, NEAR_ENOUGH) >= _LEAST_HOPE_AT_A_JUMP

    def version_to_try(self, check_cancelled: Progress) -> int:
        """The version to play next, or 0 if the games show that none will reach the aim. It may rebuild the series."""
        escape = self._aim.escape
        hope = self._curve.chance_of_reaching(escape, NEAR_ENOUGH)
        past = self._curve.first_version_past(escape, NEAR_ENOUGH)
        if past and self.runs[past] and hope < _LEAST_HOPE_AT_A_JUMP:
            self._leave_out(past, check_cancelled)
            return self._curve.best_version(escape)
        version = self._curve.best_version(escape)
        return 0 if self.runs[version] and hope < _LEAST_HOPE else version

    def _leave_out(self, version: int, check_cancelled: Progress) -> None:
        """Rebuild the series without the step up to one version. The games below that version still count."""
        self._steps = [step for step in self._steps if step is not self.versions[version].step]
        for higher in [each for each in self.runs if each >= version]:
            del self.runs[higher], self._escapes[higher]
        self._build(check_cancelled)
