"""How a guard grows bored, and what then distracts him."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mansion.audit.finding import Finding, advice
from mansion.caching import recent
from mansion.fields.sight import on_clear_line
from mansion.geometry.plane import TOLERANCE, Ints, Points, point, points
from mansion.model.dice import to_reach
from mansion.model.items import Fixture, Guard
from mansion.model.people import skills_of
from mansion.model.routes import Post
from mansion.model.rules import BOOK, PHASES_PER_TURN
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot, Ways
from mansion.words import counted, listed, percent

_MEETING_PHASES = 20 * PHASES_PER_TURN
"""How long two guards are followed to see whether they meet."""
_NAMES = {
    "treasure": "the treasure",
    "garden": "a garden",
    "clock": "a clock",
    "window": "a window",
    "interested_guard": "an interested guard",
    "bored_guard": "a bored guard",
}


class Boredom(NamedTuple):
    target: int
    when: str
    every: float
    """Phases from one check to the next."""
    chance: float
    """Of growing bored at one check."""


def boredom_of(guard: Guard, lap: Lap) -> Boredom | None:
    """None for a route that guards may not take."""
    route = guard.route
    if isinstance(route, Post):
        key = f"boredom.post_{route.sweep}"
        when, every = f"every {counted(BOOK[f'{key}.turns'], 'turn')}", BOOK[f"{key}.turns"] * PHASES_PER_TURN
    elif route.kind == "back_and_forth":
        key, when, every = "boredom.back_and_forth", "at each end", lap.phases / 2
    elif route.kind == "circular":
        key, when, every = "boredom.circular", "after each lap", lap.phases
    else:
        return None
    target = BOOK.whole(f"{key}.target")
    return Boredom(target, when, every, 1 - to_reach(target, skills_of(guard).boredom_tolerance))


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


class Sights:
    """The distractions that stay put."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._near: dict[Spot, dict[Distraction, complex]] = {}
        self._points: dict[int, dict[str, Points]] = {}

    def near(self, spot: Spot) -> dict[Distraction, complex]:
        """Each kind that is within its range on a clear line, and where the nearest of that kind is."""
        if spot not in self._near:
            found = {}
            for kind, places in self._points_on(spot.level).items():
                away = np.abs(places - spot.at)
                order = np.argsort(away)[: np.count_nonzero(away <= Distraction(kind).within)]
                seen = (at for at in places[order].tolist() if on_clear_line(self._plan, spot, Spot(at, spot.level)))
                if (at := next(seen, None)) is not None:
                    found[Distraction(kind)] = at
            if (room := self._plan.room_at(*spot)) and not room.indoors:
                found[Distraction("garden")] = spot.at
            self._near[spot] = found
        return self._near[spot]

    def _points_on(self, level: int) -> dict[str, Points]:
        if level not in self._points:
            storey = self._plan.storey(level)
            found = {
                kind: points(storey.layout.settle(point(each.at)) for each in self._plan.fixtures(level, kind))
                for kind in ("treasure", "clock")
            }
            found["window"] = points(gap.middle for gap in storey.gaps.values() if gap.opening.kind == "window")
            # From outside it, a garden is seen through its openings.
            found["garden"] = points(
                gap.middle + gap.wall.along * (0.01j if room is gap.wall.right else -0.01j)
                for gap in storey.gaps.values()
                for room in gap.wall.rooms
                if not room.indoors
            )
            self._points[level] = found
        return self._points[level]


def sights_of(plan: Plan) -> Sights:
    store = _sights_among(plan.ways, plan.mansion.fixtures)
    if not store:
        store.append(Sights(plan))
    return store[0]


@recent(4)
def _sights_among(ways: Ways, fixtures: tuple[Fixture, ...]) -> list[Sights]:
    """A place for the sights that plans share while walls, furniture, clocks and treasure stay as they are."""
    return []


@recent(4)
def _tracks(laps: list[Lap]) -> list[tuple[Points, Ints]]:
    poses = [[lap.pose(phase) for phase in range(_MEETING_PHASES)] for lap in laps]
    return [(points(pose.at for pose in track), np.array([pose.level for pose in track])) for track in poses]


def distractions_on_route(plan: Plan, guard: Guard) -> dict[Distraction, str]:
    """Each kind of distraction that the guard comes near, and the place where he first does."""
    lap, sights = plan.lap(guard), sights_of(plan)
    found: dict[Distraction, str] = {}
    for phase in range(max(1, math.ceil(lap.phases)) if lap.length else 1):
        spot = plan.pose(guard, phase).spot
        for distraction in sights.near(spot):
            if distraction not in found:
                found[distraction] = plan.place_name(*spot)
    guards = plan.mansion.guards
    tracks = _tracks([plan.lap(each) for each in guards])
    own, own_levels = tracks[guards.index(guard)]
    for distraction in map(Distraction, ("interested_guard", "bored_guard")):
        meetings = (
            (plan.pose(guard, phase).spot, plan.pose(other, phase).spot)
            for other, (track, levels) in zip(guards, tracks, strict=True)
            if other is not guard
            for phase in np.flatnonzero((np.abs(track - own) <= distraction.within) & (levels == own_levels)).tolist()
        )
        if meeting := next((spots for spots in meetings if on_clear_line(plan, *spots)), None):
            found[distraction] = plan.place_name(*meeting[0])
    return found


def findings(plan: Plan) -> Iterator[Finding]:
    for guard in plan.mansion.guards:
        boredom = boredom_of(guard, plan.lap(guard))
        if boredom and (passed := distractions_on_route(plan, guard)):
            risks = listed(f"{each.name} in {place} ({percent(each.chance(guard))})" for each, place in passed.items())
            message = (
                f"{plan.name_of(guard)} grows bored with a chance of {percent(boredom.chance)} {boredom.when}. "
                f"Once bored, he may be distracted by {risks}. Move his route, or raise his Boredom Tolerance."
            )
            yield advice("patrol-distraction", message, [guard])
