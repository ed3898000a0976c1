"""What one figure has in view and within earshot, phase by phase. Neither depends on the light or on the floors.

A *place* is the number of a point in a `LevelSamples`, at which a thief might stand. A table has a column for each
place and a row for each different pose of the figure. A row is made from one `FieldPatch` for each level, which holds
the values at just those of the level's places that the figure can see or hear.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mansion.caching import cached_by_region
from mansion.errors import MansionError
from mansion.fields.acoustics import Acoustics
from mansion.fields.patches import FieldPatch
from mansion.fields.sight import points_in_view
from mansion.fields.sound import NoiseMakers, ambient_along
from mansion.game.movement.lattice import CELLS_PER_INCH
from mansion.game.movement.level_samples import LevelSamples
from mansion.game.noticing import heard_level
from mansion.geometry.plane import Floats, Ints
from mansion.geometry.ragged import matching_pairs
from mansion.plan.laps import Lap
from mansion.plan.tracks import Tracker
from mansion.plan.walking import Pathfinder
from mansion.progress import Progress, between, part

K = TypeVar("K", bound=Hashable)

_MAX_BYTES = 128 * 2**20
"""The most bytes in the tables of all that the figures see, and again of all that they hear."""
_CACHE_MEGABYTES = 64
_PAIRS_AT_ONCE = 12_000_000
"""Poses times the places that each might take in, which bounds the memory of a batch."""
_LISTENERS_AT_ONCE = 6000
"""Different spots, at each of which every noise of those phases may have to be held."""


class PerceptionTable(NamedTuple):
    """A small whole number for each phase and place, nearly all 0. Phases that are alike share a row of the table."""

    rows: Ints
    """Shape (phases,): the row of the table for each phase."""
    width: int
    """The number of places."""
    entries: NDArray[np.int32]
    """Where the flattened table is not 0, in order."""
    values: NDArray[np.int8]

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + self.entries.nbytes + self.values.nbytes

    @property
    def places(self) -> NDArray[np.int32]:
        """The place of each entry."""
        return self.entries % self.width

    def at(self, phases: Ints, places: Ints) -> NDArray[np.int8]:
        """The value for each pair of a phase and a place. Phases are counted from the table's first."""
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


@cached_by_region(megabytes=_CACHE_MEGABYTES)
def sight_tables(
    viewers: list[tuple[Lap, float]],
    pathfinder: Pathfinder,
    tracker: Tracker,
    samples: LevelSamples,
    phases: range,
    *,
    progress: Progress,
) -> Iterator[PerceptionTable]:
    """For each lap and width of view in degrees, a table that holds 1 where a thief is in view."""
    levels, size = samples.by_level.values(), _SizeLimit()
    tracks = tracker.tracks([lap for lap, _ in viewers], phases)
    views = [[(pose, width) for pose in track] for track, (_, width) in zip(tracks, viewers, strict=True)]
    for batch, batch_progress in _batches(views, _PAIRS_AT_ONCE / samples.count, progress):
        by_level = [
            points_in_view(
                chain(*views[batch]),
                pathfinder.walk_maps[each.level],
                each,
                progress=part(batch_progress, index, len(levels)),
            )
            for index, each in enumerate(levels)
        ]
        for keys in views[batch]:
            batch_progress(1)
            yield size.add_or_raise(
                _table(samples, keys, {view: [patches[view] for patches in by_level] for view in keys})
            )


@cached_by_region(megabytes=_CACHE_MEGABYTES)
def hearing_tables(
    laps: list[Lap],
    acoustics: Acoustics,
    tracker: Tracker,
    makers: NoiseMakers,
    loudest: int,
    samples: LevelSamples,
    phases: range,
    *,
    progress: Progress,
) -> Iterator[PerceptionTable]:
    """For each lap, a table of the `heard_level` that a footstep would have if it were the `loudest` one."""
    levels, size = samples.by_level.values(), _SizeLimit()
    tracks = [[pose.spot for pose in track] for track in tracker.tracks(laps, phases)]
    stretches = []
    for batch, batch_progress in _batches([*zip(*tracks, strict=True)], _LISTENERS_AT_ONCE, between(progress, 0, 0.2)):
        batch_progress(0)
        stretches.append(ambient_along([track[batch] for track in tracks], phases[batch], makers, acoustics, tracker))
    ambient = np.hstack(stretches).tolist()
    in_earshot = min(samples.count, len(levels) * (2 * loudest * CELLS_PER_INCH + 1) ** 2)
    for batch, batch_progress in _batches(tracks, _PAIRS_AT_ONCE / in_earshot, between(progress, 0.2, 1)):
        spots = [*dict.fromkeys(chain(*tracks[batch]))]
        by_level = [
            acoustics.fading(spots, loudest, each.level, each.index, part(batch_progress, index, len(levels)))
            for index, each in enumerate(levels)
        ]
        fadings = dict(zip(spots, zip(*by_level, strict=True), strict=True))
        for track, noises in zip(tracks[batch], ambient[batch], strict=True):
            batch_progress(1)
            keys = [*zip(track, noises, strict=True)]
            rows = {
                (spot, noise): [FieldPatch(at, heard_level(loudest, lost, noise)) for at, lost in fadings[spot]]
                for spot, noise in set(keys)
            }
            yield size.add_or_raise(_table(samples, keys, rows))


def _table(samples: LevelSamples, keys: Sequence[K], patches_of: Mapping[K, list[FieldPatch]]) -> PerceptionTable:
    """A table from a key for each phase and, for each different key, a row given as a patch for each level."""
    rows = {key: row for row, key in enumerate(dict.fromkeys(keys))}
    width, firsts = samples.count, [numbers[0, 0] for numbers in samples.numbers.values()]
    patches = [
        FieldPatch(row * width + first + indices, values)
        for key, row in rows.items()
        for first, (indices, values) in zip(firsts, patches_of[key], strict=True)
    ]
    entries, values = map(np.concatenate, zip(*patches, strict=True))
    kept = np.flatnonzero(values)
    kept = kept[entries[kept].argsort(kind="stable")]
    row_of_phase = np.array([rows[key] for key in keys])
    return PerceptionTable(row_of_phase, width, entries[kept].astype(np.int32), values[kept].astype(np.int8))


class _SizeLimit:
    """Stops a search whose tables outgrow memory."""

    _bytes = 0

    def add_or_raise(self, table: PerceptionTable) -> PerceptionTable:
        self._bytes += table.nbytes
        if self._bytes > _MAX_BYTES:
            raise MansionError(
                "the search is too large for memory: the figures see and hear too large an area, "
                f"past the limit of {_MAX_BYTES // 2**20} MB; ask for fewer turns"
            )
        return table


def _batches(groups: Sequence[Iterable[Hashable]], size: float, progress: Progress) -> Iterator[tuple[slice, Progress]]:
    """Runs of groups with about that many different members each. One large call is far quicker than many small."""
    first = 0
    different: set[Hashable] = set()
    for end, group in enumerate(groups, 1):
        different.update(group)
        if len(different) >= size or end == len(groups):
            yield slice(first, end), between(progress, first / len(groups), end / len(groups))
            first, different = end, set()
