"""The playtest's thief: that he cannot cheat, and that he plays as a person would."""

from dataclasses import replace

import numpy as np
import pytest

from mansion.edit.items import add_items, remove_items, replace_items
from mansion.game.knowledge import known
from mansion.heist.playtest.games import PlaytestGames, PlaytestThief
from mansion.heist.playtest.map_maker import MapMaker
from mansion.model.items import Light, Skills, Stairs
from mansion.plan.plan import plan_of
from named_items import fixture, guard, item, line, mansion_of, opening, post, room
from random_mansions import random_mansion
from reference.thieves import BlindDash
from samples import sample


def light(id, x, y, kind="gas"):
    return Light(id=id, kind=kind, at=(x, y))


def games(mansion, seeds, *player, **thief):
    table = PlaytestGames(plan_of(mansion))
    return [table.play(PlaytestThief(**thief), seed, *player) for seed in seeds]


def share(played, *endings):
    return np.mean([each.game.state.ending in endings for each in played])


def deeds(played):
    return [(event.detail, event.about) for each in played for event in each.game.events if event.kind == "acts"]


SUITE = mansion_of(
    room("porch", 0, 0, 4, 6),
    room("hall", 4, 0, 10, 6),
    room("back", 10, 0, 16, 3),
    room("trophies", 10, 3, 16, 6, "trophy_room"),
    *(opening(f"door {x} {y}", x, y) for x, y in [(0, 3), (4, 3), (10, 1.5), (13, 3)]),
    fixture("prize", 15, 5, "treasure"),
    light("lamp", 14, 4.5, "torch"),
)
"""Four rooms in a row with no windows, so that he learns of each only as he steps into it."""

SECRETS = {
    "a guard": lambda m: add_items(m, guard("g", post(15, 1, 90), skills=Skills(**DEAF))),
    "a light": lambda m: add_items(m, light("more", 14, 1)),
    "furniture": lambda m: add_items(m, fixture("chest", 11, 1.5), fixture("rug", 13, 1, "rug")),
    "a floor": lambda m: replace_items(m, replace(item(m, "back"), floor="metal")),
    "a room's kind": lambda m: replace_items(m, replace(item(m, "back"), kind="vault")),
    "an inner door": lambda m: add_items(remove_items(m, ["door 13 3"]), opening("other", 15, 3)),
    "a cellar": lambda m: add_items(m, room("cellar", 10, 0, 16, 6, level=-1), Stairs(id="s", at=(15, 1), level=-1)),
    "the order of the file": lambda m: replace(m, rooms=m.rooms[::-1], openings=m.openings[::-1]),
}
DEAF = {"alertness": 1, "hearing": 0, "speed": 1, "conscientious": 1, "boredom_tolerance": 1, "weapon": 1}


@pytest.mark.parametrize("secret", SECRETS)
def test_what_he_does_not_know_changes_no_order_of_his(secret):
    for plain, other in zip(
        *(games(each, [1, 2], contacts=0) for each in (SUITE, SECRETS[secret](SUITE))), strict=True
    ):
        learns = next(state.phase for state in plain.game.states if "back" in state.explored)
        before = [{phase: order for phase, order in each.orders.items() if phase <= learns} for each in (plain, other)]
        assert len(before[0]) >= 3
        assert before[0] == before[1]


def test_his_map_is_blank_wherever_he_has_not_looked():
    table = PlaytestGames(plan_of(sample("manor")))
    state = table.play(PlaytestThief(contacts=0, turns=2), 1).game.state
    house = MapMaker(table.world).map_for(known(table.world, state))
    assert 0 < len(house.rooms) < 9
    assert {each.id for each in house.rooms} == state.explored
    assert not house.light[~house.is_known].any()
    assert len(np.unique(house.floor[~house.is_known])) == 1
    starts = np.arange(len(house.at)).repeat(np.diff(house.steps.firsts))
    assert np.isinf(house.steps.inches[~house.is_known[starts]]).all()
    assert (house.suspects, house.guard_count, house.guard_posts, len(house.patrolled)) == ((), None, (), 0)


@pytest.mark.parametrize("lit", [True, False])
def test_he_robs_a_house_that_nobody_guards(lit):
    manor = replace(sample("manor"), guards=(), civilians=())
    assert share(games(manor if lit else replace(manor, lights=(), moon=None), range(5)), "unnoticed") == 1


def test_he_finds_a_treasure_that_lies_against_the_rules():
    misplaced = replace_items(SUITE, replace(item(SUITE, "prize"), at=(7, 5)))
    assert share(games(add_items(misplaced, light("more", 7, 4)), range(3)), "unnoticed") == 1


def test_he_gives_up_on_a_treasure_that_is_walled_in():
    assert share(games(remove_items(SUITE, ["door 13 3"]), range(2), turns=12), "empty_handed") == 1


@pytest.mark.parametrize("seed", range(4))
def test_his_orders_can_be_carried_out_in_any_mansion(seed):
    mansion = random_mansion(seed)
    others = tuple(each for each in mansion.fixtures if each.kind != "treasure")
    middle = plan_of(mansion).walk_map(mansion.rooms[-1].level).free_spot(mansion.rooms[-1])
    prize = fixture("the prize", middle.real, middle.imag, "treasure", level=mansion.rooms[-1].level)
    (played,) = games(replace(mansion, fixtures=(*others, prize)), [seed], turns=15, contacts=seed * 2)
    assert played.game.state.ending
    assert not [event for event in played.game.events if event.kind == "failed" and "the turn ended" in event.reason]


def test_he_steals_past_a_listener_whom_a_blind_dash_wakes():
    loud = replace_items(SUITE, replace(item(SUITE, "hall"), floor="wood"))
    watched = add_items(loud, guard("g", post(7, 5.6, 180)), light("candle", 7, 5.5, "candle"))
    assert share(games(watched, range(8)), "unnoticed") > share(games(watched, range(8), BlindDash), "unnoticed") + 0.3


def test_he_shoots_out_the_light_on_a_patrol_and_uses_no_arrow_that_he_lacks():
    patrolled = add_items(SUITE, light("hall lamp", 7, 0.3), guard("g", line((5, 5), (9, 5))))
    assert ("water_arrow", "hall lamp") in deeds(games(patrolled, range(6), contacts=6))
    assert "water_arrow" not in dict(deeds(games(patrolled, range(2), contacts=6, water_arrows=0)))


def test_he_stops_the_generator_to_darken_a_watched_room():
    items = fixture("generator", 1, 1, "generator"), light("bulb", 5, 0.5, "electric"), guard("g", post(4.5, 5.5, 80))
    assert ("stop_generator", "generator") in deeds(games(add_items(SUITE, *items), range(6), contacts=6))


def test_he_strikes_from_behind_a_guard_who_watches_the_treasure():
    carpeted = replace_items(SUITE, replace(item(SUITE, "trophies"), carpet=True))
    watched = add_items(carpeted, guard("g", post(13.8, 4.3, 120)), light("bulb", 15, 4, "electric"))
    assert ("blackjack", "g") in deeds(games(watched, range(6)))
