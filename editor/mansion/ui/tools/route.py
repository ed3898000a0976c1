"""The tools that sketch a route, for a new figure or for one that is there already."""

from dataclasses import replace
from typing import cast

from PySide6.QtWidgets import QToolButton, QWidget

from mansion.edit.items import IdGenerator, add_items, replace_items
from mansion.edit.routes import add_conversation
from mansion.geometry.plane import bearing, pair, point
from mansion.model.items import Civilian, Figure, Guard, item_points
from mansion.model.kinds import LineKind
from mansion.model.mansion import Mansion
from mansion.model.people import route_name, routes_for
from mansion.model.routes import CircleRoute, KitchenRound, LevelPoint, LineRoute, Post, Route, as_waypoints
from mansion.render import people
from mansion.render.marks import Mark, Sprite, sprite
from mansion.render.theme import ACCENT
from mansion.ui.canvas.highlights import pointer_tag, price_label
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Drag, Gesture, Pointer, Tool
from mansion.ui.tools.waypoints import WaypointTool
from mansion.words import capitalized

_SHORT_NAMES = {
    "single_room": "Circle",
    "adjacent_rooms": "Two rooms",
    "view_trophy": "To the trophy",
    "back_and_forth": "Back and forth",
}
_HINTS = {
    "post": "Click to post the guard, or drag from the spot in the direction to face.",
    "conversation": "Drag from one guest to the other, inside one room. They are placed as a facing pair.",
    "single_room": "Drag from the circle’s centre. Its room needs a window, a clock, a garden or the treasure.",
    "kitchen_staff": "Click in the kitchen. The round finds every guest bedroom by itself.",
    "adjacent_rooms": "Click in one room and then in its neighbour, or drag freehand.",
    "view_trophy": "Click in a guest bedroom and then in the trophy room, or drag freehand.",
}
_APART = (1.5, 1)
"""Inches between two guests who talk, the better distance first."""
_CLEAR_OF_WALLS = 0.4


def route_tool(workspace: Workspace, figure: Figure, kind: str | None = None, *, is_new: bool) -> Tool:
    """The tool that draws that kind of route for a figure. If `is_new`, `figure` is a sample of the one to add."""
    kind = kind or routes_for(figure.kind)[0]
    tool = SpotRouteTool if kind in ("stationary", "single_room", "kitchen_staff") else LineRouteTool
    return tool(workspace, figure, kind, is_new)


class _FigureTool(Tool):
    """The base of the tools that draw a route for a guard or a civilian."""

    def __init__(self, workspace: Workspace, figure: Figure, kind: str, is_new: bool) -> None:
        super().__init__(workspace)
        self.figure, self.kind, self.is_new = figure, kind, is_new
        self.key = f"figure:{figure.kind}" if is_new else ""
        self.name = route_name(kind, guard=isinstance(figure, Guard))
        self.label = f"Add {figure.noun}" if is_new else "Redraw route"

    def options(self) -> list[QWidget]:
        buttons: list[QWidget] = []
        for kind in routes_for(self.figure.kind):
            name = _SHORT_NAMES.get(kind) or capitalized(route_name(kind, guard=isinstance(self.figure, Guard)))
            button = QToolButton()
            button.setText(name)
            button.setCheckable(True)
            button.setChecked(kind == self.kind)
            button.clicked.connect(lambda _=False, kind=kind: self._switch_to(kind))
            buttons.append(button)
        return buttons

    @property
    def _how_to_stop(self) -> str:
        return " Esc when you are done." if self.is_new else ""

    def _switch_to(self, kind: str) -> None:
        self.workspace.tool_requested.emit(route_tool(self.workspace, self.figure, kind, is_new=self.is_new))

    def _current(self) -> Figure:
        """The figure as it is now, or a new one."""
        known = self.plan.items.get(self.figure.id)
        if not self.is_new and isinstance(known, Civilian | Guard):
            return known
        return replace(self.figure, id=IdGenerator(self.plan.mansion).fresh_like(self.figure))

    def _with_route(self, mansion: Mansion, route: Route, level: int) -> Mansion:
        before = self._current().route
        if isinstance(before, Post) and isinstance(route, Post):
            route = replace(route, sweep=before.sweep, offset=before.offset)
        figure = replace(self._current(), route=route, level=level)
        return replace_items(mansion, figure) if figure.id in self.plan.items else add_items(mansion, figure)

    def _done(self, figure_id: str) -> None:
        """Select the figure. The tool stays in hand for the next one, unless it was redrawing a route."""
        self.document.select({figure_id} & self.plan.items.keys())
        if not self.is_new:
            self.workspace.tool_requested.emit(None)

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        just_placed = (each for each in self.document.selected if self.is_new and isinstance(each, Civilian | Guard))
        if any(abs(point(at) - pointer.at) < 0.5 for each in just_placed for at, _ in item_points(each)):
            return None  # it would look like a second one
        guard = isinstance(self.figure, Guard)
        badge = people.Badge("G" if guard else "C", ACCENT, guard)
        return sprite(people.figure_marks, pointer.spot(self.layout), 180, badge)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        words = price_label(self.figure, self.plan.rules)
        return pointer_tag(pointer.at, pointer.view, words, pixel) if pointer and self.is_new else []


