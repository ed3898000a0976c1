"""What the pointer does on the canvas during a game."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from mansion.game.orders import Order
from mansion.game.state import ThiefState
from mansion.geometry.plane import heading
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from mansion.render import paths, people
from mansion.render.game import thief_places
from mansion.render.game_playback import figure_poses
from mansion.render.marks import Mark, Shape
from mansion.render.theme import ACCENT
from mansion.ui.canvas.highlights import dots
from mansion.ui.play.controller import GameController
from mansion.ui.play.gestures import GameDrag, MoveDrag, PlotDrag, TurnDrag, spot_under, view_wedge
from mansion.ui.play.picking import flight_at, thing_at
from mansion.ui.play.plot_marks import plot_marks, plot_on_show
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Gesture, Pointer, Tool

_HANDLE_PIXELS = 30
"""How far ahead of a thief's last place the handle is that turns him."""


class PlayTool(Tool):
    """The tool that is in hand during a game: it plots thieves, moves figures, and asks for the menu of a thing."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, workspace: Workspace, game: GameController, show_menu: Callable[[Pointer], object]) -> None:
        super().__init__(workspace)
        self._game, self._show_menu = game, show_menu
        self._marks: dict[tuple[int, float], list[Mark]] = {}
        """The marks of the plots by level and pixel size, until the game changes."""
        game.changed.connect(self._marks.clear)

    @property
    def hint(self) -> str:
        game = self._game
        if not game.is_running:
            return ""
        if game.is_replaying:
            back = "Esc goes back to the editor" if game.is_only_watched else "R goes back to the game"
            return f"P plays or pauses the replay, and {back}."
        if game.shown.ending:
            return "R replays the game. Undo takes its end back."
        if game.night.is_placing:
            return "Drag a thief, or choose him and click, to place him. He may start anywhere that he can stand."
        if game.night.call:
            return "Type the faces and press Enter, or answer with Y or N. Enter alone lets the editor make the roll."
        if any(map(game.night.may_plot, game.shown.thieves)):
            return (
                "Drag a thief to plot his walk, and click the floor to add to it. "
                "Click a thing to act on it. Right-click to overrule."
            )
        return "Drag a figure to move him, or right-click to overrule anything."

    def _spot(self, pointer: Pointer) -> Spot:
        return spot_under(pointer, self._game.world.plan.grounds, self.document.level)

    def thing_under(self, pointer: Pointer) -> str:
        """The id of the thief, figure or thing under the pointer, or ""."""
        return thing_at(self._game.world, self._game.shown, self._spot(pointer), pointer.reach)

    def hover(self, pointer: Pointer) -> None:
        self.workspace.hover(filter(None, [self.thing_under(pointer)]))

    def accept(self) -> bool:
        """Take Enter, which would otherwise click while there is no turn to play."""
        return True

    def _plot_end(self, thief: ThiefState) -> Pose | None:
        """Where a thief who may be plotted will end up, if that is on the level on show."""
        game = self._game
        if game.is_replaying or not game.night.may_plot(thief):
            return None
        end = game.plotter(thief.id).end_of(game.night.orders.get(thief.id, Order()))
        return end if end.level == self.document.level else None

    def press(self, pointer: Pointer) -> Gesture | None:
        game, id = self._game, self.thing_under(pointer)
        if game.is_replaying:
            return None
        thieves = {thief.id: thief for thief in game.shown.thieves}
        if id in thieves:
            clicked = self._show_menu if id == game.thief_id else lambda _: None
            game.choose_thief(id)
            plots = game.night.may_plot(thieves[id]) and not pointer.shift
            if plots or pointer.shift or game.night.is_placing:
                return self._drag(PlotDrag if plots else MoveDrag, id, pointer, clicked)
            return _Click(clicked, self._refuse_plot, self.marks(pointer, pointer.pixel))
        if gesture := self._press_on_plot(pointer):
            return gesture
        if id in game.world.profiles and not game.night.is_placing:
            return self._drag(MoveDrag, id, pointer, self._click)
        return _Click(self._click, lambda: None, self.marks(pointer, pointer.pixel))

    def _press_on_plot(self, pointer: Pointer) -> Gesture | None:
        """The drag that turns the chosen thief, or that adds to anybody's walk, if the press is on its handle."""
        game = self._game
        for thief in game.shown.thieves:
            if not (end := self._plot_end(thief)):
                continue
            if thief.id == game.thief_id and abs(_handle(end, pointer.pixel) - pointer.at) <= pointer.reach:
                return self._drag(TurnDrag, thief.id, pointer, self._click)
            if thief.id in game.night.orders and abs(end.at - pointer.at) <= 1.5 * pointer.reach:
                game.choose_thief(thief.id)
                drag = PlotDrag(game, thief.id, end.level, self._show_menu, self._plots(pointer.pixel, but=thief.id))
                drag.start = game.night.orders[thief.id]
                return drag
        return None

    def _drag(self, kind: type[GameDrag], id: str, pointer: Pointer, clicked: Callable[[Pointer], object]) -> Gesture:
        others = self._plots(pointer.pixel, but=id if kind is PlotDrag else "")
        return kind(self._game, id, self.document.level, clicked, others)

    def _refuse_plot(self) -> None:
        words = "Only a thief who is surprised can be plotted within a turn. Shift-drag moves him by hand."
        self.workspace.message_posted.emit(words)

    def _click(self, pointer: Pointer) -> None:
        """Offer the menu of a thing or a flight. On the floor, place the chosen thief or add to his walk."""
        game, spot = self._game, self._spot(pointer)
        if game.night.is_placing:
            game.move(game.thief_id, spot)
        elif self.thing_under(pointer) or flight_at(game.world, spot, spot.level):
            self._show_menu(pointer)
        elif game.night.may_plot(game.shown.thief(game.thief_id)):
            game.walk_on(game.thief_id, spot)

    def double_click(self, pointer: Pointer) -> None:
        """Take the second of two quick clicks as a click of its own."""
        if gesture := self.press(pointer):
            gesture.click(pointer)

    def _plots(self, pixel: float, but: str = "") -> list[Mark]:
        game, level = self._game, self.document.level
        plots = ((thief, plot_on_show(game, thief)) for thief in game.shown.thieves if thief.id != but)
        return [mark for thief, plot in plots if plot for mark in plot_marks(game, thief, plot, level, pixel)]

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        if not self._game.is_running or self._game.is_replaying:
            return []
        if (key := (self.document.level, pixel)) not in self._marks:
            self._marks[key] = [*self._chosen_thief(pixel), *self._plots(pixel)]
        return self._marks[key]

    def _chosen_thief(self, pixel: float) -> list[Mark]:
        """A ring round the chosen thief, and the way that he will face, with the handle that turns him."""
        thief, marks = self._game.shown.thief(self._game.thief_id), list[Mark]()
        if thief.is_playing and thief.pose.level == self.document.level:
            at = thief_places(self._game.shown.thieves, figure_poses(self._game.shown))[thief.id].at
            marks.append(Shape(paths.circle(at, people.RADIUS + 0.22), stroke=ACCENT, width=2 * pixel))
        if end := self._plot_end(thief):
            handle = _handle(end, pixel)
            wedge = view_wedge(end.at, end.facing, self.plan.rules["play.thieves.view"], abs(handle - end.at))
            marks += [wedge, dots([handle], pixel)]
        return marks


def _handle(end: Pose, pixel: float) -> complex:
    return end.at + heading(end.facing) * max(_HANDLE_PIXELS * pixel, 3 * people.RADIUS)


class _Click(Gesture):
    """A press that means something only if it is let go where it was."""

    def __init__(self, clicked: Callable[[Pointer], object], dragged: Callable[[], object], marks: list[Mark]) -> None:
        self._clicked, self._dragged, self._marks = clicked, dragged, marks

    def click(self, pointer: Pointer) -> None:
        self._clicked(pointer)

    def finish(self, pointer: Pointer) -> None:
        self._dragged()

    def marks(self, pixel: float) -> list[Mark]:
        return self._marks
