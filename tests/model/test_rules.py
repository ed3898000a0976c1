"""The rulebook's numbers, the dice, and what they make of a figure."""

from dataclasses import astuple, replace
from itertools import product

import pytest

from mansion.game.dice import chance_to_roll
from mansion.game.noticing import Watcher
from mansion.model import people
from mansion.model.people import default_skills
from mansion.model.rules import RULEBOOK, Rules, house_rule_ranges
from named_items import civilian, guard, post

HERE = post(0, 0)


@pytest.mark.parametrize(
    ("target", "dice", "needed"), [(5, 1, 1), (4, 3, 1), (6, 3, 2), (5, 4, 3), (5, 2, 3), (4, 0, 1)]
)
def test_odds_agree_with_counting_every_roll(target, dice, needed):
    hits = [sum(die >= target for die in roll) >= needed for roll in product(range(1, 7), repeat=dice)]
    assert chance_to_roll(target, dice, needed) == pytest.approx(sum(hits) / len(hits))


@pytest.mark.parametrize(
    ("level", "notice", "dice", "chance"), [(5, 0, 2, 35 / 36), (0, 1, 1, 1 / 6), (0, -1, 3, 0), (8, 0, 1, 1)]
)
def test_noticing(level, notice, dice, chance):
    status = {-1: "bored", 0: "interested", 1: "alert"}[notice]
    watcher = Watcher(guard("g", HERE, skills=replace(default_skills("green"), alertness=dice)), status)
    assert watcher.chance_to_see(level) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("figure", "skills", "inches", "health"),
    [
        (guard("g", HERE), (2, 2, 2, 2, 1, 1), 5, 5),
        (guard("g", HERE, "professional"), (3, 3, 2, 2, 2, 2), 5, 5),
        (guard("g", HERE, "experienced"), (3, 3, 3, 3, 3, 2), 6, 5),
        (guard("g", HERE, "elite"), (4, 4, 3, 3, 3, 3), 6, 5),
        (civilian("c", HERE), (1, 1, 1, 0, 0, 1), 4, 3),
        (civilian("c", HERE, "servant"), (1, 1, 2, 0, 0, 1), 5, 3),
        (civilian("c", HERE, "servant", trait="obese"), (1, 1, 1, 0, 0, 1), 4, 3),
        (civilian("c", HERE, "noble_guest"), (2, 2, 1, 0, 0, 2), 4, 3),
        (civilian("c", HERE, "noble_guest", trait="drunkard"), (1, 1, 1, 0, 0, 1), 4, 3),
    ],
)
def test_skills_speed_and_health(figure, skills, inches, health):
    assert astuple(people.skills_of(figure)) == skills
    assert (people.inches_a_turn(figure), people.health_of(figure)) == (inches, health)


@pytest.mark.parametrize(
    ("mood", "guards", "civilians"),
    [("calm", (90, 0), (90, -1)), ("bored", (90, -1), (90, -1)), ("alarm", (180, 1), (180, 1))],
)
def test_moods(mood, guards, civilians):
    statuses = (people.status_in(mood, figure) for figure in (guard("g", HERE), civilian("c", HERE)))
    assert [(people.field_of_view(status), people.notice_modifier(status)) for status in statuses] == [
        guards,
        civilians,
    ]


def test_a_soldier_has_his_gear():
    assert people.gear_of(civilian("c", HERE, trait="soldier")) == ["sword", "armour"]
    assert people.gear_of(civilian("c", HERE, armour=True)) == ["armour"]


def test_every_number_says_whose_it_is():
    rules = Rules({"traits.drunkard.sound": 7})
    keys = ("lights.gas.value", "sound.window", "rooms.vault.price", "traits.drunkard.sound")
    assert [(rules[key], rules.source(key)) for key in keys] == [(6, "book"), (2, "ours"), (0, "unset"), (7, "house")]
    assert "sound 7" in people.trait_effect("drunkard", rules)


def test_every_default_is_a_legal_house_rule():
    assert all(allowed.least <= RULEBOOK[key] <= allowed.most for key, allowed in house_rule_ranges().items())
    assert "turn.phases" not in house_rule_ranges()
