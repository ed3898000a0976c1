"""The caches for results that are derived from immutable values.

| Decorator | For | Finds a result by |
|---|---|---|
| `cached` | large results, of which only the latest few are wanted | comparing the arguments |
| `cached_per_level` | the same, where each level has its own | comparing the arguments |
| `cached_by_hash` | many small results | hashing the arguments, as `functools.lru_cache` does |
| `cached_per_item` | the same, where each item has a tiny one | hashing the arguments |
| `cached_method` | many small results of one object, which go when it does | hashing the arguments |
| `cached_by_region` | one result for each of many items, worked out in batches | hashing what lies near the item |

**Keys.** The key is the arguments, so a cached function reads nothing else. Pass it the narrowest values that will
do, such as a level's lights and not the plan, and it survives more edits. Nobody may change an argument or a result.

**Threads.** Any thread may call a cached function. These decorators hold no lock while it works, so two threads
may work out the same result. Each process has caches of its own.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, wraps
from itertools import repeat
from threading import Lock
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, runtime_checkable
from weakref import WeakMethod

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

P = ParamSpec("P")
T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
Boxes = NDArray[np.float64]
"""Shape (4, n): the west, north, east and south of each box, in inches."""

_LATEST_CALLS = 8
_LATEST_CALLS_PER_LEVEL = 48
"""Enough for two versions of each of the most levels that a mansion may have."""
_HASHED_CALLS = 1024
_HASHED_METHOD_CALLS = 2000
_HASHED_ITEMS = 2048
"""More than the items of the largest mansion that is played, all of which one edit may ask about in turn."""
_EVERYWHERE = np.array([[-1e9], [-1e9], [1e9], [1e9]])
_ENTRY_BYTES = 600
"""About what a key and a small result take."""
_CLEARERS: list[Callable[[], None]] = []


def clear_caches() -> None:
    """Empty every cache, so that tests and benchmarks can work a result out from nothing."""
    for clear in _CLEARERS:
        clear()


def cached(function: Callable[P, R], size: int = _LATEST_CALLS) -> Callable[P, R]:
    """Keep the results of the latest few calls.

    An edit shares the records that it did not touch, so comparing two tuples of them is mostly a comparison of
    pointers, where hashing would read every record on every call.
    """
    entries: list[tuple[object, R]] = []
    _CLEARERS.append(entries.clear)

    @wraps(function)
    def look_up(*args: P.args, **kwargs: P.kwargs) -> R:
        key = (args, kwargs)
        for place, entry in enumerate(snapshot := entries.copy()):
            if entry[0] == key:
                # The key is renewed, so that arguments which are only equal are read through just once.
                entries[:] = (key, entry[1]), *snapshot[:place], *snapshot[place + 1 :]
                return entry[1]
        result = function(*args, **kwargs)
        entries[:] = (key, result), *entries[: size - 1]
        return result

    return look_up


def cached_per_level(function: Callable[P, R]) -> Callable[P, R]:
    """Keep the latest results of a function that is called once for each level, or for each list of items."""
    return cached(function, _LATEST_CALLS_PER_LEVEL)


def cached_by_hash(function: Callable[P, R], size: int = _HASHED_CALLS) -> Callable[P, R]:
    """Keep many small results of a function whose arguments are quick to hash."""
    look_up = lru_cache(size)(function)
    _CLEARERS.append(look_up.cache_clear)
    return cast(Callable[P, R], look_up)


def cached_per_item(function: Callable[P, R]) -> Callable[P, R]:
    """Keep a tiny result for each of a mansion's items, so that an edit works only on those that it has changed."""
    return cached_by_hash(function, _HASHED_ITEMS)


def cached_method(method: Callable[P, R], size: int = _HASHED_METHOD_CALLS) -> Callable[P, R]:
    """Wrap a bound method, for its own object to keep and call.

    It holds the object weakly. A cycle would keep a level's walls from every step of a drag until the next collection.
    """
    weak: Any = WeakMethod(method)
    return cast(Callable[P, R], lru_cache(size)(lambda *arguments: weak()(*arguments)))


@runtime_checkable
class Regional(Protocol):
    """Something spread over the page that can tell whether it has changed within a box."""

    def region_keys(self, boxes: Boxes) -> Sequence[Hashable]:
        """For each box, a key that stands for all that can be read from this object there."""


Batch = Callable[Concatenate[list[T], P], Iterable[R]]
CachedBatch = Callable[Concatenate[Iterable[T], P], dict[T, R]]


def cached_by_region(
    reach: Callable[[list[Any]], Boxes] | None = None, megabytes: int = 16
) -> Callable[[Batch[T, P, R]], CachedBatch[T, P, R]]:
    """Turn a function that yields a result for each item in a list into one that returns them by item, from a cache.

    The function is given only the items whose results are not known. A result is kept under its item and the other
    positional arguments. Of a `Regional` argument, only the part within the item's `reach` counts, or all of it if no
    reach is given. So a lamp is lit afresh only when a wall near it moves. Keywords, such as `progress`, are no part
    of the key. Past `megabytes`, going by the results' `nbytes`, those that were used longest ago are dropped.
    """
    return lambda function: wraps(function)(_RegionCache(function, reach, megabytes))


class _RegionCache:
    """A function that `cached_by_region` has wrapped, with its results."""

    def __init__(self, function: Callable[..., Iterable[Any]], reach: Callable[..., Boxes] | None, size: int) -> None:
        self._function, self._reach, self._lock = function, reach and cached(reach), Lock()
        self._results = LRUCache[Hashable, Any](size * 2**20, lambda each: getattr(each, "nbytes", 0) + _ENTRY_BYTES)
        self._keys_of = cached(self._region_keys)
        self._last_call: tuple[object, dict[Any, Any]] = (None, {})
        """While one item is dragged among the same surroundings, the others need no new keys."""
        _CLEARERS.append(self._clear)

    def _clear(self) -> None:
        with self._lock:
            self._results.clear()
            self._last_call = (None, {})

    def _region_keys(self, items: list[Any], argument: Regional) -> Sequence[Hashable]:
        return argument.region_keys(self._reach(items) if self._reach else _EVERYWHERE)

    def _keys(self, items: list[Any], argument: Any) -> Iterable[Hashable]:
        if not isinstance(argument, Regional):
            return repeat(argument)
        return self._keys_of(items, argument) if self._reach else repeat(self._region_keys(items, argument)[0])

    def __call__(self, items: Iterable[Any], /, *arguments: Any, **keywords: Any) -> dict[Any, Any]:
        last_arguments, last_results = self._last_call
        known = last_results if last_arguments == arguments else {}
        results = {item: known.get(item) for item in items}
        if new := [item for item, result in results.items() if result is None]:
            keys = dict(zip(new, zip(new, *(self._keys(new, each) for each in arguments), strict=False), strict=True))
            with self._lock:
                results.update((item, self._results.get(key)) for item, key in keys.items())
            missing = [item for item in new if results[item] is None]
            made = [*self._function(missing, *arguments, **keywords)] if missing else []
            for item, result in zip(missing, made, strict=True):
                results[item] = result
                with self._lock, suppress(ValueError):  # which is for one result that is larger than the whole cache
                    self._results[keys[item]] = result
        if self._reach:
            self._last_call = (arguments, results)
        return results
