"""The massing of middling houses, which have one corridor or none. Each grows with `size`, which counts from 0."""

from random import Random

from mansion.generate.plans.massing import Floors, Massing, Part, Role, corner_tower
from mansion.geometry.plane import Box

_ALL_OR_GROUND: tuple[Floors, ...] = ("all", "ground")


def hall_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A house with a hall up its middle and a row of rooms on each side, and perhaps low wings beyond those."""
    half = 3 if random.random() < 0.4 and size > 4 else 2
    width = random.choice((5, 5, 6))
    depth = min(8 + size, 13)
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
    trim = random.choice(("none", "wings", "wings", "tower", "towers", "yard")) if size > 1 else "none"
    row = Part(Box(half, 0, half + width, depth), axis="y", is_grand=random.random() < 0.5, end="south")
    massing.add(row)
    if size:
        longer = random.choice((0, 0, 3)) if trim in ("none", "tower") and step < 2 else 0
        massing.add(row._replace(box=row.box._replace(south=depth + longer)).mirrored())
    start, side = random.choice((1, 2, (depth - 5) // 2)), half + width
    wing = Part(Box(side, start, side + 5, start + 5), "annex", floors="ground", end="east")
    if trim == "wings":
        massing.add_pair(wing)
    elif trim == "yard":
        kitchen = Part(Box(side, 0, side + 5, 4), "annex", floors="ground")
        massing.add(kitchen, Part(Box(side, 4, side + 5, min(depth - 1, 10)), "courtyard", floors="ground"))
    elif trim != "none":
        (massing.add if trim == "tower" else massing.add_pair)(corner_tower(side, depth))
    return massing


def villa(random: Random, size: int, has_stairs: bool) -> Massing:
    """A square house round a central hall, with a room at each corner and one standing out from each side."""
    front, back, reach = random.choice((5, 6)), random.choice((4, 5)), random.choice((7, 7, 8))
    middle, step = random.choice((4, 5, 5)), random.choice((-1, 0, 1))
    hall: Role = "stairway" if has_stairs else "corridor"
    floors: Floors = "all" if size else "ground"
    massing = Massing()
    massing.add(Part(Box(-4, 0, 4, middle), hall, floors=floors))
    massing.add(Part(Box(-2, middle, 2, middle + front + step), "foyer"), Part(Box(-2, 1 - back, 2, 0)))
    massing.add_pair(
        Part(Box(2, middle, reach, middle + front), floors=floors, end="south" if step < 0 else None),
        Part(Box(2, -back, reach, 0), floors=floors),
        Part(Box(4, 0, reach + random.choice((2, 3)), middle), floors=floors, end="east"),
    )
    if not size:
        massing.add(Part(Box(-2, 0, 2, middle), hall, floors="others"))
        massing.add_pair(Part(Box(2, -back, reach, middle + front), axis="y", floors="others"))
    if size > 1:
        massing.add_pair(corner_tower(reach, middle + front))
    massing.extents.append(Box(-reach - 3, -back, reach + 3, middle))
    return massing


def gallery_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """A row of rooms with a gallery along its back, and wings behind that make a T, or a U round a garden."""
    half, south = min(8 + size, 15), random.choice((7, 7, 8))
    foyer_half, step = random.choice((2, 3, 3)), random.choice((0, 0, 1))
    stair: Role = "stairway" if has_stairs else "room"
    massing = Massing()
    massing.add(
        Part(Box(-foyer_half, 2, foyer_half, south + step), "foyer"), Part(Box(-half, 0, half, 2), "corridor", "x")
    )
    massing.add(Part(Box(-half, 2, half, south), axis="x", is_grand=True))
    if random.random() < 0.65:
        inner, floors = half - 5, random.choice(_ALL_OR_GROUND)
        massing.add(Part(Box(inner, -4, half, 0), stair), Part(Box(inner, -7, half, -4), "annex"))
        massing.add(Part(Box(-half, -7, -inner, 0), floors=floors))
        if random.random() < 0.75:
            massing.add(Part(Box(-inner, -random.choice((6, 7)), inner, 0), "courtyard", floors="ground"))
        massing.extents.append(Box(-foyer_half, -7, half, south + step))
    else:
        massing.add(Part(Box(-2, -6, 2, 0), stair, end="north"), Part(Box(2, -4, 5, 0)))
        massing.add(Part(Box(-7, -4, -2, 0), floors=random.choice(_ALL_OR_GROUND)))
        massing.extents.append(Box(-7, -6, 7, south + step) if half > 9 else Box(-half, -6, half, 2))
    if random.random() < 0.3:
        massing.add_pair(corner_tower(half, south))
    return massing


def gabled_house(random: Random, size: int, has_stairs: bool) -> Massing:
    """An L: a gabled wing on one side of the hall, and a range with a short corridor on the other."""
    east, north, south = min(8 + size, 16), -random.choice((4, 5)), random.choice((7, 7, 8))
    west, trim = -random.choice((7, 8)), random.choice(("long wing", "long wing", "tower", "garden"))
    massing = Massing()
    massing.add(Part(Box(-2, north, 2, 0), "stairway" if has_stairs else "room"), Part(Box(2, north, 5, 0)))
    massing.add(Part(Box(-2, 0, 2, south), "foyer", floors="ground"), Part(Box(-2, 2, 2, south), floors="others"))
    massing.add(*(Part(Box(-2, 0, east, 2), "corridor", "x", floors=floors) for floors in ("ground", "others")))
    massing.add(Part(Box(west, north - random.choice((0, 1, 2)), -2, 0)))
    if trim == "long wing":
        massing.add(Part(Box(west, 0, -2, south)))
        massing.add(Part(Box(west, south, -2, south + 5), "annex", floors=random.choice(_ALL_OR_GROUND), end="south"))
    else:
        massing.add(Part(Box(west, 0, -2, south + (2 if south == 7 else 1)), end="south"))
    back = Box(5, north, east, 0)
    has_garden = trim == "garden" and back.width >= 4
    massing.add(Part(back, "courtyard", floors="ground") if has_garden else Part(back, axis="x"))
    massing.add(Part(Box(2, 2, east, south), axis="x", is_grand=True))
    if trim == "tower":
        massing.add(corner_tower(east, south))
    massing.extents += [Box(west, north - 2, 5, south + 5), Box(west, north - 2, 5, 2)]
    return massing
