import re
from dataclasses import replace

import pytest

from mansion.export.files import pages_of
from mansion.export.options import ExportOptions
from mansion.export.sheets.square_numbers import square_numbers
from mansion.export.sheets.tile_references import tile_numbers
from mansion.export.sheets.turn_table import turn_pages
from mansion.model.items import Note
from mansion.plan.plan import plan_of
from mansion.plan.squares import square_name
from mansion.render.marks import Text
from named_items import civilian, fixture, guard, line, mansion_of, post, room
from samples import sample

FOYER = room("foyer", 0, 0, 12, 5, "foyer")


def test_every_page_is_marked_secret_and_the_map_gives_the_tile_numbers(printed):
    cottage = sample("cottage")
    texts = printed(cottage, "owner").texts
    assert all("SECRET: FOR THE OWNER ONLY" in text for text in texts)
    assert all(f"#{number}" in texts[0] for number in tile_numbers(cottage.rooms).values())


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("name", "most"), [("manor", 9), ("grand-house", 14)])
def test_the_pack_is_short_and_has_one_page_of_turns(name, most, paper):
    plan, options = plan_of(sample(name)), ExportOptions(sheet="owner", paper=paper)
    assert len(pages_of(plan, options)) <= most
    assert len(turn_pages(plan, plan.mansion.figures, options)) == 1


def test_the_map_numbers_a_rooms_columns_and_rows_as_its_tile_does():
    wing = room("wing", 2, 3, 6, 6)
    marks = square_numbers(plan_of(mansion_of(wing)), 0, [], 0.2)
    named = [(mark.text, square_name(wing, mark.at)) for mark in marks if isinstance(mark, Text)]
    assert named == [("1", "1-1"), ("2", "2-1"), ("3", "3-1"), ("4", "4-1"), ("2", "1-2"), ("3", "1-3")]


def test_a_guards_card_gives_his_rolls(printed):
    mansion = mansion_of(FOYER, fixture("clock", 11, 1, "clock"), guard("g", line((0.5, 1.5), (10.5, 1.5))))
    text = printed(mansion, "owner").text
    assert "Boredom at each end: 1 die, needs 4+ (fails 50%)" in text
    assert "Clock, 4 in Foyer 2 dice of 5+ 89% 1 die of 5+" in text
    assert "Alert 180°, +1" in text


def test_a_card_says_what_traits_and_equipment_do(printed):
    people = [civilian(trait, post(x, 2), trait=trait) for x, trait in enumerate(("veteran", "mage", "soldier"), 1)]
    text = printed(mansion_of(FOYER, *people), "owner").text
    assert all(words in text for words in ("Once a game", "one fireball a turn", "armour (halves the damage taken)"))


def test_the_pack_ends_with_the_bill_the_findings_and_the_rules(printed):
    rules = {"lights.gas.value": 7, "rooms.vault.price": 150, "sound.shut_door": 3}
    note = Note(id="n", at=(1, 1), text="word " * 1900 + "end")
    text = printed(replace(sample("cottage"), house_rules=rules, budget=10, notes=(note,)), "owner").text
    for words in (
        "Gas, value: 7 (the book has 6)",
        "Vault, price: $150 (the book sets none)",
        "A shut door counts as 3* inches",
        "Error: The mansion costs",
        "Master bedroom, square 4-2",
        "word end",
    ):
        assert words in text


def test_a_map_too_small_to_read_is_repeated_in_the_sections_that_hold_something(printed):
    overview, *rest = printed(mansion_of(room("west", 0, 0, 9, 2), room("east", 81, 0, 90, 2)), "owner").texts
    assert re.findall(r"section (\w+)", " ".join(rest)) == ["A", "C"]
    assert " A C " in overview


def test_the_number_of_a_late_turn_is_on_the_map(printed):
    mansion = mansion_of(room("hall", 0, 0, 3, 3), guard("g", line((0.5, 4.5), (29.5, 4.5))))
    assert " 11 " in printed(mansion, "owner").texts[0]


def test_a_finding_says_where_its_thing_is(printed):
    mansion = mansion_of(replace(FOYER, carpet=True), fixture("rug", 2.5, 1.5, "rug"))
    assert "Advice (Foyer, square 3-2): The rug silences nothing" in printed(mansion, "owner").text


def test_the_pack_runs_from_the_maps_to_the_rules(printed):
    texts = printed(mansion_of(FOYER, guard("g", post(2.5, 1.5))), "owner").texts
    parts = ("Owner’s map", "Turn by turn", "The figures and the house", "The rules of Thief")
    assert all(part in text for part, text in zip(parts, texts[:4], strict=True))
    assert f"#{tile_numbers((FOYER,))['foyer']} Foyer Ground floor Dirt × 1" in texts[2]
