"""The exact odds of the game's rolls."""

from math import comb

from mansion.model.rules import RULEBOOK

SIDES = RULEBOOK.whole("die.sides")


def chance_to_roll(target: int, dice: int, needed: int = 1) -> float:
    """The chance that at least `needed` of the dice show `target` or more."""
    each = (SIDES + 1 - target) / SIDES
    return sum(comb(dice, hits) * each**hits * (1 - each) ** (dice - hits) for hits in range(needed, dice + 1))
