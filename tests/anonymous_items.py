"""Shorthand for items whose ids are made up, for tests of what is derived from a mansion, such as light and walks.

`plan_with(room(0, 0, 4, 5), opening("door", 2, 5))` gives a `Plan`. To choose the ids, see `named_items.py`.
"""

from itertools import count

from mansion.model.items import Civilian, Fixture, Guard, Light, Opening, Room, Stairs
from mansion.model.mansion import LISTS, Mansion
from mansion.model.routes import LineRoute, Post
from mansion.plan.plan import plan_of

_ids = (f"item-{number}" for number in count())


def _with_new_id(record, **keys):
    return record(**{"id": next(_ids), **keys})


def room(west, north, east, south, kind="hallway", **keys):
    """A rectangular room."""
    return polygon([(west, north), (east, north), (east, south), (west, south)], kind, **keys)


def polygon(outline, kind="hallway", **keys):
    """A room of any outline."""
    return _with_new_id(Room, kind=kind, outline=outline, **keys)


def opening(kind, x, y, **keys):
    """A door, arch or window with its middle at that point."""
    return _with_new_id(Opening, kind=kind, at=(x, y), **keys)


def lamp(kind, x, y, **keys):
    """A light of that kind."""
    return _with_new_id(Light, kind=kind, at=(x, y), **keys)


def fixture(kind, x, y, **keys):
    """A fixture with its centre at that point."""
    return _with_new_id(Fixture, kind=kind, at=(x, y), **keys)


def stairs(x, y, **keys):
    """A flight from its `level` to the one above."""
    return _with_new_id(Stairs, at=(x, y), **keys)


def guard(route, kind="green", **keys):
    """A guard on a route from `post` or `line`."""
    return _with_new_id(Guard, kind=kind, route=route, **keys)


def civilian(route, kind="guest", **keys):
    """A civilian on a route from `post` or `line`."""
    return _with_new_id(Civilian, kind=kind, route=route, **keys)


def post(x, y, facing, **keys):
    """The route of a figure who stands still."""
    return Post(at=(x, y), facing=facing, **keys)


def line(kind, *points, **keys):
    """A route of that kind through these waypoints."""
    return LineRoute(kind=kind, points=points, **keys)


def plan_with(*items, **keys):
    """The plan of a mansion of these items, with settings such as `moon`."""
    return plan_of(Mansion(**{name: tuple(item for item in items if name == item.LIST) for name in LISTS}, **keys))
