"""A figure's route, and the numbers of the turns along it."""

import math
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise

from mansion.geometry.plane import heading, point, unit
from mansion.model.items import Guard
from mansion.model.routes import Post
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import CircleLap, Lap, Pose
from mansion.plan.walking import Walk
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Text
from mansion.render.people import RADIUS
from mansion.render.theme import DANGER, PAPER, faded

DISC_RADIUS = 0.135
_MOST_TURNS = 99
_DISC_SPACING = 2 * DISC_RADIUS + 0.1
_BESIDE_A_ROUTE = tuple(
    side * 1j * out + along
    for out, along in ((0.24, 0), (0.3, 0.3), (0.3, -0.3), (0.6, 0), (0.6, 0.38), (0.6, -0.38), (0.95, 0))
    for side in (1, -1)
)
"""Offsets for a turn's number, best first, when the figure faces along the real axis. The first is to its right."""
_DISTANCES_FROM_POST = (0.68, 1.05)
"""The distances in front of a post at which a turn's number may go, in inches."""


def polylines_on_level(level: int, walks: Iterable[Walk]) -> list[list[complex]]:
    """The parts of some walks that lie on one level."""
    runs = (run for walk in walks for run in groupby(walk, lambda spot: spot.level))
    return [[spot.at for spot in spots] for run_level, spots in runs if run_level == level]


def turn_ends(lap: Lap) -> list[tuple[int, Pose]]:
    """Where the figure is at the end of each turn, until it has been once round."""
    turns = min(_MOST_TURNS, math.ceil(lap.phases / PHASES_PER_TURN - 1e-6))
    return [(turn, lap.pose(turn * PHASES_PER_TURN)) for turn in range(1, turns + 1)]


def turn_number_positions(
    lap: Lap, level: int, crowding: Callable[[complex, complex], float] = lambda at, place: 0
) -> list[tuple[int, complex, complex]]:
    """Each turn's number, its point on the route, and a place for it: to the right, so out and back do not collide.

    `crowding` is the cost of whatever else a number would hide. 1 is about that of touching another number.
    """
    found: list[tuple[int, complex, complex]] = []
    start, posted = lap.pose(0), isinstance(lap.figure.route, Post)
    discs = [(start.at, RADIUS + DISC_RADIUS)] if start.level == level else []
    for turn, pose in turn_ends(lap):
        if pose.level != level:
            continue
        way = heading(pose.facing)
        at = pose.at + way * RADIUS if posted else pose.at
        near = [(centre, reach) for centre, reach in discs if abs(centre - at) < 1.5]
        least, best = math.inf, at
        for offset in _DISTANCES_FROM_POST if posted else _BESIDE_A_ROUTE:
            place = pose.at + way * offset
            cost = sum(10 * max(0, reach - abs(place - centre)) for centre, reach in near)
            if cost < least:  # crowding is slow to work out
                cost += crowding(at, place)
            if cost < least:
                least, best = cost, place
            if not least:
                break
        found.append((turn, at, best))
        discs.append((best, _DISC_SPACING))
    return found


def _chevrons(runs: list[list[complex]]) -> list[list[complex]]:
    arrows = []
    for a, b in (step for run in runs for step in pairwise(run)):
        count = math.ceil(abs(b - a) / 4) if abs(b - a) > 0.9 else 0
        arrows += [paths.arrowhead(a + (b - a) * (index + 0.55) / count, unit(b - a), 0.13) for index in range(count)]
    return arrows


def numbered_route(lap: Lap, level: int, colour: str, blocked: bool) -> list[Mark]:
    """A figure's route on one level, with the number of each turn where that turn ends."""
    numbers = (turn_number(str(turn), at, place, colour) for turn, at, place in turn_number_positions(lap, level))
    return route_line(lap, level, colour, blocked) + stems_first(numbers)


def route_line(lap: Lap, level: int, colour: str, blocked: bool) -> list[Mark]:
    """A figure's route on one level, with its arrows and any breaks, but without the turn numbers."""
    runs = polylines_on_level(level, lap.legs)
    line, arrows = paths.polylines(runs), _chevrons(runs)
    if isinstance(lap, CircleLap) and lap.start.level == level:
        centre, radius = point(lap.circle.centre), lap.circle.radius
        line = paths.circle(centre, radius)
        angles = (70, 190, 310)
        arrows = [paths.arrowhead(centre + heading(angle) * radius, heading(angle + 85), 0.13) for angle in angles]
    ink = DANGER if blocked and not lap.breaks else colour
    dashes = () if isinstance(lap.figure, Guard) and not blocked else (0.14, 0.07)
    marks: list[Mark] = [
        Shape(line, stroke=faded(PAPER, 0.5), width=0.1),
        Shape(line, stroke=faded(ink, 0.8), width=0.04, dashes=dashes),
        Shape(paths.polylines(arrows), stroke=ink, width=0.04),
    ]
    for start, end in lap.breaks:
        if level in (start.level, end.level):
            middle = (start.at + end.at) / 2
            cross = [(middle - arm, middle + arm) for arm in (0.16 + 0.16j, 0.16 - 0.16j)]
            marks.append(Shape(paths.line(start.at, end.at), stroke=DANGER, width=0.05, dashes=(0.08, 0.12)))
            marks.append(Shape(paths.polylines(cross), stroke=DANGER, width=0.08))
    if (first := lap.pose(0)).level == level and lap.length:
        marks.append(Shape(paths.circle(first.at, 0.13), PAPER, colour, 0.07))
    return marks


def turn_number(text: str, at: complex, place: complex, colour: str) -> list[Mark]:
    """One turn's number, as three marks: a stem from `at` on the route, a disc at `place`, and the text."""
    return [
        Shape(paths.line(at, place), stroke=colour, width=0.03),
        Shape(paths.circle(place, DISC_RADIUS), PAPER, colour),
        Text(place, text, 0.2 if len(text) < 2 else 0.16, colour, "bold", 0.5),
    ]


def stems_first(ticks: Iterable[list[Mark]]) -> list[Mark]:
    """The marks of several turn numbers, ordered so that no stem strikes out another's number."""
    return [mark for part in zip(*ticks, strict=True) for mark in part]
