"""The massing of houses that are served by corridors. Each grows with `size`, which counts from 0.

All have a main range, whose corridor runs east and west between y = 0 and y = 2.
"""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

from mansion.generate.plans.massing import CORRIDOR_WIDTH, Massing, Part, corner_tower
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


def _back_stair(box: Box, has_stairs: bool) -> list[Part]:
    return [Part(box, "stairway")] if has_stairs else []


def block(random: Random, size: int, has_stairs: bool) -> Massing:
    """One range, whose end rooms may stand forward or back. It may have towers, or a low wing and a garden."""
    main = MainRange.drawn(random, size)
    massing, half = main.centre(has_stairs), min(8 + size, 19)
    trim = random.choice(("none", "none", "end towers", "corner towers", "back wing", "garden"))
    forward, backward = random.choice(((0, 0), (1, 0), (2, 0), (3, 0), (2, 2), (0, 3)))
    forward, backward = (0, 0) if "towers" in trim else (forward, backward if trim == "none" else 0)
    add = massing.add_pair if random.random() < 0.8 else massing.add
    if half != main.foyer_half + 8:
        start = half - 6 if half >= main.foyer_half + 9 else main.foyer_half
        add(Part(Box(start, CORRIDOR_WIDTH, half, main.south + forward), end="south" if forward > 1 else None))
    has_ends = half >= main.stair_half + 12
    if has_ends:
        massing.add_pair(Part(Box(half - 6, main.north - backward, half, 0), end="north" if backward else None))
    if half >= main.stair_half + 15:
        massing.add(*_back_stair(Box(-half + 6, main.north, -half + 9, 0), has_stairs))
    main.add_corridor(massing, -half, half)
    main.add_rooms(massing, -half, half)
    if trim == "end towers":
        massing.add_pair(Part(Box(half - 1, -2, half + 5, 4), "tower"))
    elif trim == "corner towers":
        add(corner_tower(half, main.south))
    elif trim == "back wing":
        massing.add(Part(Box(-half, main.north - 6, -half + 5, main.north), "annex", floors="ground", end="north"))
    elif trim == "garden":
        massing.add(Part(Box(half, main.north + 1, half + 6, main.south - 2), "courtyard", floors="ground", end="east"))
    massing.extents += main.cores(half - 6 if has_ends else half)
    return massing


def pavilions(random: Random, size: int, has_stairs: bool) -> Massing:
    """A short range whose corridor ends in a large room at each end, with a further room before or behind it."""
    main = MainRange.drawn(random, size)
    massing, half, width = main.centre(has_stairs), min(6 + size, 15), random.choice((5, 6, 6))
    north, south = random.choice(((-2, 4), (-3, 5), (-2, 5)))
    forward, backward = random.choice(((2, 2), (3, 0), (4, 0), (2, 3), (0, 3), (3, 1)))
    front = max(south + 5, min(main.south + forward, south + 8))
    back = min(north - 4, main.north - backward)
    east = [
        Part(Box(half, north, half + width, south)),
        Part(Box(half, south, half + width, front), "annex", end="south" if front >= main.south + 2 else None),
        Part(Box(half, back, half + width, north), "annex", end="north" if back <= main.north - 2 else None),
    ]
    is_paired = random.random() < 0.6 or size > 3
    massing.add(*east, *(part.mirrored() for part in east if is_paired))
    west = -half if is_paired else -half - 3
    if half >= main.stair_half + 10:
        massing.add(*_back_stair(Box(west, main.north, west + 3, 0), has_stairs))
    main.add_corridor(massing, west, half)
    main.add_rooms(massing, west, half)
    massing.extents += main.cores(half)
    return massing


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
        return Part(Box(self.x, self.north, self.x + CORRIDOR_WIDTH, self.south), "corridor", "y")

    def outer_row(self, north: int, south: int) -> Part:
        return Part(Box(self.x + CORRIDOR_WIDTH, north, self.east, south), axis="y", is_grand=self.outer > 5)

    def inner_rows(self) -> list[Part]:
        return [Part(Box(self.x - self.inner, self.north, self.x, self.south), axis="y")] if self.inner else []

    def end_room(self, depth: int, *, is_south: bool) -> Part:
        """The room that closes one end. It takes a narrow wing's whole width, and stands out from a wide wing."""
        west, east = (self.x - 3, self.x + CORRIDOR_WIDTH + 3) if self.inner else (self.x, self.east)
        if is_south:
            return Part(Box(west, self.south, east, self.south + depth), end="south")
        return Part(Box(west, self.north - depth, east, self.north), end="north")


