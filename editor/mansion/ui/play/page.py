"""The page that takes the editor's place while a game is run."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QToolButton, QWidget

from mansion.export.sheets.tile_references import tile_numbers
from mansion.game.state import GameState, ThiefState
from mansion.game.world import World
from mansion.geometry.plane import Box
from mansion.model.mansion import Mansion
from mansion.overlays.layers import LAYERS
from mansion.plan.walking import Spot
from mansion.render.game_playback import GamePlayback
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.presenter import Presenter
from mansion.ui.panels.level_bar import LevelBar
from mansion.ui.panels.overlay import OVERLAYS
from mansion.ui.panels.status import Readout, StatusLine
from mansion.ui.panels.timeline import TimelineBar
from mansion.ui.play.controller import GameController
from mansion.ui.play.gestures import spot_under
from mansion.ui.play.offers import OffersMenu
from mansion.ui.play.people_panel import PeoplePanel
from mansion.ui.play.plot_marks import plot_on_show
from mansion.ui.play.tool import PlayTool
from mansion.ui.play.turn_panel import TurnPanel
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Pointer
from mansion.ui.widgets.basic import hbox, vbox, widget_of
from mansion.ui.widgets.controls import DropDown

GAME_OVERLAYS = {name: title for name, title in OVERLAYS.items() if not (name and LAYERS[name].over_time)}
"""The overlays that can show a game as it stands. Those over time know only the routes."""
_WIDTHS = [265, 100, 335]
_BUTTONS = "show_cones", "undo", "redo", "save"


class GamePage(QWidget):
    """The Owner's canvas and panels. It has a workspace of its own, so the mansion being edited is out of its reach."""

    def __init__(self, window: QWidget, game: GameController) -> None:
        super().__init__()
        self._game = game
        self.workspace = workspace = Workspace(window)
        self.tool = PlayTool(workspace, game, self._offer_at)
        self.canvas = Canvas(workspace, self.tool)
        self.presenter = Presenter(workspace, self.canvas)
        self.people, self.turn = PeoplePanel(workspace, game, self.reveal, self._offer), TurnPanel(game, self.reveal)
        self.offers = OffersMenu(self)
        self.timeline, self.status = TimelineBar(workspace), StatusLine(workspace, self.canvas)
        timeline, status = self.timeline, self.status
        for part in (timeline.caption, timeline.mood, timeline.cones_button, status.total, status.verdict):
            part.hide()  # these serve the editor
        self._followed: tuple[str, Spot] | None = None
        """The chosen thief and where he stood when the view last went to him."""
        self._lay_out()
        game.changed.connect(self._show_game)
        game.refused.connect(workspace.document.refused)
        game.closed.connect(self.timeline.pause)
        workspace.view.changed.connect(self._follow_timeline)
        self.canvas.menu_requested.connect(lambda _, pointer: self._offer_at(pointer) if pointer else None)

    def _lay_out(self) -> None:
        overlay = DropDown("Overlay", GAME_OVERLAYS, lambda name: self.workspace.view.set(overlay=name))
        self.workspace.view.changed.connect(lambda: overlay.show_value(self.workspace.view.state.overlay))
        for choice in (overlay, self.people.speed):
            choice.entered.connect(lambda: self.canvas.setFocus())
        self._top_row = hbox(LevelBar(self.workspace, self.canvas), overlay)
        self._top_row.setStretch(0, 1)
        middle = vbox(self._top_row, self.canvas, Readout(self.workspace), self.timeline)
        middle.setSpacing(0)
        splitter = QSplitter(childrenCollapsible=False)
        for part in (self.people, widget_of(middle), self.turn):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes(_WIDTHS)
        self._column = vbox(splitter, self.status)
        self._column.setSpacing(0)
        self.setLayout(self._column)

    def add_bar(self, bar: QWidget) -> None:
        """Put a bar across the page, above the status line."""
        self._column.insertWidget(self._column.indexOf(self.status), bar)

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        """Give the buttons of the page the menu bar's actions to run."""
        self.turn.take_actions(actions)
        for name in _BUTTONS:
            self._top_row.addWidget(button := QToolButton(autoRaise=True))
            button.setDefaultAction(actions[name])

    def open_game(self) -> None:
        """Show the whole grounds of a game that has just begun."""
        self._followed = None
        self.workspace.view.set(playback=None)
        self.workspace.document.open(self._game.game.mansion)
        self.canvas.fit(self._game.world.plan.grounds.grown(0.3))

    def reveal(self, spot: Spot) -> None:
        """Go to a spot's level, and pan to it if it is out of view."""
        self.workspace.document.show_level(spot.level)
        if not self.canvas.visible_box.holds(spot.at):
            self.canvas.reveal(Box.about(spot.at, 2))

    def _show_game(self) -> None:
        game, view, state = self._game, self.workspace.view, self._game.shown
        if not game.is_replaying and self.timeline.is_playing:
            self.timeline.pause()
        self.workspace.document.show_instead(_as_it_stands(game.world, state))
        playback = GamePlayback(game.world.plan, game.game.states, game.thief_id, tile_numbers(game.game.mansion.rooms))
        moment = view.state.moment if int(view.state.moment) == state.phase else state.phase
        conditions = replace(game.world.conditions_in(state), speed=self._speed_of(state.thief(game.thief_id)))
        view.set(playback=playback, moment=moment, conditions=conditions)
        self.workspace.hover(())
        self.timeline.setVisible(game.is_replaying)
        if (followed := (game.thief_id, state.thief(game.thief_id).pose.spot)) != self._followed:
            self._followed = followed
            self.reveal(followed[1])
        was_typing = self.turn.dice.faces.hasFocus()
        self.people.refresh()
        self.turn.refresh()
        if game.night.call and not game.is_replaying:
            self.turn.dice.faces.setFocus()
        elif was_typing:
            self.canvas.setFocus()
        self.canvas.tool_updated.emit()

    def _speed_of(self, thief: ThiefState) -> int:
        """The Speed for which the overlays show a thief's footsteps: the one that he is plotted at, or would be."""
        plot = plot_on_show(self._game, thief)
        return plot.speed if plot and plot.walk else self._game.speeds.get(thief.id) or thief.skills.speed

    def _follow_timeline(self) -> None:
        view_state = self.workspace.view.state
        if self._game.is_running and self._game.is_replaying and view_state.playback:
            self._game.replay(int(view_state.moment))

    def _offer_at(self, pointer: Pointer) -> None:
        spot = spot_under(pointer, self._game.world.plan.grounds, self.workspace.document.level)
        where = self.canvas.viewport().mapToGlobal(self.canvas.to_pixel(pointer.at).toPoint())
        self._offer(self.tool.thing_under(pointer), spot, where)

    def _offer(self, id: str, spot: Spot, where: QPoint) -> None:
        if not (self._game.is_replaying or self._game.night.is_placing):
            self.offers.fill(self._game, id, spot)
            self.offers.popup(where)


def _as_it_stands(world: World, state: GameState) -> Mansion:
    """The mansion with its doors as a game has left them, and without the treasure once that has been moved."""
    mansion = world.surroundings(state).plan.mansion
    if state.treasure == world.treasure:
        return mansion
    return replace(mansion, fixtures=tuple(each for each in mansion.fixtures if not each.traits.is_treasure))
