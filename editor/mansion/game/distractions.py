"""What may distract a bored guard, and from where he sees those that stay put."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

import numpy as np

from mansion.caching import cached, cached_method, cached_per_level
from mansion.game.dice import chance_to_roll
from mansion.geometry.bounds import Bounds, bounds_around, overlapping_pairs
from mansion.geometry.plane import TOLERANCE, Ints, Points, point, points
from mansion.geometry.ragged import group_starts
from mansion.geometry.region_hash import RegionHash, combined_keys
from mansion.model.fixture_kinds import FIXTURE_KINDS
from mansion.model.items import Fixture, Guard
from mansion.model.people import skills_of
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan, on_level
from mansion.plan.storey import Storey
from mansion.plan.walking import Pathfinder, Spot
from mansion.words import spaced, with_article


class Distraction(NamedTuple):
    """A kind of thing that may distract a bored guard, such as a clock, a window or another guard."""

    kind: str

    @property
    def name(self) -> str:
        """What to call it in a sentence, such as "a clock"."""
        return "the treasure" if self.kind == "treasure" else with_article(spaced(self.kind))

    @property
    def within(self) -> float:
        """The most inches from which it distracts."""
        return RULEBOOK[f"distractions.{self.kind}.within"] + TOLERANCE

    def needs(self, roll: str) -> tuple[int, int]:
        """How many dice must reach what, to `resist` or to `resume`."""
        key = f"distractions.{self.kind}.{roll}"
        return RULEBOOK.whole(f"{key}.dice"), RULEBOOK.whole(f"{key}.target")

    def chance(self, guard: Guard) -> float:
        """The chance that the guard, once bored, fails to resist it."""
        return _chance(self, skills_of(guard).conscientious)


@cache
def _chance(distraction: Distraction, dice: int) -> float:
    needed, target = distraction.needs("resist")
    return 1 - chance_to_roll(target, dice, needed)


_FIXTURES = [kind for kind, traits in FIXTURE_KINDS.items() if traits.distracts]
FIXED_DISTRACTIONS = tuple(map(Distraction, (*_FIXTURES, "window", "garden")))
"""The kinds of distraction that stay put."""
_RANGES = np.array([each.within for each in FIXED_DISTRACTIONS])
_GARDEN = FIXED_DISTRACTIONS.index(Distraction("garden"))
_SPOTS_KEPT = 20_000


class DistractionsSeen(NamedTuple):
    """What some eyes see, in order of eye and then of kind. Of each kind, an eye has only the nearest."""

    eye: Ints
    kind: Ints
    """Indices into `FIXED_DISTRACTIONS`."""
    place: Points


class FixedDistractions:
    """The distractions of a mansion that stay put, and the walls and furniture that hide them."""

    def __init__(self, pathfinder: Pathfinder, fixtures: tuple[Fixture, ...]) -> None:
        self._walk_maps = pathfinder.walk_maps
        self._places = {
            level: _places(each.storey, on_level(fixtures, level)) for level, each in self._walk_maps.items()
        }
        self.near = cached_method(self._near, _SPOTS_KEPT)

    def region_keys(self, boxes: Bounds) -> list[Hashable]:
        """For each box, a key that stands for the distractions in it and all that may hide them, on any level."""
        places = (each.region_hash for each in self._places.values())
        return combined_keys((*self._walk_maps.values(), *places), boxes)

    def _near(self, spot: Spot) -> dict[Distraction, complex]:
        """Each kind that is within its range of a spot on a clear line, and where the nearest of that kind is."""
        _, kinds, places = self.seen_from(points([spot.at]), np.array([spot.level]))
        return {FIXED_DISTRACTIONS[kind]: place for kind, place in zip(kinds.tolist(), places.tolist(), strict=True)}

    def seen_from(self, eyes: Points, levels: Ints) -> DistractionsSeen:
        """The distractions within range and on a clear line from some eyes, each with its level."""
        parts = (self._seen_on(level, eyes, np.flatnonzero(levels == level)) for level in set(levels.tolist()))
        eye, kind, place = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((np.abs(place - eyes[eye]), kind, eye))
        nearest = order[group_starts(eye[order]) | group_starts(kind[order])]
        return DistractionsSeen(eye[nearest], kind[nearest], place[nearest])

    def _seen_on(self, level: int, eyes: Points, here: Ints) -> tuple[Ints, Ints, Points]:
        (places, kinds, _), walk_map = self._places[level], self._walk_maps[level]
        layout = walk_map.storey.layout
        eye, place = overlapping_pairs(bounds_around(eyes[here]), bounds_around(places, _RANGES[kinds] + TOLERANCE))
        eye = here[eye]
        seen = np.flatnonzero(np.abs(places[place] - eyes[eye]) <= _RANGES[kinds[place]])
        seen = seen[walk_map.occluders.are_clear(eyes[eye[seen]], places[place[seen]])]
        seen = seen[place[seen].argsort()]
        # OUTSIDE is the last index.
        gardens = np.array([*(not room.indoors for room in layout.rooms), False])
        inside = here[gardens[layout.room_indices(eyes[here])]]
        return (
            np.append(inside, eye[seen]),
            np.append(np.full_like(inside, _GARDEN), kinds[place[seen]]),
            np.append(eyes[inside], places[place[seen]]),
        )


class _Places(NamedTuple):
    """Where the fixed distractions of one level are, with their indices into `FIXED_DISTRACTIONS`."""

    at: Points
    kinds: Ints
    region_hash: RegionHash


@cached_per_level
def _places(storey: Storey, fixtures: tuple[Fixture, ...]) -> _Places:
    by_kind = (points(point(each.at) for each in fixtures if each.kind == kind) for kind in _FIXTURES)
    groups = [
        *map(storey.layout.off_walls, by_kind),
        points(gap.middle for gap in storey.gaps.values() if gap.opening.kind == "window"),
        # From outside it, a garden is seen through its openings.
        points(
            gap.middle + gap.wall.towards(room) * 0.01
            for gap in storey.gaps.values()
            for room in gap.wall.rooms
            if not room.indoors
        ),
    ]
    at, kinds = np.concatenate(groups), np.arange(len(groups)).repeat([*map(len, groups)])
    return _Places(at, kinds, RegionHash(bounds_around(at), np.column_stack([at, kinds])))


_fixed_distractions = cached(FixedDistractions)


def fixed_distractions_of(plan: Plan) -> FixedDistractions:
    """The distractions that stay put in a plan."""
    return _fixed_distractions(plan.pathfinder, tuple(each for each in plan.mansion.fixtures if each.traits.distracts))
