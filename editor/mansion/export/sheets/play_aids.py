"""The light template, and the track that keeps the turn and the phase."""

from typing import get_args

import numpy as np

from mansion.export.layout.typesetting import HAIRLINE, TextBlock, footnote, heading, spacer, stacked
from mansion.fields.patches import inches_of_fading
from mansion.geometry.plane import Box, rotation
from mansion.model.kinds import LightKind
from mansion.model.rules import PHASES_PER_TURN, Rules
from mansion.render import paths
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import ACCENT, FLAME, INK, PAPER, SOFT_INK, faded

RINGS = 8
_WEDGES = (60, 45)
"""The template's angle in degrees: the first that the paper is wide enough for."""
_CELL, _ROW_HEAD = 0.5, 0.62
"""The side of a cell of the track, and the width of a row's name, in inches."""


def light_template(rules: Rules, width: float) -> TextBlock:
    """A wedge of eight rings an inch apart, at table scale, with the level that each kind of light gives in each."""
    degrees = next((each for each in _WEDGES if RINGS * rotation(each).imag <= width), _WEDGES[-1])
    kinds = get_args(LightKind)
    lane = degrees / len(kinds)

    def at(inches: float, angle: float) -> complex:
        """The point at a distance from the tip, and an angle from the left edge."""
        return inches * 1j * rotation(-angle)

    def wedge(inches: float, fill: str | None, stroke: str, line_width: float) -> Shape:
        path = paths.arc(0, at(inches, 0), -degrees)
        path.lineTo(0, 0)
        path.closeSubpath()
        return Shape(path, fill, stroke, line_width)

    marks: Marks = [wedge(ring, faded(FLAME, 0.07), SOFT_INK, 0.012) for ring in range(RINGS, 0, -1)]
    dividers = [(at(0.45, lane * index), at(RINGS, lane * index)) for index in range(1, len(kinds))]
    marks += [Shape(paths.polylines(dividers), stroke=HAIRLINE, width=0.008), wedge(RINGS, None, INK, 0.02)]
    for index, kind in enumerate(kinds):
        angle, value = lane * (index + 0.5), rules.whole(f"lights.{kind}.value")
        levels = np.maximum(0, value - inches_of_fading(np.arange(RINGS) + 0.5))
        for ring, level in enumerate(levels.tolist(), 1):
            inches, size = (0.82, 0.17) if ring == 1 else (ring - 0.55, 0.32 if level else 0.2)
            marks.append(Text(at(inches, angle), f"{level:g}", size, INK if level else HAIRLINE, "bold", 0.5, -angle))
            if ring in (3, RINGS):
                size = 0.18 if ring == RINGS else 0.12
                marks.append(Text(at(ring - 0.18, angle), kind.capitalize(), size, INK, "sans", 0.5, -angle))
    words = (
        "Put the tip on the light, and read its level in the ring where the figure stands. Each piece of furniture on "
        "the way halves it, and a wall or a shut door stops it."
    )
    column = 2.9
    about = stacked([heading("Light template", column), *footnote(words, column)], at=width - column)
    return TextBlock([*marks, *about.marks], RINGS + 0.1)


def turn_track(width: float) -> TextBlock:
    """Rows of cells for the tens and units of the turn and for the phase, with a pointer to cut out for each."""
    rows = {
        "Turn": [str(tens) for tens in range(0, 100, 10)],
        "plus": [str(units) for units in range(10)],
        "Phase": [str(phase + 1) for phase in range(PHASES_PER_TURN)],
    }
    marks: Marks = []
    for row, (name, cells) in enumerate(rows.items()):
        south = (row + 0.5) * _CELL * 1j
        marks.append(Text(south + _ROW_HEAD - 0.08, name, 0.16, INK, "bold", 1))
        for column, text in enumerate(cells):
            at = south + _ROW_HEAD + (column + 0.5) * _CELL
            marks.append(Shape(paths.rectangle(Box.about(at, _CELL / 2)), None, INK, 0.012, square=True))
            marks.append(Text(at, text, 0.2, SOFT_INK, "bold", 0.5))
        pointer = complex(_ROW_HEAD + (PHASES_PER_TURN + 1.55 + row) * _CELL, 2.56 * _CELL)
        marks += [Shape(paths.circle(pointer, 0.19), ACCENT), Text(pointer, name, 0.115, PAPER, "bold", 0.5)]
    return stacked([heading("Turn and phase", width), spacer(0.03), TextBlock(marks, len(rows) * _CELL)])
