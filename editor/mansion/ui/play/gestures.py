"""The drags of a game: plotting a thief's walk, turning him, and moving somebody by hand."""

from collections.abc import Callable
from contextlib import suppress

from mansion.errors import MansionError
from mansion.game.orders import Order, plot_of
from mansion.geometry.plane import Box, bearing, heading
from mansion.plan.walking import Spot, Walk, walk_length
from mansion.render import paths, people
from mansion.render.game import walk_lines
from mansion.render.marks import Mark, Shape
from mansion.render.theme import ACCENT, SOFT_INK, faded
from mansion.ui.canvas.highlights import pointer_tag
from mansion.ui.play.controller import GameController
from mansion.ui.play.plot_marks import describe_plot, plot_marks
from mansion.ui.tools.tool import Gesture, Pointer

_SAME_PLACE = people.RADIUS / 2
"""A thief who is let go within this many inches of where he stands has no plot."""
_FARTHEST_GOAL = 12
"""A pointer more inches away than this only gives the direction, since a long way is too slow to find in a drag."""


def spot_under(pointer: Pointer, grounds: Box, level: int) -> Spot:
    """The spot under the pointer or, beyond the grounds, the nearest one on them."""
    across = min(max(pointer.at.real, grounds.west), grounds.east)
    return Spot(complex(across, min(max(pointer.at.imag, grounds.north), grounds.south)), level)


class GameDrag(Gesture):
    """A drag that begins on a thief or a figure. `others` draws the plots that it leaves alone."""

    def __init__(
        self, game: GameController, id: str, level: int, clicked: Callable[[Pointer], object], others: list[Mark]
    ) -> None:
        self._game, self._id, self._level, self._clicked, self._others = game, id, level, clicked, others
        self._pointer: Pointer | None = None

    def _spot(self, pointer: Pointer) -> Spot:
        return spot_under(pointer, self._game.world.plan.grounds, self._level)

    def click(self, pointer: Pointer) -> None:
        self._clicked(pointer)


class PlotDrag(GameDrag):
    """Plots a thief's walk to the pointer, on from the end of the order `start`, as far as he can go in this turn."""

    start = Order()
    _order: Order | None = None
    _way: Walk = ()

    def move(self, pointer: Pointer) -> None:
        self._pointer, plotter, state = pointer, self._game.plotter(self._id), self._game.shown
        with suppress(MansionError):  # where he cannot go, the last plot stays
            origin, (at, level) = plotter.end_of(self.start).at, self._spot(pointer)
            share = min(1, _FARTHEST_GOAL / max(abs(at - origin), _SAME_PLACE))
            way = plotter.way_to(self.start, Spot(origin + (at - origin) * share, level))
            plot_of(self._game.world, state, state.thief(self._id), order := plotter.along(way))
            self._way, self._order = way, order

    def finish(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self._order:
            self._game.plot(self._id, self._order if walk_length(self._way) > _SAME_PLACE else None)

    def marks(self, pixel: float) -> list[Mark]:
        game, thief, plotter = self._game, self._game.shown.thief(self._id), self._game.plotter(self._id)
        start = plotter.end_of(self.start)
        left = plotter.reach() - walk_length((thief.pose.spot, *self.start.path))
        reach = Shape(paths.circle(start.at, left), faded(ACCENT, 0.05), ACCENT, pixel, dashes=(6 * pixel, 5 * pixel))
        if not (self._order and self._pointer):
            plot = plot_of(game.world, game.shown, thief, game.night.orders.get(self._id, Order()))
            return [*self._others, reach, *plot_marks(game, thief, plot, self._level, pixel)]
        plot, lines = plot_of(game.world, game.shown, thief, self._order), walk_lines(self._way, self._level)
        beyond = Shape(paths.polylines(lines), stroke=SOFT_INK, width=1.5 * pixel, dashes=(3 * pixel, 4 * pixel))
        tag = pointer_tag(self._pointer.at, self._pointer.view, describe_plot(game, thief, plot) or "stands", pixel)
        return [*self._others, reach, beyond, *plot_marks(game, thief, plot, self._level, pixel), *tag]


class TurnDrag(GameDrag):
    """Turns a thief to face the pointer at the end of his walk."""

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def finish(self, pointer: Pointer) -> None:
        self._game.face(self._id, pointer.at)

    def marks(self, pixel: float) -> list[Mark]:
        if not self._pointer:
            return self._others
        end = self._game.plotter(self._id).end_of(self._game.night.orders.get(self._id, Order()))
        view, facing = self._game.world.rules["play.thieves.view"], bearing(self._pointer.at - end.at)
        return [*self._others, view_wedge(end.at, facing, view, abs(self._pointer.at - end.at))]


class MoveDrag(GameDrag):
    """Puts a figure or a thief where the Owner lets him go."""

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def finish(self, pointer: Pointer) -> None:
        self._game.move(self._id, self._spot(pointer))

    def marks(self, pixel: float) -> list[Mark]:
        if not self._pointer:
            return self._others
        ring = Shape(paths.circle(self._spot(self._pointer).at, people.RADIUS), faded(ACCENT, 0.3), ACCENT, 2 * pixel)
        words = f"Put {self._game.narrator.tags[self._id]} here"
        return [*self._others, ring, *pointer_tag(self._pointer.at, self._pointer.view, words, pixel)]


def view_wedge(at: complex, facing: float, degrees: float, radius: float) -> Shape:
    """A field of view as a faint wedge."""
    rim = (at + heading(facing + degrees * (step / 12 - 0.5)) * radius for step in range(13))
    return Shape(paths.polygon((at, *rim)), faded(ACCENT, 0.2))
