"""How a level on paper differs from one on the screen."""

from collections.abc import Iterable

from mansion.export.layout.least_type import LEAST_TYPE
from mansion.export.sheets.turn_numbers import turn_numbers
from mansion.fields.conditions import Conditions
from mansion.geometry.plane import Box
from mansion.plan.plan import Plan
from mansion.render import floors
from mansion.render.labels import no_smaller_than
from mansion.render.level import DrawingLayers, DrawOptions, figure_layers, static_layers
from mansion.render.marks import Mark, Shape, sprite
from mansion.render.theme import INK, faded

_NEVER_PRINTED = frozenset({"below", "cones", "tracing"})


def printed_layers(
    plan: Plan, level: int, hidden: Iterable[str] = (), conditions: Conditions | None = None, scale: float = 1
) -> DrawingLayers:
    """A level's drawing layers for paper, without the `hidden` ones and with the turn numbers spread out.

    The lettering suits a map on which a table inch takes `scale` inches of paper.
    """
    options = DrawOptions(_NEVER_PRINTED.union(hidden), conditions or Conditions())
    layers = static_layers(plan, level, options) | figure_layers(plan, level, options, options.conditions.phase)
    least = LEAST_TYPE / scale
    layers["labels"] = no_smaller_than(layers.get("labels", {}), least)
    if drawn := layers.get("routes"):
        laps = [plan.lap(figure) for figure in plan.mansion.figures if figure.id in drawn]
        lettered = [each for name in ("labels", "stairs", "notes") for each in layers.get(name, {}).values()]
        numbers = sprite(turn_numbers, plan, level, laps, options.conditions.phase, lettered, least)
        layers["figures"] = {("turn numbers",): numbers, **layers["figures"]}
    return layers


def table_grid(box: Box) -> list[Mark]:
    """The inch grid, dark enough to play on over any floor."""
    lines = (line.path for line in floors.grid(box) if isinstance(line, Shape))
    return [Shape(line, stroke=faded(INK, 0.3), width=0.012, square=True) for line in lines]
