"""A thief's route with its odds and its story, as a small value that is ready to show."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from mansion.plan.walking import Spot
from mansion.words import percent


class Step(NamedTuple):
    """Where the thief is in one phase."""

    phase: int
    at: complex
    level: int
    moving: bool
    """Whether he moves, and can be heard. On stairs he does, although he counts as at the end he entered by."""
    risk: float
    """The chance of being seen or heard in this phase."""

    @property
    def spot(self) -> Spot:
        return Spot(self.at, self.level)


class Climb(NamedTuple):
    """A climb on the route, and the odds of that roll."""

    phase: int
    id: str
    """The id of the piece of furniture, or of the upper window."""
    what: str
    odds: float


class Threat(NamedTuple):
    """One figure's chance of noticing the thief, and the step at which it is highest."""

    id: str
    chance: float
    sense: Literal["see", "hear"]
    step: Step
    text: str


class TurnStory(NamedTuple):
    """What the thief does in one turn, and the chance that he is noticed in it."""

    turn: int
    phase: int
    """The first of its phases in which he is on the grounds."""
    risk: float
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Heist:
    """A thief's route at one Speed, with his chance of going `unnoticed` and its story."""

    speed: int
    unnoticed: float = 0.0
    steps: tuple[Step, ...] = ()
    """A step for each phase, and none if there is no way."""
    theft: int | None = None
    """The phase in which he takes the treasure."""
    summary: str
    """The odds and the length of the route, or what blocks it."""
    story: tuple[TurnStory, ...] = ()
    threats: tuple[Threat, ...] = ()
    """The figures that may notice him, the likeliest first."""
    climbs: tuple[Climb, ...] = ()

    @property
    def odds(self) -> str:
        """His chance of going unnoticed, in words."""
        return percent(self.unnoticed) if self.steps else "No way"
