"""The styles of furniture, one row each.

A new style also needs a drawing in `render/furniture.py`, and a place in the palette in `ui/tools/catalogue.py`.
"""

from dataclasses import KW_ONLY, dataclass

from mansion.geometry.plane import Pair
from mansion.model.field_types import keyword
from mansion.model.items import Fixture

WALL_GAP = 0.1
"""Inches from a wall's line to the back of a piece that is flush with it: half of the thickest wall as drawn."""


@dataclass(frozen=True)
class FurnitureStyle:
    """How one style of furniture stands in a room. At an angle of 0 its back is to the north."""

    size: Pair
    """The width and depth of a new piece, in inches."""
    _: KW_ONLY
    backs_onto_wall: bool = False
    """Whether it belongs with its back against a wall."""
    is_tall: bool = False
    """Whether it would cover a window that it stood before."""


STYLES = {
    "bed": FurnitureStyle((1.5, 2), backs_onto_wall=True),
    "table": FurnitureStyle((2, 1)),
    "chair": FurnitureStyle((0.5, 0.5)),
    "sofa": FurnitureStyle((2, 0.75), backs_onto_wall=True),
    "desk": FurnitureStyle((1.5, 0.75), backs_onto_wall=True),
    "wardrobe": FurnitureStyle((1.5, 0.5), backs_onto_wall=True, is_tall=True),
    "shelf": FurnitureStyle((2, 0.5), backs_onto_wall=True, is_tall=True),
    "chest": FurnitureStyle((1, 0.5), backs_onto_wall=True),
    "statue": FurnitureStyle((1, 1), is_tall=True),
    "piano": FurnitureStyle((1.5, 1.5)),
    "stove": FurnitureStyle((1.5, 0.75), backs_onto_wall=True, is_tall=True),
    "bath": FurnitureStyle((2, 1), backs_onto_wall=True),
    "privy": FurnitureStyle((0.5, 0.75), backs_onto_wall=True),
    "crate": FurnitureStyle((1, 1)),
    "barrel": FurnitureStyle((0.75, 0.75)),
    "plant": FurnitureStyle((0.75, 0.75)),
    "armchair": FurnitureStyle((0.75, 0.75)),
    "bench": FurnitureStyle((1.5, 0.45), backs_onto_wall=True),
    "nightstand": FurnitureStyle((0.5, 0.5), backs_onto_wall=True),
    "round_table": FurnitureStyle((1, 1)),
    "sideboard": FurnitureStyle((1.75, 0.5), backs_onto_wall=True),
    "dresser": FurnitureStyle((1.5, 0.5), backs_onto_wall=True, is_tall=True),
    "fireplace": FurnitureStyle((1.5, 0.6), backs_onto_wall=True, is_tall=True),
    "washstand": FurnitureStyle((0.75, 0.5), backs_onto_wall=True),
    "workbench": FurnitureStyle((1.75, 0.65), backs_onto_wall=True),
    "display_case": FurnitureStyle((1.25, 0.55), backs_onto_wall=True),
    "weapon_rack": FurnitureStyle((1.25, 0.45), backs_onto_wall=True, is_tall=True),
    "safe": FurnitureStyle((0.8, 0.7), backs_onto_wall=True),
    "globe": FurnitureStyle((0.65, 0.65)),
    "fountain": FurnitureStyle((1.75, 1.75)),
}
"""Every style by its name."""


def style_of(fixture: Fixture) -> FurnitureStyle | None:
    """The style of a piece of furniture, or None for an unknown style or another kind of fixture."""
    return STYLES.get(keyword(fixture.style)) if fixture.traits.is_obstacle else None
