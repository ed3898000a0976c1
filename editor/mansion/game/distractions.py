"""What may distract a bored guard, and from where he sees those that stay put."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from mansion.caching import Store, recent
from mansion.game.dice import chance_to_roll
from mansion.geometry.bounds import RegionHash, bounds_around, overlapping_pairs
from mansion.geometry.plane import TOLERANCE, Ints, Points, point, points
from mansion.geometry.ragged import group_starts
from mansion.model.items import Fixture, Guard
from mansion.model.people import skills_of
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.storey import Storey
from mansion.plan.walking import Spot

_NAMES = {
    "treasure": "the treasure",
    "garden": "a garden",
    "clock": "a clock",
    "window": "a window",
    "interested_guard": "an interested guard",
    "bored_guard": "a bored guard",
}


class Distraction(NamedTuple):
    kind: str

    @property
    def name(self) -> str:
        return _NAMES[self.kind]

    @property
    def within(self) -> float:
        return RULEBOOK[f"distractions.{self.kind}.within"] + TOLERANCE

    def needs(self, roll: str) -> tuple[int, int]:
        """How many dice must reach what, to `resist` or to `resume`."""
        return RULEBOOK.whole(f"distractions.{self.kind}.{roll}.dice"), RULEBOOK.whole(
            f"distractions.{self.kind}.{roll}.target"
        )

    def chance(self, guard: Guard) -> float:
        """That a bored guard fails to resist it."""
        return _chance(self, skills_of(guard).conscientious)


@cache
def _chance(distraction: Distraction, dice: int) -> float:
    needed, target = distraction.needs("resist")
    return 1 - chance_to_roll(target, dice, needed)


FIXED_DISTRACTIONS = tuple(map(Distraction, ("treasure", "clock", "window", "garden")))
_RANGES = np.array([each.within for each in FIXED_DISTRACTIONS])
_GARDEN = FIXED_DISTRACTIONS.index(Distraction("garden"))


class DistractionsSeen(NamedTuple):
    """What some eyes see, in order of eye and then of kind. Of each kind, an eye has only the nearest."""

    eye: Ints
    kind: Ints
    """A place in `FIXED_DISTRACTIONS`."""
    place: Points


class FixedDistractions:
    """The distractions that stay put."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._near: Store[dict[Distraction, complex]] = Store(20_000, lambda found: 1)
        self._places = {
            level: _places(plan.storey(level), plan.fixtures(level, "treasure"), plan.fixtures(level, "clock"))
            for level in plan.levels
        }

    def near(self, spot: Spot) -> dict[Distraction, complex]:
        """Each kind that is within its range on a clear line, and where the nearest of that kind is."""
        return self.near_each([spot])[spot]

    def near_each(self, spots: Iterable[Spot]) -> dict[Spot, dict[Distraction, complex]]:
        """The same for many spots, in about the time of ten."""
        return self._near.many(spots, self._look)

    def _look(self, spots: list[Spot]) -> list[dict[Distraction, complex]]:
        found: list[dict[Distraction, complex]] = [{} for _ in spots]
        seen = self.seen_from(points(spot.at for spot in spots), np.array([spot.level for spot in spots]))
        for eye, kind, place in zip(*(column.tolist() for column in seen), strict=True):
            found[eye][FIXED_DISTRACTIONS[kind]] = place
        return found

    def seen_from(self, eyes: Points, levels: Ints) -> DistractionsSeen:
        parts = (self._seen_on(level, eyes, np.flatnonzero(levels == level)) for level in set(levels.tolist()))
        eye, kind, place = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((np.abs(place - eyes[eye]), kind, eye))
        nearest = order[group_starts(eye[order]) | group_starts(kind[order])]
        return DistractionsSeen(eye[nearest], kind[nearest], place[nearest])

    def _seen_on(self, level: int, eyes: Points, here: Ints) -> tuple[Ints, Ints, Points]:
        (places, kinds, _), layout = self._places[level], self._plan.layout(level)
        eye, place = overlapping_pairs(bounds_around(eyes[here]), bounds_around(places, _RANGES[kinds] + TOLERANCE))
        eye = here[eye]
        seen = np.flatnonzero(np.abs(places[place] - eyes[eye]) <= _RANGES[kinds[place]])
        seen = seen[self._plan.walk_map(level).occluders.clear(eyes[eye[seen]], places[place[seen]])]
        seen = seen[place[seen].argsort()]
        # OUTSIDE is the last index.
        gardens = np.array([*(not room.indoors for room in layout.rooms), False])
        inside = here[gardens[layout.room_indices(eyes[here])]]
        return (
            np.append(inside, eye[seen]),
            np.append(np.full_like(inside, _GARDEN), kinds[place[seen]]),
            np.append(eyes[inside], places[place[seen]]),
        )

    @property
    def censuses(self) -> list[RegionHash]:
        return [places.region_hash for places in self._places.values()]


class _Places(NamedTuple):
    at: Points
    kinds: Ints
    region_hash: RegionHash


@recent(24)
def _places(storey: Storey, treasures: tuple[Fixture, ...], clocks: tuple[Fixture, ...]) -> _Places:
    groups = [
        *(storey.layout.off_walls(points(point(each.at) for each in alike)) for alike in (treasures, clocks)),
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


@recent(2)
def fixed_distractions_of(plan: Plan) -> FixedDistractions:
    return FixedDistractions(plan)
