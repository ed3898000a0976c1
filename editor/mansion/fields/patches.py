"""What one light, noise or watcher adds to a field: values on just the sites that it reaches."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mansion.caching import Store
from mansion.geometry.plane import Ints, rounded_up
from mansion.geometry.ragged import group_slices

S = TypeVar("S", bound=Hashable)

Levels = NDArray[np.int16]


def inches_of_fading(distance: Any) -> Any:
    """How much a light or a sound has lost at a distance: nothing in its first inch, and 1 in each further one."""
    return np.maximum(0, rounded_up(distance) - 1)


class FieldPatch(NamedTuple):
    sites: Ints
    """Distinct places in the flattened sites."""
    values: NDArray[Any]

    @property
    def weight(self) -> int:
        """About how many bytes it takes to remember."""
        return self.sites.nbytes + self.values.nbytes + 600


EMPTY_PATCH = FieldPatch(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.int16))


def split_into_patches(owners: Ints, count: int, samples: Ints, values: NDArray[Any]) -> list[FieldPatch]:
    """A tile for each owner. They are copies, so that a remembered one does not keep the others alive."""
    return [FieldPatch(samples[part].copy(), values[part].copy()) for part in group_slices(owners, count)]


def store(megabytes: int) -> Store[FieldPatch]:
    return Store(megabytes * 2**20, lambda patch: patch.weight)


_TILES = store(16)


def remembered(
    sources: Sequence[S], surroundings: Iterable[Hashable], make: Callable[[list[S]], Iterable[FieldPatch]]
) -> list[FieldPatch]:
    """The tile of each source, made anew only if the source or what surrounds it has changed."""
    keys = [*zip(sources, surroundings, strict=True)]
    found = _TILES.many(keys, lambda missing: make([source for source, _ in missing]))
    return [found[key] for key in keys]


def strongest(patches: Iterable[FieldPatch], shape: tuple[int, ...]) -> Levels:
    field = np.zeros(shape, dtype=np.int16)
    samples, levels = zip(EMPTY_PATCH, *patches, strict=True)
    np.maximum.at(field.reshape(-1), np.concatenate(samples), np.concatenate(levels))
    return field
