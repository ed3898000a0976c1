import re
from dataclasses import replace

from mansion.export.files import pages_of
from mansion.export.options import ExportOptions
from mansion.export.sheets.tile_references import tile_numbers
from mansion.model.items import Note
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.render.marks import Group, Text
from named_items import civilian, fixture, guard, line, mansion_of, post, room
from samples import sample

FOYER = room("foyer", 0, 0, 12, 5, "foyer")


def test_every_page_is_marked_secret_and_the_map_gives_the_tile_numbers(printed):
    cottage = sample("cottage")
    texts = printed(cottage, "owner").texts
    assert all("SECRET: FOR THE OWNER ONLY" in text for text in texts)
    assert all(f"#{number}" in texts[0] for number in tile_numbers(cottage.rooms).values())


def test_a_guards_card_follows_him_turn_by_turn(printed):
    mansion = mansion_of(FOYER, fixture("clock", 11, 1, "clock"), guard("g", line((0.5, 1.5), (10.5, 1.5))))
    text = printed(mansion, "owner").text
    # A green guard moves five inches a turn, so he is at an end after every second one.
    assert "start: Foyer, square 1-2, facing east turn 1: Foyer, square 6-2, facing east" in text
    assert "turn 2: Foyer, square 11-2, facing west *" in text
    assert re.findall(r"turn (\d+): [^:]*\*", text) == [str(turn) for turn in range(2, 21, 2)]
    assert "Boredom check at each end: roll 1 die; grows bored unless one shows 4+ (a chance of 50%)" in text
    assert (
        "A clock within 4 in, first in Foyer: resists with 2 dice of 5+ (fails 89%); resumes with 1 die of 5+" in text
    )
    assert "Alert: view 180°, Notice +1" in text


def test_a_guard_who_stands_still_has_one_place_and_a_box_for_each_check(printed):
    text = printed(mansion_of(FOYER, guard("g", post(2.5, 1.5))), "owner").text
    assert "every turn: Foyer, square 3-2, facing north. turn 3 * turn 6 *" in text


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


def test_a_map_too_small_to_read_is_repeated_in_sections(printed):
    overview, *sections = printed(mansion_of(room("west", 0, 0, 9, 2), room("east", 51, 18, 60, 20)), "owner").texts[:4]
    assert [re.search(r"section (\w+)", text)[1] for text in sections] == ["A", "B", "C"]
    assert "A B C" in overview


def type_sizes(marks, text, scale=1):
    """In points, wherever those words are printed."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from type_sizes(mark.marks, text, scale * mark.transform.m11())
        elif isinstance(mark, Text) and (mark.text, mark.face) == (text, "bold"):
            yield mark.size * scale * 72


def test_the_number_of_a_late_turn_can_be_read_on_some_map():
    mansion = mansion_of(room("gallery", 0, 0, 30, 5), guard("g", line((0.5, 2.5), (29.5, 2.5))))
    pages = pages_of(plan_of(mansion), ExportOptions(sheet="owner"))
    assert max(size for page in pages for size in type_sizes(page.draw(no_progress), "11")) >= 5.5


def test_a_finding_says_where_its_thing_is(printed):
    mansion = mansion_of(replace(FOYER, carpet=True), fixture("rug", 2.5, 1.5, "rug"))
    assert "Advice (Foyer, square 3-2): The rug silences nothing" in printed(mansion, "owner").text


def test_a_written_page_is_counted_within_its_part(printed):
    _, cards, accounts, *_ = printed(mansion_of(FOYER, guard("g", post(2.5, 1.5))), "owner").texts
    assert "Figures: page 1 of 1" in cards
    assert "the rules: page 1 of 1" in accounts
