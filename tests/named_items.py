"""Shorthand for items whose ids the test chooses, for tests that edit items or look them up by id.

`mansion_of(room("hall", 0, 0, 4, 5), opening("porch", 2, 5))` gives a `Mansion`. Where ids do not matter, see
`anonymous_items.py`.
"""

from mansion.edit.items import add_items
from mansion.edit.rooms import rectangle_outline
from mansion.model.items import Civilian, Fixture, Guard, Opening, Room
from mansion.model.mansion import Mansion
from mansion.model.routes import LineRoute, Post
from mansion.plan.plan import plan_of


def mansion_of(*items, **settings):
    """A mansion of these items, with settings such as `budget` and `moon`."""
    return add_items(Mansion(**settings), *items)


def room(id, west, north, east, south, kind="hallway", **more):
    """A rectangular room."""
    return Room(id=id, kind=kind, outline=rectangle_outline(complex(west, north), complex(east, south)), **more)


def opening(id, x, y, kind="door", **more):
    """An opening with its middle at that point, by default a door."""
    return Opening(id=id, kind=kind, at=(x, y), **more)


def fixture(id, x, y, kind="furniture", **more):
    """A fixture with its centre at that point, by default a piece of furniture."""
    return Fixture(id=id, kind=kind, at=(x, y), **more)


def post(x, y, facing=0, **more):
    """The route of a figure who stands still."""
    return Post(at=(x, y), facing=facing, **more)


def line(*points, kind="back_and_forth"):
    """A route through these waypoints."""
    return LineRoute(kind=kind, points=points)


def guard(id, route, kind="green", **more):
    """A guard on a route from `post` or `line`."""
    return Guard(id=id, kind=kind, route=route, **more)


def civilian(id, route, kind="guest", **more):
    """A civilian on a route from `post` or `line`."""
    return Civilian(id=id, kind=kind, route=route, **more)


def item(mansion, id):
    """The mansion's item with that id."""
    return plan_of(mansion).items[id]


def misplaced_opening_ids(mansion):
    """The ids of the openings that are in no wall."""
    plan = plan_of(mansion)
    return [stray.opening.id for level in plan.levels for stray in plan.storey(level).misplaced]
