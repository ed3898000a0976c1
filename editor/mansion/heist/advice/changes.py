"""One thing that the Owner can do to a mansion."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from mansion.edit.items import add_items, remove_items, replace_items
from mansion.model.items import Item
from mansion.model.mansion import Mansion
from mansion.plan.walking import Spot

ChangeKind = Literal[
    "light", "floor", "guard", "patrol", "rug", "furniture", "door", "moon", "window", "room", "civilian"
]


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that the Owner can do: items to add, alter or remove, or a new bearing for the moon.

    No two changes in one piece of advice touch the same item, so any of them can be applied without the others.
    """

    kind: ChangeKind
    text: str
    spot: Spot | None = None
    """Where on the plan to show the change."""
    new: tuple[Item, ...] = ()
    altered: tuple[Item, ...] = ()
    gone: tuple[str, ...] = ()
    moon: float | None = None
    purpose: str = ""
    """A sentence on what the change is for, where that is known."""

    @property
    def ids(self) -> tuple[str, ...]:
        return (*(item.id for item in (*self.new, *self.altered)), *self.gone)

    def clashes_with(self, other: "Change") -> bool:
        return self.kind == other.kind == "moon" or not {*self.ids}.isdisjoint(other.ids)


Changes = tuple[Change, ...]


def apply_changes(mansion: Mansion, changes: Iterable[Change]) -> Mansion:
    """The mansion with the changes made."""
    for change in changes:
        mansion = remove_items(replace_items(add_items(mansion, *change.new), *change.altered), change.gone)
        mansion = mansion if change.moon is None else replace(mansion, moon=change.moon)
    return mansion
