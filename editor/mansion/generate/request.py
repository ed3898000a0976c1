"""What an Owner asks of a generated mansion."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real

from mansion.errors import MansionError
from mansion.fields.conditions import require_range
from mansion.game.dice import MAX_SEED
from mansion.generate.plans.house import MOST_LEVELS, MOST_ROOMS
from mansion.heist.advice.fair.aim import FAIR_SHARE, require_share
from mansion.model.limits import MAX_MONEY
from mansion.model.rules import Rules, check_house_rule
from mansion.words import dollars

USUAL_ROOMS = 16

_A_ROOM = {
    "rooms.hallway": 0.9,
    "openings.door": 1.2,
    "openings.window": 1.8,
    "floors.wood": 0.8,
    "floors.marble": 0.15,
    "fixtures.furniture": 6,
    "lights.torch": 1,
    "civilians.servant": 0.15,
    "civilians.guest": 0.15,
    "civilians.noble_guest": 0.15,
    "guards.professional": 0.15,
}
"""How many of each thing a well-appointed house has for each of its rooms."""
_ANY_HOUSE = {"guards.professional": 4}


@dataclass(frozen=True, kw_only=True)
class Request:
    """The size, the money and the difficulty of a mansion. A bad value is a `MansionError`."""

    rooms: int = USUAL_ROOMS
    """The rooms on all levels, corridors and stairways included."""
    levels: int | None = None
    """The levels, a cellar included, or None for the `suggested_levels`."""
    budget: float | None = None
    """The dollars, or None for the `suggested_budget`."""
    escape: float = FAIR_SHARE
    """The share of games, from 0 to 1, in which the playtest's thief should get away."""
    seed: int = 0
    house_rules: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        limits = [("rooms", 1, MOST_ROOMS), ("seed", -MAX_SEED, MAX_SEED)]
        for name, least, most in limits + ([] if self.levels is None else [("levels", 1, MOST_LEVELS)]):
            require_range(name, getattr(self, name), least, most)
            object.__setattr__(self, name, int(getattr(self, name)))
        if self.budget is not None:
            require_money("the budget", self.budget)
        require_share(self.escape)
        _require_house_rules(self.house_rules)

    @property
    def level_count(self) -> int:
        """The levels that were asked for, or else the suggested ones."""
        return self.levels or suggested_levels(self.rooms)

    @property
    def money(self) -> float:
        """The budget that was asked for, or else the suggested one."""
        return suggested_budget(self.rooms, self.house_rules) if self.budget is None else float(self.budget)


def suggested_levels(rooms: int) -> int:
    """How many levels suit a house of that many rooms."""
    return 1 if rooms < 14 else 2 if rooms < 40 else 3


def suggested_budget(rooms: int, house_rules: Mapping[str, float]) -> float:
    """A round sum of dollars that furnishes, lights and staffs that many rooms well, under those house rules."""
    rules = Rules(house_rules)
    for_a_room, for_any_house = (
        sum(count * max(0, rules[f"{thing}.price"]) for thing, count in things.items())
        for things in (_A_ROOM, _ANY_HOUSE)
    )
    return min(float(f"{rooms * for_a_room + for_any_house:.2g}"), MAX_MONEY)


def require_money(what: str, amount: float) -> None:
    """Raise `MansionError` unless the amount is a sum of dollars."""
    if isinstance(amount, bool) or not isinstance(amount, Real) or not 0 <= float(amount) <= MAX_MONEY:
        raise MansionError(f"{what} must be from $0 to {dollars(MAX_MONEY)}, not {amount!r}")


def _require_house_rules(house_rules: Mapping[str, float]) -> None:
    if not isinstance(house_rules, Mapping):
        raise MansionError("the house rules must be a mapping from the keys of rules to numbers")
    for key, value in house_rules.items():
        if not (isinstance(key, str) and isinstance(value, Real) and math.isfinite(value)):
            raise MansionError(f"the house rule {key!r} must be a number, not {value!r}")
        try:
            check_house_rule(key, float(value))
        except ValueError as error:
            raise MansionError(str(error)) from error
