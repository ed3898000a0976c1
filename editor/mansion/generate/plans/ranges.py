"""The parts that large houses share. A range is a long stretch of building: a corridor with rows of rooms beside it.

The main range has its corridor between y = 0 and y = 2.
"""

from dataclasses import dataclass
from random import Random

from mansion.generate.plans.massing import CORRIDOR_WIDTH, Massing, Part
from mansion.geometry.plane import Box


@dataclass(frozen=True)
class MainRange:
    """The measures, in inches, of the range that holds the foyer and the main stairs."""

    north: int
    south: int
    """Where its back wall and its front wall are."""
    foyer_half: int
    stair_half: int
    foyer_step: int
    stair_step: int
    """How far the foyer and the stairway stand out from those walls."""
    is_crossed: bool
    """Whether the foyer runs through the corridor to the stairs."""
    has_two_closets: bool

    @classmethod
    def drawn(cls, random: Random, size: int) -> "MainRange":
        """Measures that are drawn by lot."""
        is_crossed = random.random() < 0.4 and size > 5
        foyer_half = random.choice((3, 3, 4) if size > 5 and not is_crossed else (2, 3, 3))
        return cls(
            north=-random.choice((4, 5, 5)),
            south=CORRIDOR_WIDTH + random.choice((5, 5, 6)),
            foyer_half=foyer_half,
            stair_half=min(foyer_half, random.choice((2, 3))),
            foyer_step=random.choice((0, 0, 0, 1, 1 if foyer_half > 3 else 2)),
            stair_step=random.choice((0, 1, 2)),
            is_crossed=is_crossed,
            has_two_closets=random.random() < 0.5 and size > 3,
        )

    def centre(self, has_stairs: bool) -> Massing:
        """The foyer, the stairway behind it, and the small rooms beside that."""
        hall = Box(-self.foyer_half, CORRIDOR_WIDTH, self.foyer_half, self.south + self.foyer_step)
        stair = Box(-self.stair_half, self.north - self.stair_step, self.stair_half, 0)
        massing = Massing()
        massing.add(
            Part(hall._replace(north=0) if self.is_crossed else hall, "foyer", floors="ground"),
            Part(hall, floors="others"),
            Part(stair, "stairway" if has_stairs else "room", end="north" if self.stair_step == 2 else None),
        )
        closet = Part(Box(stair.east, self.north, stair.east + 3, 0))
        massing.add(closet, *([closet.mirrored()] if self.has_two_closets else []))
        return massing

    def add_corridor(self, massing: Massing, west: int, east: int) -> None:
        """Add the range's corridor."""
        box = Box(west, 0, east, CORRIDOR_WIDTH)
        massing.add(Part(box, "corridor", "x", floors="ground"), Part(box, "corridor", "x", floors="others"))

    def add_rooms(self, massing: Massing, west: int, east: int) -> None:
        """Add the rows of rooms on both sides of the corridor, wherever there is still space."""
        massing.add(
            Part(Box(west, self.north, east, 0), axis="x"),
            Part(Box(west, CORRIDOR_WIDTH, east, self.south), axis="x", is_grand=True),
        )

    def extent(self, half: int) -> Box:
        """The extent of a level that takes this range alone, to `half` inches on each side of the axis."""
        return Box(-half, self.north - self.stair_step, half, self.south + self.foyer_step)

    def cores(self, half: int) -> list[Box]:
        """The extents of a level that takes the range to `half` inches from the axis, or only the middle of that."""
        core = self.stair_half + (3 if self.foyer_half <= self.stair_half else 7)
        return [self.extent(half), *([self.extent(core)] if core <= half - 3 else [])]


def back_stair(box: Box, has_stairs: bool) -> list[Part]:
    """A second stairway, if the house has stairs."""
    return [Part(box, "stairway")] if has_stairs else []


@dataclass(frozen=True)
class Wing:
    """A range that runs north and south, on the east side. Its corridor's west wall is at `x`."""

    x: int
    north: int
    south: int
    """Where its corridor ends."""
    outer: int
    inner: int
    """The depths of its rows of rooms. With an inner depth of 0, the corridor looks out on the court."""

    @property
    def east(self) -> int:
        return self.x + CORRIDOR_WIDTH + self.outer

    def corridor(self) -> Part:
        """The wing's corridor."""
        return Part(Box(self.x, self.north, self.x + CORRIDOR_WIDTH, self.south), "corridor", "y")

    def outer_row(self, north: int, south: int) -> Part:
        """The rooms on the side that faces away from the axis, between two lines."""
        return Part(Box(self.x + CORRIDOR_WIDTH, north, self.east, south), axis="y", is_grand=self.outer > 5)

    def inner_rows(self) -> list[Part]:
        """The rooms on the side that faces the axis, if there are any."""
        return [Part(Box(self.x - self.inner, self.north, self.x, self.south), axis="y")] if self.inner else []

    def end_room(self, depth: int, *, is_south: bool) -> Part:
        """The room that closes one end. It takes a narrow wing's whole width, and stands out from a wide wing."""
        west, east = (self.x - 3, self.x + CORRIDOR_WIDTH + 3) if self.inner else (self.x, self.east)
        if is_south:
            return Part(Box(west, self.south, east, self.south + depth), end="south")
        return Part(Box(west, self.north - depth, east, self.north), end="north")
