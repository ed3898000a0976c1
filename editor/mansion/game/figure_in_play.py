"""One figure in one run, and the errands that take it off its route."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from mansion.game.distractions import Distraction
from mansion.game.noticing import Watcher
from mansion.game.world import World
from mansion.geometry.plane import TOLERANCE, bearing
from mansion.model.items import Figure
from mansion.model.people import Status, skills_of, status_in, stride_of
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

F = TypeVar("F", bound=Figure, covariant=True)

Errand = Iterator[Pose]
"""A pose for each phase that it takes."""
Log = Callable[["FigureInPlay[Figure]", str], None]

_LOOKS = RULEBOOK.whole("reactions.looks")


class FigureInPlay(Generic[F]):
    def __init__(self, world: World, figure: F, track: Sequence[Pose], log: Log) -> None:
        """`track` is his pose in each phase of a game in which nothing disturbs him."""
        self._world, self._track, self._log = world, track, log
        self.figure, self.skills = figure, skills_of(figure)
        self.pose = track[0]
        self.status: Status = status_in(world.conditions.mood, figure)
        self.walked = 0
        """Phases of his route. They stand still while he is off it."""
        self.errand: Errand | None = None
        self.cause: Spot | None = None
        """The spot that he is alarmed about."""
        self.hurrying = False
        """Whether he is still on his way to that spot."""
        self.on_stairs = False
        """A new errand would start him at their end again."""
        self.distraction: Distraction | None = None
        self.resisted: set[Distraction] = set()

    @property
    def watcher(self) -> Watcher:
        """The figure with the status that it has now."""
        return Watcher(self.figure, self.status)

    def log(self, deed: str) -> None:
        self._log(self, deed)

    def move(self) -> None:
        self.on_stairs = False
        if self.errand:
            if pose := next(self.errand, None):
                self.pose = pose
                return
            self.errand = None
        if self.status != "distracted":
            self.walked += 1
            self.pose = self._track[self.walked]

    def start_errand(self, status: Status, cause: Spot, errand: Errand) -> None:
        self.status, self.cause, self.errand, self.hurrying = status, cause, errand, True

    def facing(self, at: complex) -> Pose:
        return self.pose._replace(facing=bearing(at - self.pose.at)) if at != self.pose.at else self.pose

    def walk(self, to: Spot) -> Errand:
        """Takes no time if there is no way."""
        stride = stride_of(self.figure)
        if trail := self._world.way(self.pose.spot, to):
            for phase in range(math.ceil((trail.length - TOLERANCE) / stride)):
                pose = trail.pose((phase + 1) * stride)
                self.on_stairs = pose.spot == self.pose.spot
                yield pose

    def look_about(self, at: complex) -> Errand:
        self.hurrying = False
        first = self.facing(at)
        for look in range(_LOOKS):
            yield first._replace(facing=(first.facing + look * 360 / _LOOKS) % 360)

    def investigate(self, spot: Spot) -> Errand:
        """For a guard, whether he walks there alert or in pursuit."""
        yield from self.walk(spot)
        if self.status == "pursuit":
            yield self.facing(spot.at)  # one more phase, in which he may find the thief again
        self.log("has lost the thief, and looks about" if self.status == "pursuit" else "looks about")
        self.status = "alert"
        yield from self.look_about(spot.at)
        self.log("finds nothing, and walks back")
        yield from self.walk(self._track[self.walked].spot)
        self.status, self.cause = "alert" if self._world.conditions.mood == "alarm" else "interested", None
        self.log(f"is back on the route, and {self.status}")

    def attack(self, spot: Spot) -> Errand:
        """For a soldier, who stays there on the lookout."""
        yield from self.walk(spot)
        while True:
            yield from self.look_about(spot.at)

    def stand(self, facing: complex) -> Errand:
        self.hurrying = False
        pose = self.facing(facing)
        while True:
            yield pose
