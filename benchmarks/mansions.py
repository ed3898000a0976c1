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

MANSION_NAMES = ("house", "palace")
CONDITIONS = Conditions()
PHASES = range(120)

load_mansion = cache(sample)


def cold_plan(mansion: Mansion) -> Plan:
    """Empty every cache, and return a plan of which nothing has been worked out."""
    clear_caches()
    return plan_of(mansion)


def plan_with_walls(mansion: Mansion) -> Plan:
    """A cold plan with only its walls worked out, since a baseline is given those before its clock starts."""
    plan = cold_plan(mansion)
    plan.storey(0)
    return plan


def plan_with_laps(mansion: Mansion) -> Plan:
    """A cold plan with only its walls and every figure's lap worked out."""
    plan = plan_with_walls(mansion)
    for figure in mansion.figures:
        plan.lap(figure)
    return plan


def layer_values(plan: Plan, layer: str) -> NDArray[Any]:
    """One overlay's values on the ground floor, shape (rows, columns)."""
    return heatmap(plan, layer, 0, CONDITIONS).values


def movable_items(mansion: Mansion, what: str) -> Sequence[Item]:
    """The items that `what` names: "light", "piece of furniture", "door" or "room"."""
    groups: dict[str, Sequence[Item]] = {
        "light": mansion.lights,
        "piece of furniture": [fixture for fixture in mansion.fixtures if fixture.kind == "furniture"],
        "door": [opening for opening in mansion.openings if opening.kind == "door"],
        "room": mansion.rooms,
    }
    return groups[what]


def pick_evenly(items: Sequence[T], number: int, count: int) -> T:
    """Pick `count` items at even steps through the list, and return the one at index `number` among them."""
    return items[(2 * number + 1) * len(items) // (2 * count)]


def nudged(mansion: Mansion, item: Item, steps: float = 1) -> Mansion:
    """The mansion with the item moved `steps` half inches east and as many south."""
    return move_items(mansion, [item.id], Motion(steps * (0.5 + 0.5j)))
