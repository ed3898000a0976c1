"""Collecting waypoints from clicks, or from a freehand stroke."""

from mansion.edit.routes import waypoints_of_stroke
from mansion.geometry.plane import pair, point
from mansion.model.mansion import Mansion
from mansion.model.routes import LevelPoint
from mansion.render.marks import Mark, Shape
from mansion.ui.canvas.highlights import dots, guide_line
from mansion.ui.tools.tool import Gesture, Pointer, Tool


class WaypointTool(Tool):
    """The base of the tools that collect waypoints, on any levels, and preview the route as it grows."""

    _waypoints: tuple[LevelPoint, ...] = ()

    def with_waypoints(self, mansion: Mansion, waypoints: list[LevelPoint]) -> Mansion:
        """The mansion with a route through these waypoints."""
        raise NotImplementedError

    def commit(self, waypoints: list[LevelPoint]) -> None:
        raise NotImplementedError

    def is_complete(self, waypoints: list[LevelPoint]) -> bool:
        """Whether these waypoints finish the route without Enter or a double-click."""
        return False

    def waypoint_at(self, pointer: Pointer) -> LevelPoint:
        return pair(pointer.spot(self.layout)), self.document.level

    def show(self, *more: LevelPoint) -> None:
        if len(waypoints := [*self._waypoints, *more]) > 1:
            self.document.preview(lambda mansion: self.with_waypoints(mansion, waypoints))
        else:
            self.document.cancel_preview()

    def hover(self, pointer: Pointer) -> None:
        if self._waypoints:
            self.show(self.waypoint_at(pointer))

    def press(self, pointer: Pointer) -> Gesture | None:
        return _FreehandGesture(self, pointer)

    def extend(self, waypoints: list[LevelPoint], *, ends: bool) -> None:
        if len(self._waypoints) > 1 and waypoints == [self._waypoints[-1]]:
            self.accept()
            return
        self._waypoints += tuple(waypoint for waypoint in waypoints if (waypoint,) != self._waypoints[-1:])
        self.show()
        if ends or self.is_complete([*self._waypoints]):
            self.accept()

    def double_click(self, pointer: Pointer) -> None:
        self.accept()

    def accept(self) -> bool:
        waypoints = [*self._waypoints]
        if len(waypoints) > 1:
            self._waypoints = ()
            self.commit(waypoints)
        return bool(waypoints)

    def remove_last_point(self) -> bool:
        sketching, self._waypoints = bool(self._waypoints), self._waypoints[:-1]
        self.show()
        return sketching

    def cancel(self) -> bool:
        sketching, self._waypoints = bool(self._waypoints), ()
        return sketching

    def dots(self, pixel: float) -> Shape:
        return dots((point(at) for at, level in self._waypoints if level == self.document.level), pixel)

    @property
    def sketch_hint(self) -> str:
        if not self._waypoints:
            return "Click the first waypoint, or drag the whole route freehand. It finds the doors by itself."
        return "Click the next waypoint; Page Up and Page Down change level. Double-click or press Enter to finish."


class _FreehandGesture(Gesture):
    """A press of a waypoint tool: a click adds one waypoint, and a drag draws the rest of the route."""

    def __init__(self, sketch: WaypointTool, press: Pointer) -> None:
        self._sketch, self._press, self._points = sketch, press, [press.at]

    def _waypoints(self) -> list[LevelPoint]:
        sketch = self._sketch
        waypoints = [sketch.waypoint_at(self._press._replace(at=at)) for at in waypoints_of_stroke(self._points)]
        walk_map = sketch.plan.walk_map(sketch.document.level)
        return [waypoint for waypoint in waypoints if walk_map.can_stand(point(waypoint[0]))] or waypoints[:1]

    def move(self, pointer: Pointer) -> None:
        self._points.append(pointer.at)
        self._sketch.show(*self._waypoints())

    def finish(self, pointer: Pointer) -> None:
        self._points.append(pointer.at)
        if all(abs(at - self._press.at) < 0.5 for at in self._points):  # the hand slipped during a click
            self.click(self._press)
        else:
            self._sketch.extend(self._waypoints(), ends=True)

    def click(self, pointer: Pointer) -> None:
        self._sketch.extend([self._sketch.waypoint_at(pointer)], ends=False)

    def marks(self, pixel: float) -> list[Mark]:
        return [guide_line(self._points, pixel / 2)]
