"""The massing of houses that are served by corridors. Each grows with `size`, which counts from 0."""

from random import Random

from mansion.generate.plans.massing import CORRIDOR_WIDTH, Massing, Part, corner_tower
from mansion.generate.plans.ranges import MainRange, Wing, back_stair
from mansion.geometry.plane import Box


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
        massing.add(*back_stair(Box(-half + 6, main.north, -half + 9, 0), has_stairs))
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
        massing.add(*back_stair(Box(west, main.north, west + 3, 0), has_stairs))
    main.add_corridor(massing, west, half)
    main.add_rooms(massing, west, half)
    massing.extents += main.cores(half)
    return massing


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
        (add if size > 12 else massing.add)(*back_stair(stair, has_stairs))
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
