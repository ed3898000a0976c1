"""The massing of houses that enclose gardens. Each grows with `size`, which counts from 0."""

from itertools import pairwise
from random import Random

from mansion.generate.plans.massing import CORRIDOR_WIDTH, Massing, Part, corner_tower
from mansion.generate.plans.ranges import MainRange, Wing, back_stair
from mansion.geometry.plane import Box


def cloister_house(random: Random, size: int, has_stairs: bool) -> Massing:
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
        massing.add(*back_stair(Box(-wing.east, -3, -half - CORRIDOR_WIDTH, 0), has_stairs))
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
    massing.add_pair(*back_stair(Box(last.x - 2, top - 5, last.x + CORRIDOR_WIDTH, top), has_stairs))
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
