"""Points on several levels, under one run of numbers."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mansion.fields.sites import Sites, probes
from mansion.geometry.plane import Ints, Points
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot


class Places:
    def __init__(self, levels: Iterable[Sites]) -> None:
        self.sites = {sites.level: sites for sites in levels}
        self.numbers: dict[int, Ints] = {}
        """For each level, the number of each of its sites."""
        self.count = 0
        for level, sites in self.sites.items():
            self.numbers[level] = self.count + np.arange(sites.asked.size).reshape(sites.asked.shape)
            self.count += sites.asked.size

    def gather(self, field: Callable[[Sites], NDArray[Any]]) -> NDArray[Any]:
        """A field's value at each place."""
        return np.concatenate([field(sites).ravel() for sites in self.sites.values()])

    @cached_property
    def at(self) -> Points:
        """As they were asked for, even if that is on a wall."""
        return self.gather(lambda sites: sites.asked)

    @cached_property
    def levels(self) -> Ints:
        return self.gather(lambda sites: np.full(sites.asked.shape, sites.level))

    @cached_property
    def digest(self) -> int:
        """Stands for the points, whatever the rooms that they are in."""
        return hash((self.at.tobytes(), self.levels.tobytes()))

    def spot(self, number: int) -> Spot:
        return Spot(complex(self.at[number]), int(self.levels[number]))


def places_at(plan: Plan, spots: Sequence[Spot]) -> tuple[Places, Ints]:
    """Just those spots, and the number of each."""
    distinct = sorted(dict.fromkeys(spots), key=lambda spot: spot.level)
    levels = dict.fromkeys(spot.level for spot in distinct)
    places = Places(probes(plan, level, [at for at, own in distinct if own == level]) for level in levels)
    numbers = {spot: number for number, spot in enumerate(distinct)}
    return places, np.array([numbers[spot] for spot in spots])
