"""Lists of uneven lists, held flat: an array of entries beside an array that says which list owns each."""

from itertools import pairwise

import numpy as np

from mansion.geometry.plane import Ints, Mask, Points


def joined_ranges(firsts: Ints, counts: Ints) -> Ints:
    """The ranges that start at `firsts` and have `counts` numbers each, laid end to end in one array."""
    numbers: Ints = (firsts + counts - counts.cumsum()).repeat(counts)
    numbers += np.arange(len(numbers))
    return numbers


def numbered_ranges(firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For each number of `joined_ranges(firsts, counts)`, the index of its range; and those numbers."""
    return np.arange(len(counts)).repeat(counts), joined_ranges(firsts, counts)


def matching_pairs(owners: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Every pair of a place in `wanted` and a place in the sorted `owners` that hold the same number."""
    firsts = owners.searchsorted(wanted)
    return numbered_ranges(firsts, owners.searchsorted(wanted, "right") - firsts)


def group_starts(owners: Ints | Points) -> Mask:
    """Which entries start a group, by being the first or by differing from the one before."""
    found = np.ones(len(owners), dtype=bool)
    found[1:] = owners[1:] != owners[:-1]
    return found


def next_in_group(owners: Ints | Points) -> Ints:
    """For each entry, the index of the next in its group, where the first comes after the last."""
    firsts = group_starts(owners).nonzero()[0]
    places = np.arange(1, len(owners) + 1)
    places[firsts - 1] = np.roll(firsts, 1)
    return places


def group_slices(owners: Ints, count: int) -> list[slice]:
    """Where each of the lists from 0 to `count` lies among sorted owners."""
    return [slice(*ends) for ends in pairwise(owners.searchsorted(np.arange(count + 1)).tolist())]
