"""The dice of a game, and the exact odds of its rolls."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import shake_128
from math import comb
from typing import Literal, NamedTuple

from mansion.model.rules import RULEBOOK

SIDES = RULEBOOK.whole("die.sides")
MAX_SEED = 2**63


def chance_to_roll(target: int, dice: int, needed: int = 1) -> float:
    """The chance that at least `needed` of the dice show `target` or more."""
    each = (SIDES + 1 - target) / SIDES
    return sum(comb(dice, hits) * each**hits * (1 - each) ** (dice - hits) for hits in range(needed, dice + 1))


RollKind = Literal["sight", "hearing", "blow", "fireball", "climb", "boredom", "resist", "resume", "contacts"]
Term = Literal["light", "footsteps", "sound", "distance", "ambient", "notice"]


class RollKey(NamedTuple):
    """What tells one roll of a game from every other."""

    phase: int
    kind: RollKind
    who: str
    """The id of the figure or thief who rolls."""
    about: str
    """The id of what he rolls about, or a kind of distraction."""
    repeat: int = 0
    """How many such rolls he has already made in this phase."""


class Roll(NamedTuple):
    """A roll that was made: `hits` of its `faces` had to reach `needs`."""

    key: RollKey
    needs: int
    faces: tuple[int, ...]
    hits: int = 1
    terms: tuple[tuple[Term, int], ...] = ()
    """The numbers whose sum, taken from 7, gave `needs` in a roll to notice."""

    @property
    def successes(self) -> int:
        return sum(face >= self.needs for face in self.faces)

    @property
    def succeeded(self) -> bool:
        return self.successes >= self.hits


@dataclass(frozen=True, slots=True)
class Dice:
    """The faces of every roll: those that were `thrown` on the table, and the rest from a seed.

    A seeded roll depends on nothing but its key. So dice have no state to save, and two games with the same seed
    roll alike wherever they make the same roll.
    """

    seed: int | str = 0
    thrown: Mapping[RollKey, tuple[int, ...]] = field(default_factory=dict)

    def faces(self, key: RollKey, count: int) -> tuple[int, ...]:
        """The faces of a roll of that many dice. Thrown ones count only if there are that many."""
        if len(thrown := self.thrown.get(key, ())) == count:
            return thrown
        # Two bytes a die make the six faces even to within one part in ten thousand.
        digest = shake_128(":".join(map(str, (self.seed, *key))).encode()).digest(2 * count)
        return tuple(value % SIDES + 1 for value in struct.unpack(f"<{count}H", digest))
