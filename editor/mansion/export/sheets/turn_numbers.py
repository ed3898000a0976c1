"""The numbers along the routes, for paper. It cannot be zoomed, so they keep clear of everything that they can."""

from collections.abc import Iterable

import numpy as np
import shapely

from mansion.export.layout.shared_marks import mark_bounds
from mansion.geometry.plane import as_shape, pair, point, points, unit
from mansion.geometry.segments import as_lines
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.render import people, routes, symbols
from mansion.render.marks import Mark, Shape, Sprite


def turn_numbers(plan: Plan, level: int, laps: list[Lap], phase: int, labels: Iterable[Sprite]) -> list[Mark]:
    """The turn numbers of all the laps on a level, clear of each other, the walls and the symbols.

    `phase` is the one at which the figures are drawn.
    """
    badges = people.badges(plan.mansion)
    walls = shapely.STRtree(as_lines(plan.layout(level).segments))
    plates = (mark_bounds(mark) for each in labels for mark in each.marks() if isinstance(mark, Shape))
    fixtures = (each for each in plan.fixtures(level) if not each.is_rectangle)
    small = points([*(point(each.at) for each in plan.lights(level)), *(point(each.at) for each in fixtures)])
    discs = (as_shape(at).buffer(0.75 * symbols.RADIUS) for at in small)
    things = shapely.STRtree([*(shapely.box(*plate) for plate in plates), *discs])
    figures = points(pose.at for lap in laps for pose in [lap.pose(phase)] if pose.level == level)
    numbers = points([])

    def crowding(at: complex, place: complex) -> float:
        stem = shapely.LineString([pair(at + unit(place - at) * 0.1), pair(place)])
        return float(
            4 * np.sum(np.abs(numbers - place) < 2 * routes.DISC_RADIUS)
            + 4 * np.sum(np.abs(figures - place) < people.RADIUS + routes.DISC_RADIUS)
            + (0.8 if things.query(as_shape(place), "dwithin", routes.DISC_RADIUS).size else 0)
            + (0.5 if walls.query(as_shape(place), "dwithin", routes.DISC_RADIUS + 0.05).size else 0)
            + (0.5 if walls.query(stem, "intersects").size else 0)
        )

    numbered: list[list[Mark]] = []
    for lap in laps:
        placed = routes.turn_number_positions(lap, level, crowding)
        numbers = np.append(numbers, [place for _, _, place in placed])
        colour = badges[lap.figure.id].colour
        numbered += [routes.turn_number(str(turn), at, place, colour) for turn, at, place in placed]
    return routes.stems_first(numbered)
