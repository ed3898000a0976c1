"""Room names, each set where it covers the least of what stands in the room."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely

from mansion.caching import cached, cached_per_level
from mansion.geometry.bounds import Bounds, as_bounds, overlapping_pairs
from mansion.geometry.plane import Box, point, rotation
from mansion.geometry.regions import Region, region_shape
from mansion.model.items import Room
from mansion.plan.layout import Layout
from mansion.render import paths
from mansion.render.fonts import elided, text_width
from mansion.render.marks import Mark, Shape, Sprites, Text, sprite
from mansion.render.theme import CREAM, INK, faded

_SIZES = (0.36, 0.3, 0.24, 0.18)
_LARGEST_ON_PAPER = 0.46
"""On a small map a name is set well over the least type if it can be, up to this size."""
_LEADING = 1.12
_PLATE_COLOUR = faded(CREAM, 0.8)


class LabelObstacle(NamedTuple):
    """A box that a room's name should not cover."""

    box: Box
    weight: float = 1
    """How much it matters to keep clear of the box. A piece of furniture counts 1."""


class _LabelLayout(NamedTuple):
    """One way to set a room's name: its lines, their size in inches and their angle in degrees."""

    lines: list[str]
    size: float
    angle: float
    cost: float
    """What this setting loses against one large, level line, as a share of the label being covered."""

    @property
    def half_size(self) -> complex:
        """Half the width and half the height of the label's plate."""
        width = max(text_width(line, self.size, "serif") for line in self.lines) + 0.16
        height = len(self.lines) * self.size * _LEADING + 0.04
        return complex(height, width) / 2 if self.angle else complex(width, height) / 2


def _layouts(name: str, longest: float, least: float) -> Iterator[_LabelLayout]:
    """Every way to set a name in a room whose longer side is `longest` inches, in type no smaller than `least`."""
    largest = max(_SIZES[0], min(1.4 * least, _LARGEST_ON_PAPER))
    sizes = sorted({max(size, least) for size in (largest, *_SIZES[1:])}, reverse=True)
    words = name.split()
    cuts = [cut for cut in range(1, len(words)) if not words[cut].isdigit()]
    breaks = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in cuts]
    balanced = [min(breaks, key=lambda lines: max(map(len, lines)))] if breaks else []
    for rank, size in enumerate(sizes):
        for lines in ([name], *balanced):
            for angle in (0, -90):
                cost = 0.012 * rank**2 + 0.004 * (len(lines) - 1) + (0.06 if angle else 0)
                yield _LabelLayout(lines, size, angle, cost)
    for angle in (0, -90):
        yield _LabelLayout([elided(name, longest - 0.5, sizes[-1], "serif")], sizes[-1], angle, 0.5)


def room_label(name: str, floor: Region, obstacles: Iterable[LabelObstacle], least: float = 0) -> list[Mark]:
    """A room's name on a plate, where it covers the least. There are no marks if it fits nowhere on the floor.

    `least` is the smallest size of type that may be used, in inches.
    """
    shape = region_shape(floor)
    box, middle = Box(*shape.bounds), complex(shape.centroid.x, shape.centroid.y)
    step = max(0.2, box.width / 30, box.height / 30)
    across, down = (np.arange(-(side // step), side // step + 1) * step for side in (box.width, box.height))
    spots = (middle + across + 1j * down[:, None]).ravel()
    spots = spots[box.holds(spots)]
    inner = shape.buffer(-0.12, join_style="mitre")
    shapely.prepare(inner)
    west, north, east, south, weights = np.array([(*each.box, each.weight) for each in obstacles]).reshape(-1, 5).T
    best: tuple[float, _LabelLayout, complex] | None = None
    for layout in sorted(_layouts(name, max(box.width, box.height), least), key=lambda layout: layout.cost):
        if best and best[0] <= layout.cost + 0.01:
            break
        low, high = spots - layout.half_size, spots + layout.half_size
        wide = np.minimum(high.real[:, None], east) - np.maximum(low.real[:, None], west)
        tall = np.minimum(high.imag[:, None], south) - np.maximum(low.imag[:, None], north)
        covered = (wide.clip(0) * tall.clip(0)) @ weights / (4 * layout.half_size.real * layout.half_size.imag)
        costs = layout.cost + 2 * covered + 0.008 * np.abs(spots - middle)
        fitting = np.flatnonzero(box.holds(low) & box.holds(high))
        for index in fitting[np.argsort(costs[fitting])]:
            if best and best[0] <= costs[index]:
                break
            if inner.contains(shapely.box(low[index].real, low[index].imag, high[index].real, high[index].imag)):
                best = costs[index], layout, complex(spots[index])
    return _label_marks(*best[1:]) if best else []


def _label_marks(layout: _LabelLayout, at: complex) -> list[Mark]:
    down = 1j * rotation(layout.angle) * layout.size * _LEADING
    first = at - down * (len(layout.lines) - 1) / 2
    plate = Box.around((at - layout.half_size, at + layout.half_size))
    marks: list[Mark] = [Shape(paths.rectangle(plate, 0.08), _PLATE_COLOUR)]
    for row, line in enumerate(layout.lines):
        marks.append(Text(first + down * row, line, layout.size, INK, "serif", 0.5, layout.angle))
    return marks


def split_off_labels(marks: Iterable[Mark]) -> list[tuple[bool, list[Mark]]]:
    """The marks in runs, each with whether it is a room's label. A label is its plate and then its lines."""
    runs: list[tuple[bool, list[Mark]]] = []
    for mark in marks:
        if runs and runs[-1][0] and isinstance(mark, Text) and mark.face == "serif":
            runs[-1][1].append(mark)
        else:
            runs.append((isinstance(mark, Shape) and mark.fill == _PLATE_COLOUR, [mark]))
    return runs


def _label_among(name: str, floor: Region, *groups: list[LabelObstacle], least: float = 0) -> list[Mark]:
    return room_label(name, floor, chain(*groups), least)


def no_smaller_than(labels: Sprites, least: float) -> Sprites:
    """The sprites of `label_sprites`, set in type of at least that many inches."""
    return {key: label._replace(draw=partial(_label_among, least=least)) for key, label in labels.items()}


@cached_per_level
def _obstacle_bounds(obstacles: list[LabelObstacle]) -> Bounds:
    return as_bounds(each.box for each in obstacles)


@cached
def _room_bounds(rooms: tuple[Room, ...]) -> Bounds:
    return as_bounds(Box.around(map(point, room.outline)) for room in rooms)


@cached_per_level
def _by_room(rooms: tuple[Room, ...], obstacles: list[LabelObstacle]) -> list[list[LabelObstacle]]:
    """For each room, the obstacles that overlap its bounding box."""
    which, places = overlapping_pairs(_obstacle_bounds(obstacles), _room_bounds(rooms))
    inside: list[list[LabelObstacle]] = [[] for _ in rooms]
    for index, place in sorted(zip(which.tolist(), places.tolist(), strict=True)):
        inside[place].append(obstacles[index])
    return inside


def label_sprites(
    rooms: tuple[Room, ...], layout: Layout, names: dict[str, str], groups: list[list[LabelObstacle]]
) -> Sprites:
    """The sprite of each room's name, by the room's id.

    Obstacles come in groups, so that a group that has not changed is not sorted into the rooms again.
    """
    by_room = zip(rooms, *(_by_room(rooms, group) for group in groups), strict=True)
    return {room.id: sprite(_label_among, names[room.id], layout.drawn_floor(room), *own) for room, *own in by_room}
