"""The what-if switches that a field is worked out under."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, SupportsFloat, get_args

from mansion.errors import MansionError
from mansion.model.items import Figure, Guard, Light
from mansion.model.people import Mood, Status
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from mansion.words import did_you_mean

Who = Literal["all", "guards", "civilians"]

MAX_PHASE = 1_000_000
MAX_TURNS = 200
MAX_SPEED = 6


def require_range(name: str, value: int, least: int, most: int) -> None:
    """Raise `MansionError` unless the value is a whole number from `least` to `most`."""
    if not isinstance(value, (int, SupportsFloat)):  # the test for a protocol is slow
        raise MansionError(f"{name} must be a number, not {value!r}")
    if isinstance(value, bool) or not least <= value <= most or value != int(value):
        raise MansionError(f"{name} must be a whole number from {least:,} to {most:,}, not {value}")


def require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    """Raise `MansionError`, with a hint at the nearest choice, unless the value is one of the choices."""
    if value not in choices:
        raise MansionError(f'"{value}" is not a known {name}{did_you_mean(str(value), choices)}')


class FigureSnapshot(NamedTuple):
    """As much of a figure's state as is drawn, or watches: his pose and his status in one phase."""

    id: str
    pose: Pose
    status: Status


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """The what-if switches: the mood, which lights are out, the phase, the thief's Speed and who watches."""

    mood: Mood = "calm"
    snuffed: bool = False
    power_off: bool = False
    phase: int = 0
    speed: int = RULEBOOK.whole("thief.speed")
    who: Who = "all"
    turns: int = 20
    """How many turns the layers over time span."""
    left_out: frozenset[str] = frozenset()
    """The ids of figures that are absent, of lights that are out and of generators that are stopped."""
    figures: tuple[FigureSnapshot, ...] | None = None
    """The figures who are on their feet in a game, in place of what the routes, the phase and the mood would give."""
    moss: tuple[Spot, ...] = ()
    """Where moss arrows have landed in a game."""
    fireballs: tuple[Spot, ...] = ()
    """Where fireballs burst in this phase of a game."""

    def __post_init__(self) -> None:
        require_choice("mood", self.mood, get_args(Mood))
        require_choice("choice of who watches", self.who, get_args(Who))
        for name, least, most in (("phase", 0, MAX_PHASE), ("speed", 1, MAX_SPEED), ("turns", 1, MAX_TURNS)):
            require_range(name, getattr(self, name), least, most)
            object.__setattr__(self, name, int(getattr(self, name)))

    def shines(self, light: Light) -> bool:
        """Whether the light is on under these conditions."""
        out = self.power_off if light.kind == "electric" else self.snuffed
        return light.lit and not out and light.id not in self.left_out

    def includes(self, figure: Figure) -> bool:
        """Whether the figure is in the mansion at all. One that is left out notices nothing and makes no noise."""
        return figure.id not in self.left_out

    def watches(self, figure: Figure) -> bool:
        """Whether the figure rolls to notice a thief under these conditions."""
        group = "guards" if isinstance(figure, Guard) else "civilians"
        return self.who in ("all", group) and self.includes(figure)
