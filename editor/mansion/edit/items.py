"""Adding, changing and removing records, without adjusting other items."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from mansion.model.extent import level_range
from mansion.model.items import Figure, Item, ThiefRoute, item_points
from mansion.model.mansion import LISTS, LevelInfo, Mansion
from mansion.model.routes import LineRoute, as_waypoints, with_route_points


class IdGenerator:
    """Hands out ids that a mansion does not use yet, such as `door3`."""

    def __init__(self, mansion: Mansion) -> None:
        self._taken = {item.id for item in mansion.items}
        self._next: dict[str, int] = {}

    def fresh(self, stem: str) -> str:
        """A new id that is the stem followed by a number."""
        number = next(n for n in count(self._next.get(stem, 1)) if f"{stem}{n}" not in self._taken)
        self._next[stem] = number + 1
        self._taken.add(f"{stem}{number}")
        return f"{stem}{number}"

    def fresh_like(self, item: Item) -> str:
        """A new id with the same stem as the item's."""
        return self.fresh(item.id.rstrip("0123456789")[:40] or "item")


def _with_lists(mansion: Mansion, lists: dict[str, Any]) -> Mansion:
    return replace(mansion, **lists) if lists else mansion


def add_items(mansion: Mansion, *items: Item) -> Mansion:
    """Add each item at the end of its list."""
    added = {name: [item for item in items if name == item.LIST] for name in {item.LIST for item in items}}
    return _with_lists(mansion, {name: (*getattr(mansion, name), *new) for name, new in added.items()})


def replace_items(mansion: Mansion, *items: Item) -> Mansion:
    """Put each item in place of the one that has its id."""
    new = {item.id: item for item in items}
    lists = {item.LIST for item in items}
    return _with_lists(mansion, {name: [new.get(old.id, old) for old in getattr(mansion, name)] for name in lists})


def set_fields(mansion: Mansion, items: Iterable[Item], **values: Any) -> Mansion:
    """Set the same fields to the same values on each of the items."""
    return replace_items(mansion, *(replace(item, **values) for item in items))


def remove_items(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """Remove the items that have those ids, and nothing else."""
    if not ids:
        return mansion
    return _with_lists(mansion, {name: [old for old in getattr(mansion, name) if old.id not in ids] for name in LISTS})


def keep_levels(mansion: Mansion, levels: Collection[int]) -> Mansion:
    """Make sure that the mansion still has those levels, although nothing may be left on them."""
    lost = {min(levels), max(levels)}.difference(level_range(mansion))
    infos = [*mansion.levels, *(LevelInfo(level=level) for level in lost)]
    return replace(mansion, levels=tuple(sorted(infos, key=lambda info: info.level))) if lost else mansion


def renumber_levels(item: Item, new_level_of: Callable[[int], int | None]) -> Item | None:
    """Change each of an item's levels to `new_level_of(level)`, which is None for a level that is deleted.

    Waypoints on a deleted level are dropped. The result is None if too little of the item is left.
    """
    level = new_level_of(item.level)
    if not isinstance(item, Figure | ThiefRoute):
        return None if level is None else replace(item, level=level)
    left = [(at, own) for at, old in item_points(item) if (own := new_level_of(old)) is not None]
    if not left:
        return None
    home = left[0][1] if level is None else level
    if isinstance(item, ThiefRoute):
        return replace(item, level=home, points=as_waypoints(left, home)) if len(left) > 1 else None
    if isinstance(item.route, LineRoute) and len(left) == 1:
        left *= 2  # the figure stands at the one point left, until it is dragged out into a line again
    return replace(item, level=home, route=with_route_points(item.route, left, home))