class SpotRouteTool(_FigureTool):
    """The tool for a route that takes one click or drag: a post, a conversation, a circle or a kitchen round."""

    @property
    def hint(self) -> str:
        return _HINTS[self.name if self.kind == "stationary" else self.kind] + self._how_to_stop

    def press(self, pointer: Pointer) -> Gesture | None:
        start, level, figure = pointer.spot(self.layout), self.document.level, self._current()

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            pull = now.at - start if abs(now.at - pointer.at) > now.reach else 0
            route: Route = KitchenRound(at=pair(now.spot(self.layout)))
            if self.kind == "single_room":
                route = CircleRoute(centre=pair(start), radius=max(0.5, now.snap.length(abs(pull))) if pull else 1)
            elif self.kind == "stationary":
                route = Post(at=pair(start), facing=now.snap.angle(bearing(pull)) if pull else 180)
                if isinstance(figure, Civilian):
                    return self._with_conversation(mansion, replace(figure, level=level), start, now.spot(self.layout))
            return self._with_route(mansion, route, level)

        return Drag.placing(self.workspace, self.label, edit, pointer, lambda: self._done(figure.id))

    def _with_conversation(self, mansion: Mansion, first: Civilian, here: complex, there: complex) -> Mansion:
        """Place a guest in conversation: with whoever stands where the drag ends, or else with a partner."""
        for other in mansion.civilians:
            if not isinstance(other.route, Post) or other.level != first.level or other.id == first.id:
                continue
            if abs((at := point(other.route.at)) - there) < 0.6 < abs(at - here):
                return self._with_route(mansion, Post(at=pair(here), facing=round(bearing(at - here), 3)), first.level)
        if not self.is_new and (partner := self._partner(mansion, first, here)) is not None:
            return self._with_route(mansion, Post(at=pair(here), facing=round(bearing(partner - here), 3)), first.level)
        if abs(there - here) < 0.6:
            there = self._spot_for_partner(here)
        return add_conversation(mansion, first, here, there)

    def _spot_for_partner(self, here: complex) -> complex:
        """A spot at talking distance in the same room, and clear of the walls if there is one."""
        layout = self.layout
        around = [here + way * apart for apart in _APART for way in (1, -1, 1j, -1j)]
        in_room = [at for at in around if layout.room_at(at) == layout.room_at(here)] or around
        return next((at for at in in_room if layout.nearest_wall(at, _CLEAR_OF_WALLS) is None), in_room[0])

    def _partner(self, mansion: Mansion, first: Civilian, here: complex) -> complex | None:
        """Where the nearest other civilian stands in the same room, so that a redrawn guest needs no new company."""
        posts = (each.route for each in mansion.civilians if each.id != first.id and each.level == first.level)
        spots = (point(route.at) for route in posts if isinstance(route, Post))
        near = (at for at in spots if at != here and self.layout.room_at(at) == self.layout.room_at(here))
        return min(near, key=lambda at: abs(at - here), default=None)


class LineRouteTool(_FigureTool, WaypointTool):
    """The tool for a figure's route through waypoints."""

    @property
    def hint(self) -> str:
        return (_HINTS.get(self.kind) or self.sketch_hint) + ("" if self._waypoints else self._how_to_stop)

    def with_waypoints(self, mansion: Mansion, waypoints: list[LevelPoint]) -> Mansion:
        level = waypoints[0][1]
        if self.kind == "circular" and len(waypoints) > 2 and waypoints[-1] == waypoints[0]:
            waypoints = waypoints[:-1]
        route = LineRoute(kind=cast("LineKind", self.kind), points=as_waypoints(waypoints, level))
        return self._with_route(mansion, route, level)

    def is_complete(self, waypoints: list[LevelPoint]) -> bool:
        first, last = (self.plan.room_at(point(at), level) for at, level in (waypoints[0], waypoints[-1]))
        if self.kind == "view_trophy":
            return last is not None and last.kind == "trophy_room" and last != first
        if self.kind == "adjacent_rooms":
            return last != first
        return self.kind == "circular" and len(waypoints) > 2 and waypoints[0] == waypoints[-1]

    def commit(self, waypoints: list[LevelPoint]) -> None:
        figure_id = self._current().id
        self.document.apply(self.label, lambda mansion: self.with_waypoints(mansion, waypoints))
        self._done(figure_id)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        return [self.dots(pixel), *super().marks(pointer, pixel)]