def _winged(random: Random, size: int, has_stairs: bool, *, sides: int, north: bool, south: bool) -> Massing:
    """A main range with a wing at one end or at both, which runs north, south or both ways."""
    main = MainRange.drawn(random, size)
    inner = random.choice((4, 5)) if size > random.choice((9, 14)) else 0
    share, outer, end = random.uniform(0.35, 0.6), random.choice((5, 5, 6)), random.choice((5, 6))
    half = 6 + inner + round(size * share) + (2 if inner else 0)
    length = round(size * (1 - share) * (0.7 if north and south else 1.2))
    length = max(length, 4) if inner else length
    wing = Wing(half, main.north - length if north else 0, main.south + length if south else 2, outer, inner)
    massing = main.centre(has_stairs)
    west = -half if sides == 2 else -max(8, half - random.choice((0, 2)))
    add = massing.add_pair if sides == 2 else massing.add
    add(wing.corridor(), *(wing.end_room(end, is_south=way) for way, has in ((True, south), (False, north)) if has))
    main.add_corridor(massing, west, half)
    row = wing.outer_row(wing.north if north else main.north, wing.south if south else main.south)
    if size > 5:
        stair = row.box._replace(south=row.box.north + 3) if north else row.box._replace(north=row.box.south - 3)
        (add if size > 12 else massing.add)(*_back_stair(stair, has_stairs))
    add(row)
    main.add_rooms(massing, west - (CORRIDOR_WIDTH if sides == 2 else 0), half + CORRIDOR_WIDTH)
    add(*wing.inner_rows())
    if north and not south and length >= 2 and random.random() < 0.7:
        # The wall of the garden stands back from the ends of the wings.
        garden = Box(-half + inner if sides == 2 else west + 2, wing.north - 2, half - inner, main.north)
        massing.add(Part(garden._replace(north=max(garden.north, main.north - 10)), "courtyard", floors="ground"))
    massing.extents += main.cores(min(half, -west))
    return massing


def l_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A main range with one wing."""
    is_forward = random.random() < 0.5
    return _winged(random, size, has_stairs, sides=1, north=not is_forward, south=is_forward)


def u_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A main range with two wings, round a forecourt or a garden."""
    is_forward = random.random() < 0.65
    return _winged(random, size, has_stairs, sides=2, north=not is_forward, south=is_forward)


