"""How many Weapon dice must guard the treasure for a share of escapes, and the guards who hold them."""

import math
from collections.abc import Iterator

from mansion.audit.quotas import beds
from mansion.generate.door_graph import DoorGraph
from mansion.model.items import Skills
from mansion.model.kinds import Grade
from mansion.model.people import skill_points
from mansion.plan.plan import Plan

BEST_WEAPON: dict[Grade, int] = {"green": 3, "professional": 4, "experienced": 5, "elite": 6}
"""The highest Weapon that a guard of each grade is given, which leaves him able to see and to walk."""
MOST_DICE = 36
LOG_ODDS_A_DIE = -0.25
"""What one more Weapon die near the treasure does to the log-odds of an escape."""
_USUAL_WEAPON = 3.5

Watch = list[tuple[Grade, int]]
"""The grade and the Weapon of each guard who stays near the treasure."""


def dice_for(escape: float, graph: DoorGraph) -> int:
    """The Weapon dice near the treasure with which the playtest's thief is expected to get away that often."""
    share = min(max(escape, 0.02), 0.98)
    unguarded = 4.0 - 0.8 * math.log(len(graph.rooms))
    return min(max(1, round((math.log(share / (1 - share)) - unguarded) / LOG_ODDS_A_DIE)), MOST_DICE)


def watches(dice: int, most_guards: int) -> Iterator[Watch]:
    """Ways to share those dice among guards, the most natural first, and then ways to share fewer."""
    for total in range(dice, 0, -1):
        counts = range(math.ceil(total / BEST_WEAPON["elite"]), min(most_guards, total) + 1)
        for count in sorted(counts, key=lambda count: abs(total / count - _USUAL_WEAPON)):
            weapons = [(total + place) // count for place in range(count)]
            yield [(next(grade for grade, best in BEST_WEAPON.items() if best >= each), each) for each in weapons]


def skills_with_weapon(grade: Grade, weapon: int) -> Skills:
    """Legal skills for a guard with that Weapon. The other points are dealt to whichever skill is lowest."""
    points = {"alertness": max(1, weapon - 1), "speed": 1, "hearing": 1, "boredom_tolerance": 1, "conscientious": 1}
    for _ in range(skill_points(grade) - weapon - sum(points.values())):
        points[min(points, key=points.__getitem__)] += 1
    return Skills(**points, weapon=weapon)


def watch_price(dice: int, plan: Plan) -> float:
    """The dollars for the most natural guards with that many Weapon dice between them."""
    watch = next(watches(dice, beds(plan.mansion).guards))
    return sum(plan.rules[f"guards.{grade}.price"] for grade, _ in watch)
