"""A figure's route, and the numbers of the turns along it."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mansion.geometry.plane import heading, point, unit
from mansion.model.items import Guard
from mansion.model.routes import Post
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import CircleLap, Lap, Pose
from mansion.render import paths
from mansion.render.marks import LINE_WIDTH, Mark, Shape, Text
from mansion.render.people import RADIUS
from mansion.render.route_lanes import Lane, Runs
from mansion.render.theme import DANGER, PAPER, faded

DISC_RADIUS = 0.135
_MOST_TURNS = 99
_ARROW_SPACING = 5
_BESIDE_A_ROUTE = tuple(
    side * 1j * out + along
    for out, along in ((0.24, 0), (0.3, 0.3), (0.3, -0.3), (0.6, 0), (0.6, 0.38), (0.6, -0.38), (0.95, 0))
    for side in (1, -1)
)
"""Offsets for a turn's number, best first, when the figure faces along the real axis. The first is to its right."""
_DISTANCES_FROM_POST = (0.35, 0.72)
"""The distances in front of a posted figure's symbol at which a turn's number may go, in inches."""


class DrawnRoute(NamedTuple):
    """All that decides how a figure's route looks on one level."""

    lap: Lap
    level: int
    lane: Lane
    colour: str
    blocked: bool
    """Whether it is a post or a circle that is blocked. A route that is walked shows where it breaks instead."""


def turn_ends(lap: Lap) -> list[tuple[int, Pose]]:
    """Where the figure is at the end of each turn, until it has been once round."""
    turns = min(_MOST_TURNS, math.ceil(lap.phases / PHASES_PER_TURN - 1e-6))
    return [(turn, lap.pose(turn * PHASES_PER_TURN)) for turn in range(1, turns + 1)]


def turn_number_positions(lap: Lap, level: int, radius: float = DISC_RADIUS) -> list[tuple[int, complex, complex]]:
    """Each turn's number, its point on the route, and a place for it: to the right, so out and back do not collide.

    `radius` is that of a number's disc, in inches.
    """
    found: list[tuple[int, complex, complex]] = []
    start, posted = lap.pose(0), isinstance(lap.figure.route, Post)
    scale = radius / DISC_RADIUS
    discs = [(start.at, RADIUS + radius)] if start.level == level else []
    for turn, pose in turn_ends(lap):
        if pose.level != level:
            continue
        way = heading(pose.facing)
        at = pose.at + way * RADIUS if posted else pose.at
        near = [(centre, reach) for centre, reach in discs if abs(centre - at) < 1.5 * scale]
        least, best = math.inf, at
        for offset in _DISTANCES_FROM_POST if posted else _BESIDE_A_ROUTE:
            place = at + way * offset * scale
            cost = sum(10 * max(0, reach - abs(place - centre)) for centre, reach in near)
            if cost < least:
                least, best = cost, place
            if not least:
                break
        found.append((turn, at, best))
        discs.append((best, 2 * radius + 0.1))
    return found


def _arrowheads(runs: Runs, size: float) -> Runs:
    """An arrowhead every few inches, on the steps that are long enough to carry one."""
    arrows = []
    for run in runs:
        since = math.inf
        for a, b in pairwise(run):
            since += (length := abs(b - a))
            if length > 0.9 and since >= _ARROW_SPACING:
                count, since = math.ceil(length / _ARROW_SPACING), length / 2
                places = (a + (b - a) * (index + 0.55) / count for index in range(count))
                arrows += [paths.arrowhead(at, unit(b - a), size) for at in places]
    return arrows


def route_line(route: DrawnRoute, strength: float = 1, weight: float = 1) -> list[Mark]:
    """A route with its arrows and any breaks, but without the turn numbers.

    `strength` fades it, from 1 down to 0, unless something is wrong with it. `weight` multiplies its width.
    """
    lap, level, lane, colour, blocked = route
    if isinstance(lap, CircleLap) and lane.radius:
        centre, angles = point(lap.circle.centre), (70, 190, 310)
        line = paths.circle(centre, lane.radius)
        arrows = [paths.arrowhead(centre + heading(angle) * lane.radius, heading(angle + 85), 0.13) for angle in angles]
    else:
        line, arrows = paths.polylines(lane.runs), _arrowheads(lane.runs, 0.13 * weight)
    strength, width = 1 if blocked or lap.breaks else strength, 0.04 * weight
    ink = faded(DANGER if blocked else colour, strength)
    dashes = () if isinstance(lap.figure, Guard) and not blocked else (0.14, 0.07)
    marks: list[Mark] = [
        Shape(line, stroke=faded(PAPER, 0.5 * strength * weight), width=width + 0.06 * weight),
        Shape(line, stroke=ink, width=width, dashes=dashes),
        Shape(paths.polylines(arrows), stroke=ink, width=width),
    ]
    for start, end in lap.breaks:
        if level in (start.level, end.level):
            middle = (start.at + end.at) / 2
            cross = [(middle - arm, middle + arm) for arm in (0.16 + 0.16j, 0.16 - 0.16j)]
            marks.append(Shape(paths.line(start.at, end.at), stroke=DANGER, width=0.05, dashes=(0.08, 0.12)))
            marks.append(Shape(paths.polylines(cross), stroke=DANGER, width=0.08))
    if (first := lap.pose(0)).level == level and lap.length:
        marks.append(Shape(paths.circle(first.at, 0.13), faded(PAPER, strength), faded(colour, strength), 0.07))
    return marks


def legible_turn_numbers(route: DrawnRoute, turns: int, radius: float) -> list[Mark]:
    """The numbers of a route's first `turns`, on discs of that radius. One that would hide another is left out."""
    kept: dict[complex, list[Mark]] = {}
    for turn, at, place in turn_number_positions(route.lap, route.level, radius=radius):
        if turn <= turns and all(abs(place - other) >= 1.9 * radius for other in kept):
            kept[place] = turn_number(str(turn), at, place, route.colour, radius)
    return stems_first(kept.values())


def turn_number(text: str, at: complex, place: complex, colour: str, radius: float = DISC_RADIUS) -> list[Mark]:
    """One turn's number, as three marks: a stem from `at` on the route, a disc at `place`, and the text."""
    scale = radius / DISC_RADIUS
    return [
        Shape(paths.line(at, place), stroke=colour, width=0.03),
        Shape(paths.circle(place, radius), PAPER, colour, LINE_WIDTH * scale),
        Text(place, text, (0.2 if len(text) < 2 else 0.17) * scale, colour, "bold", 0.5),
    ]


def stems_first(ticks: Iterable[list[Mark]]) -> list[Mark]:
    """The marks of several turn numbers, ordered so that no stem strikes out another's number."""
    return [mark for part in zip(*ticks, strict=True) for mark in part]
