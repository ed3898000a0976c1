"""What a hallway is furnished with when its name says what it is for."""

from mansion.generate.furnishing.wishes import PLANTS, SHELVES, SIDEBOARD, STATUES, Recipe, essential, one, several

_DINING_TABLES = "table_for_twelve table_for_eight table_for_six table_for_four"
_STORES = several("stores small_crate", "corner", 12, 3)

_SITTING_ROOM = Recipe(
    (
        essential("fireside_suite fireside_sofa fireside_chairs sofa_and_armchairs sofa armchair", "far_wall"),
        one("desk_and_chair armchair", "window"),
        SIDEBOARD,
        several("round_table_for_four table_for_two", "open_floor", 40, 2, least_area=36),
        one(SHELVES, "wall", 24),
        PLANTS,
    ),
    brightest_light="gas",
    rug="under_set",
)

HALLWAY_RECIPES: dict[str, Recipe] = {
    "dining room": Recipe(
        (
            essential(f"{_DINING_TABLES} round_table_for_four narrow_table_for_four table_for_two", "centre"),
            SIDEBOARD,
            one("fireplace", "wall", 26),
            one("dresser", "wall", 20),
            PLANTS,
        ),
        brightest_light="gas",
        rug="under_set",
    ),
    "drawing room": Recipe(
        (
            essential("fireside_suite fireside_sofa fireside_chairs sofa_and_armchairs sofa", "far_wall"),
            one("piano_and_seat", "across_corner", 34),
            SIDEBOARD,
            one("armchairs_and_table armchair", "window"),
            several("round_table_for_four table_for_two", "open_floor", 50, 3, least_area=55),
            one(SHELVES, "wall", 30),
            PLANTS,
        ),
        brightest_light="gas",
        rug="under_set",
    ),
    "sitting room": _SITTING_ROOM,
    "morning room": _SITTING_ROOM,
    "parlour": _SITTING_ROOM,
    "library": Recipe(
        (
            essential(SHELVES, "far_wall"),
            one("fireside_chairs", "wall", 40),
            one("table_for_four round_table_for_four table_for_two", "centre", 24),
            several(SHELVES, "row", 5, 18),
            several("table_for_four round_table_for_four", "open_floor", 35, 5, least_area=70),
            one("armchair", "across_corner"),
            one("globe", "corner"),
        ),
        brightest_light="gas",
        rug="under_set",
    ),
    "study": Recipe(
        (
            one("desk_with_visitors", "centre", 26),
            essential("desk_and_chair desk", "window"),
            one("fireside_chairs fireplace", "wall", 30),
            several(SHELVES, "row", 11, 4),
            one("globe", "corner"),
            one("armchair", "across_corner"),
            one("chest", "wall", 24),
            several("small_plant", "corner", 35, 3, least_area=35),
        ),
        rug="under_set",
    ),
    "ballroom": Recipe(
        (
            essential("piano_and_seat piano", "across_corner"),
            one("fireplace", "wall", 36),
            several("row_of_chairs", "wall", 22, 6),
            several("sofa", "wall", 45, 3, least_area=36),
            several(STATUES, "corner", 30, 3, least_area=36),
            PLANTS,
        ),
        brightest_light="gas",
    ),
    "music room": Recipe(
        (
            essential("piano_and_seat piano", "across_corner"),
            several("row_of_chairs", "wall", 20, 2),
            one("sofa armchair", "wall"),
            PLANTS,
        ),
        brightest_light="gas",
        rug="centre",
    ),
    "card room": Recipe(
        (
            essential("round_table_for_four table_for_two", "centre"),
            SIDEBOARD,
            one("armchair", "across_corner"),
            PLANTS,
        ),
        rug="under_set",
    ),
    "picture gallery": Recipe(
        (
            essential("bench", "centre"),
            several(STATUES, "corner", 9, 4),
            several("display_case", "wall", 14, 4),
            several("small_statue", "wall", 20, 3, least_area=36),
        ),
        brightest_light="gas",
        rug="centre",
    ),
    "conservatory": Recipe(
        (
            several("plant small_plant", "corner", 6, 6),
            one("table_for_two", "centre"),
            several("bench_and_plants bench", "wall", 16, 3),
        )
    ),
    "chapel": Recipe(
        (
            essential("small_table", "far_wall"),
            several(STATUES, "corner", 12, 2),
            several("bench", "row", 7, 6),
        ),
        brightest_light="candle",
        rug="centre",
    ),
    "dressing room": Recipe(
        (several("wardrobe small_wardrobe", "row", 7, 3), one("washstand", "wall"), one("chair", "across_corner")),
        brightest_light="candle",
        rug="centre",
    ),
    "armoury": Recipe((several("weapon_rack", "row", 5, 8), one("chest", "wall"), one("barrel", "corner"))),
    "servants": Recipe(
        (essential("table_and_benches table_for_two", "centre"), one("dresser", "wall"), one("barrel", "corner"))
    ),
    "pantry": Recipe(
        (several(SHELVES, "row", 7, 4), several("barrel", "corner", 8, 3), one("dresser", "wall", 18)),
        brightest_light="candle",
    ),
    "laundry": Recipe(
        (one("small_bath", "far_wall"), one("washstand", "wall"), one("workbench", "wall"), one("barrel", "corner")),
        brightest_light="candle",
    ),
    "workshop": Recipe((several("workbench", "wall", 12, 3), one(SHELVES, "wall"), _STORES)),
    "storeroom": Recipe(
        (_STORES, several("chest", "wall", 14, 3), several("barrels barrel", "wall", 14, 3), one(SHELVES, "wall")),
        brightest_light="candle",
    ),
    "wine cellar": Recipe((several("barrels barrel", "row", 5, 10), one(SHELVES, "wall")), brightest_light="candle"),
    "cellar": Recipe((several("barrel", "corner", 12, 3), several("small_crate", "wall", 20, 2))),
    "crypt": Recipe(
        (several(STATUES, "corner", 10, 4), several("chest", "wall", 8, 6), one("small_table", "centre")),
        brightest_light="candle",
    ),
}
"""The recipe for a hallway that has those words in its name."""
