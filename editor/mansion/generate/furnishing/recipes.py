"""What each kind of room is furnished with, in order of importance."""

import re

from mansion.generate.furnishing.hallway_recipes import HALLWAY_RECIPES
from mansion.generate.furnishing.wishes import (
    PLANTS,
    SIDEBOARD,
    STATUES,
    WARDROBE,
    Recipe,
    Wish,
    essential,
    one,
    sets_named,
    several,
)
from mansion.model.items import Room

NAMED_HALLWAYS = ("dining room", "drawing room", "library", "study", "ballroom")
"""The commonest of the hallways that have furnishings of their own."""

_BEDS = "bed_and_nightstands bed_and_nightstand single_bed narrow_bed"

RECIPES: dict[str, Recipe] = {
    "master_bedroom": Recipe(
        (
            essential(f"grand_bed {_BEDS}", "far_wall"),
            WARDROBE,
            one("fireside_chairs fireplace", "wall", 34),
            one("desk_and_chair", "window", 22),
            one("washstand", "wall"),
            one("sofa armchair", "wall", 44),
            one("round_table_for_four table_for_two", "open_floor", 70),
            PLANTS,
        ),
        rug="under_set",
    ),
    "bedroom": Recipe(
        (
            essential(_BEDS, "far_wall"),
            WARDROBE,
            one("desk_and_chair", "window", 19),
            one("chest", "wall"),
            one("fireside_chairs", "wall", 42),
            one("armchair", "across_corner", 26),
            one("washstand", "wall", 30),
            several("small_plant", "corner", 35, 3, least_area=35),
        ),
        brightest_light="candle",
        rug="under_set",
    ),
    "guest_room": Recipe(
        (
            Wish(sets_named("single_bed narrow_bed"), "row", is_essential=True, area_each=12, most=4),
            WARDROBE,
            one("washstand", "wall"),
            one("armchairs_and_table armchair", "window", 26),
            one("chest", "wall", 16),
            several("small_plant", "corner", 35, 3, least_area=35),
        ),
        brightest_light="candle",
        rug="centre",
    ),
    "trophy_room": Recipe(
        (
            essential("display_case", "far_wall"),
            several(STATUES, "corner", 14, 4),
            several("display_case", "wall", 9, 6),
            one("weapon_rack", "wall"),
            several("display_case", "open_floor", 9, 14, least_area=50),
            one("bench", "wall", 30),
        ),
        brightest_light="gas",
    ),
    "vault": Recipe(
        (
            essential("safe", "far_wall"),
            several("chest", "wall", 7, 6),
            several("stores small_crate", "corner", 22, 3),
            one("display_case", "wall", 16),
            one("small_statue", "corner", 24),
        )
    ),
    "foyer": Recipe(
        (
            several(STATUES, "corner", 14, 2, least_area=18),
            one("bench_and_plants bench", "wall"),
            SIDEBOARD,
            PLANTS,
            one("centre_table", "centre", 48),
            one("armchairs_and_table", "wall", 40),
        ),
        brightest_light="gas",
        rug="centre",
    ),
    "hallway": Recipe(
        (
            SIDEBOARD,
            one("armchairs_and_table bench", "wall"),
            one("fireside_chairs fireplace", "wall", 36),
            several(STATUES, "corner", 28, 4, least_area=24),
            several("round_table_for_four", "open_floor", 60, 3, least_area=60),
            PLANTS,
        ),
        brightest_light="gas",
        rug="centre",
    ),
    "corridor": Recipe(
        (
            several("small_plant", "corner", 16, 3),
            several("small_sideboard", "wall", 30, 3, least_area=16),
            several("bench", "wall", 40, 2, least_area=30),
        ),
        rug="runner",
    ),
    "stairway": Recipe(
        (several("small_statue", "corner", 10, 2, least_area=16), one("bench", "wall", 24), PLANTS),
    ),
    "kitchen": Recipe(
        (
            essential("stove_and_worktop stove small_stove", "far_wall"),
            one("table small_table", "centre"),
            several("dresser", "wall", 22, 3),
            several("barrels barrel", "corner", 30, 2),
            one("washstand", "window"),
            one("workbench", "wall", 28),
            one("stores small_crate", "corner", 24),
            several("table_and_benches", "open_floor", 28, 3, least_area=56),
        )
    ),
    "toilet": Recipe(
        (essential("privy", "far_wall"), one("washstand", "wall"), several("small_plant", "corner", 14, 3, 12)),
        brightest_light="candle",
    ),
    "bathroom": Recipe(
        (
            essential("bath small_bath", "far_wall"),
            one("washstand", "wall"),
            one("small_wardrobe chest", "corner", 12),
            one("chair", "across_corner", 16),
            one("bench", "wall", 28),
            PLANTS,
        ),
        brightest_light="candle",
        rug="centre",
    ),
    "barracks": Recipe(
        (
            Wish(sets_named("bed_and_footlocker narrow_bed"), "row", is_essential=True, area_each=6, most=12),
            several("weapon_rack", "wall", 30, 2),
            several("table_and_benches table_for_two", "open_floor", 50, 3, least_area=28),
            one("barrel", "corner"),
        )
    ),
    "generator_room": Recipe(
        (
            one("workbench", "wall"),
            several("barrels barrel", "corner", 18, 3),
            several("stores small_crate", "corner", 20, 3),
        ),
        needs_generator=True,
    ),
    "courtyard": Recipe(
        (
            one("fountain small_fountain small_statue", "centre", 16),
            several("shrubbery", "open_floor", 45, 6, least_area=100),
            several("bench_and_plants bench", "wall", 20, 4),
            several("plant small_plant", "corner", 8, 8),
        )
    ),
    **HALLWAY_RECIPES,
}
"""The recipe for each kind of room, and for each named hallway."""

_HALLWAY_NAME = re.compile(rf"\b({'|'.join(HALLWAY_RECIPES).replace(' ', ' ?')})\b")
_CELLAR_WAY = re.compile(r"\bcellar (passage|steps)\b")


def purpose_of(room: Room) -> str:
    """The room's key in `RECIPES`: its kind, or the first of the named hallways that a hallway's name holds.

    A corridor or stairway that is called a cellar passage or cellar steps is furnished as a cellar.
    """
    if room.kind in ("corridor", "stairway") and _CELLAR_WAY.search(room.name.casefold()):
        return "cellar"
    words = re.sub(r"[\s_-]+", " ", room.name.casefold()) if room.kind == "hallway" else ""
    # In "cellar workshop", the first word says only where the room is.
    found = min(_HALLWAY_NAME.findall(words), key=lambda each: each == "cellar", default=None)
    if not found:
        return room.kind
    return next(name for name in HALLWAY_RECIPES if name.replace(" ", "") == found.replace(" ", ""))
