"""The numbers along the routes, for paper. It cannot be zoomed, so one that has no clear place is left out."""

from collections.abc import Iterable

import numpy as np
import shapely

from mansion.export.layout.shared_marks import mark_bounds
from mansion.geometry.plane import Points, as_shape, heading, point, points, to_xy
from mansion.geometry.segments import as_lines
from mansion.model.routes import Post
from mansion.plan.laps import Lap, Pose
from mansion.plan.plan import Plan
from mansion.render import paths, people, routes, symbols
from mansion.render.marks import Mark, Shape, Sprite, Text
from mansion.render.theme import PAPER

_USUAL_SIZE = 0.22
_LARGEST_SIZE = 0.5
"""On a map so small that the numbers would be more table inches high than this, they are all left out."""
_BESIDE_A_ROUTE = np.array([1.6j, -1.6j, 1.4 + 1.8j, -1.4 + 1.8j, 1.4 - 1.8j, -1.4 - 1.8j, 0, 3j, -3j])
"""Places for a number, best first, in radii of its disc, when the figure faces along the real axis."""
_SPACING = 2.5
"""The least distance between two numbers, in radii."""


def turn_numbers(
    plan: Plan, level: int, laps: list[Lap], phase: int, lettered: Iterable[Sprite], least: float
) -> list[Mark]:
    """The turn numbers of all the laps on a level, clear of each other, the walls, the names and the symbols.

    `phase` is the one at which the figures are drawn, and `lettered` has the words to keep clear of. `least` is the
    smallest size of type, in table inches.
    """
    size = max(_USUAL_SIZE, least)
    if size > _LARGEST_SIZE:
        return []
    radius, figure_radius = 0.72 * size, max(people.RADIUS, 1.35 * least)
    walls = shapely.STRtree(as_lines(plan.layout(level).segments))
    figures = points(pose.at for lap in laps for pose in [lap.pose(phase)] if pose.level == level)
    things = _things(plan, level, lettered, figures, figure_radius)
    ends = [(turn, pose, lap) for lap in laps for turn, pose in routes.turn_ends(lap) if pose.level == level]
    badges, taken = people.badges(plan.mansion), points([])
    stems: list[Mark] = []
    discs: list[Mark] = []
    # Short laps and every fifth turn come first, so a long lap is thinned evenly and crowds out no other.
    for turn, pose, lap in sorted(ends, key=lambda end: (end[0] > 5 and end[0] % 5 > 0, end[0])):
        places = _places(pose, lap, radius, figure_radius)
        spots, lines = (
            shapely.points(to_xy(places)),
            shapely.linestrings([to_xy(points([pose.at, at])) for at in places]),
        )
        free = np.abs(places[:, None] - taken).min(axis=1, initial=np.inf) >= _SPACING * radius
        free[things.query(spots, "dwithin", radius)[0]] = False
        free[walls.query(spots, "dwithin", radius + 0.05)[0]] = False
        free[walls.query(lines, "crosses")[0]] = False
        if free.any():
            place, colour = complex(places[free.argmax()]), badges[lap.figure.id].colour
            taken = np.append(taken, place)
            stems.append(Shape(paths.line(pose.at, place), stroke=colour, width=0.03))
            discs += [
                Shape(paths.circle(place, radius), PAPER, colour),
                Text(place, str(turn), size, colour, "bold", 0.5),
            ]
    return stems + discs


def _things(
    plan: Plan, level: int, lettered: Iterable[Sprite], figures: Points, figure_radius: float
) -> shapely.STRtree:
    """The names, symbols and figures that no number may cover."""
    words = (mark_bounds(mark) for each in lettered for mark in each.marks() if isinstance(mark, Text))
    fixtures = (each for each in plan.fixtures(level) if not each.is_rectangle)
    small = [*(point(each.at) for each in plan.lights(level)), *(point(each.at) for each in fixtures)]
    return shapely.STRtree(
        [
            *(shapely.box(*box) for box in words),
            *(as_shape(at).buffer(0.75 * symbols.RADIUS) for at in small),
            *(as_shape(at).buffer(figure_radius) for at in figures),
        ]
    )


def _places(pose: Pose, lap: Lap, radius: float, figure_radius: float) -> Points:
    """Where a turn's number may go, best first. That of a guard at a post lies the way that he then faces."""
    ahead = 1.45 * figure_radius + radius * np.array([1, 2.2], dtype=complex)
    offsets: Points = ahead if isinstance(lap.figure.route, Post) else _BESIDE_A_ROUTE * radius
    return pose.at + heading(pose.facing) * offsets
