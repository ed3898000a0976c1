"""The words on a figure's card."""

import re
from typing import get_args

from mansion.export.sheets.figure_cards import figure_card
from mansion.model.kinds import Trait
from mansion.plan.plan import plan_of
from mansion.render.marks import Group, Text
from mansion.render.people import badges
from named_items import civilian, mansion_of, post, room
from samples import sample


def words(marks):
    parts = (
        words(mark.marks) if isinstance(mark, Group) else mark.text for mark in marks if isinstance(mark, Group | Text)
    )
    return " ".join(parts)


def cards(mansion):
    return [
        words(figure_card(plan_of(mansion), each, badges(mansion)[each.id], 4, 7).marks) for each in mansion.figures
    ]


def test_a_soldiers_card_lists_the_gear_that_comes_with_the_trait():
    (text,) = cards(mansion_of(room("a", 0, 0, 9, 5), civilian("s", post(2, 2), trait="soldier")))
    assert "Equipment: a sword (for close fighting) and armour (halves the damage taken)." in text


def test_no_card_gives_a_figure_a_gender():
    people = (civilian(trait, post(x, 2), trait=trait) for x, trait in enumerate(get_args(Trait), 1))
    text = " ".join(cards(mansion_of(room("a", 0, 0, 9, 5), *people)) + cards(sample("manor")))
    assert "Boredom after each lap" in text
    assert re.findall(r"\b(?:he|him|his|she|her)\b", text, re.IGNORECASE) == []
