"""One level, drawn as far as a thief knows it."""

from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.typesetting import HAIRLINE
from mansion.export.sheets.decoy_rooms import is_bedroom
from mansion.export.sheets.print_style import printed_layers
from mansion.export.sheets.thief_briefing import KnownLevel, Patrol
from mansion.geometry.plane import TOLERANCE, Box, from_xy, pair
from mansion.geometry.segments import as_lines, segments
from mansion.model.items import Fixture, Room
from mansion.render import floors, paths, symbols, walls
from mansion.render.label_obstacles import Standing, item_obstacles
from mansion.render.labels import LabelObstacle, room_label
from mansion.render.level import flatten_layers
from mansion.render.marks import Mark, Shape, Text, sprite
from mansion.render.theme import CLOTH, CREAM, GUARD_COLOURS, INK, PAPER, SOFT_INK, faded
from mansion.words import capitalized

_SUSPECT, _SUSPECT_EDGE = "#fbe9a6", "#8f6b00"
_LANES = tuple((0.13 + 0.1j) * lane for lane in (0, 1, -1, 2, -2))
"""How far a route is moved to show beside others. It is on a slant, to part lines that run either way."""
_NAMELESS = ("trophy_room", "vault", "hallway")
"""The treasure's rule names the first two. Hallways go without too, or having no name would be as good as one."""


def thief_map(known: KnownLevel, world: Box) -> list[Mark]:
    suspects = [Shape(paths.outline(shape), _SUSPECT) for shape in known.suspects]
    edges = [
        Shape(paths.outline(shape.buffer(-0.28, join_style="mitre")), None, _SUSPECT_EDGE, 0.05, (0.2, 0.12))
        for shape in known.suspects
    ]
    if known.whole:
        drawing = printed_layers(known.whole, known.level, {"ground", "labels", "overlaps"})
        shown = (room.id for room in known.whole.rooms(known.level) if not is_among(room, known.suspects))
        drawing["floors"] = {"": sprite(list, suspects)} | {each: drawing["floors"][each] for each in shown}
        drawing["grid"] = {"": sprite(floors.grid, world)}
        under = [*flatten_layers(drawing), *edges]
    else:
        under = [*_outside(known, world, suspects), *edges]
        for at in known.generators:
            under += symbols.fixture_symbol(Fixture(id="generator", kind="generator", at=pair(at)))
    return [*under, *_patrols(known.patrols), *_names(known)]


def is_among(room: Room, shapes: list[BaseGeometry]) -> bool:
    own = shapely.Polygon(room.outline)
    return any(own.hausdorff_distance(shape) <= 2 * TOLERANCE for shape in shapes)


def _outside(known: KnownLevel, world: Box, suspects: list[Shape]) -> list[Mark]:
    """The building as it is seen from outside, with the few rooms that he knows of."""
    gaps = shapely.union_all(
        [
            shapely.LineString([pair(each.start), pair(each.end)]).buffer(0.01, cap_style="flat")
            for each in known.doorways
        ]
    )
    marks: list[Mark] = [
        Shape(paths.outline(known.building), CREAM if known.level >= 0 else None),
        *(Shape(paths.outline(shape), faded(CLOTH, 0.45)) for shape in known.bedrooms),
        *suspects,
        *floors.grid(world),
        *(Shape(paths.outline(shape), None, SOFT_INK, 0.05, square=True) for shape in known.bedrooms + known.suspects),
    ]
    if known.level < 0:
        return [*marks, Shape(paths.outline(known.enclosure), None, HAIRLINE, 0.08, (0.25, 0.15))]
    for shape, width in ((known.enclosure, walls.INNER), (known.building, walls.OUTER)):
        runs = shapely.union_all(shapely.get_rings(shapely.get_parts(shape))).difference(gaps)
        marks.append(Shape(paths.outline(shapely.line_merge(runs)), stroke=INK, width=width, square=True))
    for kind, start, end, inward in known.doorways:
        marks.append(Shape(paths.line(start, end), stroke=PAPER, width=0.06, square=True))
        marks += walls.opening_marks(kind, start, end, inward, walls.OUTER, is_open=False)
    return marks


def _patrols(patrols: list[Patrol]) -> list[Mark]:
    lines: list[Mark] = []
    discs: list[Mark] = []
    for (guard, runs), lane in zip(patrols, _lanes(patrols), strict=True):
        colour, at = GUARD_COLOURS[guard % len(GUARD_COLOURS)], runs[0][0]
        track = paths.polylines(runs).translated(lane.real, lane.imag)
        lines += [Shape(track, stroke=faded(PAPER, 0.6), width=0.14), Shape(track, stroke=colour, width=0.07)]
        discs += [
            Shape(paths.circle(at, 0.36), colour, PAPER, 0.03),
            Text(at, f"G{guard + 1}", 0.34 if guard < 9 else 0.28, PAPER, "bold", 0.5),
        ]
    return lines + discs


def _steps(patrol: Patrol) -> list[tuple[complex, complex]]:
    return [step for run in patrol.runs for step in pairwise(run)]


def _lanes(patrols: list[Patrol]) -> list[complex]:
    """A guard whose line lay under another's would seem to keep a post."""
    tracks = [shapely.union_all(as_lines(segments(_steps(patrol)))) for patrol in patrols]
    lanes: list[complex] = []
    for track in tracks:
        shared = shapely.length(shapely.intersection(track.buffer(0.06), tracks[: len(lanes)]))
        taken = [lane for lane, inches in zip(lanes, shared, strict=True) if inches > 0.5]
        lanes.append(min(_LANES, key=taken.count))
    return lanes


def _names(known: KnownLevel) -> list[Mark]:
    """By kind alone, because a name that the Owner gave may say anything."""
    named = [(shape, "Bedroom. Treasure?" if shape in known.bedrooms else "Treasure?") for shape in known.suspects]
    named += [(shape, "Bedroom") for shape in known.bedrooms if shape not in known.suspects]
    obstacles = [
        LabelObstacle(Box.about(at, 0.4), 2) for at in (*known.generators, *(each.runs[0][0] for each in known.patrols))
    ]
    obstacles += [LabelObstacle(Box.around(step).grown(0.1), 0.3) for each in known.patrols for step in _steps(each)]
    obstacles += item_obstacles(tuple(item for item in known.mapped if isinstance(item, Standing)))
    named += [
        (shapely.Polygon(room.outline), capitalized(room.noun))
        for room in known.mapped
        if isinstance(room, Room) and not (is_bedroom(room) or room.kind in _NAMELESS or is_among(room, known.suspects))
    ]
    marks: list[Mark] = []
    for shape, name in named:
        outline = tuple(map(pair, from_xy(shapely.get_coordinates(shape))[:-1].tolist()))
        marks += room_label(name, outline, [each for each in obstacles if each.box.meets(Box(*shape.bounds))])
    return marks
