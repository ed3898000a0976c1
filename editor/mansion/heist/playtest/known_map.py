"""The mansion as far as the playtest's thief knows it, on the lattice of half-inch cells."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mansion.fields.patches import FieldPatch, Levels, strongest
from mansion.geometry.plane import Floats, Ints, Mask, Points
from mansion.model.items import Room
from mansion.plan.walking import Spot

SIGHT_RANGE = 12
"""The inches beyond which he does not reckon with a figure when he picks his way."""


class KnownLight(NamedTuple):
    """A lamp or a moonbeam that he knows to be shining, and the cells that it lights."""

    id: str
    kind: str
    """The kind of light, or "moon"."""
    spot: Spot
    patch: FieldPatch


class StepMatrix(NamedTuple):
    """The steps between cells as a sparse matrix: those from cell n are `firsts[n]` up to `firsts[n + 1]`."""

    firsts: Ints
    ends: Ints
    inches: Floats
    """The length of each step, or infinity if he does not know of it."""
    climbs: Floats
    """The Climb rolls that each step takes. Furniture counts as several, since it could stop him in plain view."""


@dataclass(frozen=True, kw_only=True, eq=False)
class KnownMap:
    """What a thief knows of the cells. Every array has shape (cells,), and says nothing of rooms that he has not seen.

    He knows the steps out of every known cell, so a cell just inside an unseen room can be reached, but not left.
    """

    at: Points
    levels: Ints
    is_known: Mask
    room_numbers: Ints
    """A number for each known room and one for the grounds, which is below 0 in unknown cells."""
    floor: Levels
    """What the floor multiplies his Speed by."""
    steps: StepMatrix
    flights: Mapping[tuple[int, int], tuple[Spot, Spot]]
    """For each step by stairs or an upper window, from cell to cell, the two ends of the flight."""
    thresholds: Ints
    """The unknown cells that one step leads to."""
    areas_beyond: Floats
    """For each threshold, the square inches of unseen building that it opens, or a guess for a cellar."""
    edge: Ints
    """The cells at the edge of the grounds."""
    rooms: tuple[Room, ...]
    cells_of: Mapping[str, Ints]
    """The cells of each known room, by its id."""
    unseen_share: float
    """The share of the building's floor above ground that he has no map of."""
    unseen_floor: float
    """The square inches of that floor."""
    lights: tuple[KnownLight, ...]
    light: Levels
    generators: Mapping[str, Spot]
    """The running generators that he has seen or been told of, by id."""
    suspects: tuple[Spot, ...]
    """The middle of each room that his contacts named, and that he has no map of."""
    named_rooms: frozenset[str] | None
    """The ids of the known rooms that his contacts named, or None if they named none."""
    guard_count: int | None
    guard_posts: tuple[Spot, ...]
    patrolled: Ints
    """The cells on the guards' routes, if his contacts gave him those."""
    cell_at: Callable[[Spot], int]
    """Gives the nearest cell that no wall parts from a spot."""
    can_see: Callable[[int, complex | Points, Points], Mask]
    """Given a level, some eyes and as many points, says which lines he knows to be clear."""
    cells_in_sight: Callable[[Spot], Ints]
    """Gives the known cells within `SIGHT_RANGE` of a spot that he knows to be on a clear line from it."""
    can_walk: Callable[[int, complex, complex], bool]
    """Given a level and two points near each other in known rooms, says whether no wall or furniture is between."""

    def light_without(self, ids: set[str]) -> Levels:
        """The light on each cell if those lights were out."""
        return strongest((each.patch for each in self.lights if each.id not in ids), self.at.shape)

    def sharing_room_with(self, spot: Spot, cells: Ints) -> Ints:
        """Those of the cells that are in the same room as a spot, or on the grounds with it."""
        return np.compress(self.room_numbers[cells] == self.room_numbers[self.cell_at(spot)], cells)

    @property
    def unseen_area(self) -> float:
        """The square inches of the largest unseen part of the building that he knows a way into."""
        return float(self.areas_beyond.max(initial=0))

    def numbers_of(self, ids: Iterable[str]) -> list[int]:
        """The `room_numbers` of some known rooms."""
        return [int(self.room_numbers[cells[0]]) for id in ids if len(cells := self.cells_of[id])]

    def spot(self, cell: int) -> Spot:
        return Spot(complex(self.at[cell]), int(self.levels[cell]))

    def cells_near(self, spot: Spot, inches: float) -> Ints:
        """The known cells within that many inches of a spot, on its level."""
        first, end = self.levels.searchsorted((spot.level, spot.level + 1))
        near = np.flatnonzero((np.abs(self.at[first:end] - spot.at) <= inches) & self.is_known[first:end])
        return near + int(first)
