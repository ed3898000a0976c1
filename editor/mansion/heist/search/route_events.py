"""What a thief does on his route: the doors, stairs and climbs, and the theft."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mansion.game.movement.access import REACH, Flight, flights
from mansion.geometry.plane import TOLERANCE, Box, bearing, point, points
from mansion.geometry.segments import nearest_on, segments_meet
from mansion.heist.result import Climb, Step
from mansion.heist.thief import Thief
from mansion.model.items import Fixture, Opening
from mansion.plan.descriptions import describe_place
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot, Walk
from mansion.words import capitalized, compass_point, counted, listed, percent


class RouteEvents:
    """What the thief does in each phase of a route, besides walking and waiting."""

    def __init__(
        self, plan: Plan, thief: Thief, steps: Sequence[Step], walks: Sequence[Walk], in_passing: bool
    ) -> None:
        """With `in_passing` he can take the treasure between two steps."""
        self._plan, self._thief = plan, thief
        self._actions: defaultdict[int, list[str]] = defaultdict(list)
        self.climbs: list[Climb] = []
        self.theft: int | None = None
        self._actions[steps[0].phase].append(self._at_edge(steps[0], "comes from the", "starts"))
        self._steal(steps[0].phase, steps[0].spot)
        for step, way in zip(steps[1:], walks, strict=True):
            for start, end in pairwise(way):
                if start.level != end.level:
                    self._change_level(step.phase, start, end)
                elif start != end:
                    self._cross(step.phase, start, end)
                    if in_passing and plan.treasures:
                        nearest = complex(nearest_on(start.at, end.at, point(plan.treasures[0].at)))
                        self._steal(step.phase, Spot(nearest, end.level))
            self._steal(step.phase, step.spot)
        self._actions[steps[-1].phase].append(self._at_edge(steps[-1], "gets away to the", "stops"))

    def during(self, steps: Sequence[Step]) -> str:
        """A sentence on what the thief does in those steps."""
        parts = []
        waits = Counter(describe_place(self._plan, step.spot) for step in steps if not step.moving)
        for step in steps:
            if not step.moving and (place := describe_place(self._plan, step.spot)) in waits:
                parts.append(f"waits {counted(waits.pop(place), 'phase')} {place}")
            parts += self._actions[step.phase]
        if not parts:
            ahead = steps[-1].at - steps[0].at
            direction = compass_point(bearing(ahead)) if ahead else "about"
            parts.append(f"moves {direction} {describe_place(self._plan, steps[-1].spot)}")
        return capitalized(f"he {listed(parts)}.")

    def _at_edge(self, step: Step, on_edge: str, elsewhere: str) -> str:
        if side := edge_beside(self._plan, step.spot):
            return f"{on_edge} {side}"
        return f"{elsewhere} {describe_place(self._plan, step.spot)}"

    def _steal(self, phase: int, spot: Spot) -> None:
        plan = self._plan
        if self.theft is not None:
            return
        for treasure in plan.treasures:
            near = treasure.level == spot.level and abs(point(treasure.at) - spot.at) <= REACH
            if near and plan.room_at(*spot) == plan.room_of(treasure):
                self.theft = phase
                self._actions[phase].append("takes the treasure")

    def _climb(self, phase: int, item: Fixture | Opening, what: str) -> None:
        odds = self._thief.climbing_odds(self._plan.rules)
        self.climbs.append(Climb(phase, item.id, what, odds))
        self._actions[phase].append(f"climbs {what} ({percent(odds)} to succeed)")

    def _change_level(self, phase: int, start: Spot, end: Spot) -> None:
        plan, way = self._plan, "up" if end.level > start.level else "down"
        foot, head = sorted((start, end), key=lambda spot: spot.level)

        def misfit(flight: Flight) -> tuple[bool, float]:
            low, high = flight
            return (low.level, high.level) != (foot.level, head.level), abs(low.at - foot.at) + abs(high.at - head.at)

        if min(flights(plan, self._thief.upper_windows), key=misfit) in plan.pathfinder.flights:
            self._actions[phase].append(f"takes the stairs {way} to {plan.place_name(*end)}")
        else:
            windows = [opening for opening in plan.openings(head.level) if opening.kind == "window"]
            window = min(windows, key=lambda opening: abs(point(opening.at) - head.at))
            self._climb(phase, window, f"{way} the wall at the window of {plan.place_name(*head)}")

    def _cross(self, phase: int, start: Spot, end: Spot) -> None:
        plan = self._plan
        storey = plan.storey(end.level)
        crossed = segments_meet(start.at, end.at, *storey.spans.T)
        if crossed.any():
            beyond = f"into {plan.place_name(*end)}" if plan.room_at(*end) else "out to the grounds"
            self._actions[phase].append(
                f"goes through the {storey.gap_spans[crossed.argmax()].gap.opening.label} {beyond}"
            )
        pieces, furniture = plan.furniture(end.level)
        for index in np.flatnonzero(furniture.crossed_by(start.at, points([end.at]))[0] & ~furniture.contain(start.at)):
            self._climb(phase, pieces[index], f"the {pieces[index].label} {describe_place(plan, end)}")


def edge_beside(plan: Plan, spot: Spot) -> str:
    """The side of the grounds whose outermost cells the spot is in or beyond, or nothing."""
    west, north, east, south = plan.grounds
    x, y = spot.at.real, spot.at.imag
    away, side = min(zip((x - west, y - north, east - x, south - y), Box._fields, strict=True))
    return side if spot.level == 0 and away <= REACH + TOLERANCE else ""
