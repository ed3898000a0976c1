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
"""What a figure does off its route, as a pose for each phase that it takes."""
Log = Callable[["FigureInPlay[Figure]", str], None]

_LOOKS = RULEBOOK.whole("reactions.looks")


class FigureInPlay(Generic[F]):
    """A guard or civilian in one game: his pose, his status and any errand that he is on."""

    def __init__(self, world: World, figure: F, track: Sequence[Pose], log: Log) -> None:
        """`track` is his pose in each phase of a game in which nothing disturbs him."""
        self._world, self._track, self._log = world, track, log
        self.figure, self.skills = figure, skills_of(figure)
        self.pose = track[0]
        self.status: Status = status_in(world.conditions.mood, figure)
        self.phases_walked = 0
        """How many phases of his route he has done. The count stands still while he is off it."""
        self.errand: Errand | None = None
        self.cause: Spot | None = None
        """The spot that he is alarmed about."""
        self.hurrying = False
        """Whether he is still on his way to that spot."""
        self.on_stairs = False
        """Whether he is part of the way along a flight, where a new errand would start him at its end again."""
        self.distraction: Distraction | None = None
        self.resisted: set[Distraction] = set()

    @property
    def watcher(self) -> Watcher:
        """The figure with the status that it has now."""
        return Watcher(self.figure, self.status)

    def log(self, action: str) -> None:
        """Add a line to the game's log. `action` follows his name."""
        self._log(self, action)

    def move(self) -> None:
        """Move him on by one phase, along his errand or else along his route."""
        self.on_stairs = False
        if self.errand:
            if pose := next(self.errand, None):
                self.pose = pose
                return
            self.errand = None
        if self.status != "distracted":
            self.phases_walked += 1
            self.pose = self._track[self.phases_walked]

    def start_errand(self, status: Status, cause: Spot, errand: Errand) -> None:
        self.status, self.cause, self.errand, self.hurrying = status, cause, errand, True

    def facing(self, at: complex) -> Pose:
        """His present pose, turned towards a point."""
        return self.pose._replace(facing=bearing(at - self.pose.at)) if at != self.pose.at else self.pose

    def walk(self, to: Spot) -> Errand:
        """The errand of walking to a spot. It takes no time if there is no way."""
        stride = stride_of(self.figure)
        if walk := self._world.find_walk(self.pose.spot, to):
            for phase in range(math.ceil((walk.length - TOLERANCE) / stride)):
                pose = walk.pose((phase + 1) * stride)
                self.on_stairs = pose.spot == self.pose.spot
                yield pose

    def look_about(self, at: complex) -> Errand:
        """The errand of looking all round, starting towards a point."""
        self.hurrying = False
        first = self.facing(at)
        for index in range(_LOOKS):
            yield first._replace(facing=(first.facing + index * 360 / _LOOKS) % 360)

    def investigate(self, spot: Spot) -> Errand:
        """A guard's errand, alert or in pursuit: to walk to a spot, look about and walk back."""
        yield from self.walk(spot)
        if self.status == "pursuit":
            yield self.facing(spot.at)  # one more phase, in which he may find the thief again
        self.log("has lost the thief, and looks about" if self.status == "pursuit" else "looks about")
        self.status = "alert"
        yield from self.look_about(spot.at)
        self.log("finds nothing, and walks back")
        yield from self.walk(self._track[self.phases_walked].spot)
        self.status, self.cause = "alert" if self._world.conditions.mood == "alarm" else "interested", None
        self.log(f"is back on the route, and {self.status}")

    def attack(self, spot: Spot) -> Errand:
        """A soldier's errand: to walk to a spot, and stay there on the lookout."""
        yield from self.walk(spot)
        while True:
            yield from self.look_about(spot.at)

    def stand(self, facing: complex) -> Errand:
        """The errand of standing still for ever, facing a point."""
        self.hurrying = False
        pose = self.facing(facing)
        while True:
            yield pose
