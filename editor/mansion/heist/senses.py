"""What one figure has in view and within earshot, phase by phase. Neither depends on the light or on the floors."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mansion.caching import Store, recent
from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.sight import Look, sight_of
from mansion.fields.sound import backgrounds, steady_noises
from mansion.fields.tiles import NOWHERE, Tile
from mansion.geometry.plane import Floats, Ints
from mansion.heist.places import Places
from mansion.model.people import status_in, view_of
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress, part

if TYPE_CHECKING:
    from scipy.sparse import csr_array

K = TypeVar("K", bound=Hashable)


def _table(values: NDArray[Any], columns: NDArray[Any], ends: NDArray[Any], width: int) -> "csr_array[Any]":
    """A sparse table without its zeros. It may change the arrays that it is given."""
    from scipy.sparse import csr_array  # slow to import, and of no use until there is a heist

    table = csr_array((values, columns, ends), shape=(len(ends) - 1, width))
    table.eliminate_zeros()
    return table


class Sense(NamedTuple):
    """A small whole number for each phase and place, nearly all 0. Phases that are alike share a row of the table."""

    rows: Ints
    table: "csr_array[np.int8]"

    @property
    def size(self) -> int:
        """In bytes."""
        return 5 * self.table.nnz + self.rows.nbytes

    def at(self, phases: Ints, places: Ints) -> NDArray[np.int8]:
        """Phases are counted from the first that is watched."""
        return np.asarray(self.table[self.rows[phases], places])

    def add_to(self, total: Floats, values: Floats) -> None:
        """Add a value for each entry of the table into an array of phases by places."""
        by_phase = _table(values, self.table.indices.copy(), self.table.indptr.copy(), total.shape[1])[self.rows]
        firsts = np.repeat(np.arange(len(total)) * total.shape[1], np.diff(by_phase.indptr))
        np.add.at(total.ravel(), firsts + by_phase.indices, by_phase.data)


class Senses:
    """The figures of one plan. What an edit leaves as it was is taken from earlier plans."""

    def __init__(self, plan: Plan, places: Places, conditions: Conditions, phases: range, reach: int) -> None:
        """`reach` is the loudest footstep that will be asked about."""
        self._plan, self._places, self._conditions, self._phases, self._reach = plan, places, conditions, phases, reach
        mansion = plan.mansion
        # Not the plan's own walls, which are made anew when a room is only given another floor.
        walls = tuple((room.level, room.outline) for room in mansion.rooms), mansion.openings, mansion.stairs
        furniture = tuple(piece for piece in mansion.fixtures if piece.kind == "furniture")
        drunkards = tuple(plan.lap(each) for each in mansion.civilians if each.trait == "drunkard")
        noises = *steady_noises(plan, conditions), *drunkards, *mansion.house_rules.items()
        self._for_sight = _token(walls, places.digest, phases, furniture, conditions.mood)
        self._for_hearing = _token(walls, places.digest, phases, noises, reach)
        self._track = cache(lambda figure: plan.poses(figure, phases))

    def sights(self, laps: Sequence[Lap], progress: Progress) -> Iterable[Sense]:
        """1 where a thief is in view."""
        return _remembered(self._for_sight, laps, lambda missing: self._look(missing, progress))

    def hearings(self, laps: Sequence[Lap], progress: Progress) -> Iterable[Sense]:
        """The level at which the loudest footstep would be heard, over the ambient sound."""
        return _remembered(self._for_hearing, laps, lambda missing: self._listen(missing, progress))

    def _look(self, laps: list[Lap], progress: Progress) -> list[Sense]:
        plan, levels = self._plan, self._places.sites
        widths = [view_of(status_in(self._conditions.mood, lap.figure)) for lap in laps]
        looks = [[(pose, width) for pose in self._track(lap.figure)] for lap, width in zip(laps, widths, strict=True)]
        views = [
            sight_of(plan, sites).in_view(chain(*looks), part(progress, index, len(levels)))
            for index, sites in enumerate(levels.values())
        ]

        def row(look: Look) -> list[Tile]:
            return [on_level[look] for on_level in views]

        return [self._tabled(own, row) for own in looks]

    def _listen(self, laps: list[Lap], progress: Progress) -> list[Sense]:
        plan, phases, levels = self._plan, self._phases, self._places.sites
        tracks = [[pose.spot for pose in self._track(lap.figure)] for lap in laps]
        spots = [*dict.fromkeys(chain(*tracks))]
        acoustics = acoustics_of(plan, self._reach)
        fadings = [
            acoustics.fading(spots, level, sites.targets, part(progress, index, len(levels)))
            for index, (level, sites) in enumerate(levels.items())
        ]
        by_spot = dict(zip(spots, zip(*fadings, strict=True), strict=True))
        listeners = [listener for track in tracks for listener in zip(track, phases, strict=True)]
        ambient = iter(backgrounds(plan, self._conditions, listeners))

        def row(listener: tuple[Spot, int]) -> list[Tile]:
            spot, background = listener
            return [Tile(sites, np.maximum(0, self._reach - background - lost)) for sites, lost in by_spot[spot]]

        return [self._tabled([*zip(track, islice(ambient, len(phases)), strict=True)], row) for track in tracks]

    def _tabled(self, keys: Sequence[K], row_of: Callable[[K], list[Tile]]) -> Sense:
        """There is a key for each phase, and a row, given as a tile for each level, for each different key."""
        rows = {key: row for row, key in enumerate(dict.fromkeys(keys))}
        firsts = [numbers[0, 0] for numbers in self._places.numbers.values()]
        tiles = [NOWHERE]
        for key in rows:
            tiles += [Tile(first + sites, values) for first, (sites, values) in zip(firsts, row_of(key), strict=True)]
        ends = np.cumsum([len(tile.sites) for tile in tiles], dtype=np.int32)[:: len(firsts)]
        places, values = map(np.concatenate, zip(*tiles, strict=True))
        table = _table(values.astype(np.int8), places.astype(np.int32), ends, self._places.count)
        table.sum_duplicates()  # there are none, but knowing so lets it find an entry by a binary search
        return Sense(np.array([rows[key] for key in keys]), table)


_KNOWN: Store[Sense] = Store(96 * 2**20, lambda sense: sense.size)


@recent(64)
def _token(*surroundings: object) -> object:
    """The same object for equal arguments, which is quicker to hash than they are."""
    return object()


def _remembered(surroundings: object, laps: Sequence[Lap], make: Callable[[list[Lap]], list[Sense]]) -> Iterable[Sense]:
    return _KNOWN.many(((surroundings, lap) for lap in laps), lambda keys: make([lap for _, lap in keys])).values()
