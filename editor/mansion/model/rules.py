"""The game's numbers, from `rules.toml`, with a mansion's house rules laid over them."""

import tomllib
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Literal, NamedTuple, NoReturn, get_args

from mansion.assets import resource
from mansion.words import did_you_mean, number

RuleSource = Literal["book", "ours", "unset", "house"]


class Rule(NamedTuple):
    """One number of the rules, and where it comes from."""

    value: float
    source: RuleSource


class AllowedRange(NamedTuple):
    """The values that a house rule may take, and whether they must be whole numbers."""

    least: float
    most: float
    whole: bool


@cache
def _rules_file() -> dict[str, Any]:
    return tomllib.loads(resource("rules.toml").read_text(encoding="utf-8"))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Rule]]:
    for name, entry in table.items():
        if sources := [source for source in get_args(RuleSource) if source in entry]:
            yield prefix + name, Rule(entry[sources[0]], sources[0])
        else:
            yield from _flattened(entry, f"{prefix}{name}.")


def edition() -> int:
    """The edition of the rulings that this editor follows."""
    return int(_rules_file()["edition"])


@cache
def default_rules() -> Mapping[str, Rule]:
    """Every rule by its dotted key, such as `lights.gas.value`."""
    return dict(_flattened(_rules_file()["rules"]))


@cache
def suggested_prices() -> Mapping[str, float]:
    """Our suggestion, in dollars, for each price that the book leaves blank."""
    return {key: rule.value for key, rule in _flattened(_rules_file()["suggested"])}


def with_suggested_prices(house_rules: Mapping[str, float]) -> dict[str, float]:
    """The house rules, with our suggestion for each price that neither they nor the book set."""
    return {**suggested_prices(), **house_rules}


@cache
def house_rule_ranges() -> Mapping[str, AllowedRange]:
    """The rules that a mansion may change, and how far."""
    return {
        key: AllowedRange(**allowed)
        for key in default_rules()
        for pattern, allowed in _rules_file()["ranges"].items()
        if fnmatchcase(key, pattern)
    }


def is_rule_of_play(key: str) -> bool:
    """Whether a rule's key is one of those for thieves, their actions and fights."""
    return key.startswith("play.")


def check_house_rule(key: str, value: float) -> None:
    """Raise `ValueError` unless the key is a rule that can be changed and the value is in its range."""
    if (allowed := house_rule_ranges().get(key)) is None:
        raise ValueError(f'"{key}" is not a rule that can be changed{did_you_mean(key, house_rule_ranges())}')
    if not allowed.least <= value <= allowed.most or (allowed.whole and value != int(value)):
        kind = "a whole number" if allowed.whole else "a number"
        limits = f"from {number(allowed.least)} to {number(allowed.most)}"
        raise ValueError(f'"{key}" must be {kind} {limits}, not {number(value, 6)}')


class HouseRules(dict[str, float]):
    """A mansion's own numbers, by their dotted keys. It reads as a dict, but cannot be changed."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("house_rules cannot be changed in place; use dataclasses.replace(mansion, house_rules={...})")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, float]]]:
        return HouseRules, (dict(self),)


class Rules:
    """The numbers that one mansion is played by, looked up by dotted key: `rules["lights.gas.value"]`."""

    def __init__(self, house_rules: Mapping[str, float]) -> None:
        self._rules = {**default_rules(), **{key: Rule(value, "house") for key, value in house_rules.items()}}

    def __getitem__(self, key: str) -> float:
        return self._rules[key].value

    def whole(self, key: str) -> int:
        """A rule's value as an integer."""
        return int(self[key])

    def source(self, key: str) -> RuleSource:
        return self._rules[key].source

    def stride(self, speed: int) -> float:
        """The inches walked in a phase at that Speed."""
        return (speed + self["turn.stride"]) / self["turn.phases"]


RULEBOOK = Rules({})
"""The rules with no house rules, for the numbers that a mansion cannot change."""
PHASES_PER_TURN = RULEBOOK.whole("turn.phases")


def turn_of(phase: int) -> int:
    """The turn that a phase is in. Turn t ends at phase 6t, and phase 0 is told with the first turn."""
    return max(1, -(-phase // PHASES_PER_TURN))
