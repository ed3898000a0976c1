"""Figures and their views."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mansion.caching import cached
from mansion.geometry.plane import Box, heading
from mansion.model.items import Civilian, Guard
from mansion.model.mansion import Mansion
from mansion.model.people import Status
from mansion.render import paths
from mansion.render.fonts import text_width
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import CIVILIAN_COLOURS, DANGER, GUARD_COLOURS, PAPER, SOFT_INK, faded

RADIUS = 0.33


class Badge(NamedTuple):
    """How a figure is told from the others, on the map and on its card."""

    tag: str
    colour: str
    guard: bool


def badges(mansion: Mansion) -> dict[str, Badge]:
    return _badges(mansion.guards, mansion.civilians)


@cached
def _badges(guards: tuple[Guard, ...], civilians: tuple[Civilian, ...]) -> dict[str, Badge]:
    groups = ((guards, "G", GUARD_COLOURS), (civilians, "C", CIVILIAN_COLOURS))
    return {
        figure.id: Badge(f"{letter}{index + 1}", colours[index % len(colours)], isinstance(figure, Guard))
        for figures, letter, colours in groups
        for index, figure in enumerate(figures)
    }


def figure_marks(at: complex, facing: float, badge: Badge, radius: float = RADIUS) -> list[Mark]:
    """A guard is solid and a civilian hollow. The point shows which way it faces."""
    way = heading(facing) * radius
    body = paths.arc(at, at + way * heading(135), 270)
    body.lineTo((at + way * math.sqrt(2)).real, (at + way * math.sqrt(2)).imag)
    body.closeSubpath()
    fill, ink = (badge.colour, PAPER) if badge.guard else (PAPER, badge.colour)
    size = radius * (0.95 if len(badge.tag) < 3 else 0.75)
    return [
        Shape(body, fill, ink, radius * (0.1 if badge.guard else 0.16)),
        Text(at, badge.tag, size, ink, "bold", 0.5),
    ]


def status_sign(at: complex, status: Status) -> list[Mark]:
    """The word, over the head of a figure that is not at its ease."""
    if status == "interested":
        return []
    colour = SOFT_INK if status in ("bored", "distracted") else DANGER
    return text_plate(at - (RADIUS + 0.22) * 1j, "pursuing" if status == "pursuit" else status, colour)


def text_plate(at: complex, text: str, colour: str) -> list[Mark]:
    half = complex(max(text_width(text, 0.25, "bold") / 2 + 0.08, 0.17), 0.17)
    return [
        Shape(paths.rectangle(Box.around((at - half, at + half)), 0.17), colour),
        Text(at, text, 0.25, PAPER, "bold", 0.5),
    ]


def cone(outline: Iterable[complex], colour: str) -> list[Mark]:
    return [Shape(paths.polygon(outline), faded(colour, 0.13))]
