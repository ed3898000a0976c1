"""How the mansion is being looked at. None of it is saved in the file."""

from dataclasses import dataclass, field, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from mansion.edit.snapping import Snap
from mansion.fields.conditions import Conditions, FigureSnapshot
from mansion.model.items import Civilian, Fixture, Guard, Item
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.layers import LAYERS
from mansion.render.game_playback import GamePlayback
from mansion.render.level import DrawOptions, layer_of
from mansion.render.playtest import PlaytestOverlay
from mansion.render.styles import STYLES, Theme, screen_theme
from mansion.render.thief import HeistPlayback

GROUPS = {
    "Rooms": ("floors", "walls", "labels", "overlaps", "decoys"),
    "Openings": ("openings",),
    "Stairs": ("stairs",),
    "Lights": ("lights",),
    "Furniture": ("furniture",),
    "Rugs": ("rugs",),
    "Other fixtures": ("fixtures", "secret_fixtures"),
    "People": ("figures", "routes", "cones"),
    "Notes": ("notes",),
    "Thieves’ routes": ("thief", "heist"),
}
"""The layers that a user hides or locks together. The first of each is the one that its items are on."""
_LAYER_OF_LIST = {"rooms": "floors", "thief_routes": "thief"}


def group_of(item: Item) -> str:
    """The name in `GROUPS` under which an item is hidden and locked."""
    if isinstance(item, Fixture):
        layer = layer_of(item)
    else:
        layer = "figures" if isinstance(item, Civilian | Guard) else _LAYER_OF_LIST.get(item.LIST, item.LIST)
    return next(name for name, layers in GROUPS.items() if layer in layers)


def overlay_kind(overlay: str | None) -> str:
    """The name under which it is remembered whether an overlay has numbers. See `ViewState.numbered`."""
    return "over_time" if overlay and LAYERS[overlay].over_time else "one_phase"


@dataclass(frozen=True)
class ViewState:
    """How a window shows its mansion: the conditions, moment, overlay, layers, snapping, style and heist."""

    conditions: Conditions = field(default_factory=Conditions)
    moment: float = 0
    """The phase, with a fraction while the timeline plays."""
    overlay: str | None = None
    hidden: frozenset[str] = frozenset()
    """The names of the hidden drawing layers and `GROUPS`."""
    locked: frozenset[str] = frozenset()
    snap: Snap = field(default_factory=Snap)
    style: str = STYLES[0]
    is_dark: bool = False
    """Whether the window has the dark theme."""
    numbered: frozenset[str] = frozenset({"one_phase"})
    """The kinds of overlay that have a number in every square: "one_phase", "over_time", both or neither."""
    playback: HeistPlayback | GamePlayback | None = None
    playtest: PlaytestOverlay | None = None

    @property
    def theme(self) -> Theme:
        """The colours of the canvas."""
        return screen_theme(self.style, dark=self.is_dark)

    @property
    def panel_theme(self) -> Theme:
        """The colours of the symbols in the panels, which suit the window whatever the style."""
        return screen_theme(STYLES[0], dark=self.is_dark)

    @property
    def shows_numbers(self) -> bool:
        """Whether the overlay on show has a number in every square."""
        return overlay_kind(self.overlay) in self.numbered

    @property
    def figures_in_game(self) -> list[FigureSnapshot] | None:
        """The figures at this moment of the game on show, or None if there is none and they keep to their routes."""
        return self.playback.figure_states(self.moment) if isinstance(self.playback, GamePlayback) else None

    @property
    def playtest_on_show(self) -> PlaytestOverlay | None:
        """The playtest that is drawn on the plan. It is hidden with the thieves' routes."""
        return self.playtest if self.playtest and "heist" not in self.draw_options.hidden else None

    @property
    def last_phase(self) -> int:
        """The phase at which the timeline ends."""
        usual = self.conditions.turns * PHASES_PER_TURN
        return self.playback.timeline_end(usual) if self.playback else usual

    @property
    def draw_options(self) -> DrawOptions:
        hidden = self.hidden.union(*(GROUPS.get(name, ()) for name in self.hidden))
        # Routes recede, so that the one that is selected or under the pointer stands out.
        return DrawOptions(hidden, self.conditions, route_strength=0.42 if self.overlay else 0.68)

    @property
    def static_options(self) -> DrawOptions:
        """The options for drawing what looks the same in every phase."""
        return replace(self.draw_options, conditions=replace(self.conditions, phase=0, figures=None))

    def can_pick(self, item: Item) -> bool:
        return not (self.hidden or self.locked) or group_of(item) not in self.hidden | self.locked


class ViewController(QObject):
    """Holds a window's `ViewState`, and signals each time that it is replaced."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.state = ViewState()

    def set(self, **values: Any) -> None:
        if (new := replace(self.state, **values)) != self.state:
            self.state = new
            self.changed.emit()

    def set_conditions(self, **conditions: Any) -> None:
        self.set(conditions=replace(self.state.conditions, **conditions))

    def go_to(self, moment: float) -> None:
        self.set(moment=moment, conditions=replace(self.state.conditions, phase=int(moment)))

    def toggle_numbers(self, overlay: str | None = None) -> None:
        """Show or hide the numbers of an overlay, by default the one on show, and of the others of its kind."""
        self.set(numbered=self.state.numbered ^ {overlay_kind(overlay or self.state.overlay)})

    def toggle_hidden(self, name: str) -> None:
        self.set(hidden=self.state.hidden ^ {name})
