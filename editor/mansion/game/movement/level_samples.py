"""Points on several levels, under one run of numbers."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mansion.fields.sample_points import SamplePoints, samples_at
from mansion.geometry.bounds import Bounds
from mansion.geometry.plane import Ints, Points
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot


class LevelSamples:
    """Sample points on several levels, numbered in one run. Each is called a place."""

    def __init__(self, levels: Iterable[SamplePoints]) -> None:
        self.by_level = {samples.level: samples for samples in levels}
        self.numbers: dict[int, Ints] = {}
        """For each level, the number of each of its sample points, in their shape."""
        self.count = 0
        for level, samples in self.by_level.items():
            self.numbers[level] = self.count + np.arange(samples.asked.size).reshape(samples.asked.shape)
            self.count += samples.asked.size

    def gather(self, field: Callable[[SamplePoints], NDArray[Any]]) -> NDArray[Any]:
        """Shape (places,): a field's value at each place."""
        return np.concatenate([field(samples).ravel() for samples in self.by_level.values()])

    @cached_property
    def at(self) -> Points:
        """Shape (places,): the points as they were asked for, even if that is on a wall."""
        return self.gather(lambda samples: samples.asked)

    @cached_property
    def levels(self) -> Ints:
        return self.gather(lambda samples: np.full(samples.asked.shape, samples.level))

    @cached_property
    def _digest(self) -> int:
        return hash((self.at.tobytes(), self.levels.tobytes()))

    def region_keys(self, boxes: Bounds) -> list[int]:
        """For each box, a key that stands for all the points. The rooms that they are in are no part of it."""
        return [self._digest] * boxes.shape[1]

    def spot(self, number: int) -> Spot:
        return Spot(complex(self.at[number]), int(self.levels[number]))


def level_samples_at(plan: Plan, spots: Sequence[Spot]) -> tuple[LevelSamples, Ints]:
    """The different spots as `LevelSamples`, and the number that each of the spots has there."""
    distinct = sorted(dict.fromkeys(spots), key=lambda spot: spot.level)
    levels = dict.fromkeys(spot.level for spot in distinct)
    places = LevelSamples(samples_at(plan, level, [at for at, own in distinct if own == level]) for level in levels)
    numbers = {spot: number for number, spot in enumerate(distinct)}
    return places, np.array([numbers[spot] for spot in spots])
