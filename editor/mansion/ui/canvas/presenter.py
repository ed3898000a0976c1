"""Decides what the canvas shows."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel

from mansion.fields.conditions import FigureSnapshot
from mansion.geometry.plane import Box
from mansion.model.items import Figure
from mansion.render import paths
from mansion.render.colour_scales import colour_scale_of
from mansion.render.floors import grid, ground
from mansion.render.legend import LEGEND_HEIGHT, legend
from mansion.render.level import LAYER_ORDER, figure_layers, static_layers
from mansion.render.marks import Group, Mark, Shape, placement, sprite
from mansion.render.overlay import colour_layers
from mansion.render.overlay_numbers import number_sprites
from mansion.render.theme import CREAM, DESK, RULE, faded, themed_colour
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.highlights import MOST_IN_DETAIL, highlight_sprites
from mansion.ui.canvas.route_detail import route_detail
from mansion.ui.canvas.scene import PAINT_CHANGES, Scene
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.appearance import pixmap
from mansion.ui.widgets.basic import label

_OVERLAY_LAYERS = ("grounds_overlay", "overlay", "light")
_MOVING_LAYERS = ("figures", "cones", "heist")
_PLAYTEST_LAYERS = ("footfall", "incidents")
_OWN_LAYERS = (*_OVERLAY_LAYERS, *_MOVING_LAYERS, *_PLAYTEST_LAYERS, "grid", "numbers")
_STATIC_LAYERS = [name for name in LAYER_ORDER if name not in _OWN_LAYERS]
_GRID_BLOCK = 16
"""The grid is drawn over whole blocks of this many inches, so that most pans need no new one."""
_GRID_ZOOM = 6
_LEGIBLE_ZOOM = 25
"""Pixels an inch below which an overlay's numbers are only noise."""
_FIRST_STEPS = """Start your mansion

1.  Pick a room on the left, or press R, and click here.
2.  Put doors in the walls (D) and lights in the rooms (L).
3.  You need a master bedroom, a toilet and the treasure.
4.  Findings, on the right, lists whatever is still missing."""


def _ready_made(marks: list[Mark]) -> list[Mark]:
    return marks


