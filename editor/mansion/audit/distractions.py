"""What may distract a bored guard, and from where he sees those that stay put."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mansion.caching import Store, recent
from mansion.geometry.bounds import Census, about, overlapping
from mansion.geometry.plane import TOLERANCE, Ints, Points, point, points
from mansion.model.dice import to_reach
from mansion.model.items import Fixture, Guard
from mansion.model.people import skills_of
from mansion.model.rules import BOOK
from mansion.plan.layout import OUTSIDE
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot, Ways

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
        return BOOK[f"distractions.{self.kind}.within"] + TOLERANCE

    def needs(self, roll: str) -> tuple[int, int]:
        """How many dice must reach what, to `resist` or to `resume`."""
        return BOOK.whole(f"distractions.{self.kind}.{roll}.dice"), BOOK.whole(
            f"distractions.{self.kind}.{roll}.target"
        )

    def chance(self, guard: Guard) -> float:
        """That a bored guard fails to resist it."""
        needed, target = self.needs("resist")
        return 1 - to_reach(target, skills_of(guard).conscientious, needed)


STILL = tuple(map(Distraction, ("treasure", "clock", "window", "garden")))
_RANGES = np.array([each.within for each in STILL])


class Sights:
    """The distractions that stay put."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._near: Store[dict[Distraction, complex]] = Store(20_000, lambda found: 1)
        self._places = {level: self._places_on(level) for level in plan.levels}

    def near(self, spot: Spot) -> dict[Distraction, complex]:
        """Each kind that is within its range on a clear line, and where the nearest of that kind is."""
        return self.near_each([spot])[spot]

    def near_each(self, spots: Iterable[Spot]) -> dict[Spot, dict[Distraction, complex]]:
        """The same for many spots, in about the time of ten."""
        return self._near.many(spots, self._look)

    def _look(self, spots: list[Spot]) -> list[dict[Distraction, complex]]:
        found: dict[Spot, dict[Distraction, complex]] = {spot: {} for spot in spots}
        for level in {spot.level for spot in spots}:
            here, (places, kinds) = [spot for spot in spots if spot.level == level], self._places[level]
            at = points(spot.at for spot in here)
            eye, place = overlapping(about(at), about(places, _RANGES[kinds] + TOLERANCE))
            away = np.abs(places[place] - at[eye])
            seen = np.flatnonzero(away <= _RANGES[kinds[place]])
            seen = seen[self._plan.footing(level).screens.clear(at[eye[seen]], places[place[seen]])]
            seen = seen[np.lexsort((place[seen], away[seen], kinds[place[seen]]))]
            for index, sight in zip(eye[seen].tolist(), place[seen].tolist(), strict=True):
                found[here[index]].setdefault(STILL[kinds[sight]], complex(places[sight]))
            layout = self._plan.layout(level)
            for spot, room in zip(here, layout.room_indices(at).tolist(), strict=True):
                if room != OUTSIDE and not layout.rooms[room].indoors:
                    found[spot][Distraction("garden")] = spot.at
        return [*found.values()]

    def _places_on(self, level: int) -> tuple[Points, Ints]:
        """Where they are, and the kind of each."""
        storey = self._plan.storey(level)
        groups = [
            *(
                storey.layout.settled(points(point(each.at) for each in self._plan.fixtures(level, kind)))
                for kind in ("treasure", "clock")
            ),
            points(gap.middle for gap in storey.gaps.values() if gap.opening.kind == "window"),
            # From outside it, a garden is seen through its openings.
            points(
                gap.middle + gap.wall.towards(room) * 0.01
                for gap in storey.gaps.values()
                for room in gap.wall.rooms
                if not room.indoors
            ),
        ]
        return np.concatenate(groups), np.arange(len(groups)).repeat([*map(len, groups)])

    @cached_property
    def censuses(self) -> list[Census]:
        """Of all that decides what is seen from where."""
        found = []
        for level, (places, kinds) in self._places.items():
            storey, furniture = self._plan.storey(level), self._plan.furniture(level)[1]
            own = Census(about(places), np.column_stack([places, kinds]))
            found += [own, storey.layout.census, storey.screens.census, furniture.census]
        return found


def sights_of(plan: Plan) -> Sights:
    store = _sights_among(plan.ways, plan.mansion.fixtures)
    if not store:
        store.append(Sights(plan))
    return store[0]


@recent(4)
def _sights_among(ways: Ways, fixtures: tuple[Fixture, ...]) -> list[Sights]:
    """A place for the sights that plans share while walls, furniture, clocks and treasure stay as they are."""
    return []
