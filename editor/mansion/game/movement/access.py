"""Where a thief can go that others cannot: through windows, over furniture and up outside walls."""

import numpy as np

from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Segments, point
from mansion.geometry.segments import segments
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot, WalkMap

REACH = RULEBOOK["thief.reach"] + TOLERANCE
_SILL = RULEBOOK["walking.clearance"]

Flight = tuple[Spot, Spot]
"""The foot and the head of a flight of stairs, or of a climb up a wall."""


def thief_barriers(walk_map: WalkMap) -> Segments:
    """What stops a thief: walls, and openings with nothing to stand on beyond them."""
    storey = walk_map.storey
    drops = [(span.start, span.end) for span in storey.gap_spans if not storey.has_floor_both_sides(span.gap)]
    return np.concatenate([storey.solid, segments(drops)])


def wall_climbs(plan: Plan) -> dict[str, Flight]:
    """The climb from the ground to each upper window that has only open air below it, by the window's id."""
    found = {}
    for level in range(1, plan.levels.stop):
        for gap in plan.storey(level).gaps.values():
            if gap.opening.kind == "window" and len(gap.wall.rooms) == 1:
                inward = gap.wall.towards(gap.wall.rooms[-1]) * _SILL
                ground, *above = (plan.room_at(gap.middle - inward, below) for below in range(level))
                if not any(above) and not (ground and ground.indoors):
                    foot = plan.pathfinder.off_wall(gap.middle - inward, 0)
                    found[gap.opening.id] = foot, Spot(gap.middle + inward, level)
    return found


def flights(plan: Plan, upper_windows: bool) -> list[Flight]:
    """Every way between levels."""
    return plan.pathfinder.flights + ([*wall_climbs(plan).values()] if upper_windows else [])


def treasure_spot(plan: Plan) -> Spot:
    """Where the treasure is. Raises `MansionError` unless there is exactly one."""
    if len(plan.treasures) != 1:
        raise MansionError(f"a heist needs exactly one treasure, and the mansion has {len(plan.treasures) or 'none'}")
    return plan.pathfinder.off_wall(point(plan.treasures[0].at), plan.treasures[0].level)
