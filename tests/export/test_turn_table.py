"""The page of turns against figures."""

import re
from dataclasses import replace

from mansion.export.sheets.tile_references import tile_numbers
from mansion.export.sheets.timetable import Place, boredom_phases, places
from mansion.fields.conditions import Conditions
from mansion.plan.plan import plan_of
from named_items import civilian, guard, line, mansion_of, post, room

FOYER = room("foyer", 0, 0, 12, 5, "foyer")
TILE = f"#{tile_numbers((FOYER,))['foyer']}"
# A green guard moves five inches a turn, so he is at an end after every second one.
PATROL = guard("g", line((0.5, 1.5), (10.5, 1.5)))


def turn_pages(printed, mansion, **options):
    return [text for text in printed(mansion, "owner", **options).texts if "Turn by turn" in text]


def test_a_row_gives_everyones_place_and_the_rolls_that_are_due(printed):
    (text,) = turn_pages(printed, mansion_of(FOYER, PATROL, guard("h", post(2.5, 3.5)), civilian("c", post(5.5, 3.5))))
    assert f"Start {TILE} Foyer 1-2 {TILE} Foyer 3-4 {TILE} Foyer 6-4 1 {TILE} Foyer 6-2 stays stays 2" in text
    assert f" 6 {TILE} Foyer 11-2 stays stays G1(6) G2(6) 7" in text
    assert [text.count(roll) for roll in ("G1(6)", "G2(6)", "C1(", "1 die, 4+", "1 die, 5+")] == [10, 6, 0, 1, 1]


def test_a_place_outdoors_is_measured_from_the_nearest_square():
    outside = guard("g", replace(post(2.5, -2), facing=90))
    assert places(plan_of(mansion_of(FOYER, outside)), outside, 0) == [Place(f"2 in N of {TILE}", "3-1", 90)]


def test_a_roll_is_due_in_the_phase_in_which_an_end_is_reached():
    short, late = guard("s", line((0.5, 1.5), (3, 1.5))), replace(PATROL, route=replace(PATROL.route, offset=4))
    plan = plan_of(mansion_of(FOYER, short, late))
    assert [boredom_phases(plan, short, turn) for turn in range(2)] == [[], [3, 6]]
    assert [boredom_phases(plan, late, turn) for turn in range(1, 5)] == [[], [2], [], [2]]


def test_more_figures_or_turns_than_fit_run_on_and_none_is_lost(printed):
    crowd = mansion_of(FOYER, *(guard(f"g{index}", post(0.5 + index * 0.7, 2)) for index in range(14)))
    texts = turn_pages(printed, crowd, conditions=Conditions(turns=45))
    rolls = re.findall(r"G(\d+)\(6\)", " ".join(texts))
    assert len(texts) == 4
    assert sorted(map(int, rolls)) == sorted([*range(1, 15)] * 15)


def test_a_lap_that_outlasts_the_table_goes_on_on_the_card(printed):
    text = printed(mansion_of(FOYER, PATROL), "owner", conditions=Conditions(turns=2)).text
    assert f"Later turns: tile, square and facing 3: {TILE} Foyer 6-2 W 4: {TILE} Foyer 1-2 E, boredom roll" in text
