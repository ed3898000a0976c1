"""The graphics scene, kept in step with a drawing. It holds only stock items, which paint without Python."""

import math
import time
from collections.abc import Hashable, Mapping

import numpy as np
from PySide6.QtCore import QObject, QRectF, QTimer
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

from mansion.render.marks import Sprites
from mansion.render.theme import Theme
from mansion.ui.canvas.backdrop import SceneWithBackdrop
from mansion.ui.canvas.sprite_items import FRONT_LAYERS, LAYERS, SpriteItems

_MOST_AT_ONCE = 100
"""The most changed sprites on which a start is made without waiting for a later turn of the event loop."""
_TURN_SECONDS = 0.02
_MOST_REMOVED = 1500
"""About the most graphics items that are removed in one turn."""
_MOST_MEASURED = 500
"""After this many changes to the backdrop, all of it is painted again, which is quicker than measuring the rest."""
_EVERYWHERE = QRectF(-1e4, -1e4, 2e4, 2e4)
_TURNS_A_PAINT = 12
"""How often a large change is painted while it is being drawn. Painting after each turn would treble its time."""
_PAINT_NOTHING = QGraphicsView.ViewportUpdateMode.NoViewportUpdate
PAINT_CHANGES = QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate
"""How a view follows the scene. One box round all the changes is quicker to paint than a box round each."""


def _fill_depths(depths: list[float | None]) -> list[float]:
    """Increasing depths with each None filled in. Known depths are kept if possible, as a change repaints items."""
    count = len(depths)
    ranks, known = zip((-1, 0), *(each for each in enumerate(depths) if each[1] is not None), (count, 1), strict=True)
    found = np.interp(np.arange(-1, count + 1), ranks, known)
    rising: list[float] = (found if np.diff(found).min() > 1e-9 else np.linspace(0, 1, count + 2))[1:-1].tolist()
    return rising