class Presenter(QObject):
    """Keeps the canvas's scene, legend and first-steps note up to date with the workspace and the current tool.

    Each `_..._key` attribute holds the inputs that a part was last drawn from, so that it is redrawn only on a change.
    """

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._workspace, self._canvas = workspace, canvas
        self.scene = Scene(self)
        canvas.setScene(self.scene)
        canvas.setViewportUpdateMode(PAINT_CHANGES)
        self._static_key: object = None
        self._committed_plan = workspace.document.plan
        self._overlay_key: object = None
        self._numbers_key: object = None
        self._legend_key: object = None
        self.legend = QLabel(canvas)
        self.legend.setAccessibleName("Legend")
        self.first_steps = label(_FIRST_STEPS, quiet=True, scale=1.15)
        self.first_steps.setParent(canvas)
        self.first_steps.setAutoFillBackground(True)
        self.first_steps.setMargin(18)
        for floating in (self.legend, self.first_steps):
            floating.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # An edit and its drawing each have a turn of the event loop, and edits that come together are drawn once.
        self._refresh_timer = QTimer(self, interval=0, singleShot=True)
        self._refresh_timer.timeout.connect(self._refresh_in_turn)
        self._drawn_commit = workspace.document.committed
        workspace.document.changed.connect(self._refresh_timer.start)
        workspace.document.opened.connect(self._show_whole)
        for signal in (workspace.view.changed, workspace.analysis.routes_changed, canvas.zoomed):
            signal.connect(self.refresh)
        workspace.analysis.overlay_changed.connect(self._show_overlay)
        workspace.hover_changed.connect(self._show_highlights)
        canvas.tool_updated.connect(self._show_tool)
        for update in (self._place_labels, self._show_grid, self._show_numbers):
            canvas.moved.connect(update)
        self.refresh()

    @property
    def busy(self) -> bool:
        """Whether the scene has yet to catch up with the workspace."""
        return self._refresh_timer.isActive() or self.scene.busy

    def _show_whole(self) -> None:
        """Draw a mansion that has been opened in one go, so that it is never seen mixed with the one before."""
        self.refresh()
        self.scene.finish()

    def _refresh_in_turn(self) -> None:
        """Qt takes input only after its timers, so a finished edit lets a turn pass. A drag is drawn at once."""
        committed = self._workspace.document.committed
        if committed is self._drawn_commit:
            self.refresh()
        else:
            self._drawn_commit = committed
            self._refresh_timer.start()

    def refresh(self) -> None:
        self._refresh_timer.stop()
        document, view_state = self._workspace.document, self._workspace.view.state
        plan, routed_plan, level, options = (
            document.plan,
            self._workspace.analysis.routed_plan,
            document.level,
            view_state.draw_options,
        )
        static_options = view_state.static_options
        if routed_plan is plan and not document.is_previewing:
            self._committed_plan = plan
        holds_names = document.is_previewing and self._canvas.tool.holds_names_still
        settled = self._committed_plan if holds_names else None
        wanted = (plan, routed_plan, settled, level, static_options, view_state.theme, document.grounds)
        if wanted != self._static_key:
            self._static_key = wanted
            self.scene.set_theme(view_state.theme)
            if self.scene.backgroundBrush() != (desk := themed_colour(DESK, view_state.theme)):
                self.scene.setBackgroundBrush(desk)
            drawing = static_layers(plan, level, static_options, routed_plan, settled)
            drawing["ground"] = {"": sprite(ground, document.grounds, level)} if plan.items else {}
            self.scene.sync({name: drawing.get(name, {}) for name in _STATIC_LAYERS})
            self._show_grid()
            self.first_steps.setVisible(not (plan.items or any(info.tracing for info in plan.mansion.levels)))
        playback, figure_states = view_state.playback, self._figure_states()
        with_cones = document.selection if len(document.selection) <= MOST_IN_DETAIL else ()
        moving = figure_layers(routed_plan, level, options, view_state.moment, with_cones, figure_states)
        if playback and "heist" not in options.hidden:
            moving["heist"] = playback.sprites(level, view_state.moment)
        self.scene.sync({name: moving.get(name, {}) for name in _MOVING_LAYERS}, at_once=True)
        played = playtest.layers(level) if (playtest := view_state.playtest_on_show) else {}
        self.scene.sync({name: played.get(name, {}) for name in _PLAYTEST_LAYERS})
        self._show_highlights()
        self._show_overlay()
        self._show_tool()

    def _figure_states(self) -> list[FigureSnapshot] | None:
        """The figures' states in the game on show, which knows nothing of a figure that a preview changes."""
        return None if self._workspace.document.is_previewing else self._workspace.view.state.figures_in_game

    def _show_highlights(self) -> None:
        """Outline what is selected or under the pointer, and draw the routes of such figures in detail."""
        workspace, pixel = self._workspace, 1 / self._canvas.zoom
        document, view_state, routed_plan = workspace.document, workspace.view.state, workspace.analysis.routed_plan
        plan, level = document.plan, document.level
        hovered = [plan.items[id] for id in workspace.hovered if id in plan.items and id not in document.selection]
        items = [*document.selected, *hovered]
        states = self._figure_states() or ()
        outlines = highlight_sprites(plan, routed_plan, level, document.selected, view_state.moment, pixel, states)
        outlines |= highlight_sprites(plan, routed_plan, level, hovered, view_state.moment, pixel / 2, states)
        ids = [item.id for item in items if isinstance(item, Figure) and len(items) <= MOST_IN_DETAIL]
        detail = route_detail(routed_plan, level, view_state.static_options, ids, pixel)
        self.scene.sync({"selection": outlines, "route_detail": detail})

    def _show_grid(self) -> None:
        """Draw the grid over all that is in view, even beyond the grounds, where the next room may go."""
        box = Box(*(side / _GRID_BLOCK for side in self._canvas.visible_box)).rounded_out()
        wanted = "grid" not in self._workspace.view.state.hidden and self._canvas.zoom >= _GRID_ZOOM
        self.scene.sync({"grid": {"": sprite(grid, Box(*(side * _GRID_BLOCK for side in box)))} if wanted else {}})

    def _show_numbers(self) -> None:
        overlay, view_state = self._workspace.analysis.overlay, self._workspace.view.state
        in_view = self._canvas.visible_box
        if not view_state.shows_numbers or self._canvas.zoom < _LEGIBLE_ZOOM:
            overlay = None
        if (wanted := (overlay, in_view, view_state.theme)) != self._numbers_key:
            self._numbers_key = wanted
            self.scene.sync({"numbers": number_sprites(overlay.heat, view_state.theme, in_view) if overlay else {}})

    def _show_overlay(self) -> None:
        overlay, view_state = self._workspace.analysis.overlay, self._workspace.view.state
        self._show_numbers()
        if (wanted := (overlay, view_state.theme)) == self._overlay_key:
            return
        self._overlay_key = wanted
        theme = view_state.theme
        drawing = colour_layers(overlay.heat, overlay.plan.layout(overlay.heat.level), theme) if overlay else {}
        self.scene.sync({name: drawing.get(name, {}) for name in _OVERLAY_LAYERS})
        self.legend.setVisible(overlay is not None)
        key = (overlay.heat.layer.title, colour_scale_of(overlay.heat, theme)) if overlay else None
        if key and key != self._legend_key:
            self._legend_key = key
            size = complex(2.6, LEGEND_HEIGHT + 0.16)
            plate = Shape(paths.rectangle(Box.around((0, size)).grown(-0.01), 0.05), faded(CREAM, 0.94), RULE, 0.01)
            marks = Group(legend(*key, size.real - 0.2), placement(0.1 + 0.08j))
            self.legend.setPixmap(pixmap([plate, marks], size, 96, view_state.theme))
            self._place_labels()

    def _show_tool(self) -> None:
        canvas = self._canvas
        pixel, tool = 1 / canvas.zoom, canvas.tool
        marks = canvas.gesture.marks(pixel) if canvas.gesture else tool.marks(canvas.pointer, pixel)
        ghost = tool.preview_sprite(canvas.pointer) if canvas.pointer and not canvas.gesture else None
        handles = [] if canvas.gesture else tool.handle_marks(pixel)
        self.scene.sync(
            {
                "handles": {"": sprite(_ready_made, handles)},
                "ghost": {"": ghost} if ghost else {},
                "tool": {"": sprite(_ready_made, marks)},
            }
        )
        if canvas.viewport().cursor().shape() != tool.cursor:
            canvas.viewport().setCursor(tool.cursor)

    def _place_labels(self) -> None:
        for floating in (self.legend, self.first_steps):
            floating.adjustSize()
        self.legend.move(8, self._canvas.height() - self.legend.height() - 8)
        self.first_steps.move((self._canvas.width() - self.first_steps.width()) // 2, self._canvas.height() * 3 // 5)
