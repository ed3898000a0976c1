"""The massing of houses that are too small for a corridor. Each grows with `size`, which counts from 0."""

from random import Random

from mansion.generate.plans.massing import Massing, Part
from mansion.geometry.plane import Box


def cottage(random: Random, size: int, has_stairs: bool) -> Massing:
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


def hall_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A house with a hall up its middle and a row of rooms on each side, and perhaps low wings beyond those."""
    half = 3 if size > 5 and random.random() < 0.4 else 2
    width = random.choice((5, 5, 6))
    depth = min(8 + size, 14)
    step = random.choice((-2, -1, 0, 0, 1, 2)) if size else 0
    rear = random.choice((0, 0, 1, 2, 3)) if size > 2 else 0
    massing = Massing()
    massing.add(Part(Box(-2, -rear, 2, 3 - rear) if rear == 3 else Box(-half, -rear, half, 3 - rear)))
    hall = Box(-half, 3 - rear, half, max(depth + min(step, 1), 11 - rear if has_stairs else 0))
    if has_stairs:
        foot = hall.north + (4 if hall.height < 10 else 5)
        landing = max(foot, hall.south - 4)
        massing.add(
            Part(hall._replace(south=foot), "stairway", floors="ground"),
            Part(hall._replace(north=foot), "foyer", floors="ground"),
            Part(hall._replace(south=landing), "stairway", floors="others"),
            Part(hall._replace(north=landing), floors="others"),
        )
        massing.extents.append(Box(-half - width, -rear, half + width, landing))
    else:
        massing.add(Part(hall, "foyer"))
    row = Part(Box(half, 0, half + width, depth), axis="y", is_grand=random.random() < 0.5, end="south")
    massing.add(row)
    if size:
        longer = random.choice((0, 0, 0, 2, 3))
        massing.add(row._replace(box=row.box._replace(south=depth + longer)).mirrored())
    start = random.choice((1, 2, (depth - 5) // 2))
    wing = Part(Box(half + width, start, half + width + 5, start + 5), "annex", floors="ground", end="east")
    if size >= random.choice((4, 7)):
        massing.add(wing, *([wing.mirrored()] if random.random() < 0.7 or size > 7 else []))
    return massing
