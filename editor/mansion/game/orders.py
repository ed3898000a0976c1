"""What thieves are told to do, and the checks that turn an order into a plot."""

from collections.abc import Mapping
from typing import NamedTuple

from mansion.errors import MansionError
from mansion.game.state import Action, GameState, Plot, Target, ThiefState
from mansion.game.targets import check_target
from mansion.game.thieves import KIT_ITEMS
from mansion.game.world import World
from mansion.geometry.plane import TOLERANCE
from mansion.plan.descriptions import describe_point
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot, Walk, walk_length
from mansion.words import counted, number, spaced


class Order(NamedTuple):
    """One thief's plot for a turn or, if he is surprised, for the rest of it."""

    speed: int | None = None
    """The Speed that he walks at, or None for his own."""
    path: tuple[Spot, ...] = ()
    action: Action | None = None
    target: Target = None
    facing: float | None = None


class TimetableStep(NamedTuple):
    """Where a thief who keeps to a timetable is in the next phase, and the Speed at which he comes there."""

    spot: Spot
    moved_at: int


Orders = Mapping[str, Order | TimetableStep]
"""The orders for one phase, by the id of the thief."""


def thief_stride(world: World, thief: ThiefState, speed: int) -> float:
    """The inches that a thief walks in a phase at that Speed, which are fewer if he carries a body."""
    return world.rules.stride(speed) * (world.rules["play.actions.lift.speed_share"] if thief.body else 1)


def top_speed(state: GameState, thief: ThiefState) -> int:
    """The highest Speed that a thief may plot at now: his own or, within a turn, the one that he chose for it."""
    return thief.plot.speed if thief.plot and not state.is_between_turns else thief.skills.speed


def inches_left(world: World, state: GameState, thief: ThiefState, speed: int, *, acting: bool) -> float:
    """How far a thief can walk in the rest of this turn, keeping a phase for an action if he is `acting`."""
    phases = 0 if thief.has_slipped else state.phases_left_in_turn - int(acting)
    return phases * thief_stride(world, thief, speed)


def standing_spot(world: World, spot: Spot) -> Spot:
    """The spot, off any wall. Raises `MansionError` unless a thief can stand there."""
    plan, place = world.plan, f"{number(spot.at.real)}, {number(spot.at.imag)}"
    plan.require_level(spot.level)
    if not plan.grounds.grown(TOLERANCE).holds(spot.at):
        raise MansionError(f"the point {place} is beyond the edge of the grounds")
    spot = world.off_wall(Pose(*spot, 0)).spot
    if spot.level and not world.room_at(spot):
        raise MansionError(f"the point {place} on level {spot.level} is in no room, and has no floor")
    return spot


def walk_of(world: World, start: Spot, path: tuple[Spot, ...]) -> Walk:
    """The walk from a start through the points of a path. Raises `MansionError` if it cannot be walked."""
    walk: Walk = (start,)
    for point in (standing_spot(world, each) for each in path):
        if point != walk[-1]:
            if not (stretch := world.thief_paths.walk(walk[-1], point)):
                raise MansionError(f"he has no way to the point {describe_point(world.plan, point)}")
            walk += stretch[1:]
    return walk


def check_order(world: World, thief: ThiefState, order: Order) -> None:
    """Raise `MansionError` if the thief could carry out the order nowhere and at no time."""
    if order.speed is not None and not 1 <= order.speed <= thief.skills.speed:
        raise MansionError(f"he can move at a Speed from 1 to {thief.skills.speed}, and not at {order.speed}")
    if order.action in KIT_ITEMS and order.action not in thief.kit:
        raise MansionError(f"he has no {spaced(order.action)} in his kit")
    check_target(world, order.action, order.target)
    for point in order.path:
        standing_spot(world, point)


def plot_of(world: World, state: GameState, thief: ThiefState, order: Order) -> Plot:
    """The plot that an order gives a thief now. Raises `MansionError` if it is impossible.

    A thief whom the game has thrown off course may have too far to go, and then goes as far as he can.
    """
    check_order(world, thief, order)
    speed = min(order.speed or thief.skills.speed, top_speed(state, thief))
    walk = walk_of(world, thief.pose.spot, order.path)
    inches, reach = walk_length(walk), inches_left(world, state, thief, speed, acting=order.action is not None)
    if inches > reach + TOLERANCE and not thief.is_off_course:
        load = ", with a body" if thief.body else ""
        action = " and still have a phase for his action" if order.action else ""
        raise MansionError(
            f"his path is {counted(inches, 'inch', 'inches')} long, and at Speed {speed}{load} "
            f"he can walk only {number(reach)}{action}"
        )
    target = world.off_wall(Pose(*order.target, 0)).spot if isinstance(order.target, Spot) else order.target
    walk = walk if inches > TOLERANCE else ()
    return Plot(speed, walk, 0, tuple(world.thief_paths.climbs(walk)), order.action, target, order.facing)
