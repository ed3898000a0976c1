"""The massing of small houses of several levels, whose rooms stand round the stairway. Each grows with `size`."""

from random import Random

from mansion.generate.plans.massing import Massing, Part, grown
from mansion.geometry.plane import Box


def square_cottage(random: Random, size: int, has_stairs: bool) -> Massing:
    """A house of two rows, whose few rooms all open off the stairway at the back or the foyer before it."""
    back, front, wing = 4, random.choice((5, 5, 6)), random.choice((4, 5))
    west = -2 - wing if size >= 2 else -2
    massing = Massing()
    massing.add(Part(Box(-2, -back, 2, 0), "stairway"), Part(Box(2, -back, 5, 0)))
    if size >= 2:
        massing.add(Part(Box(west, -back, -2, 0)))
    massing.add(Part(Box(-2, 0, 2 if size else 5, front), "foyer", floors="ground"))
    if size:
        massing.add(Part(Box(2, 0, 7, front + random.choice((0, 1, 2))), floors="ground", end="south"))
    if size >= 3:
        massing.add(Part(Box(west, 0, -2, front), floors="ground"))
    massing.add(Part(Box(west if size >= 3 else -2, 0, 5, front), axis="x", is_grand=True, floors="others"))
    massing.extents += [Box(-2, -back, 5, front), Box(-2, -back, 5, 0)]
    return massing


def long_cottage(random: Random, size: int, has_stairs: bool) -> Massing:
    """A row that is one room deep, with the stairway in its middle, and then a gable before that."""
    depth, reach = random.choice((5, 6)), random.choice((8, 9))
    closet = Part(Box(2, 0, 5, 4) if not size and random.random() < 0.6 else Box(-2, -3, 2, 0))
    core = [Part(Box(-2, 0, 2, depth), "stairway"), closet, Part(Box(-reach, 0, -2, depth), "foyer")]
    north, south = random.choice(((0, depth), (0, depth), (-3, depth - 1)))
    additions = [
        Part(Box(2, north, 7 if north else reach, south), end="east"),
        Part(Box(-2, depth, 3, depth + 5), end="south"),
        Part(Box(-7, -4, -2, 0), "annex"),
    ]
    massing = grown(core, additions, size, has_stairs)
    massing.extents += [Box(west, -3, closet.box.east, depth) for west in (-reach, -2)]
    return massing


def cross_cottage(random: Random, size: int, has_stairs: bool) -> Massing:
    """A gable that holds the foyer, with the stairway behind it and a wing on each side of that."""
    south, reach = random.choice((10, 11)), random.choice((7, 8))
    wing = Part(Box(2, 0, reach, 5), end="east")
    core = [Part(Box(-2, 0, 2, 5), "stairway"), Part(Box(-3, 5, 3, south), "foyer", end="south")]
    if size < 2 and random.random() < 0.6:
        massing = grown([*core, Part(Box(-5, 1, -2, 5))], [wing], size, has_stairs)
    else:
        annex = Part(Box(2, -4, 6, 0), "annex")
        massing = grown([*core, Part(Box(-2, -3, 2, 0))], [wing, wing.mirrored(), annex], size, has_stairs)
    massing.extents += [Box(-reach, -3, 3, south), Box(-reach, -3, 2, 5)]
    return massing


def tower_cottage(random: Random, size: int, has_stairs: bool) -> Massing:
    """A block with a tower beside its stairway. The smallest, with no room for the tower, has a gable."""
    south, west = random.choice((10, 11)), -random.choice((7, 8))
    closet = Part(Box(-2, -3, 2, 0))
    if size:
        core = [Part(Box(-2, 0, 3, 6), "stairway"), closet, Part(Box(2, 0, 8, 6), "tower")]
        core.append(Part(Box(-2, 6, 3, south), "foyer", floors="all" if size > 2 else "ground"))
        massing = grown(core, [Part(Box(west, 0, -2, 6), end="west")], size - 1 - (size > 2), has_stairs)
    else:
        gable = Part(Box(west - 1, -3, -2, south - 5), "foyer", end="south")
        massing = Massing([Part(Box(-2, 0, 2, 4), "stairway"), closet, gable])
    massing.extents.append(Box(-2, -3, 8, 6))
    return massing


def town_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A narrow house that runs back from its front, with the stairway between its front and back rooms."""
    west, front, back = -random.choice((3, 4)), random.choice((5, 6)), random.choice((5, 6))
    core = [
        Part(Box(west, 0, 1, 5), "stairway"),
        Part(Box(1, 0, 4, 5)),
        Part(Box(west, 5, random.choice((2, 4)), 5 + front), "foyer"),
    ]
    additions = [Part(Box(west, -back, west + 5, 0), end="north"), Part(Box(west - 5, 1, west, 7), end="west")]
    massing = grown(core, additions, size, has_stairs)
    massing.extents += [Box(west, 0, 4, 5 + front), Box(west, 0, 4, 5)]
    return massing
