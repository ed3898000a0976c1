"""The players' picture of a level. It is drawn from a `PlayersView` alone, so it can show nothing else."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import shapely
from PySide6.QtGui import QImage, QPainter
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached, cached_by_hash
from mansion.game.knowledge import Knowledge
from mansion.game.known_house import KnownHouse, KnownOpening, KnownRoom, Thing
from mansion.geometry.plane import Box, pair
from mansion.geometry.segments import as_lines, segments
from mansion.model.items import Fixture, Light, Stairs
from mansion.model.mansion import Mansion
from mansion.model.rules import Rules, turn_of
from mansion.overlays.layers import USUAL_TOP
from mansion.overlays.players_view import PlayersView
from mansion.render import floors, game, paths, people, symbols, walls
from mansion.render.colour_scales import ColourScale
from mansion.render.decoys import suspect_border
from mansion.render.fonts import text_width
from mansion.render.label_obstacles import item_obstacles
from mansion.render.labels import LabelObstacle, room_label
from mansion.render.marks import Group, Mark, Marks, Shape, Text, paint, placement
from mansion.render.theme import CIVILIAN_COLOURS, GUARD_COLOURS, INK, SOFT_INK, Theme, faded, themed_colour, unthemed
from mansion.words import counted

THEME: Theme = "night"
_GROUNDS, _VOID = unthemed("#16211f"), unthemed("#0b0d12")
_ROOF, _ROOF_BELOW, _TOLD = unthemed("#1d2029"), unthemed("#13161d"), unthemed("#272b37")
_EAVES, _FAINT_WALL, _OUTER_WALL = unthemed("#272b36"), unthemed("#59606f"), unthemed("#aeb5c2")
_UNSEEN_COURTYARD = unthemed("#60182e26")
_DIMMED = unthemed("#8c14161d")
_DARKNESS = unthemed("#38080b20")
_LIGHT_STRENGTH = 0.66
_GRID = unthemed("#14dfe3ea")
_GUARD = people.Badge("G", GUARD_COLOURS[1], True)
_CIVILIAN = people.Badge("C", CIVILIAN_COLOURS[4], False)
"""A figure's own tag and colour would tell how many others come before it."""
_LEAST_ENLARGEMENT, _MOST_ENLARGEMENT = 1.3, 3
"""How much larger than on the Owner's plan a figure is drawn. At the least, it about fills its base."""
_BESIDE_CARRIER = complex(0.45, 0.4)
_LEAST_TYPE_PIXELS, _LEAST_FIGURE_PIXELS = 17, 17
"""The least size of a room's name and the least radius of a figure, in pixels of a screen 1080 high."""


def paint_house(painter: QPainter, view: PlayersView, frame: Box, size: complex) -> None:
    """Paint the part of a view's house and light that is in a frame, in inches, over an area of that many pixels."""
    scale, unit = size.real / frame.width, size.imag / 1080
    least = min(round(_LEAST_TYPE_PIXELS * unit / scale, 2), 0.6)
    marks: Marks = [Shape(paths.rectangle(frame.grown(1)), _VOID if view.house.level else _GROUNDS)]
    marks += [*_under_the_grid(view.house), *_light_marks(view), *_grid(frame, scale)]
    marks += _over_the_grid(view.house, least)
    paint(painter, [Group(marks, placement(0, scale, origin=frame.origin))], THEME)


def paint_play(painter: QPainter, view: PlayersView, frame: Box, size: complex) -> None:
    """Paint what goes over `paint_house` and changes in every phase: the caption, and all that is on the table."""
    scale, unit = size.real / frame.width, size.imag / 1080
    enlargement = min(max(_LEAST_FIGURE_PIXELS * unit / scale / people.RADIUS, _LEAST_ENLARGEMENT), _MOST_ENLARGEMENT)
    in_play = _game_marks(view.knowledge, view.rules, view.house.level, enlargement)
    caption = Group(_caption(view), placement(complex(28 * unit, 40 * unit), 26 * unit))
    paint(painter, [caption, Group(in_play, placement(0, scale, origin=frame.origin))], THEME)


def _grid(frame: Box, scale: float) -> list[Mark]:
    lines = floors.grid(frame) if scale >= 8 else []
    return [Shape(line.path, stroke=_GRID, width=1 / scale) for line in lines if isinstance(line, Shape)]


