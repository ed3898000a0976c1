"""Where a figure stands or walks, as the Owner drew it."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mansion.geometry.plane import Pair
from mansion.model.field_types import Coordinate, Degrees, Length, Level, LineKind, Numeric, Phase, Position, keyword
from mansion.model.limits import MAX_POINTS
from mansion.model.record import record


def _with_level(value: Any) -> Any:
    return (*value, None) if isinstance(value, list | tuple) and len(value) == 2 else value


def _unquoted(value: Any) -> Any:
    """A choice among numbers does not take them in quotes by itself, as other numbers do."""
    with suppress(ValueError):
        return float(value) if isinstance(value, str) else value
    return value


Waypoint = Annotated[tuple[Coordinate, Coordinate, Level | None], BeforeValidator(_with_level)]
"""x, y and a level, which is None for the level of the route's owner."""
Waypoints = Annotated[tuple[Waypoint, ...], Field(min_length=2, max_length=MAX_POINTS)]


@record
class Post:
    kind: Literal["stationary"] = "stationary"
    at: Position
    facing: Degrees
    sweep: Annotated[Literal[0, 90, 180], BeforeValidator(_unquoted), Numeric] = 0
    offset: Phase = 0


@record
class CircleRoute:
    kind: Literal["single_room"] = "single_room"
    centre: Position
    radius: Length
    offset: Phase = 0


@record
class LineRoute:
    kind: LineKind
    points: Waypoints
    offset: Phase = 0


@record
class KitchenRound:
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
    return [((x, y), level if own is None else own) for x, y, own in points]


def as_waypoints(stops: list[LevelPoint], level: int) -> tuple[Waypoint, ...]:
    return tuple((x, y, None if own == level else own) for (x, y), own in stops)


def route_points(route: Route, level: int) -> list[LevelPoint]:
    """The points that the Owner placed, for a figure on `level`."""
    if isinstance(route, LineRoute):
        return resolve_waypoints(route.points, level)
    return [(route.centre if isinstance(route, CircleRoute) else route.at, level)]


def with_route_points(route: Route, stops: list[LevelPoint], level: int) -> Route:
    if isinstance(route, LineRoute):
        return replace(route, points=as_waypoints(stops, level))
    return replace(route, centre=stops[0][0]) if isinstance(route, CircleRoute) else replace(route, at=stops[0][0])
