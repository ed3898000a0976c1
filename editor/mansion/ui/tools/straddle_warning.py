"""The warning colour on furniture and stairs that are being placed or dragged across a wall."""

from collections.abc import Iterable

from mansion.edit.stairs import flight_corners
from mansion.edit.straddling import straddling, straddling_stairs
from mansion.model.extent import footprint
from mansion.model.items import Fixture, Item, Stairs, levels_of
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import DANGER, faded


def straddle_warning(plan: Plan, level: int, items: Iterable[Item | None], pixel: float) -> list[Mark]:
    """A red patch over each of the items that is furniture, a rug or stairs with a wall of the level through it."""
    here, storey = [item for item in items if item and level in levels_of(item)], plan.storey(level)
    pieces = straddling(storey, [item for item in here if isinstance(item, Fixture) and item.is_rectangle])
    flights = straddling_stairs(storey, [item for item in here if isinstance(item, Stairs)])
    return [
        Shape(paths.polygon(corners.tolist()), faded(DANGER, 0.35), DANGER, 3 * pixel)
        for corners in (*map(footprint, pieces), *map(flight_corners, flights))
    ]
