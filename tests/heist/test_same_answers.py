"""The odds do not depend on where the house stands on the page, on absent figures, or on which command gives them."""

from dataclasses import replace

import numpy as np
import pytest

from mansion import advise, find_heist
from mansion.edit.items import add_items, remove_items, replace_items
from mansion.edit.moving import Motion, transform_item
from mansion.fields.conditions import Conditions
from mansion.game.movement.lattice import lattice_boxes
from mansion.heist.search.safest_route import safest_route
from mansion.heist.thief import Thief
from mansion.overlays.layers import heatmap
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.words import percent
from named_items import civilian, fixture, guard, mansion_of, opening, post, room
from samples import sample


def shifted(mansion, shift):
    return replace_items(mansion, *(transform_item(each, Motion(shift)) for each in mansion.items))


@pytest.mark.parametrize(
    ("name", "terms", "shift"),
    [
        ("manor", {}, 0.25 + 0.25j),
        ("worked", {"mood": "alarm", "turns": 20}, 0.25),
        ("worked", {"mood": "alarm", "turns": 20}, 0.1 + 0.37j),
        ("worked", {"mood": "alarm", "turns": 20}, -3.333 - 7.9j),
    ],
)
def test_the_search_moves_with_the_building(name, terms, shift):
    mansion = sample(name)
    here, there = find_heist(mansion, **terms), find_heist(shifted(mansion, shift), **terms)
    assert 0 < here["unnoticed"] < 1
    assert there["unnoticed"] == pytest.approx(here["unnoticed"])
    grounds = plan_of(shifted(mansion, shift)).grounds
    for step in (there["steps"][0], there["steps"][-1]):
        assert grounds.holds(complex(*step["at"]))
        assert not grounds.grown(-0.501).holds(complex(*step["at"]))


def test_one_odd_room_does_not_move_the_cells_off_the_other_walls():
    mansion = add_items(sample("worked"), room("bay", -1.25, 1.25, 0, 2.25))
    mansion = replace(mansion, rooms=mansion.rooms[::-1])
    assert lattice_boxes(plan_of(mansion))[0] == plan_of(mansion).grounds


def test_a_drunkard_who_is_left_out_makes_no_noise():
    mansion = mansion_of(
        room("hall", 0, 0, 4, 4, floor="marble"),
        opening("door", 0, 2),
        fixture("prize", 3, 2, "treasure"),
        guard("g", post(3, 3, 180)),
        civilian("sot", post(3.5, 3.5), trait="drunkard"),
    )
    plan, without = plan_of(mansion), plan_of(remove_items(mansion, {"sot"}))
    absent = Conditions(left_out=frozenset({"sot"}))
    assert heatmap(plan, "ambient", 0, Conditions()).values.max() == 5
    for layer in ("ambient", "heard"):
        assert np.array_equal(heatmap(plan, layer, 0, absent).values, heatmap(without, layer, 0, Conditions()).values)

    def odds(plan, conditions):
        return safest_route(plan, Thief(turns=6), conditions, no_progress).unnoticed

    assert odds(plan, Conditions(who="guards")) > odds(plan, absent) == odds(without, Conditions())


def test_advice_gives_the_same_odds_for_one_arrow_as_the_weak_points():
    manor = sample("manor")
    weak_points = find_heist(manor, weak_points=True)["weak_points"]
    best = max(each["unnoticed"] for each in weak_points if each["kind"] == "light")
    assert percent(best) == "100%"
    assert "With one water arrow: 100% to" in advise(manor, 0)["summary"]
