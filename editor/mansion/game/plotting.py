"""Orders made from what the Owner points at: a walk towards a spot, or an action with the walk that it needs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mansion.errors import MansionError
from mansion.game.actions import aimed_at, reach_of, why_not
from mansion.game.orders import Order, inches_left, standing_spot, thief_stride, top_speed, walk_of
from mansion.game.state import Action, GameState, Plot, Target, ThiefState
from mansion.game.world import World
from mansion.geometry.plane import TOLERANCE
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import MeasuredWalk, Pose
from mansion.plan.walking import Spot, Walk, walk_length

_TRY_EVERY = 0.1
"""The inches between the places on a walk from which an action is tried."""
_SPARE = 0.005
"""The inches by which a walk stops short of a thief's reach, in case its end is on a wall and must move off it."""
_BASES_TOUCH = RULEBOOK["base.side"] * math.sqrt(2)
"""The most inches between two figures whose bases touch."""


def cut_walk(walk: Walk, inches: float) -> Walk:
    """The first so many inches of a walk. It stops before a flight that it cannot finish."""
    measured = MeasuredWalk(walk)
    kept = tuple(spot for spot, away in zip(walk, measured.distances, strict=True) if away <= max(0, inches))
    if len(kept) == len(walk) or walk[len(kept)].level != kept[-1].level:
        return kept
    return (*kept, measured.pose(max(0, inches)).spot)


class Stride(NamedTuple):
    """Where a plot has a thief after one phase of walking, with the light on him and the level of his footsteps."""

    spot: Spot
    light: int
    footsteps: int


def strides_of(world: World, state: GameState, thief: ThiefState, plot: Plot) -> list[Stride]:
    """Each phase of the walk that a thief has yet to make, with the lights as they are now."""
    found: list[Stride] = []
    walk, inches = MeasuredWalk(plot.walk), plot.inches
    while plot.walk and inches < walk.length - TOLERANCE and len(found) < state.phases_left_in_turn:
        inches = min(walk.length, inches + thief_stride(world, thief, plot.speed))
        spot = world.off_wall(walk.pose(inches)).spot
        light = world.surroundings(state).light_on(spot).level
        found.append(Stride(spot, light, world.footsteps(spot, plot.speed, state.moss)))
    return found


class Plotter:
    """Makes one thief's orders for the rest of a turn. Where it cannot, `MansionError` gives the reason."""

    def __init__(self, world: World, state: GameState, thief: ThiefState, speed: int | None = None) -> None:
        """`speed` is the Speed that he has chosen. With None he takes the slowest, and so quietest, that gets there."""
        self._world, self._state, self._thief = world, state, thief
        top = top_speed(state, thief)
        self._speeds = [min(speed, top)] if speed else [*range(1, top + 1)]

    def reach(self, *, acting: bool = False) -> float:
        """The most inches that he can walk."""
        return inches_left(self._world, self._state, self._thief, self._speeds[-1], acting=acting)

    def _walk(self, order: Order) -> Walk:
        return walk_of(self._world, self._thief.pose.spot, order.path)

    def way_to(self, order: Order, goal: Spot) -> Walk:
        """The walk of an order and then on to a goal, round furniture, however long it is."""
        walk, goal = self._walk(order), standing_spot(self._world, goal)
        paths = self._world.thief_paths
        # A short cut by another level would cost the thief climbs that nobody asked for.
        if not (onward := paths.walk_on_level(walk[-1], goal) or paths.walk_round_furniture(walk[-1], goal)):
            raise MansionError("he has no way there")
        return walk + onward[1:]

    def along(self, walk: Walk, action: Action | None = None, target: Target = None) -> Order:
        """The order to go as far along a walk as he can, and then to do any action."""
        acting = action is not None
        if walk_length(walk) > (reach := self.reach(acting=acting)):
            walk = cut_walk(walk, reach - _SPARE)
        inches = walk_length(self._walk(Order(path=walk[1:])))
        for speed in self._speeds:
            if inches <= inches_left(self._world, self._state, self._thief, speed, acting=acting) + TOLERANCE:
                break
        # One who stands still keeps his full Speed, in case he is surprised and must move after all.
        return Order(speed if inches > TOLERANCE else self._speeds[-1], walk[1:], action, target)

    def at_this_speed(self, order: Order) -> Order:
        """An order that was made for another Speed, with its walk cut short if need be."""
        return self.along(self._walk(order), order.action, order.target)._replace(facing=order.facing)

    def end_of(self, order: Order) -> Pose:
        """Where an order leaves him, and which way he then faces."""
        walk, pose = MeasuredWalk(self._walk(order)), self._thief.pose
        end = walk.pose(walk.length) if walk.length > TOLERANCE else pose
        return end if order.facing is None else end._replace(facing=order.facing)

    def doing(self, order: Order, action: Action, target: Target) -> Order:
        """The order to do an action from the end of his plotted walk or, failing that, the first place that will do."""
        if self._thief.has_acted:
            raise MansionError("he has had his action for this turn")
        if self._is_beyond_reach(action, target):
            raise MansionError("too far for this turn")
        reason, is_cut = "", False
        for walk in self._walks_to_try(order, action, target):
            if is_cut := walk_length(walk) > self.reach(acting=True) + TOLERANCE:
                continue
            there = self._thief._replace(pose=self._world.off_wall(Pose(*walk[-1], 0)))
            thing = aimed_at(self._world, self._state, there, action, target)
            if not (reason := why_not(self._world, self._state, there, action, thing)):
                return self.along(walk, action, target)
        raise MansionError("too far for this turn" if is_cut else reason)

    def _is_beyond_reach(self, action: Action, target: Target) -> bool:
        """Whether even a straight line would be too long. It saves finding a way across a large mansion."""
        thing = aimed_at(self._world, self._state, self._thief, action, target) if target else None
        works_from = _BASES_TOUCH if action == "blackjack" else reach_of(self._world, action)
        if not thing or works_from is None:
            return False
        return abs(thing.spot.at - self._thief.pose.at) > self.reach(acting=True) + works_from + _SPARE

    def _walks_to_try(self, order: Order, action: Action, target: Target) -> Iterator[Walk]:
        """His plotted walk, ever more of it continued towards the target, and then the same without the plotted one."""
        thing = aimed_at(self._world, self._state, self._thief, action, target)
        for start in dict.fromkeys((order, Order())) if target else (order,):
            yield (walk := self._walk(start))
            try:
                way = self.way_to(start, thing.spot) if thing else walk
            except MansionError:
                continue
            inches, limit = walk_length(walk), min(walk_length(way), self.reach(acting=True) - _SPARE)
            while inches < limit:
                yield cut_walk(way, inches := min(limit, inches + _TRY_EVERY))
            yield way
