"""Collecting waypoints from clicks, or from a freehand stroke."""

from mansion.edit.routes import waypoints_of_stroke
from mansion.geometry.plane import pair, point
from mansion.model.mansion import Mansion
from mansion.model.routes import LevelPoint
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import ACCENT, PAPER
from mansion.ui.canvas.highlights import dots, guide
from mansion.ui.tools.tool import Gesture, Pointer, Tool


class Sketch(Tool):
    """The waypoints may lie on several levels, and the route through them is previewed as it grows."""

    _stops: tuple[LevelPoint, ...] = ()

    def edited(self, mansion: Mansion, stops: list[LevelPoint]) -> Mansion:
        raise NotImplementedError

    def commit(self, stops: list[LevelPoint]) -> None:
        raise NotImplementedError

    def is_complete(self, stops: list[LevelPoint]) -> bool:
        return False

    def stop_at(self, pointer: Pointer) -> LevelPoint:
        return pair(pointer.spot(self.layout)), self.document.level

    def show(self, *more: LevelPoint) -> None:
        if len(stops := [*self._stops, *more]) > 1:
            self.document.preview(lambda mansion: self.edited(mansion, stops))
        else:
            self.document.cancel()

    def hover(self, pointer: Pointer) -> None:
        if self._stops:
            self.show(self.stop_at(pointer))

    def press(self, pointer: Pointer) -> Gesture | None:
        return _Stroke(self, pointer)

    def extend(self, stops: list[LevelPoint], *, ends: bool) -> None:
        if len(self._stops) > 1 and stops == [self._stops[-1]]:
            self.accept()
            return
        self._stops += tuple(stop for stop in stops if (stop,) != self._stops[-1:])
        self.show()
        if ends or self.is_complete([*self._stops]):
            self.accept()

    def double_click(self, pointer: Pointer) -> None:
        self.accept()

    def accept(self) -> bool:
        stops = [*self._stops]
        if len(stops) > 1:
            self._stops = ()
            self.commit(stops)
        return bool(stops)

    def step_back(self) -> bool:
        sketching, self._stops = bool(self._stops), self._stops[:-1]
        self.show()
        return sketching

    def cancel(self) -> bool:
        sketching, self._stops = bool(self._stops), ()
        return sketching

    def dots(self, pixel: float) -> Shape:
        return dots((point(at) for at, level in self._stops if level == self.document.level), pixel)

    @property
    def sketch_hint(self) -> str:
        if not self._stops:
            return "Click the first waypoint, or drag the whole route freehand. It finds the doors by itself."
        return "Click the next waypoint; Page Up and Page Down change level. Double-click or press Enter to finish."


class _Stroke(Gesture):
    def __init__(self, sketch: Sketch, press: Pointer) -> None:
        self._sketch, self._press, self._points = sketch, press, [press.at]

    def _stops(self) -> list[LevelPoint]:
        sketch = self._sketch
        stops = [sketch.stop_at(self._press._replace(at=at)) for at in waypoints_of_stroke(self._points)]
        walk_map = sketch.plan.walk_map(sketch.document.level)
        return [stop for stop in stops if walk_map.can_stand(point(stop[0]))] or stops[:1]

    def move(self, pointer: Pointer) -> None:
        self._points.append(pointer.at)
        self._sketch.show(*self._stops())

    def finish(self, pointer: Pointer) -> None:
        self._points.append(pointer.at)
        if all(abs(at - self._press.at) < 0.5 for at in self._points):  # the hand slipped during a click
            self.click(self._press)
        else:
            self._sketch.extend(self._stops(), ends=True)

    def click(self, pointer: Pointer) -> None:
        self._sketch.extend([self._sketch.stop_at(pointer)], ends=False)

    def marks(self, pixel: float) -> list[Mark]:
        return [guide(self._points, pixel / 2)]
