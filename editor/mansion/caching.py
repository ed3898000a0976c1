"""Memory for things derived from immutable values."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar, cast
from weakref import WeakSet

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
K = TypeVar("K", bound=Hashable)

_FEW = 200

_ERASERS: list[Callable[[], None]] = []
_STORES: WeakSet["Store[Any]"] = WeakSet()


def short_memory(size: int) -> deque[Any]:
    """A queue that lasts as long as the program, and that `clear_caches` empties."""
    known: deque[Any] = deque(maxlen=size)
    _ERASERS.append(known.clear)
    return known


def hashed(size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`functools.lru_cache`, for many results whose arguments are quick to hash, and emptied by `clear_caches`."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        remembered = lru_cache(size)(function)
        _ERASERS.append(remembered.cache_clear)
        return cast(Callable[P, R], remembered)

    return decorate


def recent(size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Remember the `size` results that were last used, found by comparing arguments.

    `hashed` would hash every record on every call. An edit shares the records
    that it did not touch, so comparing two tuples of them is mostly a comparison of pointers.
    Threads may share the memory: at worst two of them work out the same result.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        known: list[tuple[object, R]] = []
        _ERASERS.append(known.clear)

        @wraps(function)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> R:
            question = (args, kwargs)
            for place, entry in enumerate(entries := known.copy()):
                if entry[0] == question:
                    if place:
                        known[:] = entry, *entries[:place], *entries[place + 1 :]
                    return entry[1]
            answer = function(*args, **kwargs)
            known[:] = (question, answer), *known[: size - 1]
            return answer

        return remembered

    return decorate


def itemwise(function: Callable[[T], R]) -> Callable[[Sequence[T]], list[R]]:
    """Turn a function of one immutable value into one of many, which works only on objects that it has not met."""
    known: dict[int, tuple[T, R]] = {}
    _ERASERS.append(known.clear)

    def learnt(item: T) -> tuple[T, R]:
        # While the item is held here, no other object can have its id.
        known[id(item)] = entry = item, function(item)
        return entry

    def each(items: Sequence[T]) -> list[R]:
        if len(known) > _FEW + 8 * len(items):
            kept = {id(item): entry for item in items if (entry := known.get(id(item)))}
            known.clear()
            known.update(kept)
        return [(known.get(id(item)) or learnt(item))[1] for item in items]

    return each


class Store(Generic[R]):
    """Results by key. Past its capacity, those used longest ago are forgotten."""

    def __init__(self, capacity: int, weigh: Callable[[R], int]) -> None:
        self._spare = capacity
        self._weigh = weigh
        self._known: OrderedDict[Hashable, R] = OrderedDict()
        self._lock = Lock()
        _STORES.add(self)

    def get(self, key: Hashable, make: Callable[[], R]) -> R:
        with self._lock:
            if key in self._known:
                self._known.move_to_end(key)
                return self._known[key]
        made = make()
        with self._lock:
            if key not in self._known:
                self._known[key] = made
                self._spare -= self._weigh(made)
            while self._spare < 0:
                self._spare += self._weigh(self._known.popitem(last=False)[1])
        return made

    def many(self, keys: Iterable[K], make: Callable[[list[K]], Iterable[R]]) -> dict[K, R]:
        """The result for each key, in the order asked. Those that are not known are made in one call."""
        asked = dict.fromkeys(keys)
        missing = [key for key in asked if key not in self._known]
        made = dict(zip(missing, make(missing), strict=True)) if missing else {}

        def result() -> R:
            # Another thread may have pushed out one that was known.
            return made[key] if key in made else next(iter(make([key])))

        found = {}
        for key in [*(key for key in asked if key not in made), *missing]:
            found[key] = self.get(key, result)
        return {key: found[key] for key in asked}

    def clear(self) -> None:
        with self._lock:
            self._spare += sum(map(self._weigh, self._known.values()))
            self._known.clear()


def clear_caches() -> None:
    """Empty every memory, so that the next result is worked out from nothing."""
    for store in [*_STORES]:
        store.clear()
    for erase in _ERASERS:
        erase()
