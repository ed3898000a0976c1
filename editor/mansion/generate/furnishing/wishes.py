"""The terms that a room's recipe is written in."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from mansion.model.furniture_sets import SETS, FurnitureSet, SetPiece, single_piece
from mansion.model.kinds import LightKind

Placement = Literal["wall", "far_wall", "window", "row", "corner", "across_corner", "centre", "open_floor"]
"""Where a set would rather stand.

The first five have their backs to a wall: in the middle of a stretch, far from the doors, under a window, beside
others of their kind, or at a corner. The last three stand free: facing out of a corner, in the middle of the room, or
wherever there is most space.
"""


@dataclass(frozen=True)
class Wish:
    """One thing that a room should have."""

    choices: tuple[FurnitureSet, ...]
    """The sets that would serve, the best first."""
    placement: Placement
    _: KW_ONLY
    is_essential: bool = False
    least_area: float = 0
    """The square inches of floor below which a room goes without."""
    area_each: float | None = None
    """For something that repeats, the square inches of floor that call for each one."""
    most: int = 1

    def count(self, area: float) -> int:
        """How many a room with that floor area should have."""
        if area < self.least_area:
            return 0
        return max(1, min(self.most, int(area / self.area_each))) if self.area_each else 1


@dataclass(frozen=True)
class Recipe:
    """How one kind of room is furnished."""

    wishes: tuple[Wish, ...]
    _: KW_ONLY
    brightest_light: LightKind = "torch"
    rug: Literal["none", "under_set", "centre", "runner"] = "none"
    """Where its one rug lies. A room whose sets have none that fits gets one in the centre."""
    needs_generator: bool = False


_NARROW_TABLE = FurnitureSet(
    "narrow_table_for_four",
    (
        SetPiece("table", (0, 0), 0, (1.7, 0.7)),
        *(SetPiece("chair", (x, y), angle, (0.5, 0.5)) for x in (-0.4, 0.4) for y, angle in ((-0.62, 0), (0.62, 180))),
    ),
    size=(1.7, 1.74),
    backs_onto_wall=False,
)
_SHRUBBERY = FurnitureSet(
    "shrubbery",
    tuple(SetPiece("plant", (x, 0), 0, (1, 1)) for x in (-1.05, 0, 1.05)),
    size=(3.1, 1),
    backs_onto_wall=False,
)
_OWN_SETS = {
    _SHRUBBERY.name: _SHRUBBERY,
    _NARROW_TABLE.name: _NARROW_TABLE,
    "narrow_bed": single_piece("bed", (0.9, 1.8)),
    "small_wardrobe": single_piece("wardrobe", (1, 0.5)),
    "small_shelf": single_piece("shelf", (1.2, 0.45)),
    "small_sideboard": single_piece("sideboard", (1.2, 0.45)),
    "small_table": single_piece("table", (1.4, 0.75)),
    "small_stove": single_piece("stove", (1, 0.65)),
    "small_bath": single_piece("bath", (1.6, 0.8)),
    "small_statue": single_piece("statue", (0.75, 0.75)),
    "small_plant": single_piece("plant", (0.6, 0.6)),
    "small_crate": single_piece("crate", (0.75, 0.75)),
    "small_fountain": single_piece("fountain", (1.25, 1.25)),
}


def sets_named(names: str) -> tuple[FurnitureSet, ...]:
    """The sets, small pieces and single styles with those names, which are separated by spaces."""
    return tuple(SETS.get(name) or _OWN_SETS.get(name) or single_piece(name) for name in names.split())


def essential(names: str, placement: Placement) -> Wish:
    """A wish that a room cannot do without."""
    return Wish(sets_named(names), placement, is_essential=True)


def one(names: str, placement: Placement, least_area: float = 0) -> Wish:
    """A wish for one set."""
    return Wish(sets_named(names), placement, least_area=least_area)


def several(names: str, placement: Placement, area_each: float, most: int, least_area: float = 0) -> Wish:
    """A wish for as many sets as the floor calls for."""
    return Wish(sets_named(names), placement, area_each=area_each, most=most, least_area=least_area)


WARDROBE = one("wardrobe small_wardrobe", "corner")
PLANTS = several("plant small_plant", "corner", 22, 4, least_area=14)
SIDEBOARD = one("sideboard small_sideboard", "wall")
SHELVES = "shelf small_shelf"
STATUES = "statue small_statue"
