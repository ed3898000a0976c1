"""The massing of small houses of one level, whose rooms stand round the foyer. Each `size` adds one room."""

from random import Random

from mansion.generate.plans.massing import Massing, Part, corner_tower, grown
from mansion.geometry.plane import Box


def long_bungalow(random: Random, size: int, has_stairs: bool) -> Massing:
    """A row that is one room deep, with a wing at the back. Its end rooms may turn forward."""
    depth, reach = random.choice((5, 5, 6)), random.choice((8, 9))
    north, south = random.choice(((0, depth), (1, depth + 3), (-2, depth + 1)))
    side = Part(Box(3, 0, reach, depth))
    end = Part(Box(reach, north, reach + 5, south), "annex", end="south" if south > depth + 1 else "east")
    core = [Part(Box(-3, 0, 3, depth), "foyer"), Part(Box(0, -3, 3, 0)), side]
    wing = Part(Box(-5, -random.choice((5, 6, 7)), 0, 0), end="north")
    return grown(core, [side.mirrored(), wing, end, end.mirrored()], size, has_stairs)


def forecourt_bungalow(random: Random, size: int, has_stairs: bool) -> Massing:
    """A wide foyer with rooms behind it, between two wings that come forward."""
    half, back, south = random.choice((4, 4, 5)), random.choice((5, 6)), random.choice((6, 7))
    rear = Part(Box(2, -back, random.choice((7, 8)), 0))
    wing = Part(Box(half, 0, half + 5, south), end="south")
    other_wing = wing if random.random() < 0.6 else Part(Box(half, 0, half + 6, 4), end="east")
    core = [Part(Box(-half, 0, half, 3), "foyer"), Part(Box(-2, -3, 2, 0)), wing]
    annexes = [Part(Box(rear.box.east, -4, rear.box.east + 5, 0), "annex", end="east")]
    annexes.append(annexes[0].mirrored())
    return grown(core, [rear, rear.mirrored(), other_wing.mirrored(), *annexes], size, has_stairs)


def tower_bungalow(random: Random, size: int, has_stairs: bool) -> Massing:
    """A square foyer with a tower on one front corner and a gable beside the other."""
    core = [Part(Box(-3, 0, 3, 6), "foyer"), Part(Box(0, -3, 3, 0))]
    core.append(Part(Box(-8, 0, -3, random.choice((6, 8))), end="south"))
    north, west = -random.choice((5, 6)), -random.choice((5, 6))
    additions = [
        Part(Box(west, north, 0, 0), end="north"),
        corner_tower(4, 6),
        Part(Box(3, -3, random.choice((8, 9)), 2), end="east"),
        Part(Box(west - 5, -4, west, 0), "annex", end="west"),
    ]
    return grown(core, additions, size, has_stairs)


def deep_bungalow(random: Random, size: int, has_stairs: bool) -> Massing:
    """A narrow house that runs back from its front, with a long foyer down one side."""
    east, south = random.choice((7, 8)), random.choice((11, 12))
    core = [Part(Box(-1, 0, 2, 10), "foyer"), Part(Box(-4, 0, -1, 4)), Part(Box(2, 6, east, south), end="south")]
    back = Part(Box(-4, -random.choice((5, 6)), 2, 0), end="north")
    additions = [
        back,
        Part(Box(2, 2, east + random.choice((0, 0, 1)), 6)),
        Part(Box(2, -3, east, 2)),
        Part(Box(-4, back.box.north - 4, 1, back.box.north), "annex", end="north"),
    ]
    return grown(core, additions, size, has_stairs)


def angled_bungalow(random: Random, size: int, has_stairs: bool) -> Massing:
    """An L, with the foyer in its angle."""
    north, east, south = -random.choice((4, 5)), random.choice((8, 9)), random.choice((5, 6))
    core = [Part(Box(-2, 0, 3, 4), "foyer"), Part(Box(0, north, 3, 0)), Part(Box(-7, 0, -2, south))]
    additions = [
        Part(Box(-7, north, 0, 0)),
        Part(Box(3, north, east, 2)),
        Part(Box(-7, south, -2, south + random.choice((5, 6))), "annex", end="south"),
        Part(Box(east, north, east + 5, 1), "annex", end="east"),
    ]
    return grown(core, additions, size, has_stairs)