def _caption(view: PlayersView) -> list[Mark]:
    """The level, the turn and the number of guards if they were told it, one unit high."""
    house, parts = view.house, [Mansion().level_name(view.house.level), f"Turn {turn_of(view.knowledge.phase + 1)}"]
    endings = {"away": "Away with the treasure", "caught": "Caught", "empty_handed": "Empty-handed"}
    parts[1] = endings.get(view.knowledge.ending or "", parts[1])
    text = "  ·  ".join(parts if house.guards is None else [*parts, counted(house.guards, "guard")])
    plate = paths.rectangle(Box(-0.5, -0.85, text_width(text, 1, "serif") + 0.5, 0.85), 0.3)
    return [Shape(plate, unthemed("#c00b0d12")), Text(0j, text, 1, SOFT_INK, "serif")]


@cached
def _under_the_grid(house: KnownHouse) -> list[Mark]:
    """The roof, what is off the table under a veil, and then the laid rooms with their furniture."""
    laid = [room for room in house.rooms if room.source == "laid"]
    others = [room for room in house.rooms if room.source != "laid"]
    marks: list[Mark] = []
    if house.level:
        below = _ROOF_BELOW if house.level > 0 else None
        marks.append(Shape(paths.outline(house.ground_outline), below, _EAVES, 0.08, () if below else (0.3, 0.2)))
    marks += _roof_marks(house.outline)
    marks += [mark for room in others for mark in _floor_marks(room)]
    marks += _thing_marks(house.off_table, house.level)
    marks += [mark for each in house.openings if not each.is_on_table for mark in _opening_marks(each)]
    marks.append(Shape(paths.outline(_union(room.floor for room in others if room.source != "told")), _DIMMED))
    marks += [mark for room in laid for mark in _floor_marks(room)]
    marks += _thing_marks([each for each in house.on_table if not _is_symbol(each)], house.level)
    return [*marks, Shape(paths.outline(_union(room.floor for room in laid)), _DARKNESS)]


@cached_by_hash
def _roof_marks(outline: BaseGeometry) -> list[Mark]:
    """The roof, hatched so that what is unknown cannot be taken for a dark room."""
    if outline.is_empty:
        return []
    box = Box(*outline.bounds).rounded_out()
    starts = (box.origin + step / 2 for step in range(2 * round(box.width + box.height)))
    lines = as_lines(segments((at, at + box.height * (-1 + 1j)) for at in starts))
    # Qt strokes many short paths far sooner than one that holds them all.
    hatching = [Shape(paths.outline(line), None, _EAVES, 0.05) for line in shapely.intersection(lines, outline)]
    return [Shape(paths.outline(outline), _ROOF), *hatching]


def _light_marks(view: PlayersView) -> list[Mark]:
    scale = ColourScale("light", USUAL_TOP, THEME, is_banded=True)
    fills = (scale.fill(band.level, moon=band.is_moon) for band in view.light)
    return [Shape(paths.outline(band.area), _softened(fill)) for band, fill in zip(view.light, fills, strict=True)]


def _softened(fill: str) -> str:
    """A colour of the Owner's light overlay, made thin enough to watch all evening and to show the furniture."""
    return unthemed(faded(fill, themed_colour(fill, THEME).alphaF() * _LIGHT_STRENGTH))


@cached
def _over_the_grid(house: KnownHouse, least: float) -> list[Mark]:
    """The walls, the openings, the guards' beats, the rooms' names in type of at least that size, and the symbols."""
    gaps = _union(shapely.LineString([*map(pair, each.line)]).buffer(0.01, cap_style="flat") for each in house.openings)

    def wall(shapes: list[BaseGeometry], colour: str, width: float) -> Shape:
        runs = _union(shapely.get_rings(shapely.get_parts(shapes))).difference(gaps)
        return Shape(paths.outline(shapely.line_merge(runs)), stroke=colour, width=width, square=True)

    marks: list[Mark] = [
        wall([room.floor for room in house.rooms if room.source != "laid"], _FAINT_WALL, walls.INNER_WIDTH),
        wall([room.floor for room in house.rooms if room.source == "laid"], INK, walls.INNER_WIDTH),
        wall([house.outline], _OUTER_WALL, walls.OUTER_WIDTH),
        *(mark for each in house.openings if each.is_on_table for mark in _opening_marks(each)),
        *map(suspect_border, house.suspects),
    ]
    colour = faded(_GUARD.colour, 0.55)
    steps = sorted({tuple(sorted(step, key=pair)) for beat in house.beats for step in pairwise(beat)}, key=repr)
    marks.append(Shape(paths.polylines(steps), stroke=colour, width=0.05))
    marks.append(Shape(paths.circles((each[0] for each in house.beats if len(each) == 1), 0.2), None, colour, 0.05))
    obstacles = item_obstacles((*house.on_table, *house.off_table))
    for room in filter(lambda room: room.name, house.rooms):
        bounds = Box(*room.floor.bounds)
        marks += _name_marks(room, tuple(each for each in obstacles if each.box.meets(bounds)), least)
    return marks + _thing_marks(filter(_is_symbol, house.on_table), house.level)


