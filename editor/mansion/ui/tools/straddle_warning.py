"""The warning colour on furniture that is being placed or dragged across a wall."""

from collections.abc import Iterable

from mansion.edit.straddling import straddling
from mansion.model.extent import footprint
from mansion.model.items import Fixture, Item
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import DANGER, faded


def straddle_warning(plan: Plan, level: int, items: Iterable[Item | None], pixel: float) -> list[Mark]:
    """A red patch over each of the items that is a piece of furniture or a rug with a wall of the level through it."""
    pieces = [item for item in items if isinstance(item, Fixture) and item.is_rectangle and item.level == level]
    return [
        Shape(paths.polygon(footprint(piece).tolist()), faded(DANGER, 0.35), DANGER, 3 * pixel)
        for piece in straddling(plan.storey(level), pieces)
    ]
