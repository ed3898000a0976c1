"""The sheet of rules gives the numbers that the mansion is played by, and says whose they are."""

from dataclasses import replace

import pytest

from mansion.export.sheets.house_rules import is_owners_price
from mansion.export.sheets.rule_wording import RuleTable
from mansion.export.sheets.rules_sheet import topics
from mansion.game.dice import chance_to_roll
from mansion.game.noticing import Watcher
from mansion.model.mansion import Mansion
from mansion.model.people import notice_modifier, skills_of
from mansion.model.rules import RULEBOOK, Rules, house_rule_ranges
from named_items import guard, post
from samples import path_of

RULES_OF_PLAY = [key for key in house_rule_ranges() if not is_owners_price(key)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rules_fit_two_sides(run, read_pdf, tmp_path, paper):
    assert run("export", path_of("cottage"), "--sheet", "rules", "--paper", paper, "-o", tmp_path / "a.pdf")[0] == 0
    sheet = read_pdf(tmp_path / "a.pdf")
    assert len(sheet.sizes) <= 2
    assert "…" not in sheet.text


def test_they_fit_two_sides_of_the_least_paper_with_every_rule_changed(printed):
    changed = {key: house_rule_ranges()[key].most for key in RULES_OF_PLAY}
    sheet = printed(Mansion(house_rules=changed), "rules", paper="letter", margin=1.25)
    assert len(sheet.sizes) == 2
    assert min(sheet.type_sizes) >= 5


def test_our_rulings_are_marked_and_the_books_are_not(printed):
    text = printed(Mansion(), "rules").text
    for words in (
        "† our ruling, not the book’s",
        "† A thief’s footsteps are his Speed times the floor",
        "Alert guards 180° +1 Pursuit guards 180°† +1†",
        "The treasure 6 in 3 dice of 5+ 2 dice of 5+",
        "Post, not turning every 3 turns 5+",
        "3–10 lit",
        "Water arrow $50 25",
        "† A fireball is 3 dice",
    ):
        assert words in text
    assert "† A light gives its value" not in text
    assert "house rule" not in text.lower()


def test_a_house_rule_takes_the_place_of_the_books_number(printed):
    text = printed(replace(Mansion(), house_rules={"lights.gas.value": 7, "sound.shut_door": 3.5}), "rules").text
    for words in ("* a house rule", "Value 2 4 7* 8 4", "counts as 3.5* inches", "Gas, value: 7 (the book has 6)"):
        assert words in text


@pytest.mark.parametrize("key", RULES_OF_PLAY)
def test_every_rule_of_play_that_a_house_can_change_is_stated(key):
    assert "*" in str(topics(Rules({key: RULEBOOK[key] + 1})))


@pytest.mark.parametrize("status", ["bored", "interested", "alert"])
def test_the_table_of_faces_gives_the_chances_that_the_game_uses(status):
    parts = (part for topic in topics(RULEBOOK) for part in topic.parts)
    (table,) = (part for part in parts if isinstance(part, RuleTable) and part.header[0] == "Level")
    watcher = Watcher(guard("g", post(0, 0)), status)
    _, *faces = table.rows[notice_modifier(status) + 1]
    chances = [
        0 if face == "–" else chance_to_roll(int(face[0]), skills_of(watcher.figure).alertness) for face in faces
    ]
    assert chances == pytest.approx([watcher.chance_to_see(level) for level in range(8)])
