"""The thieves' counters and the markers of play. Every mansion gets the same set, so no count gives anything away."""

from typing import get_args

from mansion.export.layout.typesetting import TextBlock, footnote, heading, side_by_side, spacer
from mansion.export.sheets.counter_faces import BASE, GAP, figure_counter, name_and_border
from mansion.geometry.plane import Box
from mansion.model.items import Light
from mansion.model.people import Status, field_of_view
from mansion.model.rules import Rules
from mansion.render import paths, people, symbols
from mansion.render.marks import Group, Marks, Shape, Text, placement
from mansion.render.theme import CREAM, DANGER, DOOR, INK, PAPER, SOFT_INK, STONE, faded
from mansion.words import number

_THIEVES = [people.Badge(f"T{index + 1}", INK, guard=True) for index in range(4)]
_UNKNOWN, _OF_EACH, _SNUFFED = 10, 6, 12
"""How many there are of the unknown marker, of most others, and of the snuffed light."""
_STRIP = Box(-0.5, -0.225, 0.5, 0.225)
_SMALL = Box.about(0, 0.225)


def marker_blocks(rules: Rules, width: float) -> list[TextBlock]:
    """The markers in rows that fit a width, under headings that say how they are used."""
    statuses = [status for status in get_args(Status) if status != "interested"]
    view = rules["play.thieves.view"]
    thieves = [figure_counter(badge, "Thief", [view]) for badge in _THIEVES]
    return [
        heading("Thieves, and what they find", width),
        *footnote(
            f"A thief’s wedge is his view of {number(view)}°. Put his destination where his plotted move ends. "
            "A figure is unknown until a thief makes it out.",
            width,
        ),
        spacer(0.04),
        *_rows([*thieves, *map(_destination, _THIEVES), *[_unknown()] * _UNKNOWN, *[_body()] * _OF_EACH], BASE, width),
        heading("Statuses", width),
        *footnote("With no marker, a guard is interested and a civilian is bored. The angle is the view.", width),
        spacer(0.04),
        *_rows([_status(status) for status in statuses for _ in range(_OF_EACH)], _STRIP, width),
        heading("Open doors and snuffed lights", width),
        spacer(0.02),
        *_rows([_open_door()] * _OF_EACH, _STRIP, width),
        *_rows([_snuffed()] * _SNUFFED, _SMALL, width),
    ]


def _rows(faces: list[Marks], box: Box, width: float) -> list[TextBlock]:
    """Markers of one size, each drawn about the origin and cut to `box`, in as many rows as it takes."""
    pitch, onto_row = box.width + GAP, placement(0, origin=box.origin)
    columns = int((width + GAP) / pitch)
    cells = [TextBlock([Group(face, onto_row, paths.rectangle(box))], box.height + GAP) for face in faces]
    return [side_by_side(cells[first : first + columns], pitch) for first in range(0, len(cells), columns)]


def _destination(thief: people.Badge) -> Marks:
    at = -0.09j
    hairs = [(at + way * 0.2, at + way * 0.35) for way in (1, 1j, -1, -1j)]
    return [
        Shape(paths.circle(at, 0.27), None, INK, 0.03),
        Shape(paths.polylines(hairs), stroke=INK, width=0.03),
        Text(at, thief.tag, 0.22, INK, "bold", 0.5),
        *name_and_border("Destination", INK),
    ]


def _unknown() -> Marks:
    disc = Shape(paths.circle(-0.09j, 0.3), SOFT_INK)
    return [disc, Text(-0.09j, "?", 0.48, PAPER, "bold", 0.5), *name_and_border("Unknown", SOFT_INK)]


def _body() -> Marks:
    """A figure that lies sprawled, seen from above."""
    neck, hips = -0.15 - 0.1j, 0.07 - 0.07j
    limbs = [
        (neck, -0.08 - 0.26j, -0.19 - 0.36j),
        (neck, -0.12 + 0.07j, 0.02 + 0.16j),
        (hips, 0.21 - 0.2j, 0.38 - 0.16j),
        (hips, 0.2 + 0.03j, 0.36 + 0.12j),
    ]
    return [
        Shape(paths.polylines(limbs), stroke=SOFT_INK, width=0.075),
        Shape(paths.line(neck + 0.03, hips), stroke=SOFT_INK, width=0.17),
        Shape(paths.circle(-0.32 - 0.11j, 0.085), SOFT_INK),
        *name_and_border("Body", SOFT_INK),
    ]


def _status(status: Status) -> Marks:
    colour = people.status_colour(status)
    return [
        Shape(paths.rectangle(_STRIP), faded(colour, 0.1), colour, 0.03, square=True),
        Text(-0.06j, people.status_word(status).capitalize(), 0.17, colour, "bold", 0.5),
        Text(0.115j, f"{number(field_of_view(status))}°", 0.11, INK, align=0.5),
    ]


def _open_door() -> Marks:
    hinge = -0.4 + 0.14j
    return [
        Shape(paths.rectangle(_STRIP), CREAM, INK, 0.03, square=True),
        Shape(paths.arc(hinge, hinge - 0.28j, 90), stroke=SOFT_INK, width=0.012),
        Shape(paths.rectangle(Box.around((hinge, hinge + 0.05 - 0.28j))), DOOR, INK, 0.012),
        Text(0.18, "Open", 0.17, INK, "bold", 0.5),
    ]


def _snuffed() -> Marks:
    candle = symbols.light_symbol(Light(id="out", kind="candle", at=(0, 0)), shining=False)
    return [
        Shape(paths.rectangle(_SMALL), STONE, INK, 0.03, square=True),
        Group(candle, placement(-0.05j, 0.8)),
        Shape(paths.line(-0.11 + 0.06j, 0.11 - 0.16j), stroke=DANGER, width=0.025),
        Text(0.15j, "Snuffed", 0.095, INK, "bold", 0.5),
    ]
