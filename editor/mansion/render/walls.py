"""Walls, what is cut into them, and stairs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from operator import itemgetter

from mansion.geometry.plane import Box, cross, point, rotation, unit
from mansion.geometry.segments import offset_line
from mansion.model.items import STAIRS_SIZE, Opening, Stairs
from mansion.plan.layout import Wall
from mansion.plan.storey import Gap, Storey
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Sprite, Sprites, Text, placement, sprite
from mansion.render.theme import CREAM, DANGER, DOOR, DOOR_EDGE, GLASS, INK, PAPER, SOFT_INK, faded

OUTER_WIDTH, INNER_WIDTH = 0.2, 0.12
"""The thickness of an outside wall and of an inside one, in inches."""
_LEAF = 0.1
"""The thickness of a door, in inches."""
_CHUNK = 8
"""Walls are drawn in squares this wide, so that an edit redraws only those near it."""

Stroke = tuple[float, tuple[complex, ...]]
"""A line of wall to draw: its thickness in inches, and its points."""


def thickness(wall: Wall) -> float:
    """How thick a wall is drawn, in inches."""
    return OUTER_WIDTH if wall.is_outside else INNER_WIDTH


def wall_marks(strokes: Iterable[Stroke]) -> list[Mark]:
    """The strokes of wall as one shape for each thickness."""
    by_width = defaultdict(list)
    for width, line in strokes:
        by_width[width].append(line)
    return [Shape(paths.polylines(lines), stroke=INK, width=width, square=True) for width, lines in by_width.items()]


def wall_strokes(stretches: Iterable[tuple[float, complex, complex]]) -> list[Stroke]:
    """The strokes for stretches of wall, each given as its thickness and its two ends.

    Their ends are flat so as not to narrow an opening, so a short mitre is added where two meet.
    """
    strokes: list[Stroke] = []
    joints = defaultdict(list)
    for width, a, b in stretches:
        strokes.append((width, (a, b)))
        joints[a].append((width, b))
        joints[b].append((width, a))
    for joint, arms in joints.items():
        if len(arms) > 1:
            arms.sort(key=itemgetter(0), reverse=True)
            (_, one), (width, other) = arms[:2]
            strokes.append((width, (joint + unit(one - joint) * 0.04, joint, joint + unit(other - joint) * 0.04)))
    return strokes


def wall_sprites(storey: Storey) -> Sprites:
    """A level's walls, as one sprite for each square of `_CHUNK` inches."""
    walls = zip(storey.layout.walls, map(thickness, storey.layout.walls), strict=True)
    stretches = ((width, start, end) for wall, width in walls for start, end in storey.wall_pieces(wall))
    chunks = defaultdict(list)
    for stroke in wall_strokes(stretches):
        at = stroke[1][0]
        chunks[at.real // _CHUNK, at.imag // _CHUNK].append(stroke)
    return {key: sprite(wall_marks, strokes) for key, strokes in chunks.items()}


def gap_sprite(gap: Gap) -> Sprite:
    """The sprite of the door, window or arch in a gap."""
    opening, hinge = gap.opening, gap.hinge
    line = [at - hinge for at in gap.line_from_hinge]
    return sprite(opening_marks, opening.kind, line, gap.swing, thickness(gap.wall), opening.open, at=hinge)


def opening_marks(kind: str, line: Sequence[complex], swing: complex, width: float, is_open: bool) -> list[Mark]:
    """A door, window or arch in a wall `width` inches thick.

    `line` runs along the wall from the hinge to the latch, and `swing` is the unit vector that a door opens along.
    """
    hinge, latch = line[0], line[-1]

    def faces(depth: float) -> tuple[list[complex], list[complex]]:
        return offset_line(line, depth / 2), offset_line(line, -depth / 2)[::-1]

    def slab(depth: float) -> list[complex]:
        return [*chain(*faces(depth))]

    if kind == "window":
        return [Shape(paths.polygon(slab(width)), GLASS, INK, square=True), Shape(paths.line(*line), stroke=INK)]
    right, left = faces(width + 0.07)
    jambs = Shape(paths.polylines([(left[-1], right[0]), (left[0], right[-1])]), stroke=INK, width=0.05, square=True)
    if kind == "arch":
        return [Shape(paths.polylines(faces(width)), stroke=SOFT_INK, dashes=(0.08, 0.06)), jambs]
    reach = min(abs(latch - hinge), 1.5)
    along, tip = unit(latch - hinge), hinge + swing * reach
    sweep = paths.arc(hinge, hinge + along * reach, 90 if cross(along, swing) > 0 else -90)
    leaf = [hinge, tip, tip + along * _LEAF, hinge + along * _LEAF] if is_open else slab(_LEAF)
    if not is_open:
        sweep.lineTo(hinge.real, hinge.imag)
    door = Shape(paths.polygon(leaf), DOOR, DOOR_EDGE, 0.03, square=True)
    return [Shape(sweep, stroke=SOFT_INK, width=0.018), door, jambs]


def bay_marks(corners: Sequence[complex]) -> list[Mark]:
    """A bay window by itself: a wall through the corners, with glass in each side."""
    marks = wall_marks([(OUTER_WIDTH, tuple(corners))])
    for a, b in pairwise(corners):
        pier = (b - a) / 8
        marks += opening_marks("window", (a + pier, b - pier), unit(pier) * 1j, OUTER_WIDTH, is_open=False)
    return marks


def misplaced_opening(opening: Opening) -> list[Mark]:
    """The warning symbol for an opening that is in no wall."""
    at = point(opening.at)
    ring = Shape(paths.circle(at, 0.28), faded(PAPER, 0.85), DANGER, 0.04, dashes=(0.1, 0.06))
    return [ring, Text(at, opening.kind[0].upper(), 0.32, DANGER, "bold", 0.5)]


def stairs(flight: Stairs, going_up: bool) -> list[Mark]:
    """A flight of stairs, marked UP or DN. It climbs towards its `angle`."""
    half = point(STAIRS_SIZE) / 2
    offsets = (half.imag * (step / 4.5 - 1) for step in range(1, 9))
    treads = [(complex(-half.real, y), complex(half.real, y)) for y in offsets]
    way = -1j if going_up else 1j
    tail, tip = -way * 0.42, way * 0.75
    place = placement(point(flight.at), angle=flight.angle)
    word = point(flight.at) - way * 0.66 * rotation(flight.angle)
    return [
        Shape(place.map(paths.rectangle(Box.around((-half, half)))), CREAM, INK, 0.03, square=True),
        Shape(place.map(paths.polylines(treads)), stroke=SOFT_INK, width=0.014),
        Shape(place.map(paths.polylines([(tail, tip), paths.arrowhead(tip, way, 0.17)])), stroke=INK, width=0.035),
        Shape(paths.circle(word, 0.19), CREAM),
        Text(word, "UP" if going_up else "DN", 0.22, INK, "bold", 0.5),
    ]