def h_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A main range between two cross wings."""
    return _winged(random, size, has_stairs, sides=2, north=True, south=True)


def courtyard_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """Four ranges round a garden, with a cloister along its sides."""
    main = MainRange.drawn(random, size)
    half, depth = 3 + min(size // 3, 4), 5 + min(size // 2, 7)
    forward = random.choice((0, 2, 3))
    wing = Wing(half, -depth - CORRIDOR_WIDTH, CORRIDOR_WIDTH, random.choice((5, 6, 6)), 0)
    back = wing.north + main.north
    hall = Box(-main.foyer_half, CORRIDOR_WIDTH, main.foyer_half, main.south + main.foyer_step)
    massing = Massing()
    massing.add(Part(hall, "foyer"), Part(Box(-half, -depth, half, 0), "courtyard", floors="ground"))
    stair = Box(-main.stair_half, back - main.stair_step, main.stair_half, wing.north)
    massing.add(Part(stair, "stairway" if has_stairs else "room", end="north" if main.stair_step == 2 else None))
    massing.add(Part(Box(stair.east, back, stair.east + 3, wing.north)))
    if size > 8:
        massing.add(*_back_stair(Box(-wing.east, -3, -half - CORRIDOR_WIDTH, 0), has_stairs))
    cloister = half + CORRIDOR_WIDTH
    massing.add(*(Part(Box(-cloister, y, cloister, y + CORRIDOR_WIDTH), "corridor", "x") for y in (0, wing.north)))
    massing.add_pair(wing.corridor())
    corner = Box(half + CORRIDOR_WIDTH, 0, wing.east, main.south + forward)
    massing.add_pair(Part(corner, "room", end="south" if forward else None), wing.outer_row(back, 0))
    massing.add(
        Part(Box(-wing.east, back, wing.east, wing.north), axis="x"),
        Part(Box(-wing.east, CORRIDOR_WIDTH, wing.east, main.south), axis="x", is_grand=True),
    )
    if not forward and random.random() < 0.6:
        massing.add_pair(corner_tower(wing.east, main.south))
    massing.extents += [Box(-reach, stair.north, reach, -depth) for reach in (wing.east, cloister)]
    return massing


def palace(random: Random, size: int, has_stairs: bool) -> Massing:
    """Two long ranges that are joined by wings round one garden or several, with the outer wings brought forward."""
    main = MainRange.drawn(random, size + 6)
    massing = main.centre(has_stairs)
    pairs = 1 + (size > 14) + (size > 34)
    growth = size - (0, 15, 35)[pairs - 1]
    first, garden = 10 + growth // 3, 7 + growth // 2
    forward = random.choice((0, 1, 1)) * (4 + growth // 2)
    top = main.north - garden - 4 - CORRIDOR_WIDTH
    wings = [Wing(first + place * (19 + growth // 3), top, CORRIDOR_WIDTH, 5, 4) for place in range(pairs)]
    if forward:
        wings[-1] = Wing(wings[-1].x, top, main.south + forward, 5, 4)
        massing.add_pair(wings[-1].end_room(6, is_south=True))
    last = wings[-1]
    massing.add(Part(Box(-4, top - 7, 4, top), end="north"))
    massing.add_pair(*(wing.corridor() for wing in wings))
    massing.add_pair(*_back_stair(Box(last.x - 2, top - 5, last.x + CORRIDOR_WIDTH, top), has_stairs))
    main.add_corridor(massing, -last.x, last.x)
    massing.add(Part(Box(-last.x, top, last.x, top + CORRIDOR_WIDTH), "corridor", "x"))
    massing.add_pair(last.outer_row(top - 5, max(last.south, main.south)))
    main.add_rooms(massing, -last.east, last.east)
    massing.add(Part(Box(-last.east, top - 5, last.east, top), axis="x", is_grand=True))
    massing.add(Part(Box(-last.x, top + CORRIDOR_WIDTH, last.x, top + CORRIDOR_WIDTH + 4), axis="x"))
    court = Box(4 - first, main.north - garden, first - 4, main.north)
    massing.add(Part(court, "courtyard", floors="ground"))
    for wing, beyond in pairwise(wings):
        massing.add_pair(Part(court._replace(west=wing.east, east=beyond.x - 4), "courtyard", floors="ground"))
        massing.add_pair(wing.outer_row(int(court.north), main.north))
    for wing in wings:
        massing.add_pair(Part(Box(wing.x - 4, court.north, wing.x, main.north), axis="y"))
    if forward:
        massing.add_pair(Part(Box(last.x - 4, main.south, last.x, last.south), axis="y"))
    massing.extents += [main.extent(last.east), *main.cores(first)] if pairs > 1 else main.cores(first)
    return massing
