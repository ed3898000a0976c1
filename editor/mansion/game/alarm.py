"""What guards and civilians do about a thief, and how they pass the word."""

import math
from collections.abc import Sequence
from functools import partial

from mansion.fields.sound import Noise
from mansion.game.figure_in_play import Errand, FigureInPlay
from mansion.game.world import World, is_within, least_walk_length
from mansion.model.items import Civilian, Guard
from mansion.model.rules import RULEBOOK
from mansion.plan.walking import Spot

_WARNING = RULEBOOK["reactions.warning"]
_ROUSING = RULEBOOK["reactions.rousing"]
_WHISTLE = RULEBOOK.whole("reactions.whistle")


class Alarm:
    """The reactions of the guards and civilians in one game, once somebody has noticed a thief."""

    def __init__(
        self, world: World, guards: Sequence[FigureInPlay[Guard]], civilians: Sequence[FigureInPlay[Civilian]]
    ) -> None:
        self._world, self._guards, self._civilians = world, guards, civilians
        self._whistlers: list[FigureInPlay[Guard]] = []

    def guard_notices(self, guard: FigureInPlay[Guard], thief: Spot, how: str, *, seen: bool) -> None:
        """Make a guard react to the thief. `how` starts a line of the log: "hears the thief in Foyer"."""
        if guard.status == "alert" and seen:
            guard.log(f"{how}, whistles and gives chase")
            guard.start_errand("pursuit", thief, guard.investigate(thief))
            self._whistlers.append(guard)
        elif guard.status != "pursuit":
            self._alert(guard, thief, how)
        elif not guard.on_stairs:
            guard.start_errand("pursuit", thief, guard.investigate(thief))

    def _alert(self, guard: FigureInPlay[Guard], spot: Spot, how: str) -> None:
        """Send a guard to investigate a spot, unless he is still on his way to another."""
        if not (guard.cause and guard.hurrying):
            guard.log(f"{how}, and goes to look" if guard.status == "alert" else f"{how}, and turns alert")
            guard.start_errand("alert", spot, guard.investigate(spot))

    def frighten(self, civilian: FigureInPlay[Civilian], spot: Spot, how: str) -> None:
        """Make a civilian panic about a spot. A soldier attacks, a mage stands ready and others fetch a guard."""
        trait = civilian.figure.trait
        if not civilian.cause:
            reaction = {"soldier": "attacks", "mage": "readies a fireball"}.get(trait or "", "runs for a guard")
            civilian.log(f"{how}, panics and {reaction}")
        if trait == "mage":
            civilian.start_errand("panicked", spot, civilian.stand(spot.at))
        elif trait == "soldier" and not civilian.on_stairs:
            civilian.start_errand("panicked", spot, civilian.attack(spot))
        elif not civilian.cause:
            civilian.start_errand("panicked", spot, self._fetch_guard(civilian, spot))

    def _fetch_guard(self, civilian: FigureInPlay[Civilian], spot: Spot) -> Errand:
        """The civilian runs to where the nearest guard was, and on from there, until he can call out to one."""
        world = self._world

        def within_call() -> FigureInPlay[Guard] | None:
            near = (guard for guard in self._guards if world.is_near(civilian.pose.spot, guard.pose.spot, _WARNING))
            return min(near, key=lambda guard: least_walk_length(civilian.pose.spot, guard.pose.spot), default=None)

        while not (informed := within_call()):
            if not (goal := self._nearest_guard(civilian.pose.spot)):
                civilian.log("can reach no guard")
                break
            poses = civilian.walk(goal)
            yield next(poses, civilian.pose)
            while not within_call() and (pose := next(poses, None)):
                yield pose
        if informed:
            self._alert(informed, spot, f"is told by {world.plan.name_of(civilian.figure)}")
        yield from civilian.stand(spot.at)

    def _nearest_guard(self, start: Spot) -> Spot | None:
        """The spot of the guard who is nearest on foot, so one just beyond a wall may be far away."""
        nearest, shortest = None, math.inf
        for spot in sorted((guard.pose.spot for guard in self._guards), key=partial(least_walk_length, start)):
            if least_walk_length(start, spot) >= shortest:
                break
            if (walk := self._world.find_walk(start, spot)) and walk.length < shortest:
                nearest, shortest = spot, walk.length
        return nearest

    def spread(self, drunkard_noises: Sequence[Noise]) -> None:
        """At the end of a phase, each alarmed guard warns civilians, and one in pursuit wakes distracted guards."""
        world = self._world
        for guard, cause in [(guard, guard.cause) for guard in self._guards if guard.cause]:
            name, here = world.plan.name_of(guard.figure), guard.pose.spot
            for civilian in self._civilians:
                if not civilian.cause and world.is_near(here, civilian.pose.spot, _WARNING):
                    self.frighten(civilian, cause, f"is warned by {name}")
            for other in self._guards:
                if guard.status != "pursuit" or other.status != "distracted":
                    continue
                if is_within(here, other.pose.spot, _ROUSING):
                    self._alert(other, cause, f"is roused as {name} runs by")
                elif guard in self._whistlers and world.heard(_WHISTLE, here, other.pose.spot, drunkard_noises):
                    self._alert(other, cause, f"hears {name} whistle")
        self._whistlers.clear()
