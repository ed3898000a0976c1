"""The routes of the figures that are selected or under the pointer: at full strength, and with their turns numbered."""

from collections.abc import Collection
from dataclasses import replace

from mansion.plan.plan import Plan
from mansion.render import routes
from mansion.render.level import DrawOptions, shown_routes
from mansion.render.marks import Sprites, sprite

_MOST_NUMBERED = 3
"""The numbers of more routes than this would hide the plan."""
_DISC_PIXELS = 7.5
"""The least radius of a turn's number that can be read."""
_LARGEST_DISC = 0.5
"""Numbers that would need a greater radius than this, in inches, wait until the user zooms in."""


def route_detail(plan: Plan, level: int, options: DrawOptions, ids: Collection[str], pixel: float) -> Sprites:
    """The sprites of the routes of those ids that are figures on show. `pixel` is a screen pixel in inches."""
    # Like its cone, the route of a figure that is singled out is shown even where the others are hidden.
    options = replace(options, hidden=options.hidden - {"routes"})
    drawn = shown_routes(plan, level, options) if ids and "figures" not in options.hidden else {}
    lines = {id: drawn[id] for id in ids if id in drawn}
    found: Sprites = {id: sprite(routes.route_line, route, 1, 1.5) for id, route in lines.items()}
    radius = max(routes.DISC_RADIUS, _DISC_PIXELS * pixel)
    if len(lines) <= _MOST_NUMBERED and radius <= _LARGEST_DISC:
        turns = options.conditions.turns
        found |= {
            (id, "turns"): sprite(routes.legible_turn_numbers, route, turns, radius) for id, route in lines.items()
        }
    return found
