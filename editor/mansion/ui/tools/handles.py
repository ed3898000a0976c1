"""The handles of what is selected, and the edit that dragging each one makes."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from mansion.edit import reshaping, routes, sizing, towers
from mansion.edit.items import replace_items
from mansion.edit.moving import Motion
from mansion.edit.openings import put_opening
from mansion.geometry.plane import Box, bearing, heading, pair, point, rotation
from mansion.model.extent import bounding_box, footprint
from mansion.model.items import Civilian, Figure, Fixture, Guard, Item, Opening, Room, Stairs, ThiefRoute, item_points
from mansion.model.mansion import Mansion
from mansion.model.routes import CircleRoute, LineRoute, Post
from mansion.plan.plan import Plan
from mansion.plan.wall_runs import run_of
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.people import RADIUS as FIGURE_RADIUS
from mansion.render.theme import ACCENT, PAPER
from mansion.ui.canvas.highlights import length_text, room_sizes
from mansion.ui.state.document import Document, Edit
from mansion.ui.tools.tool import Pointer
from mansion.words import number

_SMALLEST = 0.25
_STALK_PIXELS = 26
_HANDLE_PIXELS = {"square": 4, "round": 5.5, "diamond": 7}
_LEAST_PIXELS = 16


@dataclass(frozen=True)
class Handle:
    """A point of the selection that can be dragged, and the edit that dragging it makes."""

    at: complex
    label: str
    """The name of the undo step."""
    edit: Callable[[Mansion, Pointer], Mansion]
    shape: Literal["square", "round", "diamond"] = "square"
    stalk: complex | None = None
    """Where the line that leads to the handle starts, if it has one."""
    remove: Edit | None = None
    """The edit that removes the handle's corner or waypoint, if it can be removed."""

    def marks(self, pixel: float, figures: Iterable[complex] = ()) -> list[Mark]:
        """The handle and its stalk. If one of the `figures` stands on it, it is large enough to show all round."""
        size = _HANDLE_PIXELS[self.shape] * pixel
        if any(abs(at - self.at) < FIGURE_RADIUS for at in figures):
            size = max(size, FIGURE_RADIUS + size / 2)
        path = {
            "square": paths.rectangle(Box.about(self.at, size)),
            "round": paths.circle(self.at, size),
            "diamond": paths.polygon(self.at + way * size for way in (1, 1j, -1, -1j)),
        }[self.shape]
        stalk = [] if self.stalk is None else [Shape(paths.line(self.stalk, self.at), stroke=ACCENT, width=1.5 * pixel)]
        return [*stalk, Shape(path, ACCENT if self.shape == "diamond" else PAPER, ACCENT, 1.8 * pixel)]


def handles_of(document: Document, items: list[Item], pixel: float) -> list[Handle]:
    """The handles of the selected items on the level on show. `pixel` is one screen pixel in inches."""
    plan, level = document.plan, document.level
    item = items[0] if len(items) == 1 else None
    if isinstance(item, Civilian | Guard | ThiefRoute):
        return [*_route_handles(plan, item, level, pixel)]
    if not items or any(each.level != level for each in items if not isinstance(each, Stairs)):
        return []
    if isinstance(item, Opening):
        return [*_width_handles(plan, item)]
    if isinstance(item, Room):
        corners = () if towers.is_round(item) else _corner_handles(plan, item)
        return [
            *corners,
            *(_tower_handles(item) if towers.is_tower(item) else ()),
            _rotation_handle(document, items, pixel),
        ]
    if isinstance(item, Fixture) and item.is_rectangle:
        roomy = max(item.size) >= _LEAST_PIXELS * pixel  # or its handles would leave nothing to drag it by
        return [*(_size_handles(item) if roomy else ()), _rotation_handle(document, items, pixel)]
    return [_rotation_handle(document, items, pixel)] if item is None or isinstance(item, Stairs) else []


def measurements(item: Item, pixel: float) -> tuple[str, list[Mark]]:
    """What to say at the pointer, and to draw, while a handle of the item is dragged."""
    if isinstance(item, Room):
        return "", room_sizes(item, pixel)
    if isinstance(item, Fixture):
        return f"{length_text(item.size[0])} × {length_text(item.size[1])}, {number(item.angle)}°", []
    if isinstance(item, Opening):
        return length_text(item.width), []
    if isinstance(item, Civilian | Guard):
        route = item.route
        if isinstance(route, Post):
            return f"facing {number(route.facing)}°", []
        radius = f"radius {length_text(route.radius)}, " if isinstance(route, CircleRoute) else ""
        return f"{radius}offset {route.offset}", []
    return "", []


def pivot_of(items: list[Item]) -> complex:
    """The point to turn things about. For rooms it is one that a quarter turn keeps on the half-inch grid."""
    box = bounding_box(items) or Box.about(0, 0)
    if any(isinstance(item, Room) for item in items):
        return box.origin + complex(round(box.width) / 2, round(box.height) / 2)
    return box.centre


def _rotation_handle(document: Document, items: list[Item], pixel: float) -> Handle:
    pivot, only = pivot_of(items), items[0] if len(items) == 1 else None
    if isinstance(only, Fixture | Stairs):
        angle = only.angle
        stalk = pivot + heading(angle) * (only.size[1] / 2 if isinstance(only, Fixture) else 0.9)
    else:
        angle, stalk = 0, complex(pivot.real, (bounding_box(items) or Box.about(0, 0)).north)

    def edit(_: Mansion, pointer: Pointer) -> Mansion:
        degrees = pointer.snap.angle(bearing(pointer.at - pivot)) - angle
        return document.moved([item.id for item in items], Motion(degrees=degrees, pivot=pivot))

    return Handle(stalk + heading(angle) * _STALK_PIXELS * pixel, "Rotate", edit, "round", stalk)


