"""How thieves take their orders, walk, climb and carry things in a phase."""

from itertools import groupby

from mansion.errors import MansionError
from mansion.game.actions import act
from mansion.game.events import Event
from mansion.game.fights import foes_of, set_health, strike_parting_blows
from mansion.game.orders import Order, Orders, plot_of, thief_stride
from mansion.game.phase import Phase
from mansion.game.state import Plot, ThiefState
from mansion.game.surroundings import is_within
from mansion.geometry.plane import TOLERANCE
from mansion.model.items import Fixture
from mansion.model.rules import turn_of
from mansion.plan.laps import MeasuredWalk, Pose

_SHORT_OF_FURNITURE = 0.05
"""How many inches short of a piece a thief stops when he fails to climb it."""


def take_orders(phase: Phase, orders: Orders) -> None:
    """Give each thief his new plot. Raises `MansionError`, naming the turn and the thief, for an impossible order."""
    for id, order in orders.items():
        try:
            if id not in phase.thieves:
                raise MansionError("there is no such thief")
            thief = phase.thieves[id]
            if isinstance(order, Order):
                _take_order(phase, thief, order)
            else:
                phase.put_thief(thief._replace(pose=Pose(*order.spot, 0), moved_at=order.moved_at, is_gone=False))
        except MansionError as error:
            raise MansionError(f'turn {turn_of(phase.number)}, thief "{id}": {error}') from error


def _take_order(phase: Phase, thief: ThiefState, order: Order) -> None:
    if not thief.is_playing:
        _fail(phase, thief, "", "he is down" if thief.is_down else "he has left")
    elif not (phase.before.is_between_turns or thief.is_surprised):
        _fail(phase, thief, "", "he is not surprised, and must keep to his plot")
    else:
        plot = plot_of(phase.world, phase.before, thief, order)
        if plot.action and thief.has_acted:
            _fail(phase, thief, plot.action, "he has had his action for this turn")
            plot = plot._replace(action=None, target=None)
        if plot.walk and thief.has_slipped:
            _fail(phase, thief, "walk", "his failed climb has ended his move for this turn")
            plot = plot._replace(walk=(), climbs=())
        phase.put_thief(thief._replace(plot=plot, is_surprised=False))


def _fail(phase: Phase, thief: ThiefState, what: str, reason: str, about: str = "") -> None:
    phase.events.append(Event(phase.number, "failed", thief.id, about, None, what, reason))


def move_thieves(phase: Phase) -> None:
    """Move each thief who has a walk on by one phase, and turn one who has come to its end."""
    for thief in phase.playing_thieves():
        thief = thief._replace(moved_at=0)
        if thief.plot and thief.plot.walk and foes_of(phase, thief):
            thief = _break_away(phase, thief, thief.plot)
        if thief.plot and thief.plot.walk:
            thief = _walk_on(phase, thief, thief.plot)
        if (plot := thief.plot) and not plot.walk and plot.facing is not None:
            thief = thief._replace(pose=thief.pose._replace(facing=plot.facing % 360), plot=plot._replace(facing=None))
        phase.put_thief(thief)


def _stopped(thief: ThiefState, plot: Plot) -> ThiefState:
    return thief._replace(plot=plot._replace(walk=(), inches=0, climbs=()), is_off_course=True)


def _break_away(phase: Phase, thief: ThiefState, plot: Plot) -> ThiefState:
    if not phase.before.is_between_turns:
        _fail(phase, thief, "walk", "he is engaged until the next turn")
        return _stopped(thief, plot)
    strike_parting_blows(phase, thief)
    return phase.thieves[thief.id]._replace(moved_at=0)


def _walk_on(phase: Phase, thief: ThiefState, plot: Plot) -> ThiefState:
    world, walk = phase.world, MeasuredWalk(plot.walk)
    inches = min(walk.length, plot.inches + thief_stride(world, thief, plot.speed))
    # A flight that begins just where this phase ends is not yet begun.
    due = [climb for climb in plot.climbs if climb.inches < inches - TOLERANCE or inches == walk.length]
    for climb in due:
        if not phase.roll(
            "climb", thief.id, climb.id, thief.skills.climb, phase.rules.whole("play.actions.climb.target")
        ):
            _fail(phase, thief, "climb", "he rolled too low, and moves no more this turn", climb.id)
            short = _SHORT_OF_FURNITURE if isinstance(world.plan.items[climb.id], Fixture) else 0
            pose = world.off_wall(walk.pose(max(0, climb.inches - short)))
            return _stopped(thief._replace(pose=pose, moved_at=plot.speed, has_slipped=True), plot)
    if inches >= walk.length - TOLERANCE:
        moved = thief._replace(plot=plot._replace(walk=(), inches=0, climbs=()), is_off_course=False)
        inches = walk.length
    else:
        moved = thief._replace(plot=plot._replace(inches=inches, climbs=plot.climbs[len(due) :]))
    pose = world.off_wall(walk.pose(inches))
    is_all_stairs = all(abs(spot.at - pose.at) <= TOLERANCE for spot in plot.walk)
    return moved._replace(pose=pose._replace(facing=thief.pose.facing) if is_all_stairs else pose, moved_at=plot.speed)


def take_actions(phase: Phase) -> None:
    """Let each thief who has come to the end of his walk before this phase take his action."""
    for id in [*phase.thieves]:
        thief = phase.thieves[id]
        if thief.is_playing and (plot := thief.plot) and plot.action and not (plot.walk or thief.moved_at):
            phase.put_thief(thief := thief._replace(plot=plot._replace(action=None, target=None), has_acted=True))
            act(phase, thief, plot.action, plot.target)
        if (thief := phase.thieves[id]).heals_in == phase.number:
            phase.put_thief(thief._replace(heals_in=0))
            set_health(phase, id, phase.rules["play.thieves.health"])
            phase.log("heals", id)


def carry_along(phase: Phase) -> None:
    """Bring the treasure and each body to its carrier. Two who share a body drop it if they part."""
    for thief in phase.thieves.values():
        if thief.has_treasure:
            phase.state = phase.state._replace(treasure=thief.pose.spot)
    carrying = sorted((thief for thief in phase.thieves.values() if thief.body), key=lambda thief: thief.body)
    for body, group in groupby(carrying, lambda thief: thief.body):
        first, *others = group
        span = 2 * phase.rules["play.actions.lift.within"]
        has_help = any(is_within(first.pose.spot, other.pose.spot, span) for other in others)
        if phase.world.profiles[body].trait != "obese" or has_help:
            phase.put_figure(phase.figures[body]._replace(pose=first.pose))
        else:
            phase.log("acts", first.id, body, phase.figures[body].pose.spot, "drop")
            for thief in (first, *others):
                phase.put_thief(thief._replace(body=""))


def end_plots(phase: Phase) -> None:
    """At the end of a turn, say what each thief has left undone, and clear his plot."""
    for thief in [*phase.thieves.values()]:
        if (plot := thief.plot) and plot.walk:
            _fail(phase, thief, "walk", "the turn ended before his path did")
            thief = thief._replace(is_off_course=True)
        if plot and plot.action:
            _fail(phase, thief, plot.action, "he had no phase left for it")
        phase.put_thief(thief._replace(plot=None, has_acted=False, has_slipped=False, is_surprised=False))
