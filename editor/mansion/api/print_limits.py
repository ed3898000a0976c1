"""Sheets that are within the limit of pages, but would take too long to draw."""

from mansion.errors import MansionError
from mansion.export.options import ExportOptions
from mansion.model.crowding import most_in_a_room
from mansion.model.items import Fixture, Light
from mansion.plan.plan import Plan

MAX_TILE_CORNERS = 10_000
"""The most corners in all the rooms of a set of tiles, since ragged tiles are slow to pack."""
MAX_TILE_THINGS = 1000
"""The most lights and fixtures in one room. Each of its tiles keeps its name clear of them all."""
MAX_POSTER_OVERLAPS = 500
"""The most pairs of overlapping rooms on a poster. A page draws every floor that is heaped on it."""


def require_drawable(plan: Plan, options: ExportOptions) -> None:
    """Raise `MansionError` for a poster or tiles that would take too long to draw."""
    levels = options.levels(plan)
    if options.sheet == "poster":
        pairs = sum(len(plan.layout(level).overlaps) for level in levels)
        _require(pairs, MAX_POSTER_OVERLAPS, "pairs of rooms that overlap", "a poster; move them apart")
    if options.sheet == "tiles" and not options.rooms:
        rooms = [room for level in levels for room in plan.rooms(level)]
        placed: tuple[Fixture | Light, ...] = (*plan.mansion.lights, *plan.mansion.fixtures)
        things = [thing for thing in placed if thing.level in levels]
        _require(sum(len(room.outline) for room in rooms), MAX_TILE_CORNERS, "corners", "tiles; pick some rooms")
        _require(most_in_a_room(rooms, things), MAX_TILE_THINGS, "lights and fixtures in one place", "tiles")


def _require(found: int, limit: int, what: str, job: str) -> None:
    if found > limit:
        raise MansionError(f"{found:,} {what} are past the limit of {limit:,} for {job}")
