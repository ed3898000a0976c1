"""Cuts the rows of a massing into an exact number of rooms."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from mansion.generate.plans.massing import CORRIDOR_WIDTH, NARROWEST_ROOM, Axis, Part, overlap, span, with_span
from mansion.geometry.plane import Box

SHEET = (7, 10)
"""The largest room, in whole inches, that is printed on one sheet of A4 or letter paper."""
_DOOR_FRONTAGE = 2
"""The inches of wall that a room must share with a corridor, to have a door there."""
_ASYMMETRY_COST = 0.5
"""What it costs to cut a row otherwise than its mirror image."""


class Cuts(NamedTuple):
    """One way to cut a row: how poor its rooms are, and the places of their walls, with both ends."""

    cost: float
    at: tuple[int, ...]


def usual_area(part: Part, level: int) -> float:
    """The square inches that suit a room in a part."""
    return (33 if level == 0 else 28) if part.is_grand else 22


def usual_count(part: Part, level: int) -> float:
    """About how many rooms a part makes."""
    if not part.axis:
        return 1
    area = part.box.width * part.box.height
    return max(1, area / (17 * CORRIDOR_WIDTH if part.role == "corridor" else usual_area(part, level)))


def shape_cost(width: float, depth: float) -> float:
    """How poor a room is for being long and thin, or too large for a sheet."""
    short, long = sorted((width, depth))
    return 2 * max(0, long / short - 1.5) ** 2 + (1.5 if short > SHEET[0] or long > SHEET[1] else 0)


@dataclass
class _Row:
    """A part of one level, the best cuts for each number of rooms, and the number that is chosen."""

    level: int
    part: Part
    options: dict[int, Cuts]
    count: int
    twin: "_Row | None" = None

    def cost_of(self, count: int) -> float:
        is_lopsided = self.twin is not None and self.twin.count != count
        return self.options[count].cost + _ASYMMETRY_COST * is_lopsided

    def pieces(self) -> list[Part]:
        part = self.part
        if not part.axis:
            return [part]
        boxes = [with_span(part.box, part.axis, *ends) for ends in pairwise(self.options[self.count].at)]
        return [part._replace(box=box, axis=None, end=part.end if box is boxes[-1] else None) for box in boxes]


def cut_rooms(levels: Mapping[int, Sequence[Part]], count: int, random: Random) -> tuple[dict[int, list[Part]], float]:
    """Each level's rooms, `count` in all, and how poor their shapes are. There are no levels if it cannot be done."""
    # Every row prefers the same lines, so walls line up across corridors, across the axis and from floor to floor.
    wall_costs = [0.35 * random.random() for _ in range(200)]
    rows = []
    for level, parts in levels.items():
        for part in parts:
            if not (options := _options(part, parts, level, wall_costs)):
                return {}, math.inf
            rows.append(_Row(level, part, options, min(options, key=options.__getitem__)))
    by_box = {(row.level, row.part.box): row for row in rows}
    for row in rows:
        twin = by_box.get((row.level, row.part.mirrored().box))
        row.twin = None if twin is row else twin
    while short := count - sum(row.count for row in rows):
        step = 1 if short > 0 else -1
        if not (able := [row for row in rows if row.count + step in row.options]):
            return {}, math.inf
        min(able, key=lambda row: row.cost_of(row.count + step) - row.cost_of(row.count)).count += step
    rooms = {level: [piece for row in rows if row.level == level for piece in row.pieces()] for level in levels}
    return rooms, sum(row.cost_of(row.count) for row in rows)


def _options(part: Part, parts: Sequence[Part], level: int, wall_costs: Sequence[float]) -> dict[int, Cuts]:
    """The best cuts of a part for each number of rooms that it can make."""
    box, axis = part.box, part.axis
    if min(box.width, box.height) < (CORRIDOR_WIDTH if part.role == "corridor" else NARROWEST_ROOM):
        return {}
    if not axis:
        return {1: Cuts(0 if part.role == "courtyard" else shape_cost(box.width, box.height), ())}
    start, end = span(box, axis)
    if part.role == "corridor":
        whole = _frontages(box, axis, [each for each in parts if each.is_circulation or not each.axis])
        return _best_cuts(start, end, range(min(5, end - start), 27), partial(_corridor_cost, axis, whole), wall_costs)
    ways = _frontages(box, axis, [each for each in parts if each.is_circulation])
    depth, area = box.height if axis == "x" else box.width, usual_area(part, level)

    def cost(low: int, high: int) -> float:
        if all(min(high, last) - max(low, first) < _DOOR_FRONTAGE for first, last in ways):
            return math.inf
        return 1.5 * math.log((high - low) * depth / area) ** 2 + shape_cost(high - low, depth)

    return _best_cuts(start, end, range(NARROWEST_ROOM, SHEET[1] + 1), cost, wall_costs)


def _frontages(box: Box, axis: Axis, parts: Sequence[Part]) -> list[tuple[int, int]]:
    """The stretches of a row's long sides that those parts lie against."""
    shared = (overlap(box, part.box) for part in parts)
    return [span(each, axis) for each in shared if (each.height if axis == "x" else each.width) == 0]


def _corridor_cost(axis: Axis, whole: Sequence[tuple[int, int]], low: int, high: int) -> float:
    """How poor a length of corridor is. It may not end within any of the stretches that must stay `whole`."""
    if any(first < high < last for first, last in whole):
        return math.inf
    is_lopsided = axis == "x" and low < 0 < high != -low
    return 0.8 + 2 * is_lopsided + 0.009 * max(0, high - low - SHEET[1]) ** 2


def _best_cuts(
    start: int, end: int, widths: range, cost: Callable[[int, int], float], wall_costs: Sequence[float]
) -> dict[int, Cuts]:
    """For each number of pieces, the cheapest way to cut a stretch into pieces of those widths."""
    best: dict[int, dict[int, Cuts]] = {start: {0: Cuts(0, (start,))}}
    for high in range(start + 1, end + 1):
        here: dict[int, Cuts] = {}
        for low in (high - width for width in widths if high - width in best):
            if (piece := cost(low, high) + (wall_costs[abs(high)] if high < end else 0)) < math.inf:
                for count, cuts in best[low].items():
                    if count + 1 not in here or cuts.cost + piece < here[count + 1].cost:
                        here[count + 1] = Cuts(cuts.cost + piece, (*cuts.at, high))
        if here:
            best[high] = here
    return best.get(end, {})
