"""One item by itself, for the palette and for a plan's key."""

from dataclasses import replace
from itertools import pairwise

from mansion.geometry.plane import Box, pair
from mansion.model.furniture_sets import FurnitureSet
from mansion.model.furniture_styles import style_of
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Note, Opening, Room, Stairs
from mansion.render import floors, people, routes, symbols, walls
from mansion.render.marks import Group, Mark, placement
from mansion.render.theme import CIVILIAN_COLOURS, GUARD_COLOURS


def swatch(item: Item, box: Box) -> Group:
    """The item's symbol, fitted into a square box."""
    marks, side = _sample(item)
    return Group(marks, placement(box.centre, box.width / side))


def set_swatch(furniture: FurnitureSet, box: Box) -> Group:
    """The pieces of a set, fitted into a square box."""
    marks = [mark for piece in furniture.fixtures for mark in symbols.fixture_symbol(piece)]
    return Group(marks, placement(box.centre, box.width / (max(furniture.size) + 0.15)))


def bay_swatch(box: Box) -> Group:
    """A bay window in a short stretch of wall, fitted into a square box."""
    left, right = -0.85 + 0.35j, 0.85 + 0.35j
    stubs = walls.wall_marks([(0.2, (left - 0.15, left)), (0.2, (right, right + 0.15))])
    bay = walls.bay_marks((left, -0.4 - 0.35j, 0.4 - 0.35j, right))
    return Group(stubs + bay, placement(box.centre, box.width / 2.2))


def _sample(item: Item) -> tuple[list[Mark], float]:
    """Marks about the origin, and the side of the square that holds them."""
    if isinstance(item, Room):
        corners = Box.about(0, 0.75).corners.tolist()
        floor = floors.floor(tuple(map(pair, corners)), item.flooring, item.carpet, not item.indoors)
        strokes = walls.wall_strokes((0.06, *ends) for ends in pairwise(corners + corners[:1]))
        return floor + walls.wall_marks(strokes), 1.6
    if isinstance(item, Opening):
        left = complex(-0.5, 0.45 if item.kind == "door" else 0)
        stubs = walls.wall_marks([(0.2, (left - 0.25, left)), (0.2, (left + 1, left + 1.25))])
        return stubs + walls.opening_marks(item.kind, (left, left + 1), -1j, 0.2, item.open), 1.5
    if isinstance(item, Stairs):
        return walls.stairs(replace(item, at=(0, 0), angle=0), going_up=True), 1.9
    if isinstance(item, Light):
        return symbols.light_symbol(replace(item, at=(0, 0)), item.lit), 0.7
    if isinstance(item, Fixture):
        size = style.size if (style := style_of(item)) else (2, 1.5)
        side = max(size) + 0.15 if item.is_rectangle else 0.85
        return symbols.fixture_symbol(replace(item, at=(0, 0), angle=0, size=size)), side
    if isinstance(item, Civilian | Guard):
        guard = isinstance(item, Guard)
        badge = people.Badge("G" if guard else "C", (GUARD_COLOURS if guard else CIVILIAN_COLOURS)[0], guard)
        return people.figure_marks(0, 135, badge), 0.85
    if isinstance(item, Note):
        return symbols.note_marks(replace(item, at=(-0.34, -0.2), text="Note")), 0.85
    return routes.turn_number("T", -0.3 + 0.3j, 0.1 - 0.1j, GUARD_COLOURS[1]), 0.85
