"""Breaks a house's square outline with a porch, bays, canted or rounded ends, and turrets."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import shapely

from mansion.edit.polygons import outline_of
from mansion.edit.towers import OCTAGONAL, ROUND, tower_outline
from mansion.generate.plans.cutting import SHEET
from mansion.generate.plans.massing import Part, Side
from mansion.geometry.plane import TOLERANCE, Box, dot, points, rotation

_OUTWARD: dict[Side, complex] = {"west": -1, "north": -1j, "east": 1, "south": 1j}


class _Face(NamedTuple):
    """One side of a box, seen from within."""

    middle: complex
    outward: complex
    width: float

    @classmethod
    def of(cls, box: Box, side: Side) -> "_Face":
        outward = _OUTWARD[side]
        width, depth = (box.width, box.height) if outward.imag else (box.height, box.width)
        return cls(box.centre + outward * depth / 2, outward, width)

    def shape(self, half: Sequence[complex]) -> shapely.Polygon:
        """A symmetric shape, from the corners of one half, each given as inches along + inches out × 1j."""
        corners = [*half, *(-at.conjugate() for at in reversed(half))]
        return shapely.Polygon(outline_of(self.middle - 1j * self.outward * at for at in corners))


def ornamented(levels: Mapping[int, Sequence[Part]], random: Random) -> dict[int, list[Any]]:
    """The polygon of each room of each level. An upper floor has an ornament only where the floor below has it."""
    sides = random.choice((ROUND, OCTAGONAL))
    shapes = {level: _plain_shapes(parts, sides) for level, parts in levels.items()}
    ground, footprint, top = levels[0], shapely.union_all(shapes[0]), max(levels)
    ends = random.choice(("square", "canted", "canted", "rounded", "bay", "bay"))
    has_turrets = random.random() < 0.25 and len(ground) > 12 and all(part.role != "tower" for part in ground)
    turrets = [*_turrets(ground, sides, random)] if has_turrets else []
    for notch in _notches(ground, footprint, "square" if turrets else ends):
        for polygons in shapes.values():
            polygons[:] = [each.difference(notch) if each.intersects(notch) else each for each in polygons]
    crowded = [*turrets, *(shape for shape, part in zip(shapes[0], ground, strict=True) if part.role == "tower")]
    additions = [
        *((turret.difference(footprint), top) for turret in turrets),
        *((porch, random.choice((0, top))) for porch in _porches(ground, random)),
        *((bay, top) for bay in _bays(ground, ends, random) if not shapely.dwithin(crowded, bay, 2).any()),
    ]
    for addition, highest in additions:
        for level in range(highest + 1):
            if not _attach(addition, footprint, levels[level], shapes[level]):
                break
    return shapes


def _plain_shapes(parts: Sequence[Part], sides: int) -> list[Any]:
    """The parts' polygons. Rooms give way to towers, which have that many sides, and courtyards give way to rooms."""
    towers = {
        part: shapely.Polygon(tower_outline(part.box.centre, part.box.width / 2, sides))
        for part in parts
        if part.role == "tower"
    }
    in_towers = shapely.union_all([*towers.values()])
    indoors = shapely.union_all([shapely.box(*part.box) for part in parts if part.role not in ("courtyard", "tower")])
    return [
        towers.get(part) or shapely.box(*part.box).difference(indoors if part.role == "courtyard" else in_towers)
        for part in parts
    ]


def _attach(addition: Any, footprint: Any, parts: Sequence[Part], shapes: list[Any]) -> bool:
    """Join a shape to the one room that it stands against, unless others are too near. Returns whether it was."""
    near = shapely.dwithin(shapes, addition, 0.45).nonzero()[0].tolist()
    if len(near) != 1 or parts[near[0]].role in ("corridor", "courtyard") or addition.geom_type != "Polygon":
        return False
    host = shapes[near[0]]
    if addition.intersection(footprint.buffer(TOLERANCE)).difference(host.buffer(0.01)).area > 0:
        return False
    joined = host.union(addition)
    if joined.geom_type != "Polygon" or joined.interiors:
        return False
    shapes[near[0]] = joined
    return True


