"""Furniture and rugs seen from above. Each style is drawn to any size, with its back to the north."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace

from mansion.geometry.plane import Box, point
from mansion.model.field_types import keyword
from mansion.model.items import Fixture
from mansion.render import paths
from mansion.render.furniture_pen import FurniturePen
from mansion.render.marks import Mark, placement
from mansion.render.theme import (
    CLOTH,
    CREAM,
    DARK_TIMBER,
    EMBER,
    GLASS,
    GOLD,
    INK,
    LEAF,
    RUG,
    RUG_TRIM,
    SOFT_INK,
    STONE,
    TIMBER,
)


def _plain(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER)


def _bed(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, CREAM, 0.05)
    pen.box(0, 0, 1, 0.06, DARK_TIMBER)
    for left, right in pen.columns(0.75):
        margin = (right - left) * 0.14
        pen.box(left + margin, 0.1, right - margin, 0.25, CREAM, 0.07)
    pen.box(0, 0.31, 1, 1, CLOTH, 0.05)
    pen.box(0, 0.31, 1, 0.42, CREAM)


def _table(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0.08)
    pen.inset(0.09, None)
    pen.disc(0.5, 0.5, 0.15, CREAM)


def _chair(pen: FurniturePen) -> None:
    pen.box(0.04, 0.08, 0.96, 1, TIMBER, 0.1)
    pen.box(0.2, 0.32, 0.8, 0.86, CLOTH, 0.06)
    pen.box(0, 0, 1, 0.2, DARK_TIMBER, 0.05)


def _sofa(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, CLOTH, 0.12)
    arm = min(0.2, 0.17 / pen.width)
    for left, right in pen.columns(0.7):
        pen.box(arm + left * (1 - 2 * arm), 0.28, arm + right * (1 - 2 * arm), 1, CLOTH, 0.06)


def _desk(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER)
    pen.box(0.25, 0.3, 0.75, 0.88, LEAF)
    pen.box(0.42, 0.42, 0.58, 0.8, CREAM, 0)
    pen.disc(0.86, 0.28, 0.08, INK)


def _wardrobe(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER)
    hangers = [((left + right) / 2 - 0.015, 0.14, (left + right) / 2 + 0.015, 0.72) for left, right in pen.columns(0.2)]
    pen.lines((0, 0.43, 1, 0.43), *hangers)
    pen.box(0, 0.84, 0.5, 1, DARK_TIMBER, 0)
    pen.box(0.5, 0.84, 1, 1, DARK_TIMBER, 0)


def _shelf(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER)
    for index, (left, right) in enumerate(pen.columns(0.12)[1:-1]):
        pen.box(left, 0.15, right, 0.62 + 0.28 * (index * 0.618 % 1), (CLOTH, RUG, CREAM, LEAF)[index * 3 % 4], 0)


def _chest(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER, 0.05)
    pen.lines((0, 0.33, 1, 0.33), (0, 0.66, 1, 0.66))
    for left in (0.15, 0.75):
        pen.box(left, 0, left + 0.1, 1, STONE, 0)
    pen.box(0.44, 0.78, 0.56, 1, STONE)


def _statue(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, STONE)
    pen.disc(0.5, 0.5, 0.43, None)
    pen.oval(0.17, 0.35, 0.83, 0.63, CREAM)
    pen.disc(0.5, 0.53, 0.14, CREAM)


def _piano(pen: FurniturePen) -> None:
    body = paths.line(pen.at(1, 0.62), pen.at(1, 1), pen.at(0, 1), pen.at(0, 0.2))
    for controls in (((0, -0.07), (0.5, -0.07), (0.55, 0.22)), ((0.6, 0.5), (1, 0.4), (1, 0.62))):
        body.cubicTo(*(part for control in controls for part in (pen.at(*control).real, pen.at(*control).imag)))
    pen.add(body, SOFT_INK)
    pen.box(0.05, 0.84, 0.95, 1, CREAM, 0)
    pen.lines(*((left, 0.84, left, 0.94) for left, _ in pen.columns(0.09)[1:]))


def _stove(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, STONE)
    pen.lines((0, 0.84, 1, 0.84))
    for left, right in pen.columns(0.5):
        pen.disc((left + right) / 2, 0.42, 0.25, SOFT_INK)
        pen.disc((left + right) / 2, 0.42, 0.11, STONE)


def _bath(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, CREAM, pen.shorter_side * 0.3)
    pen.add(
        paths.rectangle(
            Box.around((pen.at(0, 0), pen.at(1, 1))).grown(-pen.shorter_side * 0.12), pen.shorter_side * 0.3
        ),
        GLASS,
    )
    pen.disc(*((0.2, 0.5) if pen.width > pen.depth else (0.5, 0.2)), 0.05, SOFT_INK)


def _privy(pen: FurniturePen) -> None:
    pen.oval(0.1, 0.2, 0.9, 1, CREAM)
    pen.oval(0.27, 0.42, 0.73, 0.87, GLASS)
    pen.box(0, 0, 1, 0.3, CREAM, 0.04)


def _crate(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0)
    pen.inset(0.08, None)
    pen.lines((0, 0, 1, 1), (1, 0, 0, 1))


def _barrel(pen: FurniturePen) -> None:
    pen.oval(0, 0, 1, 1, DARK_TIMBER)
    pen.oval(0.12, 0.12, 0.88, 0.88, TIMBER)
    pen.lines((0.35, 0.16, 0.35, 0.84), (0.65, 0.16, 0.65, 0.84))


def _plant(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, STONE, 0.06)
    for leaf in (0.5 + 0.5j + cmath.rect(0.26, index * math.tau / 7) for index in range(7)):
        pen.disc(leaf.real, leaf.imag, 0.19, LEAF)
    pen.disc(0.5, 0.5, 0.2, LEAF)


def _armchair(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 0.94, CLOTH, 0.16)
    pen.box(0.2, 0.27, 0.8, 1, CLOTH, 0.07)
    pen.box(0.32, 0.2, 0.68, 0.42, CREAM, 0.05)


def _bench(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0.04)
    pen.lines((0, 0.48, 1, 0.48), (0, 0.74, 1, 0.74))
    pen.box(0, 0, 1, 0.22, DARK_TIMBER)
    for left in (0, 0.94):
        pen.box(left, 0, left + 0.06, 1, DARK_TIMBER)


def _nightstand(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER, 0.03)
    pen.box(0.14, 0.12, 0.86, 0.74, TIMBER)
    pen.disc(0.5, 0.87, 0.05, CREAM)


def _round_table(pen: FurniturePen) -> None:
    pen.oval(0, 0, 1, 1, TIMBER)
    pen.add(paths.ellipse(Box.around((pen.at(0.1, 0.1), pen.at(0.9, 0.9)))), None, SOFT_INK)
    pen.disc(0.5, 0.5, 0.14, CREAM)


def _sideboard(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER, 0.04)
    pen.box(0.1, 0.2, 0.9, 0.8, CREAM, 0)
    pen.oval(0.38, 0.3, 0.62, 0.7, STONE)
    for across in (0.22, 0.78):
        pen.disc(across, 0.5, 0.13, CLOTH)


def _dresser(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER)
    pen.box(0, 0, 1, 0.2, DARK_TIMBER, 0)
    for left, right in pen.columns(0.38):
        pen.disc((left + right) / 2, 0.59, 0.28, CREAM)
        pen.disc((left + right) / 2, 0.59, 0.14, CLOTH)


def _fireplace(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, STONE)
    pen.lines(*((left, 0.72, left, 1) for left, _ in pen.columns(0.3)[1:]))
    pen.box(0.18, 0.18, 0.82, 0.72, SOFT_INK, 0)
    for across, top in ((0.4, 0.36), (0.6, 0.36), (0.5, 0.26)):
        pen.oval(across - 0.07, top, across + 0.07, 0.64, EMBER)
    pen.box(0.3, 0.55, 0.7, 0.67, DARK_TIMBER, 0.04)
    for left in (0, 0.82):
        pen.box(left, 0, left + 0.18, 0.72, CREAM, 0)
    pen.box(0, 0, 1, 0.2, DARK_TIMBER, 0)


def _washstand(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0.04)
    pen.oval(0.14, 0.16, 0.86, 0.92, CREAM)
    pen.oval(0.25, 0.32, 0.75, 0.8, GLASS)
    pen.box(0.46, 0.04, 0.54, 0.42, STONE)


def _workbench(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0)
    pen.lines((0, 0.33, 1, 0.33), (0, 0.66, 1, 0.66))
    pen.box(0.12, 0.22, 0.45, 0.8, DARK_TIMBER, 0.04)
    pen.box(0.53, 0.25, 0.58, 0.75, STONE)
    pen.disc(0.79, 0.46, 0.22, STONE)
    pen.disc(0.79, 0.46, 0.12, None)


def _display_case(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER)
    pen.inset(0.07, GLASS, INK)
    for index, (left, right) in enumerate(pen.columns(0.25)[1:-1]):
        pen.disc((left + right) / 2, 0.5, *((0.12, RUG), (0.17, GOLD))[index % 2])


def _weapon_rack(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, TIMBER)
    pen.box(0, 0, 1, 0.16, DARK_TIMBER, 0)
    for left, right in pen.columns(0.3):
        middle, half = (left + right) / 2, (right - left) * 0.12
        blade = (
            (middle - half, 0.08),
            (middle + half, 0.08),
            (middle + half, 0.75),
            (middle, 0.94),
            (middle - half, 0.75),
        )
        pen.add(paths.polygon(pen.at(*corner) for corner in blade), CREAM)
        pen.box(middle - 2.6 * half, 0.27, middle + 2.6 * half, 0.35, SOFT_INK, 0)


def _safe(pen: FurniturePen) -> None:
    pen.box(0, 0, 1, 1, SOFT_INK, 0.05)
    pen.inset(0.08, STONE, INK)
    pen.disc(0.5, 0.5, 0.22, CREAM)
    pen.lines((0.28, 0.5, 0.72, 0.5), (0.5, 0.25, 0.5, 0.75))
    pen.disc(0.5, 0.5, 0.07, GOLD)


def _globe(pen: FurniturePen) -> None:
    pen.oval(0, 0, 1, 1, DARK_TIMBER)
    pen.oval(0.12, 0.12, 0.88, 0.88, GLASS)
    pen.oval(0.24, 0.27, 0.48, 0.58, LEAF)
    pen.oval(0.54, 0.48, 0.76, 0.72, LEAF)
    pen.lines((0.5, 0, 0.5, 1))


def _fountain(pen: FurniturePen) -> None:
    pen.oval(0, 0, 1, 1, STONE)
    pen.oval(0.09, 0.09, 0.91, 0.91, GLASS)
    jets = (cmath.rect(1, index * math.tau / 8) for index in range(8))
    pen.lines(*((0.5, 0.5, 0.5 + 0.32 * jet.real, 0.5 + 0.32 * jet.imag) for jet in jets))
    pen.disc(0.5, 0.5, 0.17, STONE)
    pen.disc(0.5, 0.5, 0.11, GLASS)
    pen.disc(0.5, 0.5, 0.04, CREAM)


def _rug(pen: FurniturePen) -> None:
    pen.add(paths.rectangle(Box.around((pen.at(0, 0), pen.at(1, 1)))), RUG, RUG_TRIM)
    pen.inset(0.1, None, CREAM)
    pen.inset(0.18, None, RUG_TRIM)
    for reach, fill in ((0.26, CREAM), (0.13, RUG)):
        corners = ((0.5 - reach, 0.5), (0.5, 0.5 - reach), (0.5 + reach, 0.5), (0.5, 0.5 + reach))
        pen.add(paths.polygon(pen.at(*corner) for corner in corners), fill, RUG_TRIM)


DRAWINGS: dict[str, Callable[[FurniturePen], None]] = {
    "bed": _bed,
    "table": _table,
    "chair": _chair,
    "sofa": _sofa,
    "desk": _desk,
    "wardrobe": _wardrobe,
    "shelf": _shelf,
    "chest": _chest,
    "statue": _statue,
    "piano": _piano,
    "stove": _stove,
    "bath": _bath,
    "privy": _privy,
    "crate": _crate,
    "barrel": _barrel,
    "plant": _plant,
    "armchair": _armchair,
    "bench": _bench,
    "nightstand": _nightstand,
    "round_table": _round_table,
    "sideboard": _sideboard,
    "dresser": _dresser,
    "fireplace": _fireplace,
    "washstand": _washstand,
    "workbench": _workbench,
    "display_case": _display_case,
    "weapon_rack": _weapon_rack,
    "safe": _safe,
    "globe": _globe,
    "fountain": _fountain,
}
"""The function that draws each style in `model/furniture_styles.py`."""


def furniture_marks(fixture: Fixture) -> list[Mark]:
    """The drawing of a rug or a piece of furniture where it stands. An unknown style is a plain rectangle."""
    pen = FurniturePen(fixture.size)
    draw = _rug if fixture.traits.covers_floor else DRAWINGS.get(keyword(fixture.style), _plain)
    draw(pen)
    place = placement(point(fixture.at), angle=fixture.angle)
    return [replace(shape, path=place.map(shape.path)) for shape in pen.shapes]
