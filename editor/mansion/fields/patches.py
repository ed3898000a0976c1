"""What one light, noise or watcher adds to a field: values on just the sample points that it reaches."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mansion.geometry.plane import Ints, tolerant_ceil
from mansion.geometry.ragged import group_slices

Levels = NDArray[np.int16]
"""Levels of light or sound. Those of a field have the shape of its sample points."""


def inches_of_fading(distance: Any) -> Any:
    """How much a light or a sound has lost at a distance: nothing in its first inch, and 1 in each further one."""
    return np.maximum(0, tolerant_ceil(distance) - 1)


class FieldPatch(NamedTuple):
    """The values that one light, noise or watcher gives, on just the sample points that it reaches."""

    indices: Ints
    """Shape (n,): distinct places in the flattened sample points."""
    values: NDArray[Any]
    """Shape (n,): the value at each."""

    @property
    def nbytes(self) -> int:
        return self.indices.nbytes + self.values.nbytes


EMPTY_PATCH = FieldPatch(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.int16))


def split_into_patches(owners: Ints, count: int, indices: Ints, values: NDArray[Any]) -> list[FieldPatch]:
    """Split values, sorted by owner, into a patch for each of `count` owners.

    They are copies, so that a cached patch does not keep the others in memory.
    """
    return [FieldPatch(indices[part].copy(), values[part].copy()) for part in group_slices(owners, count)]


def strongest(patches: Iterable[FieldPatch], shape: tuple[int, ...]) -> Levels:
    """A field of that shape with the highest value that any patch gives each point, or else 0."""
    field = np.zeros(shape, dtype=np.int16)
    indices, levels = zip(EMPTY_PATCH, *patches, strict=True)
    np.maximum.at(field.reshape(-1), np.concatenate(indices), np.concatenate(levels))
    return field
