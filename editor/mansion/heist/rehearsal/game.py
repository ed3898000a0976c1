"""One playing of a route."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, NamedTuple

from mansion.audit.boredom import boredom_check_of
from mansion.fields.sound import Noise
from mansion.game.alarm import Alarm
from mansion.game.boredom import Boredom
from mansion.game.dice import chance_to_notice
from mansion.game.figure_in_play import FigureInPlay
from mansion.game.world import World
from mansion.model.items import Figure
from mansion.model.people import Status, field_of_view, notice_modifier
from mansion.plan.descriptions import describe_place, describe_point
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

Ending = Literal["unnoticed", "away", "caught"]


class LogEntry(NamedTuple):
    """A line of the log."""

    phase: int
    id: str
    """Of the figure that it is about."""
    spot: Spot
    text: str


class FigureState(NamedTuple):
    id: str
    pose: Pose
    status: Status


class FirstNotice(NamedTuple):
    """The first time that anybody notices him."""

    id: str
    thief: Spot


class VeteranPanic(NamedTuple):
    """A veteran's panic."""

    id: str
    phase: int
    about: Spot


class RehearsalSetup:
    """What is the same in every run."""

    def __init__(self, world: World, boredom: bool, fright: VeteranPanic | None, tick: Callable[[], None]) -> None:
        plan = world.plan
        self.world, self.boredom, self.fright = world, boredom, fright
        self.tracks: dict[str, Sequence[Pose]] = {}
        for figure in plan.mansion.figures:
            tick()
            self.tracks[figure.id] = plan.poses(figure, range(world.last + 1))
        self.checks = {guard.id: boredom_check_of(guard, plan.lap(guard)) for guard in plan.mansion.guards}


class RehearsalGame:
    def __init__(self, script: RehearsalSetup, dice: Random) -> None:
        self._script, self._world, self._dice = script, script.world, dice
        world, mansion = script.world, script.world.plan.mansion
        self.phase = -1
        self.log: list[LogEntry] = []
        self.sighting: FirstNotice | None = None
        self.captor: str | None = None
        civilians = [FigureInPlay(world, each, script.tracks[each.id], self._note) for each in mansion.civilians]
        guards = [FigureInPlay(world, each, script.tracks[each.id], self._note) for each in mansion.guards]
        self._actors: dict[str, FigureInPlay[Figure]] = {figure.figure.id: figure for figure in civilians}
        self._actors.update((figure.figure.id, figure) for figure in guards)
        # Those who are left out keep to their routes, and take no part.
        self._civilians = [figure for figure in civilians if world.conditions.watches(figure.figure)]
        self._guards = [figure for figure in guards if world.conditions.watches(figure.figure)]
        self._tedium = Boredom(world, self._guards, dice)
        self._alarm = Alarm(world, self._guards, self._civilians)

    @property
    def is_over(self) -> bool:
        return self.captor is not None or self.phase == self._world.last

    @property
    def ending(self) -> Ending:
        return "caught" if self.captor else "away" if self.sighting else "unnoticed"

    @property
    def figure_states(self) -> tuple[FigureState, ...]:
        return tuple(FigureState(id, figure.pose, figure.status) for id, figure in self._actors.items())

    def advance(self) -> None:
        """Everyone moves, then everyone rolls, and then the word is passed."""
        self.phase += 1
        if self.phase:
            for figure in self._actors.values():
                figure.move()
            for guard in self._guards if self._script.boredom else ():
                self._tedium.wear_on(guard, self._script.checks[guard.figure.id], self.phase)
        if (step := self.phase - self._world.first) >= 0:
            drunkard_noises = [song._replace(spot=self._actors[song.maker.id].pose.spot) for song in self._world.songs]
            self._startle_veteran()
            self._roll(step, drunkard_noises)
            self._alarm.spread(drunkard_noises)
            self._seize(self._world.spots[step])

    def _note(self, figure: FigureInPlay[Figure], deed: str) -> None:
        name = self._world.plan.name_of(figure.figure)
        self.log.append(LogEntry(self.phase, figure.figure.id, figure.pose.spot, f"{name} {deed}."))

    def _startle_veteran(self) -> None:
        if (fright := self._script.fright) and fright.phase == self.phase:
            veteran = next(figure for figure in self._civilians if figure.figure.id == fright.id)
            how = f"is sure of something {describe_point(self._world.plan, fright.about)}"
            self._alarm.frighten(veteran, fright.about, how)

    def _roll(self, step: int, drunkard_noises: Sequence[Noise]) -> None:
        thief = self._world.spots[step]
        for civilian in self._civilians:
            if sense := self._notices(civilian, step, drunkard_noises):
                self._alarm.frighten(civilian, thief, self._sighted(civilian, sense, thief))
        for guard in self._guards:
            if sense := self._notices(guard, step, drunkard_noises):
                self._alarm.guard_notices(guard, thief, self._sighted(guard, sense, thief), seen=sense == "sees")

    def _notices(
        self, figure: FigureInPlay[Figure], step: int, drunkard_noises: Sequence[Noise]
    ) -> Literal["sees", "hears", ""]:
        world, thief = self._world, self._world.spots[step]
        if figure.status == "distracted":
            return "sees" if world.wholly_lit[step] and self._has_in_view(figure, thief) else ""
        light, notice = world.light[step], notice_modifier(figure.status)
        in_view = light + notice > 0 and self._has_in_view(figure, thief)
        if in_view and self._dice.random() < chance_to_notice(light, notice, figure.skills.alertness):
            return "sees"
        level = world.heard(world.footsteps[step], thief, figure.pose.spot, drunkard_noises)
        return "hears" if level and self._dice.random() < chance_to_notice(level, notice, figure.skills.hearing) else ""

    def _has_in_view(self, figure: FigureInPlay[Figure], thief: Spot) -> bool:
        return self._world.in_view(figure.pose, field_of_view(figure.status), thief)

    def _sighted(self, figure: FigureInPlay[Figure], verb: str, thief: Spot) -> str:
        self.sighting = self.sighting or FirstNotice(figure.figure.id, thief)
        return f"{verb} the thief {describe_place(self._world.plan, thief)}"

    def _seize(self, thief: Spot) -> None:
        fighters = [figure for figure in self._civilians if figure.cause]
        chasers: list[FigureInPlay[Figure]] = [guard for guard in self._guards if guard.status == "pursuit"]
        chasers += [figure for figure in fighters if figure.figure.trait == "soldier"]
        captures = [(figure, "catches") for figure in chasers if self._world.touches(figure.pose.spot, thief)]
        mages = (figure for figure in fighters if figure.figure.trait == "mage")
        captures += [(mage, "casts a fireball at") for mage in mages if self._has_in_view(mage, thief)]
        for figure, verb in captures[:1]:
            self.captor = figure.figure.id
            figure.say(self._sighted(figure, verb, thief))
