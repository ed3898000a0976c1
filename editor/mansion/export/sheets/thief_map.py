"""One level, drawn as far as a thief knows it."""

from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.least_type import LEAST_TYPE
from mansion.export.layout.typesetting import HAIRLINE
from mansion.export.sheets.print_style import printed_layers
from mansion.game.briefing import GuardTrack, KnownLevel, is_among
from mansion.geometry.plane import TOLERANCE, Box, pair
from mansion.geometry.segments import as_lines, segments
from mansion.model.items import Fixture, Room
from mansion.render import floors, paths, symbols, walls
from mansion.render.decoys import suspect_border
from mansion.render.label_obstacles import FloorItem, item_obstacles
from mansion.render.labels import LabelObstacle, room_label
from mansion.render.level import flatten_layers
from mansion.render.marks import Mark, Shape, Text, sprite
from mansion.render.theme import CLOTH, CREAM, GUARD_COLOURS, INK, PAPER, SOFT_INK, faded

_SUSPECT = "#fbe9a6"
_TRACK_SHIFTS = tuple((0.13 + 0.1j) * shift for shift in (0, 1, -1, 2, -2))
"""How far a route is moved to show beside others. It is on a slant, to part lines that run either way."""


def thief_map(known: KnownLevel, world: Box, scale: float = 1) -> list[Mark]:
    """The marks of one level as far as a thief knows it, with a grid over `world` and names to suit the `scale`."""
    suspects = [Shape(paths.outline(shape), _SUSPECT) for shape in known.suspects]
    edges = [*map(suspect_border, known.suspects)]
    if known.full_plan:
        layers = printed_layers(known.full_plan, known.level, {"ground", "labels", "overlaps"})
        shown = (room.id for room in known.full_plan.rooms(known.level) if not is_among(room, known.suspects))
        layers["floors"] = {"": sprite(list, suspects)} | {each: layers["floors"][each] for each in shown}
        layers["grid"] = {"": sprite(floors.grid, world)}
        under = [*flatten_layers(layers), *edges]
    else:
        under = [*_outside_view(known, world, suspects), *edges]
        for at in known.generators:
            under += symbols.fixture_symbol(Fixture(id="generator", kind="generator", at=pair(at)))
    return [*under, *_track_marks(known.tracks), *_room_labels(known, LEAST_TYPE / scale)]


def _outside_view(known: KnownLevel, world: Box, suspects: list[Shape]) -> list[Mark]:
    """The building as it is seen from outside, with the few rooms that he knows of."""
    spans = (shapely.LineString([*map(pair, each.line)]) for each in known.openings)
    gaps = shapely.union_all([span.buffer(0.01, cap_style="flat") for span in spans])
    marks: list[Mark] = [
        Shape(paths.outline(known.building), CREAM if known.level >= 0 else None),
        *(Shape(paths.outline(shape), faded(CLOTH, 0.45)) for shape in known.bedrooms),
        *suspects,
        *floors.grid(world),
        *(Shape(paths.outline(shape), None, SOFT_INK, 0.05, square=True) for shape in known.bedrooms + known.suspects),
    ]
    if known.level < 0:
        return [*marks, Shape(paths.outline(known.enclosure), None, HAIRLINE, 0.08, (0.25, 0.15))]
    for shape, width in ((known.enclosure, walls.INNER_WIDTH), (known.building, walls.OUTER_WIDTH)):
        runs = shapely.union_all(shapely.get_rings(shapely.get_parts(shape))).difference(gaps)
        marks.append(Shape(paths.outline(shapely.line_merge(runs)), stroke=INK, width=width, square=True))
    for kind, line, inward in known.openings:
        marks.append(Shape(paths.line(*line), stroke=PAPER, width=0.06, square=True))
        marks += walls.opening_marks(kind, line, inward, walls.OUTER_WIDTH, is_open=False)
    return marks


def _track_marks(guard_tracks: list[GuardTrack]) -> list[Mark]:
    lines: list[Mark] = []
    discs: list[Mark] = []
    for (guard, runs), shift in zip(guard_tracks, _track_shifts(guard_tracks), strict=True):
        colour, at = GUARD_COLOURS[guard % len(GUARD_COLOURS)], runs[0][0]
        track = paths.polylines(runs).translated(shift.real, shift.imag)
        lines += [Shape(track, stroke=faded(PAPER, 0.6), width=0.14), Shape(track, stroke=colour, width=0.07)]
        discs.append(Shape(paths.circle(at, 0.36), colour, PAPER, 0.03))
        discs.append(Text(at, f"G{guard + 1}", 0.34 if guard < 9 else 0.28, PAPER, "bold", 0.5))
    return lines + discs


def _steps(guard_track: GuardTrack) -> list[tuple[complex, complex]]:
    return [step for run in guard_track.runs for step in pairwise(run)]


def _track_shifts(guard_tracks: list[GuardTrack]) -> list[complex]:
    """How far to shift each guard's line. One that lay under another's would make its guard seem to keep a post."""
    tracks = [shapely.union_all(as_lines(segments(_steps(guard_track)))) for guard_track in guard_tracks]
    shifts: list[complex] = []
    for track in tracks:
        shared = shapely.length(shapely.intersection(track.buffer(0.06), tracks[: len(shifts)]))
        taken = [shift for shift, inches in zip(shifts, shared, strict=True) if inches > 0.5]
        shifts.append(min(_TRACK_SHIFTS, key=taken.count))
    return shifts


def _room_labels(known: KnownLevel, least: float) -> list[Mark]:
    """The rooms' labels, in type of at least `least` inches."""
    starts = [each.runs[0][0] for each in known.tracks]
    obstacles = [LabelObstacle(Box.about(at, 0.4), 2) for at in known.generators + starts]
    obstacles += [LabelObstacle(Box.around(step).grown(0.1), 0.3) for each in known.tracks for step in _steps(each)]
    obstacles += item_obstacles(tuple(item for item in known.mapped_items if isinstance(item, FloorItem)))
    marks: list[Mark] = []
    mapped = [shapely.Polygon(room.outline) for room in known.mapped_items if isinstance(room, Room)]
    shown = shapely.STRtree([*known.suspects, *known.bedrooms, *mapped])
    for shape, name in known.room_names:
        near = [each for each in obstacles if each.box.meets(Box(*shape.bounds))]
        marks += room_label(name, _without_islands(shape, shown), near, least)
    return marks


def _without_islands(shape: BaseGeometry, shown: shapely.STRtree) -> BaseGeometry:
    """A room's outline less the rooms that are shown inside it. Only those may move its label."""
    inside = shown.geometries[shown.query(shape.buffer(2 * TOLERANCE), "contains")]
    islands = inside[shapely.area(inside) < shape.area - TOLERANCE * shape.length]
    rest = shape.difference(shapely.union_all(islands)) if len(islands) else shape
    return shape if rest.is_empty else rest
