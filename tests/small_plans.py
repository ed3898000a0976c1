"""Short ways to write down a few rooms and what is in them."""

from itertools import count

from mansion.model.items import Civilian, Fixture, Guard, Light, Opening, Room, Stairs
from mansion.model.mansion import LISTS, Mansion
from mansion.model.routes import LineRoute, Post
from mansion.plan.plan import plan_of

_ids = (f"item-{number}" for number in count())


def _made(record, **keys):
    return record(**{"id": next(_ids), **keys})


def room(west, north, east, south, kind="hallway", **keys):
    return polygon([(west, north), (east, north), (east, south), (west, south)], kind, **keys)


def polygon(outline, kind="hallway", **keys):
    return _made(Room, kind=kind, outline=outline, **keys)


def opening(kind, x, y, **keys):
    return _made(Opening, kind=kind, at=(x, y), **keys)


def lamp(kind, x, y, **keys):
    return _made(Light, kind=kind, at=(x, y), **keys)


def fixture(kind, x, y, **keys):
    return _made(Fixture, kind=kind, at=(x, y), **keys)


def stairs(x, y, **keys):
    return _made(Stairs, at=(x, y), **keys)


def guard(route, kind="green", **keys):
    return _made(Guard, kind=kind, route=route, **keys)


def civilian(route, kind="guest", **keys):
    return _made(Civilian, kind=kind, route=route, **keys)


def post(x, y, facing, **keys):
    return Post(at=(x, y), facing=facing, **keys)


def line(kind, *points, **keys):
    return LineRoute(kind=kind, points=points, **keys)


def plan_with(*items, **keys):
    return plan_of(Mansion(**{name: tuple(item for item in items if name == item.LIST) for name in LISTS}, **keys))
