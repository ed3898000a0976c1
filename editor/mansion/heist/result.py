"""A thief's route with its odds and its story, as a small value that is ready to show."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from mansion.plan.walking import Spot
from mansion.words import percent


class Step(NamedTuple):
    phase: int
    at: complex
    level: int
    moving: bool
    """On a flight he moves, and can be heard, although he counts as at the end that he entered by."""
    risk: float
    """The chance of being seen or heard in this phase."""

    @property
    def spot(self) -> Spot:
        return Spot(self.at, self.level)


class Climb(NamedTuple):
    phase: int
    id: str
    """Of the piece of furniture, or of the upper window."""
    what: str
    odds: float


class Threat(NamedTuple):
    """One figure's chance of noticing him, and the step at which it is highest."""

    id: str
    chance: float
    sense: Literal["see", "hear"]
    step: Step
    text: str


class TurnStory(NamedTuple):
    """One turn of the story."""

    turn: int
    phase: int
    """The first of its phases in which he is on the grounds."""
    risk: float
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Heist:
    speed: int
    unnoticed: float = 0.0
    steps: tuple[Step, ...] = ()
    """One a phase, and none if there is no way."""
    theft: int | None = None
    """The phase in which he takes the treasure."""
    summary: str
    """The odds and the length of the route, or what blocks it."""
    story: tuple[TurnStory, ...] = ()
    threats: tuple[Threat, ...] = ()
    """The likeliest first."""
    climbs: tuple[Climb, ...] = ()

    @property
    def odds(self) -> str:
        return percent(self.unnoticed) if self.steps else "No way"
