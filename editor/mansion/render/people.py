"""Figures, the words over their heads, and their view cones."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mansion.caching import cached
from mansion.geometry.plane import Box, heading
from mansion.model.items import Civilian, Guard
from mansion.model.mansion import Mansion
from mansion.model.people import Status
from mansion.plan.names import figure_tags
from mansion.render import paths
from mansion.render.fonts import text_width
from mansion.render.marks import Mark, Shape, Text, as_point
from mansion.render.theme import CIVILIAN_COLOURS, DANGER, GUARD_COLOURS, PAPER, SOFT_INK, faded

RADIUS = 0.33
"""The radius of a figure's symbol, in inches."""


class Badge(NamedTuple):
    """How a figure is told from the others, on the map and on its card."""

    tag: str
    colour: str
    guard: bool


def badges(mansion: Mansion) -> dict[str, Badge]:
    """The badge of each figure, by its id."""
    return _badges(mansion.guards, mansion.civilians)


@cached
def _badges(guards: tuple[Guard, ...], civilians: tuple[Civilian, ...]) -> dict[str, Badge]:
    tags = figure_tags(guards, civilians)
    return {
        figure.id: Badge(tags[figure.id], colours[index % len(colours)], isinstance(figure, Guard))
        for figures, colours in ((guards, GUARD_COLOURS), (civilians, CIVILIAN_COLOURS))
        for index, figure in enumerate(figures)
    }


def figure_marks(at: complex, facing: float, badge: Badge, radius: float = RADIUS) -> list[Mark]:
    """A figure's symbol, solid for a guard and hollow for a civilian. Its point shows which way it faces."""
    way = heading(facing) * radius
    body = paths.arc(at, at + way * heading(135), 270)
    body.lineTo(as_point(at + way * math.sqrt(2)))
    body.closeSubpath()
    fill, ink = (badge.colour, PAPER) if badge.guard else (PAPER, badge.colour)
    size = radius * (0.95 if len(badge.tag) < 3 else 0.75)
    line_width = radius * (0.1 if badge.guard else 0.16)
    return [Shape(body, fill, ink, line_width), Text(at, badge.tag, size, ink, "bold", 0.5)]


def status_sign(at: complex, status: Status) -> list[Mark]:
    """A figure's status as a word over its head. A figure that is merely interested gets none."""
    if status == "interested":
        return []
    return text_plate(at - (RADIUS + 0.22) * 1j, status_word(status), status_colour(status))


def status_word(status: Status) -> str:
    """What a figure with that status is said to be."""
    return "pursuing" if status == "pursuit" else status


def status_colour(status: Status) -> str:
    """Grey for a status that helps the thief, and red for one that threatens him."""
    return SOFT_INK if status in ("bored", "distracted") else DANGER


def text_plate(at: complex, text: str, colour: str) -> list[Mark]:
    """Short white text on a rounded plate of one colour, centred on `at`."""
    half = complex(max(text_width(text, 0.25, "bold") / 2 + 0.08, 0.17), 0.17)
    plate = Shape(paths.rectangle(Box.around((at - half, at + half)), 0.17), colour)
    return [plate, Text(at, text, 0.25, PAPER, "bold", 0.5)]


def cone(outline: Iterable[complex], colour: str) -> list[Mark]:
    """A figure's field of view, as a faint area of its colour."""
    return [Shape(paths.polygon(outline), faded(colour, 0.13))]
