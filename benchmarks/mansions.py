"""The two mansions that are timed, and the states and edits that they are timed in."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from numpy.typing import NDArray

from mansion.caching import clear_caches
from mansion.edit.moving import Motion, move_items
from mansion.fields.conditions import Conditions
from mansion.model.items import Item
from mansion.model.mansion import Mansion
from mansion.overlays.layers import heatmap
from mansion.plan.plan import Plan, plan_of
from samples import sample

T = TypeVar("T")

NAMES = ("house", "palace")
CONDITIONS = Conditions()
PHASES = range(120)

named = cache(sample)


def cold(mansion: Mansion) -> Plan:
    """A plan of which nothing has been worked out."""
    clear_caches()
    return plan_of(mansion)


def walled(mansion: Mansion) -> Plan:
    """A plan whose walls are known, as they are to a baseline before its clock starts, but no field."""
    plan = cold(mansion)
    plan.storey(0)
    return plan


def walked(mansion: Mansion) -> Plan:
    """The same, with every figure's way found."""
    plan = walled(mansion)
    for figure in mansion.figures:
        plan.lap(figure)
    return plan


def field(plan: Plan, layer: str) -> NDArray[Any]:
    return heatmap(plan, layer, 0, CONDITIONS).values


def movables(mansion: Mansion, what: str) -> Sequence[Item]:
    groups: dict[str, Sequence[Item]] = {
        "light": mansion.lights,
        "piece of furniture": [fixture for fixture in mansion.fixtures if fixture.kind == "furniture"],
        "door": [opening for opening in mansion.openings if opening.kind == "door"],
        "room": mansion.rooms,
    }
    return groups[what]


def evenly(items: Sequence[T], number: int, count: int) -> T:
    """One of `count` items picked at even steps through a list."""
    return items[(2 * number + 1) * len(items) // (2 * count)]


def nudged(mansion: Mansion, item: Item, steps: float = 1) -> Mansion:
    """After that many half inches of a drag to the south-east."""
    return move_items(mansion, [item.id], Motion(steps * (0.5 + 0.5j)))
