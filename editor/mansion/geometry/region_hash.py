"""Hashes of the things that touch a box, which tell whether an edit has changed anything there."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from mansion.caching import Regional
from mansion.geometry.bounds import Bounds, overlapping_pairs
from mansion.geometry.plane import Mask, Points


class RegionHash:
    """Some things on a page, for telling whether any that touch a box have changed."""

    def __init__(self, bounds: Bounds, rows: Points | NDArray[np.int64]) -> None:
        """`bounds` has shape (4, n), and each of the n `rows` holds all the numbers that describe one thing."""
        self._bounds = bounds
        numbers = np.ascontiguousarray(np.ascontiguousarray(rows).view(np.uint64).T)
        by_column = _scrambled(np.arange(len(numbers), dtype=np.uint64))[:, None]
        self._hashes = _scrambled(_scrambled(numbers + by_column).sum(axis=0))

    def region_keys(self, boxes: Bounds) -> list[int]:
        """For each box, a number that stands for the things that touch it, whatever their order."""
        box, thing = overlapping_pairs(boxes, self._bounds)
        sums = np.zeros(boxes.shape[1], dtype=np.uint64)
        np.add.at(sums, box, self._hashes[thing])
        return sums.tolist()

    def changes(self, other: "RegionHash") -> Bounds:
        """The boxes of the things that are in only one of the two."""
        return np.hstack([one._bounds[:, two._lacks(one._hashes)] for one, two in ((self, other), (other, self))])

    def _lacks(self, hashes: NDArray[np.uint64]) -> Mask:
        """Which of the hashes are not among this one's. It is several times as quick as `np.isin` on so few."""
        own = np.sort(self._hashes)
        lacking: Mask = own.searchsorted(hashes) == own.searchsorted(hashes, "right")
        return lacking


def _scrambled(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """One step of SplitMix64, after which every bit depends on every other."""
    bits = bits + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits


def combined_keys(parts: Iterable[Regional], boxes: Bounds) -> list[Hashable]:
    """For each box, one key that stands for all the parts there."""
    return [*zip(*(part.region_keys(boxes) for part in parts), strict=True)]
