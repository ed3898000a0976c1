"""One playing of a route."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple

from mansion.fields.figure_light import SQUARES, light_from_squares, square_levels
from mansion.fields.footsteps import footsteps
from mansion.fields.sound import Noise
from mansion.game.alarm import Alarm
from mansion.game.boredom import Boredom, boredom_check_of
from mansion.game.figure_in_play import FigureInPlay
from mansion.game.world import ThiefInPlay, World
from mansion.heist.result import Heist
from mansion.heist.search.level_samples import level_samples_at
from mansion.model.items import Figure
from mansion.model.people import Status
from mansion.plan.descriptions import describe_place, describe_point
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from mansion.progress import Progress

Ending = Literal["unnoticed", "away", "caught"]


class LogEntry(NamedTuple):
    """A line of a game's log."""

    phase: int
    id: str
    """The id of the figure that the line is about."""
    spot: Spot
    text: str


class FigureState(NamedTuple):
    """A figure's pose and status in one phase."""

    id: str
    pose: Pose
    status: Status


class FirstNotice(NamedTuple):
    """The figure that first noticed the thief in a game, and where the thief was."""

    id: str
    thief: Spot


class VeteranPanic(NamedTuple):
    """Which veteran panics, in which phase, and about which spot."""

    id: str
    phase: int
    about: Spot


class RehearsalSetup:
    """What is the same in every game of one rehearsal: the world, the thief's steps and the figures' timetables."""

    def __init__(
        self, world: World, heist: Heist, boredom: bool, panic: VeteranPanic | None, progress: Progress
    ) -> None:
        plan, conditions = world.plan, replace(world.conditions, speed=heist.speed)
        self.world, self.boredom, self.panic, self.last_phase = world, boredom, panic, heist.steps[-1].phase
        samples, numbers = level_samples_at(plan, [step.spot for step in heist.steps])
        squares = samples.gather(lambda each: square_levels(plan, each, conditions)).reshape(-1, SQUARES)[numbers]
        noise = samples.gather(lambda each: footsteps(plan, each, conditions))[numbers].tolist()
        self.thief: dict[int, ThiefInPlay] = {}
        """The thief in each phase in which he is on the grounds."""
        for step, lit, loud in zip(heist.steps, squares, noise, strict=True):
            spot, light = plan.pathfinder.off_wall(*step.spot), int(light_from_squares(lit))
            self.thief[step.phase] = ThiefInPlay(spot, light, lit.all(), loud if step.moving else 0)
        self.tracks: dict[str, Sequence[Pose]] = {}
        for figure in plan.mansion.figures:
            progress(0)
            self.tracks[figure.id] = plan.poses(figure, range(self.last_phase + 1))
        self.checks = {guard.id: boredom_check_of(guard, plan.lap(guard)) for guard in plan.mansion.guards}
        self.drunkard_noises = world.noise_makers.drunkard_noises(plan.tracker, [0])[0]


class RehearsalGame:
    """One game in which the thief keeps to his route, and the figures roll dice and react."""

    def __init__(self, setup: RehearsalSetup, dice: Random) -> None:
        self._setup, self._world, self._dice = setup, setup.world, dice
        world, mansion = setup.world, setup.world.plan.mansion
        self.phase = -1
        self.log: list[LogEntry] = []
        self.first_notice: FirstNotice | None = None
        self.captor: str | None = None
        civilians = [FigureInPlay(world, each, setup.tracks[each.id], self._add_to_log) for each in mansion.civilians]
        guards = [FigureInPlay(world, each, setup.tracks[each.id], self._add_to_log) for each in mansion.guards]
        self._figures: dict[str, FigureInPlay[Figure]] = {figure.figure.id: figure for figure in civilians}
        self._figures.update((figure.figure.id, figure) for figure in guards)
        # Those who are left out keep to their routes, and take no part.
        self._civilians = [figure for figure in civilians if world.conditions.watches(figure.figure)]
        self._guards = [figure for figure in guards if world.conditions.watches(figure.figure)]
        self._boredom = Boredom(world, self._guards, dice)
        self._alarm = Alarm(world, self._guards, self._civilians)

    @property
    def is_over(self) -> bool:
        return self.captor is not None or self.phase == self._setup.last_phase

    @property
    def ending(self) -> Ending:
        return "caught" if self.captor else "away" if self.first_notice else "unnoticed"

    @property
    def figure_states(self) -> tuple[FigureState, ...]:
        return tuple(FigureState(id, figure.pose, figure.status) for id, figure in self._figures.items())

    def advance(self) -> None:
        """Play one phase: everyone moves, then everyone rolls, and then the alarm spreads."""
        self.phase += 1
        if self.phase:
            for figure in self._figures.values():
                figure.move()
        if self.phase and self._setup.boredom:
            for guard in self._guards:
                self._boredom.roll_for(guard, self._setup.checks[guard.figure.id], self.phase)
        if thief := self._setup.thief.get(self.phase):
            noises = self._setup.drunkard_noises
            drunkards = [each._replace(spot=self._figures[each.maker.id].pose.spot) for each in noises]
            self._startle_veteran()
            self._roll(thief, drunkards)
            self._alarm.spread(drunkards)
            self._check_capture(thief.spot)

    def _add_to_log(self, figure: FigureInPlay[Figure], action: str) -> None:
        name = self._world.plan.name_of(figure.figure)
        self.log.append(LogEntry(self.phase, figure.figure.id, figure.pose.spot, f"{name} {action}."))

    def _startle_veteran(self) -> None:
        if (veteran_panic := self._setup.panic) and veteran_panic.phase == self.phase:
            veteran = next(figure for figure in self._civilians if figure.figure.id == veteran_panic.id)
            how = f"is sure of something {describe_point(self._world.plan, veteran_panic.about)}"
            self._alarm.frighten(veteran, veteran_panic.about, how)

    def _roll(self, thief: ThiefInPlay, drunkards: Sequence[Noise]) -> None:
        """Everyone rolls to notice the thief, the civilians first."""
        for civilian in self._civilians:
            if sense := self._world.roll_to_notice(civilian.watcher, civilian.pose, thief, drunkards, self._dice):
                self._alarm.frighten(civilian, thief.spot, self._record_notice(civilian, sense, thief.spot))
        for guard in self._guards:
            if sense := self._world.roll_to_notice(guard.watcher, guard.pose, thief, drunkards, self._dice):
                how = self._record_notice(guard, sense, thief.spot)
                self._alarm.guard_notices(guard, thief.spot, how, seen=sense == "sees")

    def _record_notice(self, figure: FigureInPlay[Figure], verb: str, thief: Spot) -> str:
        """Keep the first notice of the game, and return the words for the log."""
        self.first_notice = self.first_notice or FirstNotice(figure.figure.id, thief)
        return f"{verb} the thief {describe_place(self._world.plan, thief)}"

    def _check_capture(self, thief: Spot) -> None:
        panicked = [figure for figure in self._civilians if figure.cause]
        chasers: list[FigureInPlay[Figure]] = [guard for guard in self._guards if guard.status == "pursuit"]
        for figure in chasers + [each for each in panicked if each.figure.trait == "soldier"]:
            if not self.captor and self._world.touches(figure.pose.spot, thief):
                self._capture(figure, "catches", thief)
        for mage in (each for each in panicked if each.figure.trait == "mage"):
            if not self.captor and self._world.in_view(mage.watcher, mage.pose, thief):
                self._capture(mage, "casts a fireball at", thief)

    def _capture(self, figure: FigureInPlay[Figure], verb: str, thief: Spot) -> None:
        self.captor = figure.figure.id
        figure.log(self._record_notice(figure, verb, thief))