class Scene(SceneWithBackdrop):
    """A graphics scene that shows named layers of sprites, and replaces only those that change.

    A large change is drawn over several turns of the event loop, so that the window goes on answering. Until its turn
    comes, each sprite stays as it was. All but the front layers are in the backdrop.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._theme: Theme = "paper"
        self._layers: dict[str, Sprites] = {name: {} for name in LAYERS}
        self._shown: dict[str, dict[Hashable, SpriteItems]] = {name: {} for name in LAYERS}
        self._waiting: dict[SpriteItems, None] = {}
        """The sprites whose items are out of date, those that have waited longest first."""
        self._unpainted_turns = 0
        self._stale_count, self._stale = 0, QRectF()
        """The part of the backdrop that has changed since the views were last told."""
        self._next_turn = QTimer(self, interval=0)
        self._next_turn.timeout.connect(self._take_turn)
        self._last_turn, self._has_passed = 0.0, False

    @property
    def busy(self) -> bool:
        """Whether part of a large change has yet to be drawn."""
        return self._next_turn.isActive()

    def set_theme(self, theme: Theme) -> None:
        if theme != self._theme:
            self._theme = theme
            everything = [each for layer in self._shown.values() for each in layer.values()]
            for each in everything:
                each.drawn = None
            self._draw_now_or_later(everything)

    def sync(self, layers: Mapping[str, Sprites], *, at_once: bool = False) -> None:
        """Bring those layers up to date, redrawing only the sprites that differ. If `at_once`, none is left to wait."""
        changed: list[SpriteItems] = []
        for name, sprites in layers.items():
            before, self._layers[name] = self._layers[name], sprites
            if sprites is not before and [*sprites.items()] != [*before.items()]:
                changed += self._sync_layer(name, sprites)
        if at_once:
            self._waiting.update(dict.fromkeys(changed))
            self._draw(changed, math.inf)
        else:
            self._draw_now_or_later(changed)

    def finish(self) -> None:
        """Draw at once whatever is still waiting."""
        self._draw_waiting(math.inf)

    def _sync_layer(self, name: str, sprites: Sprites) -> list[SpriteItems]:
        """Restack a layer and move its shifted sprites. Returns those that must be redrawn or removed."""
        before = self._shown[name]
        shown = self._shown[name] = {key: before.pop(key) if key in before else SpriteItems(name) for key in sprites}
        changed = [*before.values()]
        for each in changed:
            each.sprite = None
        depths = _fill_depths([each.depth for each in shown.values()])
        for each, sprite, depth in zip(shown.values(), sprites.values(), depths, strict=True):
            if each.depth != depth:
                each.depth = depth
                self._note_stale(each)
                for item in each.items:
                    item.setZValue(each.z_value)
            if each.sprite != sprite:
                each.sprite = sprite
                if not self._shift(each):
                    changed.append(each)
        return changed

    def _note_stale(self, each: SpriteItems) -> None:
        if each.layer in FRONT_LAYERS:
            self.repaint_under(each.items)
        elif self._stale is not _EVERYWHERE:
            self._stale_count += 1
            self._stale = self._stale.united(each.area) if self._stale_count < _MOST_MEASURED else _EVERYWHERE

    def _shift(self, each: SpriteItems) -> bool:
        """Move a sprite's items, if that brings them up to date. Says whether it did."""
        if can_shift := each.can_shift:
            self._note_stale(each)
            each.place_items()
            self._note_stale(each)
        return can_shift

    def _draw_now_or_later(self, changed: list[SpriteItems]) -> None:
        self._waiting.update(dict.fromkeys(changed))
        if len(changed) <= _MOST_AT_ONCE:
            self._draw(changed, _TURN_SECONDS)
        if self._waiting and not self.busy:
            self._next_turn.start()
            self._unpainted_turns = 0
            for view in self.views():
                view.setViewportUpdateMode(_PAINT_NOTHING)

    def _take_turn(self) -> None:
        """Draw some waiting sprites, or let input in first if this turn has been spent on painting or other work."""
        self._has_passed = not self._has_passed and time.monotonic() - self._last_turn > _TURN_SECONDS
        if not self._has_passed:
            self._draw_waiting(_TURN_SECONDS)
        self._last_turn = time.monotonic()

    def _draw_waiting(self, seconds: float) -> None:
        """Draw waiting sprites for about that long. The views are painted after the last, and now and then before."""
        self._draw([*self._waiting], seconds)
        self._unpainted_turns += 1
        if not self._waiting:
            self._next_turn.stop()
        elif self._unpainted_turns < _TURNS_A_PAINT:
            return
        self._unpainted_turns = 0
        for view in self.views():
            view.setViewportUpdateMode(_PAINT_NOTHING if self.busy else PAINT_CHANGES)
            view.viewport().update()

    def _draw(self, changed: list[SpriteItems], seconds: float) -> None:
        """Give new items to as many of those waiting sprites as can be drawn in that time."""
        deadline = time.monotonic() + seconds
        old: list[tuple[QGraphicsScene, QGraphicsItem]] = []
        new: list[tuple[QGraphicsScene, QGraphicsItem]] = []
        for each in changed:
            del self._waiting[each]
            if not self._shift(each):
                scene, before = self if each.layer in FRONT_LAYERS else self.backdrop, each.items
                self._note_stale(each)
                each.redraw(self._theme)
                self._note_stale(each)
                if each.items is not before:
                    old += [(scene, item) for item in before]
                    new += [(scene, item) for item in each.items]
            if time.monotonic() > deadline or (len(old) > _MOST_REMOVED and seconds < math.inf):
                break
        # Qt sorts all its items again whenever one is added after one was removed.
        for scene, item in old:
            scene.removeItem(item)
        for scene, item in new:
            scene.addItem(item)
        self.repaint_backdrop(self._stale)
        self._stale_count, self._stale = 0, QRectF()
