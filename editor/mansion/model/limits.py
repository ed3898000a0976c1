"""How large a mansion may be. Each limit is far above real use."""

from mansion.errors import MansionError

MAX_SIZE = 400
"""The most inches across everything placed."""
MAX_COORDINATE = 1000
MAX_LEVELS = 20
MAX_LEVEL = 100
MAX_ITEMS = 20_000
MAX_POINTS = 1000
"""The most points in one outline or route."""
MAX_CORNERS = 50_000
"""The most points in all outlines and routes together."""
MAX_NAME = 500
MAX_NOTE = 10_000
MAX_MONEY = 1_000_000_000
MAX_NESTING = 50
MAX_PICTURE_PIXELS = 64_000_000

# The work on these grows faster than their number.
MAX_ROOMS = 2000
MAX_FURNITURE = 2000
MAX_ROOM_FURNITURE = 200
"""The most pieces of furniture in one room, or outside the rooms of one level."""
MAX_CIVILIANS = 500
MAX_GUARDS = 500
MAX_ROUTE_INCHES = 50_000
"""The most inches in all routes together, measured straight from waypoint to waypoint."""
MAX_OVERLAPS = 5000
"""The most pairs of rooms, or of pieces of furniture, whose boxes overlap."""
MAX_CROSSINGS = 10_000
"""The most places where one room's wall passes through another's."""

MAX_FILE_BYTES = 128 * 2**20
MAX_FILE_PARTS = 2_000_000
"""The most texts, brackets and commas in a file. Parsed values take far more memory than the file does."""

# With all of these at their most, the file is still within those two, so whatever an edit may make can be saved.
MAX_PICTURE_TEXT = 96 * 2**20
"""Characters of base64 in all tracing pictures together."""
MAX_TEXT = 2_000_000
"""Characters in all items' ids, names, styles and notes together."""
MAX_EXTRA_BYTES = 8 * 2**20
MAX_EXTRA_PARTS = 1_000_000


def require_within(found: float, limit: int, what: str) -> None:
    """Raise `MansionError` if the amount `found` is past the limit. `what` names the things that were counted."""
    if found > limit:
        raise MansionError(f"the mansion has {round(found, 3):,.12g} {what}, and the limit is {limit:,}")
