"""What the rules sheet is made of, and how a number of the rules is written."""

from collections.abc import Sequence
from typing import NamedTuple

from mansion.game.dice import SIDES
from mansion.game.distractions import Distraction
from mansion.model.rules import Rules
from mansion.words import counted, number

OURS, HOUSE = "†", "*"
"""The signs for a ruling of the editor's, and for a house rule."""


class Statement(NamedTuple):
    """A rule in a sentence or two, and whether it is our ruling or the book's."""

    text: str
    is_ours: bool


class RuleTable(NamedTuple):
    """A table of the rules. `align` has "<", "^" or ">" for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str


class LitSquares(NamedTuple):
    """A picture of a figure's base, `side` squares each way, with a caption for each number of lit squares."""

    side: int
    examples: Sequence[tuple[int, str, str]]


class Topic(NamedTuple):
    """The rules under one heading."""

    title: str
    parts: Sequence[Statement | RuleTable | LitSquares]


def book(text: str) -> Statement:
    """A rule from the published book."""
    return Statement(text, is_ours=False)


def ours(text: str) -> Statement:
    """A ruling of the editor's."""
    return Statement(text, is_ours=True)


def stated(rules: Rules, key: str, unit: str = "") -> str:
    """A number for a sentence, which has its own sign if it is ours. A house rule is starred."""
    return number(rules[key]) + unit + (HOUSE if rules.source(key) == "house" else "")


def cell(rules: Rules, key: str, unit: str = "") -> str:
    """A number for a table, with the sign of its source unless that is the book."""
    return stated(rules, key, unit) + (OURS if rules.source(key) == "ours" else "")


def face_needed(target: int) -> str:
    """The least face that succeeds, as "5+" or "6". It is a dash if none can."""
    return "–" if target > SIDES else str(SIDES) if target == SIDES else f"{max(1, target)}+"


def signed(value: int) -> str:
    """A modifier with its sign, such as "+1" or "−1"."""
    return f"{value:+}".replace("-", "−") if value else "0"


def dice_needed(distraction: Distraction, roll: str) -> str:
    """How many dice must show what to `resist` a distraction or to `resume` duty, such as "2 dice of 5+"."""
    dice, target = distraction.needs(roll)
    return f"{counted(dice, 'die', 'dice')} of {face_needed(target)}"


def across(subject: str, measure: str, values: dict[str, str]) -> RuleTable:
    """A table of one row, with a column for each value."""
    return RuleTable([subject, *values], [[measure, *values.values()]], "<" + "^" * len(values))


def inches(rules: Rules, key: str) -> str:
    """A length for a sentence, such as "1 inch" or "3* inches"."""
    return f"{stated(rules, key)} {'inch' if rules[key] == 1 else 'inches'}"
