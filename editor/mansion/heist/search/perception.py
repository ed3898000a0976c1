"""What one figure has in view and within earshot, phase by phase. Neither depends on the light or on the floors."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mansion.caching import Store, recent
from mansion.errors import MansionError
from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.patches import FieldPatch
from mansion.fields.sight import sight_of
from mansion.fields.sound import ambient_at, drunkards_in, steady_noises
from mansion.geometry.plane import Floats, Ints
from mansion.geometry.ragged import matching_pairs
from mansion.heist.search.lattice import CELLS_PER_INCH
from mansion.heist.search.level_samples import LevelSamples
from mansion.model.people import field_of_view, status_in
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress, part

K = TypeVar("K", bound=Hashable)

_MAX_BYTES = 128 * 2**20
"""Of all that the figures see, and again of all that they hear."""
_PAIRS_AT_ONCE = 12_000_000
"""Poses times the places that each might take in, which bounds the memory of a batch."""
_LISTENERS_AT_ONCE = 6000
"""Different spots, at each of which every noise of those phases may have to be held."""


class PerceptionTable(NamedTuple):
    """A small whole number for each phase and place, nearly all 0. Phases that are alike share a row of the table."""

    rows: Ints
    width: int
    """The number of places."""
    entries: NDArray[np.int32]
    """Where the flattened table is not 0, in order."""
    values: NDArray[np.int8]

    @property
    def size(self) -> int:
        """In bytes."""
        return self.rows.nbytes + self.entries.nbytes + self.values.nbytes

    @property
    def places(self) -> NDArray[np.int32]:
        """Of each entry."""
        return self.entries % self.width

    def at(self, phases: Ints, places: Ints) -> NDArray[np.int8]:
        """Phases are counted from the first that is watched."""
        wanted = (self.rows[phases] * self.width + places).astype(self.entries.dtype)
        entry = self.entries.searchsorted(wanted)
        present = entry < self.entries.searchsorted(wanted, "right")
        found = np.zeros(len(wanted), dtype=np.int8)
        found[present] = self.values[entry[present]]
        return found

    def add_to(self, total: Floats, costs: Floats) -> None:
        """Add a cost for each entry into an array of phases by places."""
        paid = costs > 0
        rows, places = np.divmod(self.entries[paid], self.width)
        phases, entry = matching_pairs(rows, self.rows)
        np.add.at(total.ravel(), phases * self.width + places[entry], costs[paid][entry])


class Senses:
    """The figures of one plan. What an edit leaves as it was is taken from earlier plans."""

    def __init__(self, plan: Plan, places: LevelSamples, conditions: Conditions, phases: range, reach: int) -> None:
        """`reach` is the loudest footstep that will be asked about."""
        self._plan, self._places, self._conditions, self._phases, self._reach = plan, places, conditions, phases, reach
        mansion = plan.mansion
        # Not the plan's own walls, which are made anew when a room is only given another floor.
        walls = tuple((room.level, room.outline) for room in mansion.rooms), mansion.openings, mansion.stairs
        furniture = tuple(piece for piece in mansion.fixtures if piece.kind == "furniture")
        drunkards = tuple(plan.lap(each) for each in drunkards_in(plan, conditions))
        noises = *steady_noises(plan, conditions), *drunkards, *mansion.house_rules.items()
        self._for_sight = _token(walls, places.digest, phases, furniture, conditions.mood)
        self._for_hearing = _token(walls, places.digest, phases, noises, reach)
        self._tracks = cache(lambda *laps: plan.tracks([lap.figure for lap in laps], phases))

    def sights(self, laps: Sequence[Lap], progress: Progress) -> list[PerceptionTable]:
        """1 where a thief is in view."""
        return _remembered(self._for_sight, laps, lambda missing: self._look(missing, progress))

    def hearings(self, laps: Sequence[Lap], progress: Progress) -> list[PerceptionTable]:
        """The level at which the loudest footstep would be heard, over the ambient sound."""
        return _remembered(self._for_hearing, laps, lambda missing: self._listen(missing, progress))

    def _look(self, laps: list[Lap], progress: Progress) -> Iterator[PerceptionTable]:
        plan, levels = self._plan, self._places.sites.values()
        widths = [field_of_view(status_in(self._conditions.mood, lap.figure)) for lap in laps]
        looks = [[(pose, width) for pose in track] for track, width in zip(self._tracks(*laps), widths, strict=True)]
        for batch, own in _batches(looks, _PAIRS_AT_ONCE / self._places.count, progress):
            views = [
                sight_of(plan, samples).in_view(chain(*looks[batch]), part(own, index, len(levels)))
                for index, samples in enumerate(levels)
            ]
            for keys in looks[batch]:
                own(1)
                yield self._tabled(keys, {look: [each[look] for each in views] for look in keys})

    def _listen(self, laps: list[Lap], progress: Progress) -> Iterator[PerceptionTable]:
        levels, reach = self._places.sites.values(), self._reach
        acoustics = acoustics_of(self._plan, reach)
        tracks = [[pose.spot for pose in track] for track in self._tracks(*laps)]
        ambient = iter(self._backgrounds(tracks, part(progress, 0, 5)))
        in_earshot = min(self._places.count, len(levels) * (2 * reach * CELLS_PER_INCH + 1) ** 2)
        for batch, own in _batches(tracks, _PAIRS_AT_ONCE / in_earshot, part(progress, 1 / 4, 5 / 4)):
            spots = [*dict.fromkeys(chain(*tracks[batch]))]
            fadings = [
                acoustics.fading(spots, samples.level, samples.index, part(own, index, len(levels)))
                for index, samples in enumerate(levels)
            ]
            by_spot = dict(zip(spots, zip(*fadings, strict=True), strict=True))
            for track in tracks[batch]:
                own(1)
                keys = [*zip(track, next(ambient), strict=True)]
                rows = {
                    (spot, noise): [
                        FieldPatch(samples, np.maximum(0, reach - noise - lost)) for samples, lost in by_spot[spot]
                    ]
                    for spot, noise in set(keys)
                }
                yield self._tabled(keys, rows)

    def _backgrounds(self, tracks: list[list[Spot]], progress: Progress) -> list[list[int]]:
        """The ambient sound along each track."""
        by_phase = [*zip(*tracks, strict=True)]
        found: list[int] = []
        for batch, own in _batches(by_phase, _LISTENERS_AT_ONCE, progress):
            own(0)
            moments = zip(self._phases[batch], by_phase[batch], strict=True)
            listeners = [(spot, phase) for phase, spots in moments for spot in spots]
            found += ambient_at(self._plan, self._conditions, listeners)
        return [found[index :: len(tracks)] for index in range(len(tracks))]

    def _tabled(self, keys: Sequence[K], tiles_of: Mapping[K, list[FieldPatch]]) -> PerceptionTable:
        """There is a key for each phase, and a row, given as a tile for each level, for each different key."""
        rows = {key: row for row, key in enumerate(dict.fromkeys(keys))}
        width, firsts = self._places.count, [numbers[0, 0] for numbers in self._places.numbers.values()]
        patches = [
            FieldPatch(row * width + first + samples, values)
            for key, row in rows.items()
            for first, (samples, values) in zip(firsts, tiles_of[key], strict=True)
        ]
        entries, values = map(np.concatenate, zip(*patches, strict=True))
        kept = np.flatnonzero(values)
        kept = kept[entries[kept].argsort(kind="stable")]
        return PerceptionTable(
            np.array([rows[key] for key in keys]), width, entries[kept].astype(np.int32), values[kept].astype(np.int8)
        )


_KNOWN: Store[PerceptionTable] = Store(96 * 2**20, lambda sense: sense.size)


@recent(64)
def _token(*surroundings: object) -> object:
    """The same object for equal arguments, which is quicker to hash than they are."""
    return object()


def _remembered(
    surroundings: object, laps: Sequence[Lap], make: Callable[[list[Lap]], Iterable[PerceptionTable]]
) -> list[PerceptionTable]:
    def within_memory(keys: list[tuple[object, Lap]]) -> Iterator[PerceptionTable]:
        size = 0
        for sense in make([lap for _, lap in keys]):
            if (size := size + sense.size) > _MAX_BYTES:
                raise MansionError(
                    "the search is too large for memory: the figures take in too much ground, "
                    f"past the limit of {_MAX_BYTES // 2**20} MB; ask for fewer turns"
                )
            yield sense

    found = _KNOWN.many(((surroundings, lap) for lap in laps), within_memory)
    return [found[surroundings, lap] for lap in laps]


def _batches(groups: Sequence[Iterable[Hashable]], size: float, progress: Progress) -> Iterator[tuple[slice, Progress]]:
    """Runs of groups with about that many different members each. One large call is far quicker than many small."""
    first = 0
    different: set[Hashable] = set()
    for end, group in enumerate(groups, 1):
        different.update(group)
        if len(different) >= size or end == len(groups):
            yield slice(first, end), part(progress, first / (end - first), len(groups) / (end - first))
            first, different = end, set()
