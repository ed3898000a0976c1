"""How a thief's plot looks on the Owner's canvas, and reads in words. `pixel` is a screen pixel in inches."""

from mansion.game.orders import Order, plot_of
from mansion.game.plotting import strides_of
from mansion.game.state import Plot, ThiefState
from mansion.game.surroundings import is_within
from mansion.game.targets import spot_of_target
from mansion.plan.laps import MeasuredWalk
from mansion.plan.walking import Spot, walk_length
from mansion.render import paths
from mansion.render.game import plotted_walk
from mansion.render.marks import Mark, Shape, Text
from mansion.render.people import RADIUS
from mansion.render.theme import ACCENT, EMBLEM, FLAME, INK, PAPER
from mansion.ui.canvas.highlights import length_text, text_tag
from mansion.ui.play.controller import GameController
from mansion.words import spaced


def plot_on_show(game: GameController, thief: ThiefState, order: Order | None = None) -> Plot | None:
    """What a thief has yet to do in this turn: by that order, by the one that waits for him, or by his plot."""
    order = order or (None if game.is_replaying else game.night.orders.get(thief.id))
    return plot_of(game.world, game.shown, thief, order) if order else thief.plot if thief.is_playing else None


def describe_plot(game: GameController, thief: ThiefState, plot: Plot) -> str:
    """A plot in a few words, with the most light and the loudest footsteps on its way. It is "" if he stands still."""
    parts = []
    if strides := strides_of(game.world, game.shown, thief, plot):
        parts.append(f"{length_text(round(walk_length(plot.walk) - plot.inches, 1))} at Speed {plot.speed}")
        parts.append(f"light {max(each.light for each in strides)}")
        parts.append(f"footsteps {max(each.footsteps for each in strides)}")
    return " · ".join(parts + ([spaced(plot.action)] if plot.action else []))


def plot_marks(game: GameController, thief: ThiefState, plot: Plot, level: int, pixel: float) -> list[Mark]:
    """A plot's walk with a dot for each phase, which gives the light there if it is lit; its climbs; and its action."""
    walk, marks = MeasuredWalk(plot.walk), list[Mark]()
    if plot.walk:
        clear = min(walk.length, plot.inches + RADIUS)  # of the thief's own tag
        ahead = (spot for spot, away in zip(plot.walk, walk.distances, strict=True) if away > clear)
        marks += plotted_walk((walk.pose(clear).spot, *ahead), level)
    end = plot.walk[-1] if plot.walk else thief.pose.spot
    if plot.action:
        marks += _action_marks(game, plot, end, level, pixel)
    for spot, light, _ in strides_of(game.world, game.shown, thief, plot):
        if spot.level != level or is_within(spot, thief.pose.spot, RADIUS):
            continue
        if light:
            marks.append(Shape(paths.circle(spot.at, 7 * pixel), FLAME, EMBLEM, pixel))
            marks.append(Text(spot.at, str(light), 12 * pixel, EMBLEM, "bold", 0.5))
        else:
            marks.append(Shape(paths.circle(spot.at, 4 * pixel), INK, PAPER, pixel))
    for climb in plot.climbs:
        if (pose := walk.pose(climb.inches)).level == level:
            marks += text_tag(pose.at + 19j * pixel, "climb", pixel)
    return marks


def _action_marks(game: GameController, plot: Plot, end: Spot, level: int, pixel: float) -> list[Mark]:
    target = plot.target
    aim = spot_of_target(game.world, game.shown, target, end) if isinstance(target, str) else target or end
    if aim.level != level:
        return []
    line = Shape(paths.line(end.at, aim.at), stroke=ACCENT, width=2 * pixel, dashes=(5 * pixel, 4 * pixel))
    ring = Shape(paths.circle(aim.at, 0.42), stroke=ACCENT, width=2 * pixel)
    return [line, ring, *text_tag(aim.at - (0.42 + 13 * pixel) * 1j, spaced(plot.action or ""), pixel)]
