"""The tool that sketches a thief's route."""

from mansion.edit.items import IdGenerator, add_items
from mansion.model.items import ThiefRoute
from mansion.model.mansion import Mansion
from mansion.model.routes import LevelPoint, as_waypoints
from mansion.render.marks import Mark
from mansion.ui.heist.controller import HeistController
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Gesture, Pointer
from mansion.ui.tools.waypoints import WaypointTool


class ThiefRouteTool(WaypointTool):
    """The tool that sketches a thief's route, and then has it scored."""

    key = "thief_route"

    def __init__(self, workspace: Workspace, controller: HeistController) -> None:
        super().__init__(workspace)
        self._controller = controller

    @property
    def hint(self) -> str:
        if not self._waypoints:
            return "Click or drag from the edge of the grounds to the treasure, and out again."
        return "Click his next point; Shift-click waits a phase. Double-click or press Enter to finish."

    def press(self, pointer: Pointer) -> Gesture | None:
        if not (pointer.shift and self._waypoints):
            return super().press(pointer)
        self._waypoints += self._waypoints[-1:]
        return None

    def double_click(self, pointer: Pointer) -> None:
        if pointer.shift:
            self.press(pointer)
        else:
            self.accept()

    def with_waypoints(self, mansion: Mansion, waypoints: list[LevelPoint]) -> Mansion:
        level, phase = waypoints[0][1], self.workspace.view.state.conditions.phase
        points, speed = as_waypoints(waypoints, level), self._controller.thief.speed
        new_id = IdGenerator(mansion).fresh("thief")
        return add_items(mansion, ThiefRoute(id=new_id, level=level, points=points, speed=speed, start_phase=phase))

    def commit(self, waypoints: list[LevelPoint]) -> None:
        if self.document.apply("Sketch a thief’s route", lambda mansion: self.with_waypoints(mansion, waypoints)):
            self._controller.score(self.document.committed.thief_routes[-1].id)
        self.workspace.tool_requested.emit(None)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        return [self.dots(pixel)]
