"""Where a figure stands or walks, as the Owner drew it."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mansion.geometry.plane import Pair
from mansion.model.field_types import Coordinate, Degrees, Length, Level, Numeric, Phase, Position, keyword
from mansion.model.kinds import LineKind
from mansion.model.limits import MAX_POINTS
from mansion.model.record import record


def _with_level(value: Any) -> Any:
    return (*value, None) if isinstance(value, list | tuple) and len(value) == 2 else value


def _unquoted(value: Any) -> Any:
    """A number from its text, since a `Literal` of numbers does not accept "90" as other number fields do."""
    with suppress(ValueError):
        return float(value) if isinstance(value, str) else value
    return value


Waypoint = Annotated[tuple[Coordinate, Coordinate, Level | None], BeforeValidator(_with_level)]
"""A route's point as x and y in inches and a level, which is None for the level of the route's owner."""
Waypoints = Annotated[tuple[Waypoint, ...], Field(min_length=2, max_length=MAX_POINTS)]


@record
class Post:
    """The route of a figure that stands in one place: a guard's post, or one side of a conversation.

    `at` is (x, y) in inches, and `facing` is in degrees clockwise from north. A guard turns clockwise by `sweep`
    degrees (0, 90 or 180) after each turn. `offset` is how many phases have passed when the game starts.
    """

    kind: Literal["stationary"] = "stationary"
    at: Position
    facing: Degrees
    sweep: Annotated[Literal[0, 90, 180], BeforeValidator(_unquoted), Numeric] = 0
    offset: Phase = 0


@record
class CircleRoute:
    """The route of a civilian who walks clockwise round a circle in one room, from its northmost point.

    `centre` is (x, y) in inches, and `radius` is in inches. `offset` is how many phases have been walked when the game
    starts.
    """

    kind: Literal["single_room"] = "single_room"
    centre: Position
    radius: Length
    offset: Phase = 0


@record
class LineRoute:
    """A route through waypoints, which is a loop if `kind` is "circular" and is otherwise walked there and back.

    `kind` is "back_and_forth" or "circular" for a guard, and "adjacent_rooms" or "view_trophy" for a guest. `points` is
    two or more waypoints in inches, each (x, y), or (x, y, level) for another level. `offset` is how many phases have
    been walked when the game starts.
    """

    kind: LineKind
    points: Waypoints
    offset: Phase = 0


@record
class KitchenRound:
    """The route of a servant who walks from the kitchen to each guest bedroom in turn, and back each time.

    `at` is the place in the kitchen, as (x, y) in inches. `offset` is how many phases have been walked when the game
    starts.
    """

    kind: Literal["kitchen_staff"] = "kitchen_staff"
    at: Position
    offset: Phase = 0


def _tidy_kind(value: Any) -> Any:
    return {**value, "kind": keyword(value["kind"])} if isinstance(value, dict) and "kind" in value else value


Route = Post | CircleRoute | LineRoute | KitchenRound
AnyRoute = Annotated[Route, Field(discriminator="kind"), BeforeValidator(_tidy_kind)]

LevelPoint = tuple[Pair, int]
"""A position and its level."""


def resolve_waypoints(points: tuple[Waypoint, ...], level: int) -> list[LevelPoint]:
    """The position and the actual level of each waypoint, for a route whose owner is on `level`."""
    return [((x, y), level if own is None else own) for x, y, own in points]


def as_waypoints(points: list[LevelPoint], level: int) -> tuple[Waypoint, ...]:
    """Points in the form that a route stores, for an owner on `level`."""
    return tuple((x, y, None if own == level else own) for (x, y), own in points)


def route_points(route: Route, level: int) -> list[LevelPoint]:
    """The points that the Owner placed, for a figure on `level`."""
    if isinstance(route, LineRoute):
        return resolve_waypoints(route.points, level)
    return [(route.centre if isinstance(route, CircleRoute) else route.at, level)]


def with_route_points(route: Route, points: list[LevelPoint], level: int) -> Route:
    """A copy of a route with other points in place of its `route_points`."""
    if isinstance(route, LineRoute):
        return replace(route, points=as_waypoints(points, level))
    return replace(route, centre=points[0][0]) if isinstance(route, CircleRoute) else replace(route, at=points[0][0])
