"""What one figure has in view and within earshot, phase by phase. Neither depends on the light or on the floors."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mansion.caching import Store, recent
from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.noticing import Noticing, Watcher
from mansion.fields.sound import drunkards_noises, loudness_at, steady_noises
from mansion.geometry.plane import Floats, Ints
from mansion.heist.places import Places
from mansion.model.items import Figure
from mansion.model.people import status_in, view_of
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress

K = TypeVar("K", bound=Hashable)
Row = tuple[Ints, NDArray[Any]]
"""The numbers of some places, in order, and a value above 0 for each."""


class Sense(NamedTuple):
    """A small whole number for each phase and place, nearly all 0. Phases that are alike share a row of the table."""

    rows: Ints
    table: csr_array[np.int8]

    @property
    def size(self) -> int:
        """In bytes."""
        return 5 * self.table.nnz + self.rows.nbytes

    def at(self, phases: Ints, places: Ints) -> NDArray[np.int8]:
        """Phases are counted from the first that is watched."""
        return np.asarray(self.table[self.rows[phases], places])

    def add_to(self, total: Floats, values: Floats) -> None:
        """Add a value for each entry of the table into an array of phases by places."""
        table = csr_array((values, self.table.indices.copy(), self.table.indptr.copy()), shape=self.table.shape)
        table.eliminate_zeros()
        by_phase = table[self.rows]
        firsts = np.repeat(np.arange(len(total)) * total.shape[1], np.diff(by_phase.indptr))
        np.add.at(total.ravel(), firsts + by_phase.indices, by_phase.data)


class Senses:
    """The figures of one plan. What an edit leaves as it was is taken from earlier plans."""

    def __init__(self, plan: Plan, places: Places, conditions: Conditions, phases: range, reach: int) -> None:
        """`reach` is the loudest footstep that will be asked about."""
        self._plan, self._places, self._conditions, self._phases, self._reach = plan, places, conditions, phases, reach
        self._noticing = {level: Noticing(plan, sites, conditions, reach) for level, sites in places.sites.items()}
        self._acoustics = acoustics_of(plan, reach)
        self._steady = steady_noises(plan, conditions)
        self._drunkards = tuple(plan.lap(noise.maker) for noise in drunkards_noises(plan, 0))  # type: ignore[arg-type]
        self._views = _senses_among(plan.ways, places, phases)
        self._earshots = _senses_among((self._acoustics, self._steady, self._drunkards, plan.rules), places, phases)

    def sight(self, figure: Figure, progress: Progress) -> Sense:
        """1 where a thief is in his view."""
        status = status_in(self._conditions.mood, figure)

        def look() -> Sense:
            return self._tabled(self._poses(figure), lambda pose: self._view(Watcher(figure, pose, status)), progress)

        return self._views.get((self._plan.lap(figure), view_of(status)), look)

    def hearing(self, figure: Figure, progress: Progress) -> Sense:
        """The level at which he would hear the loudest footstep, over the ambient sound."""

        def listen() -> Sense:
            spots = [pose.spot for pose in self._poses(figure)]
            return self._tabled([*zip(spots, self._backgrounds(spots), strict=True)], self._earshot, progress)

        return self._earshots.get(self._plan.lap(figure), listen)

    def _poses(self, figure: Figure) -> list[Pose]:
        plan = self._plan
        return _tracks(plan.ways, self._phases).get(
            plan.lap(figure), lambda: [plan.pose(figure, phase) for phase in self._phases]
        )

    def _backgrounds(self, spots: Sequence[Spot]) -> list[int]:
        steady = {spot: loudness_at(self._plan, spot, self._steady) for spot in set(spots)}
        found = [steady[spot] for spot in spots]
        for noise in drunkards_noises(self._plan, 0):
            pairs = [*zip(spots, self._poses(noise.maker), strict=True)]  # type: ignore[arg-type]
            songs = {pair: loudness_at(self._plan, pair[0], [noise._replace(spot=pair[1].spot)]) for pair in set(pairs)}
            found = [max(level, songs[pair]) for level, pair in zip(found, pairs, strict=True)]
        return found

    def _view(self, watcher: Watcher) -> Iterable[Row]:
        if noticing := self._noticing.get(watcher.pose.level):
            window, in_view = noticing.in_view(watcher)
            yield self._places.numbers[watcher.pose.level][window][in_view], in_view[in_view]

    def _earshot(self, listener: tuple[Spot, int]) -> Iterable[Row]:
        spot, background = listener
        for level in self._acoustics.levels_reached(spot):
            if level in self._noticing and background < self._reach:
                window, lost = self._noticing[level].fading(spot)
                heard = self._reach - background - lost
                yield self._places.numbers[level][window][heard > 0], heard[heard > 0]

    def _tabled(self, keys: Sequence[K], row_of: Callable[[K], Iterable[Row]], progress: Progress) -> Sense:
        """A row for each different key, of which there is one a phase."""
        rows = {key: row for row, key in enumerate(dict.fromkeys(keys))}
        places, values, ends = [np.zeros(0, np.int32)], [np.zeros(0, np.int8)], [0]
        for key, row in rows.items():
            progress(row / len(rows))
            ends.append(ends[-1])
            for numbers, found in row_of(key):
                places.append(numbers.astype(np.int32))
                values.append(found.astype(np.int8))
                ends[-1] += len(numbers)
        parts = np.concatenate(values), np.concatenate(places), np.array(ends, np.int32)
        return Sense(np.array([rows[key] for key in keys]), csr_array(parts, shape=(len(rows), self._places.count)))


@recent(12)
def _senses_among(surroundings: object, places: Places, phases: range) -> Store[Sense]:
    return Store(48 * 2**20, lambda sense: sense.size)


@recent(4)
def _tracks(ways: object, phases: range) -> Store[list[Pose]]:
    return Store(100_000, len)