def _notches(ground: Sequence[Part], footprint: Any, style: str) -> Iterator[shapely.Polygon]:
    """What is taken off the corners of free ends, to cant or round them."""
    for part in ground if style in ("canted", "rounded") else []:
        if not part.end:
            continue
        face = _Face.of(part.box, part.end)
        half, depth = face.width / 2, part.box.width * part.box.height / face.width
        cut = 2 if face.width >= 6 and depth >= 6 else 1
        beside = face.shape([half + 0.5 - (cut - 0.01) * 1j, half + 0.5 + 0.5j]).difference(shapely.box(*part.box))
        if beside.intersection(footprint).area > 0:
            continue
        if style == "rounded" and cut == 2:
            curve = [half - cut - cut * 1j + cut * rotation(step * 22.5) for step in range(5)]
        else:
            curve = [half - cut * 1j, half - cut]
        yield face.shape([half + 0.5j, *curve])


def _porches(ground: Sequence[Part], random: Random) -> Iterator[shapely.Polygon]:
    """A porch, more often than not, unless the foyer stands out already or would not fit on a sheet."""
    foyer = next(part.box for part in ground if part.role == "foyer")
    fronts = [part.box.south for part in ground if foyer.east == part.box.west or foyer.west == part.box.east]
    face, deep = _Face.of(foyer, "south"), 2 if foyer.width >= 6 else 1
    outline = random.choice(([2, 2 + 2j], [2, 2 + 1j, 1 + 2j])) if deep == 2 else [1, 1 + 1j]
    fits = foyer.height + deep <= (SHEET[1] if foyer.width <= SHEET[0] else SHEET[0])
    if random.random() < 0.8 and fits and foyer.south == max(fronts, default=foyer.south):
        yield face.shape(outline)


def _bays(ground: Sequence[Part], ends: str, random: Random) -> Iterator[shapely.Polygon]:
    """Bays for free ends, and for the large rooms that face some of the four ways."""
    sides = random.choice(((), ("south",), ("south",), ("east", "west"), ("north", "south")))
    reach = max(part.box.east for part in ground)
    chosen: dict[tuple[float, float], bool] = {}
    for part in (part for part in ground if part.role in ("room", "annex")):
        is_large = part.box.width * part.box.height >= 25 and not part.end
        has_bay = chosen.setdefault((abs(part.box.centre.real), part.box.north), random.random() < 0.6)
        for side in _OUTWARD:
            face = _Face.of(part.box, side)
            is_hemmed_in = side in ("east", "west") and abs(face.middle.real) < reach and side != part.end
            fits = max(part.box.width, part.box.height) < SHEET[1] - 1 and not is_hemmed_in
            if (
                fits
                and face.width >= 5
                and (ends == "bay" if side == part.end else is_large and has_bay and side in sides)
            ):
                half, depth = (2.5, 1.5) if face.width >= 7 else (2, 1) if face.width >= 6 else (1.75, 1)
                yield face.shape([half, half - depth + depth * 1j])


def _turrets(ground: Sequence[Part], sides: int, random: Random) -> Iterator[shapely.Polygon]:
    """Turrets on the outermost corners, those of the front or all four, if these lie alike on both sides."""
    corners = points(at for part in ground for at in part.box.corners)
    for y in random.choice(((1,), (1, -1))):
        east, west = (complex(corners[dot(corners, complex(x, y)).argmax()]) for x in (1, -1))
        # On the end of a wing, a turret would look like a boot.
        is_on_a_wing = any(part.end and part.box.width > 6 and part.box.holds(east) for part in ground)
        for x, corner in ((1, east), (-1, west)) if east == -west.conjugate() and not is_on_a_wing else ():
            yield shapely.Polygon(tower_outline(corner - complex(x, y) / 2, 2, sides))
