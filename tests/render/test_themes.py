"""The styles, on screen and on paper."""

from functools import cache
from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
from PySide6.QtGui import QImage

from mansion.export.formats.writers import page_image
from mansion.export.layout.page import Page
from mansion.fields.conditions import Conditions
from mansion.geometry.plane import Box
from mansion.overlays.layers import LAYERS, drawable_heatmap
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.render import floors, theme
from mansion.render.colour_scales import colour_scale_of
from mansion.render.legend import legend_steps, legend_swatch
from mansion.render.styles import DARK_THEMES, Theme
from samples import sample


@cache
def heat_of(name):
    return drawable_heatmap(plan_of(sample("cottage")), name, 0, Conditions(turns=1))


def mean_grey(marks, size, shown_in):
    image = page_image(Page(size, lambda _: marks), shown_in, no_progress, 200)
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(grey.constBits()).mean()


@pytest.mark.parametrize("shown_in", get_args(Theme))
def test_every_legend_reads_in_grey(shown_in):
    for name in {layer.measure: name for name, layer in LAYERS.items()}.values():
        assert_ramp(colour_scale_of(heat_of(name), shown_in), name)
    assert_ramp(colour_scale_of(heat_of("light"), shown_in), "light")


def assert_ramp(scale, name):
    box = Box(0, 0, 0.3, 0.3).grown(0.02)  # its outline falls beyond the picture
    greys = [mean_grey([legend_swatch(value, scale, box)], 0.3 + 0.3j, scale.theme) for value in legend_steps(scale)]
    steps = np.array([after - before for before, after in pairwise(greys)]) * np.sign(greys[-1] - greys[0])
    if scale.is_hatched:
        assert steps.min() >= 0, name
        assert steps.sum() > 12, name
    else:
        assert steps.min() > 0, name
        assert steps.sum() > 50, name


def contrast(one, other, shown_in):
    def luminance(colour):
        channels = np.array(theme.themed_colour(colour, shown_in).getRgbF()[:3])
        return channels**2.2 @ (0.2126, 0.7152, 0.0722) + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("shown_in", DARK_THEMES)
def test_doors_and_walls_stand_out_from_every_dark_floor(shown_in):
    for floor in (*floors.FILLS.values(), theme.GARDEN, theme.CARPET, theme.LAWN):
        assert contrast(theme.DOOR, floor, shown_in) > 3
        assert contrast(theme.INK, floor, shown_in) > 6
