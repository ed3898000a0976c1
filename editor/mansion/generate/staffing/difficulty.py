"""How strong a staff must be for a share of escapes, and the guards who make up that strength."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from mansion.audit.quotas import beds
from mansion.generate.door_graph import DoorGraph
from mansion.model.items import Skills
from mansion.model.kinds import Grade
from mansion.model.people import skill_points
from mansion.model.rules import Rules
from mansion.plan.plan import Plan

BEST_WEAPON: dict[Grade, int] = {"green": 3, "professional": 4, "experienced": 5, "elite": 6}
"""The highest Weapon that a guard of each grade is given, which leaves him able to see and to walk."""
_ROOMS_A_PATROL = 8

TreasureGuards = list[tuple[Grade, int]]
"""The grade and the Weapon of each guard who stays near the treasure."""


@dataclass(frozen=True)
class Strength:
    """How hard a staff fights, as one number."""

    level: float
    """The Weapon dice near the treasure, where a half stands for one more patrol. Below 0 the patrols thin out."""

    @property
    def dice(self) -> int:
        """The Weapon dice of the guards near the treasure."""
        return max(0, math.floor(self.level))

    @property
    def patrol_weapon(self) -> int:
        """The Weapon of each guard who patrols the rest of the house."""
        return 1 if self.dice < 7 else 2 if self.dice < 16 else 3

    @property
    def has_fighters(self) -> bool:
        """Whether a soldier and a mage are among the guests."""
        return self.dice >= 2

    def patrols(self, rooms: int) -> int:
        """How many guards patrol the rest of a house of that many rooms."""
        return max(1, round(rooms / _ROOMS_A_PATROL * min(1, 1 + self.level / 3))) + (self.level % 1 > 0)


STRENGTHS = tuple(map(Strength, (-3, -1, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 36)))
"""The strengths that a staff may have, the weakest first."""


def expected_log_odds(strength: Strength, graph: DoorGraph) -> float:
    """An estimate of the log-odds that the playtest's thief gets away from a house with a staff of that strength.

    It is a logistic fit to games in generated houses, and is good to about 12 points. Guards count for little more
    than half where the treasure's room has a window or a door to the grounds, since he is gone before a fight can end.
    """
    guards = math.log(1 + max(1, strength.level)) + 0.1 * min(0, strength.level - 1)
    weight = 1.75 if graph.treasure_has_a_way_out else 3.1
    return 3.8 - weight * guards - 0.75 * math.log(len(graph.rooms) / 16)


def expected_share(strength: Strength, graph: DoorGraph) -> float:
    """An estimate of the share of games in which the playtest's thief gets away."""
    return 1 / (1 + math.exp(-expected_log_odds(strength, graph)))


def strength_for(escape: float, graph: DoorGraph) -> Strength:
    """The strength at which the playtest's thief is expected to get away most nearly that often."""
    return min(STRENGTHS, key=lambda strength: abs(expected_share(strength, graph) - escape))


def choices_of_guards(dice: int, most_guards: int, rules: Rules) -> Iterator[TreasureGuards]:
    """Ways to share those dice among guards, and then to share fewer. The most natural way comes first."""
    cheapest_first = sorted(BEST_WEAPON, key=lambda grade: rules[f"guards.{grade}.price"])
    for total in range(dice, 0, -1):
        counts = range(math.ceil(total / BEST_WEAPON["elite"]), min(most_guards, total) + 1)
        for count in sorted(counts, key=lambda count: abs(count - 1.1 * math.sqrt(total))):
            weapons = [(total + place) // count for place in range(count)]
            yield [(next(grade for grade in cheapest_first if BEST_WEAPON[grade] >= each), each) for each in weapons]


def skills_with_weapon(grade: Grade, weapon: int) -> Skills:
    """Legal skills for a guard with that Weapon. The other points are dealt to whichever skill is lowest."""
    points = {"alertness": max(1, weapon - 1), "speed": 1, "hearing": 1, "boredom_tolerance": 1, "conscientious": 1}
    for _ in range(skill_points(grade) - weapon - sum(points.values())):
        points[min(points, key=points.__getitem__)] += 1
    return Skills(**points, weapon=weapon)


def treasure_guards_price(dice: int, plan: Plan) -> float:
    """The dollars for the most natural guards with that many Weapon dice between them."""
    by_treasure = next(choices_of_guards(dice, beds(plan.mansion).guards, plan.rules))
    return sum(plan.rules[f"guards.{grade}.price"] for grade, _ in by_treasure)
