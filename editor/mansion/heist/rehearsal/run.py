"""One playing of a route."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, NamedTuple

from mansion.audit.boredom import boredom_of
from mansion.fields.sound import Noise
from mansion.heist.naming import exact_place, place_of
from mansion.heist.rehearsal.actor import Actor
from mansion.heist.rehearsal.alarm import Alarm
from mansion.heist.rehearsal.stage import Stage
from mansion.heist.rehearsal.tedium import Tedium
from mansion.model.dice import to_notice
from mansion.model.items import Figure
from mansion.model.people import Status, notice_of, view_of
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

Ending = Literal["unnoticed", "away", "caught"]


class Event(NamedTuple):
    """A line of the log."""

    phase: int
    id: str
    """Of the figure that it is about."""
    spot: Spot
    text: str


class Stance(NamedTuple):
    id: str
    pose: Pose
    status: Status


class Sighting(NamedTuple):
    """The first time that anybody notices him."""

    id: str
    thief: Spot


class Fright(NamedTuple):
    """A veteran's panic."""

    id: str
    phase: int
    about: Spot


class Script:
    """What is the same in every run."""

    def __init__(self, stage: Stage, boredom: bool, fright: Fright | None, tick: Callable[[], None]) -> None:
        plan = stage.plan
        self.stage, self.boredom, self.fright = stage, boredom, fright
        self.tracks: dict[str, Sequence[Pose]] = {}
        for figure in plan.mansion.figures:
            tick()
            self.tracks[figure.id] = plan.poses(figure, range(stage.last + 1))
        self.checks = {guard.id: boredom_of(guard, plan.lap(guard)) for guard in plan.mansion.guards}


class Run:
    def __init__(self, script: Script, dice: Random) -> None:
        self._script, self._stage, self._dice = script, script.stage, dice
        stage, mansion = script.stage, script.stage.plan.mansion
        self.phase = -1
        self.log: list[Event] = []
        self.sighting: Sighting | None = None
        self.captor: str | None = None
        civilians = [Actor(stage, each, script.tracks[each.id], self._note) for each in mansion.civilians]
        guards = [Actor(stage, each, script.tracks[each.id], self._note) for each in mansion.guards]
        self._actors: dict[str, Actor[Figure]] = {actor.figure.id: actor for actor in civilians}
        self._actors.update((actor.figure.id, actor) for actor in guards)
        # Those who are left out keep to their routes, and take no part.
        self._civilians = [actor for actor in civilians if stage.conditions.watches(actor.figure)]
        self._guards = [actor for actor in guards if stage.conditions.watches(actor.figure)]
        self._tedium = Tedium(stage, self._guards, dice)
        self._alarm = Alarm(stage, self._guards, self._civilians)

    @property
    def is_over(self) -> bool:
        return self.captor is not None or self.phase == self._stage.last

    @property
    def ending(self) -> Ending:
        return "caught" if self.captor else "away" if self.sighting else "unnoticed"

    @property
    def stances(self) -> tuple[Stance, ...]:
        return tuple(Stance(id, actor.pose, actor.status) for id, actor in self._actors.items())

    def advance(self) -> None:
        """Everyone moves, then everyone rolls, and then the word is passed."""
        self.phase += 1
        if self.phase:
            for actor in self._actors.values():
                actor.move()
            for guard in self._guards if self._script.boredom else ():
                self._tedium.wear_on(guard, self._script.checks[guard.figure.id], self.phase)
        if (step := self.phase - self._stage.first) >= 0:
            songs = [song._replace(spot=self._actors[song.maker.id].pose.spot) for song in self._stage.songs]
            self._startle_veteran()
            self._roll(step, songs)
            self._alarm.spread(songs)
            self._seize(self._stage.spots[step])

    def _note(self, actor: Actor[Figure], deed: str) -> None:
        name = self._stage.plan.name_of(actor.figure)
        self.log.append(Event(self.phase, actor.figure.id, actor.pose.spot, f"{name} {deed}."))

    def _startle_veteran(self) -> None:
        if (fright := self._script.fright) and fright.phase == self.phase:
            veteran = next(actor for actor in self._civilians if actor.figure.id == fright.id)
            how = f"is sure of something {exact_place(self._stage.plan, fright.about)}"
            self._alarm.frighten(veteran, fright.about, how)

    def _roll(self, step: int, songs: Sequence[Noise]) -> None:
        thief = self._stage.spots[step]
        for civilian in self._civilians:
            if sense := self._notices(civilian, step, songs):
                self._alarm.frighten(civilian, thief, self._sighted(civilian, sense, thief))
        for guard in self._guards:
            if sense := self._notices(guard, step, songs):
                self._alarm.guard_notices(guard, thief, self._sighted(guard, sense, thief), seen=sense == "sees")

    def _notices(self, actor: Actor[Figure], step: int, songs: Sequence[Noise]) -> Literal["sees", "hears", ""]:
        stage, thief = self._stage, self._stage.spots[step]
        if actor.status == "distracted":
            return "sees" if stage.wholly_lit[step] and self._has_in_view(actor, thief) else ""
        light, notice = stage.light[step], notice_of(actor.status)
        in_view = light + notice > 0 and self._has_in_view(actor, thief)
        if in_view and self._dice.random() < to_notice(light, notice, actor.skills.alertness):
            return "sees"
        level = stage.heard(stage.footsteps[step], thief, actor.pose.spot, songs)
        return "hears" if level and self._dice.random() < to_notice(level, notice, actor.skills.hearing) else ""

    def _has_in_view(self, actor: Actor[Figure], thief: Spot) -> bool:
        return self._stage.in_view(actor.pose, view_of(actor.status), thief)

    def _sighted(self, actor: Actor[Figure], verb: str, thief: Spot) -> str:
        self.sighting = self.sighting or Sighting(actor.figure.id, thief)
        return f"{verb} the thief {place_of(self._stage.plan, thief)}"

    def _seize(self, thief: Spot) -> None:
        fighters = [actor for actor in self._civilians if actor.cause]
        chasers: list[Actor[Figure]] = [guard for guard in self._guards if guard.status == "pursuit"]
        chasers += [actor for actor in fighters if actor.figure.trait == "soldier"]
        captures = [(actor, "catches") for actor in chasers if self._stage.touches(actor.pose.spot, thief)]
        mages = (actor for actor in fighters if actor.figure.trait == "mage")
        captures += [(mage, "casts a fireball at") for mage in mages if self._has_in_view(mage, thief)]
        for actor, verb in captures[:1]:
            self.captor = actor.figure.id
            actor.say(self._sighted(actor, verb, thief))
