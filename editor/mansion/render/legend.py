"""The legend of an overlay."""

import numpy as np
import shapely

from mansion.geometry.plane import Box
from mansion.overlays.light_bands import Band
from mansion.render import paths
from mansion.render.colour_scales import ColourScale
from mansion.render.hatching import hatched
from mansion.render.light import band_marks
from mansion.render.marks import Group, Mark, Marks, Shape, Text, placement
from mansion.render.overlay import hatch_weights
from mansion.render.theme import INK, SOFT_INK, WOOD
from mansion.words import number

LEGEND_HEIGHT = 0.5
_TOP, _BOTTOM = 0.19, 0.35
_MAP_SCALE = 0.3
"""The scale at which a swatch shows its hatching, which is about that of a map."""
_MOON_SAMPLE = 3
"""The level of the moonlight in its swatch."""


def legend(title: str, scale: ColourScale, width: float) -> Marks:
    """A title over a row of numbered swatches, `LEGEND_HEIGHT` tall."""
    unit = " (phases)" if scale.measure == "phases" else ""
    marks: Marks = [Text(0.07j, title + unit, 0.135, INK, "bold")]
    steps = legend_steps(scale)
    each = width / len(steps)
    for index, (value, words) in enumerate(steps.items()):
        box = Box(index * each, _TOP, (index + 1) * each, _BOTTOM)
        marks += [legend_swatch(value, scale, box), Text(complex(box.centre.real, 0.44), words, 0.115, INK, align=0.5)]
    marks.append(_frame(Box(0, _TOP, width, _BOTTOM)))
    if scale.has_moon:
        box = Box(width - each, 0.01, width, 0.13)
        marks += [legend_swatch(_MOON_SAMPLE, scale, box, moon=True), _frame(box)]
        marks.append(Text(box.west - 0.05 + 0.07j, "moonlight", 0.115, SOFT_INK, align=1))
    return marks


def legend_steps(scale: ColourScale) -> dict[float, str]:
    """The value of each swatch, and the words under it."""
    if scale.measure == "blind":
        return {0.0: "seen", 1.0: "never seen"}
    if scale.measure in ("chance", "share"):
        return {share: f"{share:.0%}" for share in (0, 0.1, 0.25, 0.5, 0.75, 1)}
    count = int(scale.top) if scale.top <= 12 else 6
    return {value: number(value, 0) for value in np.rint(np.linspace(0, scale.top, count + 1))}


def legend_swatch(value: float, scale: ColourScale, box: Box, *, moon: bool = False) -> Group:
    """A box of floor under one value of an overlay."""
    area = shapely.box(*Box(*(side / _MAP_SCALE for side in box)))
    marks: list[Mark] = [Shape(paths.outline(area), WOOD)]
    if scale.is_banded:
        marks += band_marks(Band(int(value), moon, area), scale)
    elif scale.is_hatched:
        marks += hatched(area, int(hatch_weights(np.array(value), scale)))
    else:
        marks.append(Shape(paths.outline(area), scale.fill(value)))
    return Group(marks, placement(0, _MAP_SCALE))


def _frame(box: Box) -> Shape:
    return Shape(paths.rectangle(box), stroke=SOFT_INK, width=0.008, square=True)
