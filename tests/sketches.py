"""Small mansions, written in a line or two."""

from mansion.edit.items import add_items
from mansion.edit.rooms import rectangle_outline
from mansion.model.items import Civilian, Fixture, Guard, Opening, Room
from mansion.model.mansion import Mansion
from mansion.model.routes import LineRoute, Post
from mansion.plan.plan import plan_of


def mansion_of(*items, **settings):
    return add_items(Mansion(**settings), *items)


def room(id, west, north, east, south, kind="hallway", **more):
    return Room(id=id, kind=kind, outline=rectangle_outline(complex(west, north), complex(east, south)), **more)


def opening(id, x, y, kind="door", **more):
    return Opening(id=id, kind=kind, at=(x, y), **more)


def fixture(id, x, y, kind="furniture", **more):
    return Fixture(id=id, kind=kind, at=(x, y), **more)


def post(x, y, facing=0, **more):
    return Post(at=(x, y), facing=facing, **more)


def line(*points, kind="back_and_forth"):
    return LineRoute(kind=kind, points=points)


def guard(id, route, kind="green", **more):
    return Guard(id=id, kind=kind, route=route, **more)


def civilian(id, route, kind="guest", **more):
    return Civilian(id=id, kind=kind, route=route, **more)


def item(mansion, id):
    return plan_of(mansion).items[id]


def strays(mansion):
    """The ids of the openings that are in no wall."""
    plan = plan_of(mansion)
    return [stray.opening.id for level in plan.levels for stray in plan.storey(level).misplaced]
