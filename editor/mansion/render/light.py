"""Light as shapes, which are sharp at any zoom. They lie over the floors and the furniture, and darken both."""

from mansion.overlays.layers import USUAL_TOP
from mansion.overlays.light_bands import Band, LightBands, LitFloor
from mansion.render import paths
from mansion.render.colour_scales import ColourScale
from mansion.render.hatching import hatched
from mansion.render.marks import Mark, Shape, Sprites, sprite
from mansion.render.theme import SOFT_INK, Theme

_DARK_WEIGHT = 3
"""The weight of the hatching on what is unlit, in ink."""


def band_sprites(bands: LightBands, theme: Theme) -> Sprites:
    """The sprites of light that has been worked out."""
    top = max([USUAL_TOP, *(band.level for floor in bands.values() for band in floor.bands)])
    scale = ColourScale("light", top, theme, is_banded=True)
    return {key: sprite(_floor_marks, floor, scale) for key, floor in bands.items()}


def _floor_marks(floor: LitFloor, scale: ColourScale) -> list[Mark]:
    return [mark for band in floor.bands for mark in band_marks(band, scale)]


def band_marks(band: Band, scale: ColourScale) -> list[Mark]:
    """One band in its colour. In ink the dark is hatched, and each level has an outline, dashed for the moon."""
    path, fill = paths.outline(band.area), scale.fill(band.level, moon=band.is_moon)
    if not scale.is_hatched or (scale.theme == "night_ink" and not band.level):
        return [Shape(path, fill)]
    if not band.level:
        return hatched(band.area, _DARK_WEIGHT)
    return [Shape(path, fill, SOFT_INK, 0.01, dashes=(0.06, 0.05) if band.is_moon else ())]
