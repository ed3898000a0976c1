"""What a thief is made of: his grade, his skills and his kit."""

from typing import Literal, NamedTuple, get_args

from mansion.errors import MansionError
from mansion.fields.conditions import MAX_SPEED
from mansion.model.rules import RULEBOOK, Rules
from mansion.words import spaced, titled

ThiefGrade = Literal["green", "professional", "experienced", "legendary"]
KitItem = Literal[
    "water_arrow",
    "moss_arrow",
    "noisemaker_arrow",
    "healing_potion",
    "arrow",
    "fire_arrow",
    "rope_arrow",
    "gas_arrow",
    "flashbomb",
    "mine",
    "gas_mine",
    "slowfall_potion",
]
THIEF_GRADES: tuple[ThiefGrade, ...] = get_args(ThiefGrade)
KIT_ITEMS: tuple[KitItem, ...] = get_args(KitItem)
MAX_THIEVES = 4

Kit = tuple[KitItem, ...]
"""The items that a thief has left, each as many times as he has it."""


class ThiefSkills(NamedTuple):
    """A thief's skills, in the order in which points are dealt to them. Sneak is only shown."""

    speed: int
    alertness: int
    climb: int
    hearing: int
    sneak: int
    contacts: int
    weapon: int


def thief_points(rules: Rules, grade: ThiefGrade) -> int:
    """The points that a thief of that grade has to spend on skills."""
    return rules.whole(f"play.thieves.{grade}.points")


def dealt_skills(rules: Rules, grade: ThiefGrade) -> ThiefSkills:
    """The skills of a thief whose points are dealt one at a time."""
    count = len(ThiefSkills._fields)
    each, spare = divmod(thief_points(rules, grade), count)
    return ThiefSkills(*(each + 1 if place < spare else each for place in range(count)))


def check_skills(rules: Rules, grade: ThiefGrade, skills: ThiefSkills) -> None:
    """Raise `MansionError` unless the skills keep to the grade's points and to the book's limits."""
    least, lead, points = RULEBOOK.whole("skills.least"), RULEBOOK.whole("skills.lead"), thief_points(rules, grade)
    lowest, *_, second, highest = sorted(zip(skills, ThiefSkills._fields, strict=True))
    if sum(skills) > points:
        raise MansionError(f"his skills come to {sum(skills)} points, and a {grade} thief has {points}")
    if lowest[0] < least:
        raise MansionError(f"his {titled(lowest[1])} is {lowest[0]}, and every skill must be at least {least}")
    if highest[0] > second[0] + lead:
        raise MansionError(f"his {titled(highest[1])} is {highest[0]}, which is more than {lead} above his next skill")
    if skills.speed > MAX_SPEED:
        raise MansionError(f"his Speed is {skills.speed}, and the limit is {MAX_SPEED}")


def check_kit(rules: Rules, kit: Kit) -> None:
    """Raise `MansionError` if the kit holds more of an item than a thief may carry."""
    for item in KIT_ITEMS:
        if kit.count(item) > (limit := rules.whole(f"play.items.{item}.limit")):
            raise MansionError(f"he has {kit.count(item)} of the {spaced(item)}, and the limit is {limit}")


def kit_price(rules: Rules, kit: Kit) -> float:
    """What a kit costs, in dollars."""
    return sum(rules[f"play.items.{item}.price"] for item in kit)
