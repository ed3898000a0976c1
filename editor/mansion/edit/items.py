"""Adding, changing and removing records, with no thought for their neighbours."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from mansion.model.items import Item
from mansion.model.mansion import LISTS, Mansion


class Ids:
    """Hands out ids that a mansion does not use yet, such as `door3`."""

    def __init__(self, mansion: Mansion) -> None:
        self._taken = {item.id for item in mansion.items}
        self._next: dict[str, int] = {}

    def fresh(self, stem: str) -> str:
        number = next(n for n in count(self._next.get(stem, 1)) if f"{stem}{n}" not in self._taken)
        self._next[stem] = number + 1
        self._taken.add(f"{stem}{number}")
        return f"{stem}{number}"

    def like(self, item: Item) -> str:
        return self.fresh(item.id.rstrip("0123456789")[:40] or "item")


def _with_lists(mansion: Mansion, lists: dict[str, Any]) -> Mansion:
    return replace(mansion, **lists) if lists else mansion


def added(mansion: Mansion, *items: Item) -> Mansion:
    lists = {item.LIST for item in items}
    return _with_lists(
        mansion, {name: (*getattr(mansion, name), *(item for item in items if name == item.LIST)) for name in lists}
    )


def swapped(mansion: Mansion, *items: Item) -> Mansion:
    """With each item in place of the one that has its id."""
    new = {item.id: item for item in items}
    lists = {item.LIST for item in items}
    return _with_lists(mansion, {name: [new.get(old.id, old) for old in getattr(mansion, name)] for name in lists})


def changed(mansion: Mansion, items: Iterable[Item], **values: Any) -> Mansion:
    return swapped(mansion, *(replace(item, **values) for item in items))


def removed(mansion: Mansion, ids: Collection[str]) -> Mansion:
    lists = LISTS if ids else ()
    return _with_lists(
        mansion, {name: [item for item in getattr(mansion, name) if item.id not in ids] for name in lists}
    )
