"""What each kind of room is furnished with, in order of importance."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from mansion.model.furniture_sets import SETS, FurnitureSet, SetPiece, single_piece
from mansion.model.items import Room
from mansion.model.kinds import LightKind

NAMED_HALLWAYS = ("dining room", "drawing room", "library", "study", "ballroom")
"""A hallway with one of these in its name has furnishings of its own."""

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
_SMALL = {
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


def _sets(names: str) -> tuple[FurnitureSet, ...]:
    """The sets, small pieces and single styles with those names, which are separated by spaces."""
    return tuple(SETS.get(name) or _SMALL.get(name) or single_piece(name) for name in names.split())


def _needs(names: str, placement: Placement) -> Wish:
    return Wish(_sets(names), placement, is_essential=True)


def _one(names: str, placement: Placement, least_area: float = 0) -> Wish:
    return Wish(_sets(names), placement, least_area=least_area)


def _several(names: str, placement: Placement, area_each: float, most: int, least_area: float = 0) -> Wish:
    return Wish(_sets(names), placement, area_each=area_each, most=most, least_area=least_area)


_BEDS = "bed_and_nightstands bed_and_nightstand single_bed narrow_bed"
_WARDROBE = _one("wardrobe small_wardrobe", "corner")
_PLANTS = _several("plant small_plant", "corner", 22, 4, least_area=14)
_SIDEBOARD = _one("sideboard small_sideboard", "wall")
_DINING_TABLES = "table_for_twelve table_for_eight table_for_six table_for_four"
_SHELVES = "shelf small_shelf"
_STATUES = "statue small_statue"

RECIPES: dict[str, Recipe] = {
    "master_bedroom": Recipe(
        (
            _needs(f"grand_bed {_BEDS}", "far_wall"),
            _WARDROBE,
            _one("fireside_chairs fireplace", "wall", 34),
            _one("desk_and_chair", "window", 22),
            _one("washstand", "wall"),
            _one("sofa armchair", "wall", 44),
            _one("round_table_for_four table_for_two", "open_floor", 70),
            _PLANTS,
        ),
        rug="under_set",
    ),
    "bedroom": Recipe(
        (
            _needs(_BEDS, "far_wall"),
            _WARDROBE,
            _one("desk_and_chair", "window", 19),
            _one("chest", "wall"),
            _one("fireside_chairs", "wall", 42),
            _one("armchair", "across_corner", 26),
            _one("washstand", "wall", 30),
            _several("small_plant", "corner", 35, 3, least_area=35),
        ),
        brightest_light="candle",
        rug="under_set",
    ),
    "guest_room": Recipe(
        (
            Wish(_sets("single_bed narrow_bed"), "row", is_essential=True, area_each=12, most=4),
            _WARDROBE,
            _one("washstand", "wall"),
            _one("armchairs_and_table armchair", "window", 26),
            _one("chest", "wall", 16),
            _several("small_plant", "corner", 35, 3, least_area=35),
        ),
        brightest_light="candle",
        rug="centre",
    ),
    "trophy_room": Recipe(
        (
            _needs("display_case", "far_wall"),
            _several(_STATUES, "corner", 14, 4),
            _several("display_case", "wall", 9, 6),
            _one("weapon_rack", "wall"),
            _several("display_case", "open_floor", 9, 14, least_area=50),
            _one("bench", "wall", 30),
        ),
        brightest_light="gas",
    ),
    "vault": Recipe(
        (
            _needs("safe", "far_wall"),
            _several("chest", "wall", 7, 6),
            _several("stores small_crate", "corner", 22, 3),
            _one("display_case", "wall", 16),
            _one("small_statue", "corner", 24),
        )
    ),
    "foyer": Recipe(
        (
            _several(_STATUES, "corner", 14, 2, least_area=18),
            _one("bench_and_plants bench", "wall"),
            _SIDEBOARD,
            _PLANTS,
            _one("centre_table", "centre", 48),
            _one("armchairs_and_table", "wall", 40),
        ),
        brightest_light="gas",
        rug="centre",
    ),
    "hallway": Recipe(
        (
            _SIDEBOARD,
            _one("armchairs_and_table bench", "wall"),
            _one("fireside_chairs fireplace", "wall", 36),
            _several(_STATUES, "corner", 28, 4, least_area=24),
            _several("round_table_for_four", "open_floor", 60, 3, least_area=60),
            _PLANTS,
        ),
        brightest_light="gas",
        rug="centre",
    ),
    "corridor": Recipe(
        (
            _several("small_plant", "corner", 16, 3),
            _several("small_sideboard", "wall", 30, 3, least_area=16),
            _several("bench", "wall", 40, 2, least_area=30),
        ),
        rug="runner",
    ),
    "stairway": Recipe(
        (_several("small_statue", "corner", 10, 2, least_area=16), _one("bench", "wall", 24), _PLANTS),
    ),
    "kitchen": Recipe(
        (
            _needs("stove_and_worktop stove small_stove", "far_wall"),
            _one("table small_table", "centre"),
            _several("dresser", "wall", 22, 3),
            _several("barrels barrel", "corner", 30, 2),
            _one("washstand", "window"),
            _one("workbench", "wall", 28),
            _one("stores small_crate", "corner", 24),
            _several("table_and_benches", "open_floor", 28, 3, least_area=56),
        )
    ),
    "toilet": Recipe(
        (_needs("privy", "far_wall"), _one("washstand", "wall"), _several("small_plant", "corner", 14, 3, 12)),
        brightest_light="candle",
    ),
    "bathroom": Recipe(
        (
            _needs("bath small_bath", "far_wall"),
            _one("washstand", "wall"),
            _one("small_wardrobe chest", "corner", 12),
            _one("chair", "across_corner", 16),
            _one("bench", "wall", 28),
            _PLANTS,
        ),
        brightest_light="candle",
        rug="centre",
    ),
    "barracks": Recipe(
        (
            Wish(_sets("bed_and_footlocker narrow_bed"), "row", is_essential=True, area_each=6, most=12),
            _several("weapon_rack", "wall", 30, 2),
            _several("table_and_benches table_for_two", "open_floor", 50, 3, least_area=28),
            _one("barrel", "corner"),
        )
    ),
    "generator_room": Recipe(
        (
            _one("workbench", "wall"),
            _several("barrels barrel", "corner", 18, 3),
            _several("stores small_crate", "corner", 20, 3),
        ),
        needs_generator=True,
    ),
    "courtyard": Recipe(
        (
            _one("fountain small_fountain small_statue", "centre", 16),
            _several("bench_and_plants bench", "wall", 20, 4),
            _several("plant small_plant", "corner", 8, 8),
        )
    ),
    "dining room": Recipe(
        (
            _needs(f"{_DINING_TABLES} round_table_for_four narrow_table_for_four table_for_two", "centre"),
            _SIDEBOARD,
            _one("fireplace", "wall", 26),
            _one("dresser", "wall", 20),
            _PLANTS,
        ),
        brightest_light="gas",
        rug="under_set",
    ),
    "drawing room": Recipe(
        (
            _needs("fireside_suite fireside_sofa fireside_chairs sofa_and_armchairs sofa", "far_wall"),
            _one("piano_and_seat", "across_corner", 34),
            _SIDEBOARD,
            _one("armchairs_and_table armchair", "window"),
            _several("round_table_for_four table_for_two", "open_floor", 50, 3, least_area=55),
            _one(_SHELVES, "wall", 30),
            _PLANTS,
        ),
        brightest_light="gas",
        rug="under_set",
    ),
    "library": Recipe(
        (
            _needs(_SHELVES, "far_wall"),
            _one("fireside_chairs", "wall", 40),
            _one("table_for_four round_table_for_four table_for_two", "centre", 24),
            _several(_SHELVES, "row", 5, 18),
            _several("table_for_four round_table_for_four", "open_floor", 35, 5, least_area=70),
            _one("armchair", "across_corner"),
            _one("globe", "corner"),
        ),
        brightest_light="gas",
        rug="under_set",
    ),
    "study": Recipe(
        (
            _one("desk_with_visitors", "centre", 26),
            _needs("desk_and_chair desk", "window"),
            _one("fireside_chairs fireplace", "wall", 30),
            _several(_SHELVES, "row", 11, 4),
            _one("globe", "corner"),
            _one("armchair", "across_corner"),
            _one("chest", "wall", 24),
            _several("small_plant", "corner", 35, 3, least_area=35),
        ),
        rug="under_set",
    ),
    "ballroom": Recipe(
        (
            _needs("piano_and_seat piano", "across_corner"),
            _one("fireplace", "wall", 36),
            _several("row_of_chairs", "wall", 22, 6),
            _several("sofa", "wall", 45, 3, least_area=36),
            _several(_STATUES, "corner", 30, 3, least_area=36),
            _PLANTS,
        ),
        brightest_light="gas",
    ),
}
"""The recipe for each kind of room, and for each named hallway."""

_HALLWAY_NAME = re.compile(rf"\b({'|'.join(NAMED_HALLWAYS).replace(' ', ' ?')})\b")


def purpose_of(room: Room) -> str:
    """The room's key in `RECIPES`: its kind, or the first of the named hallways that a hallway's name holds."""
    found = _HALLWAY_NAME.search(re.sub(r"[\s_-]+", " ", room.name.casefold())) if room.kind == "hallway" else None
    if not found:
        return room.kind
    return next(name for name in NAMED_HALLWAYS if name.replace(" ", "") == found[1].replace(" ", ""))
