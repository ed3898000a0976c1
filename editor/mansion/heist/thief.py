"""What the thief can do, and how long he has."""

from dataclasses import dataclass

from mansion.fields.conditions import MAX_SPEED, MAX_TURNS, require_range
from mansion.game.dice import chance_to_roll
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK, Rules

MAX_CLIMB = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Thief:
    """The thief that a mansion is tested against: his Speed, his Climb dice and his time."""

    speed: int = RULEBOOK.whole("thief.speed")
    """His own Speed. He may keep to any lower one."""
    climb: int = RULEBOOK.whole("thief.climb")
    turns: int = RULEBOOK.whole("thief.turns")
    """He must be gone by the end of this turn, counted from the start of the game."""
    upper_windows: bool = False
    """Whether he may climb in and out by upper windows."""

    def __post_init__(self) -> None:
        for name, most in (("speed", MAX_SPEED), ("climb", MAX_CLIMB), ("turns", MAX_TURNS)):
            require_range(name, getattr(self, name), 1, most)
            object.__setattr__(self, name, int(getattr(self, name)))

    @property
    def speeds(self) -> range:
        return range(1, self.speed + 1)

    @property
    def phases(self) -> range:
        return range(self.turns * PHASES_PER_TURN + 1)

    def climbing_odds(self, rules: Rules) -> float:
        return chance_to_roll(rules.whole("play.actions.climb.target"), self.climb)