def _corner_handles(plan: Plan, room: Room) -> Iterator[Handle]:
    def edit(index: int, mansion: Mansion, pointer: Pointer) -> Mansion:
        to = pointer.snap.corner(pointer.at, plan.layout(room.level), {room.id})
        if pointer.shift and sizing.box_of_rectangle(room):
            return sizing.drag_rectangle_corner(mansion, room, point(room.outline[index]), to)
        return reshaping.move_corner(mansion, room, index, to)

    for index, at in enumerate(room.outline):
        remove = partial(reshaping.remove_corner, room=room, index=index)
        yield Handle(point(at), "Move corner", partial(edit, index), remove=remove)


def _tower_handles(room: Room) -> Iterator[Handle]:
    """A handle at each point of the compass, which sizes the whole tower about its centre."""
    box = towers.tower_box(room)

    def edit(reach: float, mansion: Mansion, pointer: Pointer) -> Mansion:
        radius = pointer.snap.length(abs(pointer.at - box.centre) * box.width / 2 / reach)
        return towers.resize_tower(mansion, room, max(towers.LEAST_RADIUS, radius))

    for spoke in (box.width / 2, box.height / 2 * 1j, -box.width / 2, -box.height / 2 * 1j):
        yield Handle(box.centre + spoke, "Resize tower", partial(edit, abs(spoke)), "diamond")


def _size_handles(piece: Fixture) -> Iterator[Handle]:
    def edit(fixed: complex, mansion: Mansion, pointer: Pointer) -> Mansion:
        span = (pointer.at - fixed) / rotation(piece.angle)
        size = [max(_SMALLEST, pointer.snap.length(abs(side))) for side in (span.real, span.imag)]
        half = complex(size[0] * (1 if span.real > 0 else -1), size[1] * (1 if span.imag > 0 else -1)) / 2
        centre = pair(fixed + half * rotation(piece.angle))
        return replace_items(mansion, replace(piece, at=centre, size=(size[0], size[1])))

    corners = footprint(piece).tolist()
    for index, at in enumerate(corners):
        yield Handle(at, "Resize", partial(edit, corners[index - 2]))


def _width_handles(plan: Plan, opening: Opening) -> Iterator[Handle]:
    if not (gap := plan.storey(opening.level).gaps.get(opening.id)):
        return

    run = run_of(plan.layout(opening.level), gap.wall)
    middle = run.inches_to(gap.middle, gap.wall)

    def edit(way: int, mansion: Mansion, pointer: Pointer) -> Mansion:
        """Move the end that lies that `way` along the run, 1 or -1, and leave the other."""
        fixed = middle - way * opening.width / 2
        reached = run.inches_to(pointer.at, run.nearest_wall(pointer.at))
        if run.is_closed:
            reached, most = middle + math.remainder(reached - middle, run.length), run.length / 2
        else:
            most = run.length - fixed if way > 0 else fixed
        width = min(max(_SMALLEST, pointer.snap.length((reached - fixed) * way)), most)
        at = pair(run.point_at(fixed + way * width / 2))
        return put_opening(mansion, replace(opening, at=at, width=round(width, 6)))

    forwards = 1 if run.runs_with(gap.wall) else -1
    yield Handle(gap.start, "Resize", partial(edit, -forwards))
    yield Handle(gap.end, "Resize", partial(edit, forwards))


def _route_handles(plan: Plan, item: Figure | ThiefRoute, level: int, pixel: float) -> Iterator[Handle]:
    def waypoint(index: int, mansion: Mansion, pointer: Pointer) -> Mansion:
        return routes.move_waypoint(mansion, item, index, pointer.spot(plan.layout(level)))

    if isinstance(item, ThiefRoute) or not isinstance(item.route, Post):
        is_line = isinstance(item, ThiefRoute) or isinstance(item.route, LineRoute)
        for index, (at, own) in enumerate(item_points(item)):
            if own == level:
                remove = partial(routes.remove_waypoint, item=item, index=index) if is_line else None
                yield Handle(point(at), "Move waypoint", partial(waypoint, index), remove=remove)
    if not isinstance(item, ThiefRoute):
        yield from _figure_handles(plan, item, level, pixel)


def _figure_handles(plan: Plan, figure: Figure, level: int, pixel: float) -> Iterator[Handle]:
    route, lap = figure.route, plan.lap(figure)
    origin = point(item_points(figure)[0][0])

    def facing(mansion: Mansion, pointer: Pointer) -> Mansion:
        return routes.set_route_fields(mansion, figure, facing=pointer.snap.angle(bearing(pointer.at - origin)))

    def radius(mansion: Mansion, pointer: Pointer) -> Mansion:
        length = pointer.snap.length(abs(pointer.at - origin))
        return routes.set_route_fields(mansion, figure, radius=max(_SMALLEST, length))

    start = lap.pose(0)
    aside = heading(start.facing - 90) * (0.4 + 14 * pixel)

    def offset(mansion: Mansion, pointer: Pointer) -> Mansion:
        return routes.start_route_near(mansion, figure, pointer.at, level)

    if isinstance(route, Post) and figure.level == level:
        ahead = heading(route.facing)
        yield Handle(origin + ahead * (0.8 + 12 * pixel), "Turn", facing, "round", origin + ahead * 0.5)
    if isinstance(route, CircleRoute) and figure.level == level:
        yield Handle(origin + route.radius, "Resize circle", radius)
    if lap.length and start.level == level:
        yield Handle(start.at + aside, "Move start", offset, "diamond", start.at)
