"""The marks of editing: what is selected, handles, and measurements. `pixel` is a screen pixel in inches."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from mansion.audit.bill import price_tag
from mansion.edit.towers import is_tower, tower_box
from mansion.fields.conditions import FigureSnapshot
from mansion.geometry.plane import Box, Pair, from_xy, pair, point, unit
from mansion.geometry.rectangles import rectangle_corners
from mansion.geometry.regions import Region, from_corner
from mansion.geometry.segments import offset_line
from mansion.geometry.welding import signed_area
from mansion.model.extent import footprint
from mansion.model.items import (
    STAIRS_SIZE,
    Figure,
    Fixture,
    Item,
    Note,
    Opening,
    Room,
    Stairs,
    ThiefRoute,
    item_points,
    levels_of,
)
from mansion.model.rules import Rules
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.fonts import text_width
from mansion.render.marks import Mark, Shape, Sprite, Sprites, Text, sprite
from mansion.render.symbols import note_box
from mansion.render.theme import ACCENT, INK, PAPER, faded
from mansion.words import capitalized, number

MOST_IN_DETAIL = 300
"""A selection of more items than this has thin outlines, and its figures' routes and view cones are not lit up."""


def outline_of(plan: Plan, item: Item) -> list[complex] | None:
    """The corners of an item in inches, or None for one that is drawn as a point."""
    if isinstance(item, Room) or (isinstance(item, Fixture) and item.is_rectangle):
        return list(footprint(item).tolist())
    if isinstance(item, Stairs):
        return list(rectangle_corners(point(item.at), STAIRS_SIZE, item.angle).tolist())
    if isinstance(item, Note):
        return list(note_box(item).corners.tolist())
    if isinstance(item, Opening) and (gap := plan.storey(item.level).gaps.get(item.id)):
        return offset_line(gap.line, 0.18) + offset_line(gap.line[::-1], 0.18)
    return None


def highlight_sprites(
    plan: Plan,
    routed_plan: Plan,
    level: int,
    items: Sequence[Item],
    moment: float,
    pixel: float,
    figure_states: Iterable[FigureSnapshot],
) -> Sprites:
    """The highlights of the selected items that are on a level.

    Figures stand where `routed_plan` has them. `figure_states` places the figures while a game is on show.
    """
    found: Sprites = {}
    # Qt has a much quicker way to draw lines up to a pixel wide.
    width = pixel * (2.5 if len(items) <= MOST_IN_DETAIL else 0.99)
    in_game = {state.id: state.pose for state in figure_states}
    for item in items:
        if isinstance(item, Figure):
            if not isinstance(known := routed_plan.items.get(item.id), Figure):
                continue
            lap = routed_plan.lap(known)
            if (pose := in_game.get(item.id) or lap.pose(moment)).level == level:
                found[item.id] = sprite(_ring_highlight, 0.52, width, at=pose.at)
        elif isinstance(item, ThiefRoute):
            waypoints = [point(at) for at, own in item_points(item) if own == level]
            found[item.id] = sprite(_route_highlight, [waypoints], pixel)
        elif isinstance(item, Room) and item.level == level:
            found[item.id] = _outline_sprite(plan.layout(level).drawn_floor(item), width)
        elif isinstance(item, Fixture) and item.is_rectangle and item.level == level:
            found[item.id] = sprite(_rectangle_highlight, item.size, item.angle, width, at=point(item.at))
        elif level in levels_of(item):
            if outline := outline_of(plan, item):
                found[item.id] = _outline_sprite(tuple(map(pair, outline)), width)
            else:
                found[item.id] = sprite(_ring_highlight, 0.42, width, at=point(item_points(item)[0][0]))
    return found


def _outline_sprite(region: Region, width: float) -> Sprite:
    corner, at_origin = from_corner(region)
    return sprite(_outline_highlight, at_origin, width, at=corner)


def _outline_highlight(region: Region, width: float) -> list[Mark]:
    return [Shape(paths.region_outline(region), faded(ACCENT, 0.08), ACCENT, width)]


def _rectangle_highlight(size: Pair, angle: float, width: float) -> list[Mark]:
    return _outline_highlight(tuple(map(pair, rectangle_corners(0, size, angle).tolist())), width)


def _ring_highlight(radius: float, width: float) -> list[Mark]:
    return [Shape(paths.circle(0, radius), faded(ACCENT, 0.12), ACCENT, width)]


def _route_highlight(runs: list[list[complex]], pixel: float) -> list[Mark]:
    return [Shape(paths.polylines(runs), stroke=faded(ACCENT, 0.3), width=9 * pixel)]


def guide_line(points: Iterable[complex], pixel: float) -> Shape:
    """A line through the points, in the accent colour."""
    return Shape(paths.polylines([points]), stroke=ACCENT, width=2 * pixel)


def dots(points: Iterable[complex], pixel: float, radius: float = 4) -> Shape:
    """A small circle, of `radius` pixels, on each point that a tool has been given."""
    return Shape(paths.circles(points, radius * pixel), PAPER, ACCENT, 1.8 * pixel)


def text_tag(at: complex, text: str, pixel: float, align: float = 0.5) -> list[Mark]:
    """A few words on a plate, the same size at any zoom."""
    size = 13 * pixel
    width = text_width(text, 13, "bold") * pixel
    west = at.real - align * width
    plate = Box(west, at.imag - size / 2, west + width, at.imag + size / 2).grown(3 * pixel)
    return [Shape(paths.rectangle(plate, 4 * pixel), faded(INK, 0.88)), Text(at, text, size, PAPER, "bold", align)]


def pointer_tag(at: complex, view: Box, text: str, pixel: float) -> list[Mark]:
    """A text tag below and to the right of the pointer, or as far that way as the visible box allows."""
    east = view.east - (text_width(text, 13, "bold") + 8) * pixel
    return text_tag(complex(min(at.real + 18 * pixel, east), at.imag + 26 * pixel), text, pixel, align=0)


def price_label(item: Item, rules: Rules) -> str:
    """An item's noun and price, as they are shown beside the pointer."""
    price = price_tag(item, rules)
    return f"{capitalized(item.noun)} · {price if '$' in price else f'price {price}'}"


def length_text(length: float) -> str:
    """A length with its inch mark, such as 4.5″."""
    return f"{number(length)}″"


def room_sizes(room: Room, pixel: float) -> list[Mark]:
    """The measurements of a room that is being drawn or sized: a tower's width, or any other room's sides."""
    if is_tower(room):
        box = tower_box(room)
        return text_tag(box.centre - 0.25j * box.height, f"{length_text(box.width)} across", pixel)
    return side_lengths(room.outline, pixel)


def side_lengths(outline: Iterable[tuple[float, float]], pixel: float) -> list[Mark]:
    """The length of each side that is long enough to carry it, just inside the outline."""
    ring = from_xy([*outline])
    inward = 1j if signed_area(ring) > 0 else -1j
    marks: list[Mark] = []
    for a, b in pairwise([*ring.tolist(), ring[0]]):
        if abs(b - a) > 24 * pixel:
            marks += text_tag((a + b) / 2 + unit(b - a) * inward * 20 * pixel, length_text(abs(b - a)), pixel)
    return marks
