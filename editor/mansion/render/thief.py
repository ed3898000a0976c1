"""The thief, his route, and a heist as it plays."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from mansion.geometry.plane import point, unit
from mansion.heist.result import Heist, Step
from mansion.model.items import ThiefRoute, item_points
from mansion.model.rules import PHASES_PER_TURN, turn_of
from mansion.render import paths, people
from mansion.render.marks import Mark, Shape, Sprites, Text, sprite
from mansion.render.theme import DANGER, GOLD, INK, PAPER, faded
from mansion.words import percent

_BANDS = ((0.25, DANGER, 0.2), (0.05, "#f07818", 0.15), (1e-9, GOLD, 0.11), (0, "#12a35a", 0.07))
"""For each band of risk: its least risk, its colour, and its line's width, which tells the same without colour."""


@dataclass(frozen=True, eq=False)
class HeistPlayback:
    """A heist to animate. A `moment` of it is a phase, with a fraction between two phases."""

    heist: Heist

    @property
    def last_phase(self) -> int:
        return self.heist.steps[-1].phase

    def timeline_end(self, usual: int) -> int:
        """The phase at which the timeline ends, given where it would end with nothing to play."""
        return max(usual, self.last_phase)

    def thief_level(self, moment: float) -> int | None:
        """The level that the thief is on at a moment, or None before he arrives."""
        return step.level if (step := self.step_at(moment)) else None

    def sprites(self, level: int, moment: float) -> Sprites:
        found: Sprites = {"route": sprite(thief_route, self.heist.steps, level)}
        now, then = self.step_at(moment), self.step_at(moment + 1)
        if now and then and now.level == level:
            at = now.at + (then.at - now.at) * (moment % 1) if then.level == level else now.at
            found["thief"] = sprite(thief_token, at, self.heist.theft is not None and moment >= self.heist.theft)
        return found

    def step_at(self, moment: float) -> Step | None:
        """The thief's step at a moment, or None before he arrives."""
        since = int(min(moment, self.last_phase)) - self.heist.steps[0].phase
        return self.heist.steps[since] if since >= 0 else None


def thief_token(at: complex, has_treasure: bool) -> list[Mark]:
    """The thief's symbol, which turns gold once he has the treasure."""
    ring = Shape(paths.circle(at, people.RADIUS), INK, GOLD if has_treasure else PAPER, 0.1 if has_treasure else 0.05)
    return [ring, Text(at, "T", 0.4, GOLD if has_treasure else PAPER, "bold", 0.5)]


def thief_route(steps: tuple[Step, ...], level: int) -> list[Mark]:
    """A heist's route on one level, coloured by risk, with its turn numbers and its riskiest step."""
    strides = [(a, b) for a, b in pairwise(steps) if a.level == b.level == level and a.at != b.at]
    marks: list[Mark] = [Shape(paths.polylines((a.at, b.at) for a, b in strides), stroke=faded(PAPER, 0.85), width=0.2)]
    for band in reversed(_BANDS):
        lines = [(a.at, b.at) for a, b in strides if next(each for each in _BANDS if b.risk >= each[0]) is band]
        marks.append(Shape(paths.polylines(lines), stroke=band[1], width=band[2]))
    arrows = (paths.arrowhead(b.at, unit(b.at - a.at), 0.16) for a, b in strides if b.phase % PHASES_PER_TURN == 3)
    marks.append(Shape(paths.polylines(arrows), stroke=INK, width=0.04))
    for (at, own), stay in groupby(steps, lambda step: step.spot):
        here = [*stay] if own == level else []
        if ended := [turn_of(step.phase) for step in here if step.phase and step.phase % PHASES_PER_TURN == 0]:
            marks += people.text_plate(at, "–".join(map(str, dict.fromkeys((ended[0], ended[-1])))), INK)
    riskiest = max(steps, key=lambda step: step.risk)
    if riskiest.risk and riskiest.level == level:
        marks += people.text_plate(riskiest.at - 0.42j, percent(riskiest.risk), DANGER)
    return marks


def sketched_route(drawn: ThiefRoute, level: int) -> list[Mark]:
    """A thief's route that the user drew, as a dotted line through its points on one level."""
    by_level = groupby(item_points(drawn), lambda stop: stop[1])
    runs = [[point(at) for at, _ in run] for own, run in by_level if own == level]
    line = Shape(paths.polylines(runs), stroke=faded(INK, 0.7), width=0.05, dashes=(0.05, 0.12))
    return [line, Shape(paths.circles((at for run in runs for at in run), 0.09), INK, PAPER)]
