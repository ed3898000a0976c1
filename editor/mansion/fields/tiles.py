"""What one light, noise or watcher adds to a field: values on just the sites that it reaches."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mansion.caching import Store
from mansion.geometry.plane import Ints, rounded_up
from mansion.geometry.ragged import slices

S = TypeVar("S", bound=Hashable)

Levels = NDArray[np.int16]


def inches_of_fading(distance: Any) -> Any:
    """How much a light or a sound has lost at a distance: nothing in its first inch, and 1 in each further one."""
    return np.maximum(0, rounded_up(distance) - 1)


class Tile(NamedTuple):
    sites: Ints
    """Distinct places in the flattened sites."""
    values: NDArray[Any]

    @property
    def weight(self) -> int:
        """About how many bytes it takes to remember."""
        return self.sites.nbytes + self.values.nbytes + 600


NOWHERE = Tile(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.int16))


def split(owners: Ints, count: int, sites: Ints, values: NDArray[Any]) -> list[Tile]:
    """A tile for each owner. They are copies, so that a remembered one does not keep the others alive."""
    return [Tile(sites[part].copy(), values[part].copy()) for part in slices(owners, count)]


def store(megabytes: int) -> Store[Tile]:
    return Store(megabytes * 2**20, lambda tile: tile.weight)


_TILES = store(16)


def remembered(
    sources: Sequence[S], surroundings: Iterable[Hashable], make: Callable[[list[S]], Iterable[Tile]]
) -> list[Tile]:
    """The tile of each source, made anew only if the source or what surrounds it has changed."""
    keys = [*zip(sources, surroundings, strict=True)]
    found = _TILES.many(keys, lambda missing: make([source for source, _ in missing]))
    return [found[key] for key in keys]


def strongest(tiles: Iterable[Tile], shape: tuple[int, ...]) -> Levels:
    field = np.zeros(shape, dtype=np.int16)
    sites, levels = zip(NOWHERE, *tiles, strict=True)
    np.maximum.at(field.reshape(-1), np.concatenate(sites), np.concatenate(levels))
    return field
