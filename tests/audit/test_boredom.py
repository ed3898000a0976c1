"""The odds of boredom, and the distractions that a patrol passes."""

import pytest

from mansion.audit import boredom
from mansion.game.distractions import Distraction
from mansion.plan.plan import plan_of
from named_items import fixture, guard, line, mansion_of, opening, post, room

HALL = room("hall", 0, 0, 20, 20)


def distractions(*things):
    sentry = guard("g", post(10, 2))
    return {each.kind for each in boredom.distractions_on_route(plan_of(mansion_of(HALL, sentry, *things)), sentry)}


@pytest.mark.parametrize(
    ("route", "grade", "phases", "chance"),
    [
        (post(0, 0), "green", 18, 2 / 3),
        (post(0, 0, sweep=180), "green", 36, 2 / 3),
        (post(0, 0, sweep=90), "green", 36, 1 / 2),
        (post(0, 0), "elite", 18, 8 / 27),
        (line((0, 0), (5, 0)), "professional", 6, 1 / 4),
        (line((0, 0), (3, 0), (3, 4), kind="circular"), "elite", 12, 1 / 8),
    ],
)
def test_the_chance_of_growing_bored(route, grade, phases, chance):
    figure = guard("g", route, grade)
    found = boredom.boredom_check_of(figure, plan_of(mansion_of(figure)).lap(figure))
    assert (found.every, found.chance) == pytest.approx((phases, chance))


@pytest.mark.parametrize(
    ("kind", "green", "elite"),
    [
        ("bored_guard", 35 / 36, 25 / 27),
        ("interested_guard", 25 / 36, 125 / 216),
        ("treasure", 1, 26 / 27),
        *((kind, 8 / 9, 20 / 27) for kind in ("garden", "clock", "window")),
    ],
)
def test_the_chance_of_being_distracted(kind, green, elite):
    chances = [Distraction(kind).chance(guard("g", post(0, 0), grade)) for grade in ("green", "elite")]
    assert chances == pytest.approx([green, elite])


@pytest.mark.parametrize(
    ("things", "kinds"),
    [
        ([fixture("t", 16, 2, "treasure"), fixture("c", 6, 2, "clock")], {"treasure", "clock"}),
        ([fixture("t", 16.1, 2, "treasure"), fixture("c", 5.9, 2, "clock")], set()),
        ([fixture("c", 10, -1, "clock")], set()),
        ([fixture("c", 13, 2, "clock"), fixture("wardrobe", 11.5, 2)], set()),
        ([opening("w", 10, 0, "window")], {"window"}),
        ([room("yard", 0, -5, 20, 0, "courtyard"), opening("o", 10, 0, "arch")], {"garden"}),
        ([room("yard", 0, -5, 20, 0, "courtyard"), opening("o", 10, 0)], set()),
        ([guard("other", post(15, 2))], {"bored_guard"}),
        ([guard("other", line((10, 18), (10, 5)))], {"bored_guard", "interested_guard"}),
    ],
)
def test_a_distraction_must_be_in_range_on_a_clear_line(things, kinds):
    assert distractions(*things) == kinds


def test_the_advice_gives_both_chances():
    (found,) = boredom.findings(plan_of(mansion_of(HALL, guard("g", post(2, 2)), fixture("c", 3, 3, "clock"))))
    assert "67% every 3 turns" in found.message
    assert "a clock in Hallway (89%)" in found.message
