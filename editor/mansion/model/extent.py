"""How much room a mansion takes, and whether that is within the limits."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from mansion.caching import cached, cached_per_item, cached_per_level
from mansion.geometry.plane import Box, Ints, Points, from_xy, point
from mansion.geometry.rectangles import rectangle_box, rectangle_corners
from mansion.model import limits
from mansion.model.crowding import most_in_a_room, overlaps, require_few_crossings
from mansion.model.items import Figure, Fixture, Item, Light, Note, Opening, Room, item_points, levels_of
from mansion.model.limits import require_within
from mansion.model.mansion import LISTS, Mansion
from mansion.model.routes import CircleRoute


def footprint(item: Item) -> Points:
    """Points whose bounding box is the item's."""
    if isinstance(item, Fixture) and item.is_rectangle:
        return rectangle_corners(point(item.at), item.size, item.angle)
    if isinstance(item, Figure) and isinstance(item.route, CircleRoute):
        return Box.about(point(item.route.centre), item.route.radius).corners
    return from_xy([at for at, _ in item_points(item)])


def bounding_box(items: Iterable[Item]) -> Box | None:
    """The box round the items on any level, or None if there are none."""
    return _box_round(tuple(items))


@cached
def _box_round(items: tuple[Item, ...]) -> Box | None:
    return _enclosing([*map(box_of, items)]) if items else None


def _enclosing(boxes: Iterable[Box]) -> Box:
    west, north, east, south = zip(*boxes, strict=True)
    return Box(min(west), min(north), max(east), max(south))


def box_of(item: Item) -> Box:
    """The box round an item's `footprint`."""
    return _size(item).box


class _Size(NamedTuple):
    """The measures that the limits apply to, for one item or a whole list. `lowest` and `highest` are levels."""

    box: Box
    lowest: int
    highest: int
    points: int
    route_inches: float
    characters: int


@cached_per_item
def _size(item: Item) -> _Size:
    characters = len(item.id) + len(item.name) + len(getattr(item, "style", "")) + len(getattr(item, "text", ""))
    if isinstance(item, Fixture) and item.is_rectangle:
        return _Size(rectangle_box(item.at, item.size, item.angle), item.level, item.level, 1, 0, characters)
    if isinstance(item, (Light, Opening, Fixture, Note)):
        return _Size(Box(*item.at, *item.at), item.level, item.level, 1, 0, characters)
    if isinstance(item, Room):
        x, y = zip(*item.outline, strict=True)
        return _Size(Box(min(x), min(y), max(x), max(y)), item.level, item.level, len(x), 0, characters)
    levels, places = {item.level, *levels_of(item)}, [at for at, _ in item_points(item)]
    inches = sum(math.dist(*stretch) for stretch in pairwise(places))
    return _Size(Box.around(footprint(item)), min(levels), max(levels), len(places), inches, characters)


@cached_per_level
def _list_size(items: tuple[Item, ...]) -> _Size:
    boxes, lowest, highest, counts, inches, characters = zip(*map(_size, items), strict=True)
    return _Size(_enclosing(boxes), min(lowest), max(highest), sum(counts), sum(inches), sum(characters))


def _sizes(mansion: Mansion, lists: Iterable[str] = LISTS) -> list[_Size]:
    """The size of each of those lists that is not empty."""
    return [_list_size(items) for name in lists if (items := getattr(mansion, name))]


def extent(mansion: Mansion, lists: Iterable[str] = LISTS) -> Box | None:
    """The box round everything in those lists, on every level."""
    boxes = [size.box for size in _sizes(mansion, lists)]
    return Box.around(at for box in boxes for at in (box.origin, complex(box.east, box.south))) if boxes else None


def level_range(mansion: Mansion) -> range:
    """Every level from the lowest in use to the highest. Level 0 is always in use."""
    used = {0, *(info.level for info in mansion.levels)}
    used.update(level for size in _sizes(mansion) for level in (size.lowest, size.highest))
    return range(min(used), max(used) + 1)


def check_limits(mansion: Mansion) -> None:
    """Raise `MansionError` if the mansion is past any limit. Every edit and every opened file must pass this."""
    require_within(sum(len(getattr(mansion, name)) for name in LISTS), limits.MAX_ITEMS, "items")
    require_within(len(mansion.civilians), limits.MAX_CIVILIANS, "civilians")
    require_within(len(mansion.guards), limits.MAX_GUARDS, "guards")
    sizes = _sizes(mansion)
    require_within(sum(size.points for size in sizes), limits.MAX_CORNERS, "corners and waypoints")
    require_within(len(level_range(mansion)), limits.MAX_LEVELS, "levels, counting from the ground floor")
    if box := extent(mansion):
        require_within(max(box.width, box.height), limits.MAX_SIZE, "inches from side to side")
    require_within(round(sum(size.route_inches for size in sizes)), limits.MAX_ROUTE_INCHES, "inches of routes")
    require_within(sum(size.characters for size in sizes), limits.MAX_TEXT, "characters of ids, names and notes")
    pictures = sum(len(info.tracing.image) for info in mansion.levels if info.tracing)
    require_within(pictures, limits.MAX_PICTURE_TEXT, "bytes of tracing pictures")
    _check_rooms(mansion.rooms)
    _check_furniture(mansion.fixtures, mansion.rooms)


@cached
def _check_rooms(rooms: tuple[Room, ...]) -> None:
    require_few_crossings(rooms, *_overlaps_among(rooms, limits.MAX_ROOMS, "rooms"))


@cached
def _check_furniture(fixtures: tuple[Fixture, ...], rooms: tuple[Room, ...]) -> None:
    pieces = [fixture for fixture in fixtures if fixture.traits.is_obstacle]
    _overlaps_among(pieces, limits.MAX_FURNITURE, "pieces of furniture")
    if len(pieces) > limits.MAX_ROOM_FURNITURE:
        what = "pieces of furniture in one room, or out of doors"
        require_within(most_in_a_room(rooms, pieces), limits.MAX_ROOM_FURNITURE, what)


def _overlaps_among(items: Sequence[Item], most: int, what: str) -> tuple[Ints, Ints]:
    """The pairs of items whose boxes overlap. Raises `MansionError` for too many items or too many pairs."""
    require_within(len(items), most, what)
    sizes = [*map(_size, items)]
    one, other = overlaps([size.box for size in sizes], [size.lowest for size in sizes])
    require_within(len(one), limits.MAX_OVERLAPS, f"pairs of {what} that overlap")
    return one, other
