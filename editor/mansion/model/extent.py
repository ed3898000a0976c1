"""How much room a mansion takes, and whether that is within the limits."""

from collections.abc import Iterable

from mansion.caching import itemwise, recent
from mansion.errors import MansionError
from mansion.geometry.blocks import corners
from mansion.geometry.plane import Box, Points, from_xy, point, points
from mansion.model.items import Civilian, Fixture, Guard, Item, levels_of, stops
from mansion.model.limits import MAX_CORNERS, MAX_ITEMS, MAX_LEVELS, MAX_PICTURE_TEXT, MAX_SIZE
from mansion.model.mansion import LISTS, Mansion
from mansion.model.routes import Circle
from mansion.words import number


def footprint(item: Item) -> Points:
    """Points whose bounding box is the item's."""
    if isinstance(item, Fixture) and item.is_rectangle:
        return corners(point(item.at), item.size, item.angle)
    if isinstance(item, Civilian | Guard) and isinstance(item.route, Circle):
        return Box.about(point(item.route.centre), item.route.radius).corners
    return from_xy([at for at, _ in stops(item)])


def box_of(items: Iterable[Item]) -> Box | None:
    found = points(at for item in items for at in footprint(item).tolist())
    return Box.around(found) if len(found) else None


def _size(item: Item) -> tuple[float, ...]:
    """Its box, its lowest and highest level, and how many points it holds."""
    levels = {item.level, *levels_of(item)}
    return *Box.around(footprint(item)), min(levels), max(levels), len(stops(item))


_SIZES = {name: itemwise(_size) for name in LISTS}


@recent(4 * len(LISTS))
def _measure(items: tuple[Item, ...]) -> tuple[Box | None, tuple[int, ...], int]:
    """A list's box, its lowest and highest level, and how many points it holds."""
    if not items:
        return None, (), 0
    west, north, east, south, lowest, highest, counts = zip(*_SIZES[items[0].LIST](items), strict=True)
    box = Box(min(west), min(north), max(east), max(south))
    return box, (int(min(lowest)), int(max(highest))), int(sum(counts))


def extent(mansion: Mansion, lists: Iterable[str] = LISTS) -> Box | None:
    """The box round everything in those lists, on every level."""
    boxes = [box for name in lists if (box := _measure(getattr(mansion, name))[0])]
    return Box.around(at for box in boxes for at in (box.origin, complex(box.east, box.south))) if boxes else None


def level_range(mansion: Mansion) -> range:
    """Every level from the lowest in use to the highest. Level 0 is always in use."""
    used = {0, *(info.level for info in mansion.levels)}
    used.update(*(_measure(getattr(mansion, name))[1] for name in LISTS))
    return range(min(used), max(used) + 1)


def check_limits(mansion: Mansion) -> None:
    def within(found: float, limit: int, what: str) -> None:
        if found > limit:
            raise MansionError(f"the mansion has {number(found)} {what}, and the limit is {limit:,}")

    lists = [getattr(mansion, name) for name in LISTS]
    within(sum(map(len, lists)), MAX_ITEMS, "items")
    within(sum(_measure(items)[2] for items in lists), MAX_CORNERS, "corners and waypoints")
    within(len(level_range(mansion)), MAX_LEVELS, "levels, counting from the ground floor")
    if box := extent(mansion):
        within(max(box.width, box.height), MAX_SIZE, "inches from side to side")
    pictures = sum(len(info.tracing.image) for info in mansion.levels if info.tracing)
    within(pictures, MAX_PICTURE_TEXT, "bytes of tracing pictures")
