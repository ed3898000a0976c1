"""Joins two edits that were each made to the same mansion."""

from dataclasses import fields, replace
from typing import Any

from mansion.errors import MansionError
from mansion.model.items import Room
from mansion.model.mansion import LISTS, Mansion


def merge_edits(base: Mansion, one: Mansion, other: Mansion) -> Mansion:
    """The mansion with all that `one` and `other` each changed in `base`.

    Raises `MansionError` if both changed one item, unless it is a room and they changed different things about it.
    """
    changes: dict[str, Any] = {}
    for field in fields(Mansion):
        three = [getattr(each, field.name) for each in (base, one, other)]
        changes[field.name] = _merged_items(*three) if field.name in LISTS else _merged(*three)
    merged = replace(base, **changes)
    if len({item.id for item in merged.items}) < len([*merged.items]):
        raise MansionError("two new things have the same id")
    return merged


def _merged_items(*lists: tuple[Any, ...]) -> tuple[Any, ...]:
    base, one, other = ({item.id: item for item in items} for items in lists)
    return tuple(filter(None, (_merged(base.get(id), one.get(id), other.get(id)) for id in one | other)))


def _merged(base: Any, one: Any, other: Any) -> Any:
    if other in (base, one):
        return one
    if one == base:
        return other
    if all(isinstance(each, Room) for each in (base, one, other)):
        names = (field.name for field in fields(Room))
        return replace(base, **{name: _merged(*(getattr(each, name) for each in (base, one, other))) for name in names})
    raise MansionError("both change the same thing")