@cached_by_hash
def _name_marks(room: KnownRoom, obstacles: tuple[LabelObstacle, ...], least: float) -> list[Mark]:
    marks = room_label(room.name, room.floor, obstacles, least)
    if room.source == "laid":
        return marks
    return [replace(mark, colour=SOFT_INK) for mark in marks if isinstance(mark, Text)]


def _union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all([*shapes])


def _floor_marks(room: KnownRoom) -> list[Mark]:
    if room.flooring:
        return floors.floor(room.floor, room.flooring, room.carpet, not room.indoors)
    return [Shape(paths.outline(room.floor), _TOLD if room.indoors else _UNSEEN_COURTYARD)]


def _opening_marks(opening: KnownOpening) -> list[Mark]:
    width = walls.OUTER_WIDTH if opening.is_outer else walls.INNER_WIDTH
    return walls.opening_marks(opening.kind, opening.line, opening.swing, width, opening.is_open)


def _is_symbol(thing: Thing) -> bool:
    """Whether a thing is a point, which is drawn over the light and not under it."""
    return isinstance(thing, Light) or (isinstance(thing, Fixture) and not thing.is_rectangle)


def _thing_marks(things: Iterable[Thing], level: int) -> list[Mark]:
    marks: list[Mark] = []
    for thing in sorted(
        things, key=lambda it: (_is_symbol(it), not (isinstance(it, Fixture) and it.traits.covers_floor))
    ):
        if isinstance(thing, Stairs):
            marks += walls.stairs(thing, thing.level == level)
        else:
            marks += (
                symbols.light_symbol(thing, thing.lit)
                if isinstance(thing, Light)
                else symbols.fixture_sprite(thing).marks()
            )
    return marks


def _game_marks(knowledge: Knowledge, rules: Rules, level: int, enlargement: float) -> Marks:
    """The moss, the treasure, the bodies and everybody on the table, with the thieves on top."""

    def enlarged(marks: Iterable[Mark], at: complex) -> Group:
        return Group([*marks], placement(at, enlargement))

    effects = game.effect_sprites(rules, level, knowledge.moss, sorted(knowledge.fireballs, key=repr))
    marks: Marks = [mark for each in effects.values() for mark in each.marks()]
    treasure = knowledge.treasure
    if treasure and treasure.level == level and not any(thief.has_treasure for thief in knowledge.thieves):
        marks.append(enlarged(symbols.fixture_symbol(Fixture(id="treasure", kind="treasure", at=(0, 0))), treasure.at))
    carried = {thief.body for thief in knowledge.thieves}
    here = (each for each in knowledge.figures if each.pose.level == level)
    for figure in sorted(
        here, key=lambda it: (not it.is_down, pair(it.pose.at), it.pose.facing, it.is_guard, it.status)
    ):
        badge, at = _GUARD if figure.is_guard else _CIVILIAN, figure.pose.at
        if figure.is_down:
            marks.append(enlarged(game.body_marks(badge), at + (_BESIDE_CARRIER if figure.id in carried else 0)))
        else:
            is_at_ease = figure.status == "bored" and not figure.is_guard
            sign = [] if is_at_ease else people.status_sign(0j, figure.status)
            marks.append(enlarged([*people.figure_marks(0j, figure.pose.facing, badge), *sign], at))
    marks += [enlarged(game.unknown_marker(), spot.at) for spot in knowledge.unknown_markers if spot.level == level]
    thieves = game.thief_sprites(knowledge.thieves, level, rules["play.thieves.health"])
    return marks + [enlarged(each.draw(*each.inputs), each.at) for each in thieves.values()]


def frame_round(box: Box, size: complex) -> Box:
    """The smallest box that holds another, about the same centre, and has the shape of a picture of that size."""
    half = size * max(box.width / size.real, box.height / size.imag) / 2
    return Box.around((box.centre - half, box.centre + half))


def players_image(view: PlayersView, width: int = 1920, height: int = 1080) -> QImage:
    """A picture of all that is in a view, as a screen of that many pixels would show it."""
    image, size = QImage(width, height, QImage.Format.Format_RGB32), complex(width, height)
    with QPainter(image) as painter:
        for paint_part in (paint_house, paint_play):
            paint_part(painter, view, frame_round(view.bounds, size), size)
    return image
