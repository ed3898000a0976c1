"""Where in a room a guard can be posted."""

from mansion.geometry.plane import TOLERANCE, Box, bearing, pair, point
from mansion.model.items import Room
from mansion.model.routes import Post
from mansion.model.rules import RULEBOOK
from mansion.plan.descriptions import describe_point
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.words import compass_point

_OFF_THE_WALL = 0.5
_BASE_SIDE = RULEBOOK["base.side"]


def places_to_stand(plan: Plan, room: Room, aim: complex) -> list[Spot]:
    """Places from which to watch a point of a room: one close by, and then the corners. None is on another's base."""
    level = room.level
    walk_map, shape = plan.walk_map(level), plan.layout(level).shape(room)
    corners = Box(*shape.bounds).grown(-_OFF_THE_WALL).corners.tolist()
    tries = [*corners, *(aim + side for side in (1, -1, 1j, -1j))]
    free = [at for at in tries if at != aim and plan.room_at(at, level) == room and walk_map.can_stand(at)]
    standing = (each for each in plan.mansion.figures if each.level == level)
    posted = [point(each.route.at) for each in standing if isinstance(each.route, Post)]
    free = [at for at in free if not any(bases_overlap(at, other) for other in posted)]
    free.sort(key=lambda at: abs(at - aim))
    return [Spot(at, level) for at in dict.fromkeys([*free[:1], *(at for at in free if at in corners)])]


def bases_overlap(one: complex, other: complex) -> bool:
    """Whether the bases of figures at those two points would overlap."""
    return bool(Box.about(other, _BASE_SIDE - TOLERANCE).holds(one))


def post_facing(spot: Spot, aim: Spot) -> Post:
    """The post at one spot that looks at another."""
    return Post(at=pair(spot.at), facing=round(bearing(aim.at - spot.at)))


def describe_post(plan: Plan, spot: Spot, post: Post) -> str:
    """A phrase for a post, such as "in Foyer (2, 3.5), facing north"."""
    return f"{describe_point(plan, spot)}, facing {compass_point(post.facing)}"
